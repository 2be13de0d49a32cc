/* What the laws predict for the rig's impacts, and how that varies with their coordinates. */
#ifndef IFIT_COMMAND_SUGGEST_FORECAST_H
#define IFIT_COMMAND_SUGGEST_FORECAST_H

#include "command/suggest/plan.h"

/* Sets the plan's forecasts. Speeds without a rebound are left out, and there must be others. */
bool ifit_plan_forecast(ifit_plan *plan, ifit_arena *arena, ifit_error *error);

#endif
