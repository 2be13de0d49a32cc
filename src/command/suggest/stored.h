/* Reading a stored fit, from which anything but the law may have been trimmed. */
#ifndef IFIT_COMMAND_SUGGEST_STORED_H
#define IFIT_COMMAND_SUGGEST_STORED_H

#include "result/fit.h"

/* Whether the list is there, and none of its first `count` values is NaN. */
bool ifit_are_numbers(const double *values, size_t count);

/* IFIT_IS_UNSTATED if the fit lacks the parameter. */
ifit_standing ifit_stored_standing(const ifit_fit_result *fit, ifit_form form, const char *name);

/* States that a key of result.json cannot be used. Returns false. */
bool ifit_reject_stored(const char *key, ifit_error *error);

#endif
