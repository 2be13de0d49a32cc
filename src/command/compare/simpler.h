/* Looking for a law with fewer parameters that fits as well as a given one. */
#ifndef IFIT_COMMAND_COMPARE_SIMPLER_H
#define IFIT_COMMAND_COMPARE_SIMPLER_H

#include "command/compare/comparison.h"

/* Whether the data leave most of a fit's free physical parameters undetermined. */
bool ifit_is_mostly_undetermined(const ifit_fit_result *fit);

/* The comparison holds one finished fit. This adds the laws with fewer parameters, fewest first and
 * without intervals, until one fits as well. NULL if none does, or if anything stops it. */
const ifit_compared_fit *ifit_find_simpler_law(ifit_comparison *c);

#endif
