/* Whether a stored fit's law is still the one that its confidence region was found for. */
#ifndef IFIT_RESULT_EDITS_H
#define IFIT_RESULT_EDITS_H

#include "result/fit.h"

/* The name of a parameter that shows an edit, of itself, of another or of the mass; or NULL. */
const char *ifit_edited_parameter(const ifit_fit_result *fit, const ifit_law *law);

#endif
