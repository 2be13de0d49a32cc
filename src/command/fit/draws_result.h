/* A solution's draws, as a result keeps them. */
#ifndef IFIT_COMMAND_FIT_DRAWS_RESULT_H
#define IFIT_COMMAND_FIT_DRAWS_RESULT_H

#include "command/fit/plan.h"
#include "command/fit/solution.h"
#include "result/fit.h"

/* Completes a fit that has all its parameters. Those of the rig and of the specimens take their
 * intervals from a posterior's draws. False if memory runs out. */
bool ifit_add_draws(ifit_fit_result *fit, const ifit_plan *plan, const ifit_solution *solution,
                    ifit_arena *arena);

#endif
