/* The best impacts for the rig, and what evenly spread ones or another sensor would do. */
#ifndef IFIT_COMMAND_SUGGEST_PROPOSALS_H
#define IFIT_COMMAND_SUGGEST_PROPOSALS_H

#include "command/suggest/plan.h"

/* Sets the plan's proposals from its forecasts. False if memory runs out. */
bool ifit_plan_propose(ifit_plan *plan, ifit_arena *arena);

/* The variance of a free parameter after a proposal, as a share of the present one. */
double ifit_variance_left(const ifit_plan *plan, const ifit_proposal *proposal, int parameter);

#endif
