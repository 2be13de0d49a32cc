/* The conditions under which a fit with links is to predict: --condition, or --set. */
#ifndef IFIT_IO_CONDITION_SETTINGS_H
#define IFIT_IO_CONDITION_SETTINGS_H

#include "io/options.h"
#include "result/result.h"

/* The result with each of its fits under those conditions: a shallow copy from `arena`, which is
 * never freed by itself, or else the result as it is if it has no links. NULL comes with an error,
 * as when a condition that the data varied is not given. */
const ifit_result *ifit_result_under(const ifit_result *result, const char *origin,
                                     const ifit_options *options, ifit_arena *arena,
                                     ifit_error *error);

/* Replaces the options by a shallow copy without the settings that gave the fit its conditions.
 * `fit` is NULL, or one from ifit_result_under. */
bool ifit_leave_out_conditions(const ifit_options **options, const ifit_fit_result *fit,
                               ifit_arena *arena, ifit_error *error);

#endif
