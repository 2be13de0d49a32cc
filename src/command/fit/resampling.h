/* What a bootstrap draws: the impacts of each table, and the records of the study. */
#ifndef IFIT_COMMAND_FIT_RESAMPLING_H
#define IFIT_COMMAND_FIT_RESAMPLING_H

#include "command/fit/plan.h"
#include "infer/bootstrap.h"

/* False if memory runs out. */
bool ifit_plan_resampling(ifit_plan *plan, const ifit_objective *solved,
                          ifit_resampling *resampling);

#endif
