/* From a finished plan to the suggestion that is printed. */
#ifndef IFIT_COMMAND_SUGGEST_OUTCOME_H
#define IFIT_COMMAND_SUGGEST_OUTCOME_H

#include "command/suggest/plan.h"

/* False if the arena fails. */
bool ifit_plan_outcome(const ifit_plan *plan, ifit_suggestion *suggestion, ifit_arena *arena);

#endif
