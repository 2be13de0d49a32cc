/* Effects that the records neither show nor rule out.
 *
 * A flexible law absorbs most of a small gain or lag, and is then biased by one that leaves no
 * clear trace. Such an effect is no evidence of anything, so it moves no estimate. It is set free,
 * within what real rigs do, only once the optimum is settled, and so widens the intervals. */
#ifndef IFIT_COMMAND_RIG_DOUBT_H
#define IFIT_COMMAND_RIG_DOUBT_H

#include "command/fit/plan.h"
#include "solve/search.h"

/* Gives a coordinate to each effect that looking has left in doubt. The plan's map, both objectives
 * and the points that were found are brought up to date. */
bool ifit_free_rig_doubts(ifit_plan *plan, ifit_objective *fine, ifit_objective *exact,
                          ifit_found *found, ifit_error *error);

#endif
