/* The warnings that follow from a solution as a whole. */
#ifndef IFIT_COMMAND_FIT_CAUTIONS_H
#define IFIT_COMMAND_FIT_CAUTIONS_H

#include "command/fit/plan.h"
#include "command/fit/solution.h"

/* Adds them to the plan's. */
void ifit_add_cautions(const ifit_plan *plan, const ifit_solution *solution);

#endif
