/* The rig of each experiment in a result, and the warnings about it. */
#ifndef IFIT_COMMAND_RIG_ENTRIES_H
#define IFIT_COMMAND_RIG_ENTRIES_H

#include "command/fit/plan.h"
#include "command/fit/solution.h"
#include "result/fit.h"

/* Adds a warning to the plan's for each effect that was found. */
void ifit_warn_of_rig(ifit_plan *plan, const ifit_solution *solution);

/* Completes a fit that has its experiments. False if memory runs out. */
bool ifit_add_rig_entries(ifit_fit_result *fit, ifit_plan *plan, const ifit_objective *solved,
                          const ifit_solution *solution, ifit_arena *arena);

#endif
