/* Each specimen's parameters and the population's spreads, for a result. */
#ifndef IFIT_COMMAND_SPECIMENS_RESULTS_H
#define IFIT_COMMAND_SPECIMENS_RESULTS_H

#include "command/fit/solution.h"
#include "command/specimens/trial.h"
#include "result/fit.h"

/* `fit` has its parameters and experiments. The trial is as ifit_allow_for_scatter left it.
 * False if memory runs out. */
bool ifit_add_specimens(ifit_fit_result *fit, const ifit_specimen_trial *trial,
                        const ifit_solution *solution, ifit_arena *arena);

#endif
