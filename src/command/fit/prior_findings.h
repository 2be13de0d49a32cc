/* Saying which intervals come from a prior, and which priors the data contradict. */
#ifndef IFIT_COMMAND_FIT_PRIOR_FINDINGS_H
#define IFIT_COMMAND_FIT_PRIOR_FINDINGS_H

#include "command/fit/solution.h"
#include "core/warnings.h"
#include "result/region.h"

/* Lists those parameters, and adds up to two findings. The solution must have a region. */
void ifit_add_prior_findings(const ifit_solution *solution, ifit_region_result *result,
                             ifit_arena *arena);

void ifit_warn_of_priors(const ifit_solution *solution, ifit_warnings *warnings);

#endif
