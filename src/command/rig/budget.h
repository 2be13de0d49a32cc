/* The error budget: how far an error of 1% in each thing that the fit took as exact would move it.
 */
#ifndef IFIT_COMMAND_RIG_BUDGET_H
#define IFIT_COMMAND_RIG_BUDGET_H

#include "command/fit/solution.h"
#include "model/objective.h"
#include "result/fit.h"

/* Completes a fit that has its parameters, unless it has no intervals. False if memory runs out. */
bool ifit_add_budget(ifit_fit_result *fit, const ifit_objective *objective,
                     const ifit_solution *solution, ifit_arena *arena);

#endif
