/* What a plan's proposals mean, in plain sentences. */
#ifndef IFIT_COMMAND_SUGGEST_ADVICE_H
#define IFIT_COMMAND_SUGGEST_ADVICE_H

#include "command/suggest/plan.h"

/* Sets the suggestion's advice and warnings. A failure shows in the arena. */
void ifit_plan_advise(const ifit_plan *plan, ifit_suggestion *suggestion, ifit_arena *arena);

#endif
