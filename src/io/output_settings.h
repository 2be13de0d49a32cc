/* The settings that say what an output may replace. */
#ifndef IFIT_IO_OUTPUT_SETTINGS_H
#define IFIT_IO_OUTPUT_SETTINGS_H

#include "result/destination.h"

#include <impactfit/fit.h>

/* The setting `force`; false without it. */
bool ifit_options_force(const ifit_options *options, bool *force, ifit_error *error);

/* Where the result of a study will go. It has no folder if there is nothing to fit. */
bool ifit_read_study_destination(ifit_destination *to, const ifit_study *study,
                                 const ifit_options *flags, ifit_arena *arena, ifit_error *error);

#endif
