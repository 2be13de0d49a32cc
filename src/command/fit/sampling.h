/* Giving a solution its draws, and the bands on curves that follow from them. */
#ifndef IFIT_COMMAND_FIT_SAMPLING_H
#define IFIT_COMMAND_FIT_SAMPLING_H

#include "command/fit/plan.h"
#include "command/fit/solution.h"
#include "infer/bootstrap.h"
#include "solve/marginal.h"

/* The share of a fit's progress that drawing from its posterior or a bootstrap takes. */
double ifit_share_for_sampling(const ifit_plan *plan);

/* In both of these, `marginal` gives the experiments' own coordinates to a draw that lacks them. */

/* Samples the posterior of an explored region, whose intervals then end where the draws do. */
bool ifit_draw_posterior(ifit_plan *plan, ifit_region *region, ifit_objective_settings objective,
                         const ifit_marginal *marginal, ifit_solution *solution, ifit_error *error);

/* Runs ifit_bootstrap. False if memory runs out. */
bool ifit_draw_bootstrap(ifit_region *region, const ifit_likelihood *likelihood,
                         const ifit_resampling *resampling, const ifit_marginal *marginal,
                         ifit_solution *solution);

#endif
