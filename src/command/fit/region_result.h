/* A solution's confidence region, as a result keeps it. */
#ifndef IFIT_COMMAND_FIT_REGION_RESULT_H
#define IFIT_COMMAND_FIT_REGION_RESULT_H

#include "command/fit/plan.h"
#include "command/fit/solution.h"
#include "result/fit.h"

/* For a solution that has a region. A failure shows in the arena. */
ifit_region_result *ifit_region_result_new(const ifit_plan *plan, const ifit_solution *solution,
                                           ifit_arena *arena);

#endif
