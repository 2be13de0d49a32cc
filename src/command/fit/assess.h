/* From an optimum to what the data say about it. */
#ifndef IFIT_COMMAND_FIT_ASSESS_H
#define IFIT_COMMAND_FIT_ASSESS_H

#include "command/fit/plan.h"
#include "command/fit/solution.h"

/* Finds the intervals. `solved` is the problem whose optimum the search found. */
bool ifit_assess(ifit_plan *plan, const ifit_objective *solved, ifit_progress *progress,
                 ifit_solution *solution, ifit_error *error);

#endif
