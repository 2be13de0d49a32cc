/* The verdict's sentences on the rig. */
#ifndef IFIT_RESULT_RIG_VERDICT_H
#define IFIT_RESULT_RIG_VERDICT_H

#include "result/fit.h"
#include "result/phrase.h"

/* What the records showed of it. */
void ifit_tell_rig(ifit_sentences *told, const ifit_fit_result *fit, ifit_arena *arena);

/* The error in the budget that matters most, of those that the user could state and has not. */
void ifit_tell_budget(ifit_sentences *told, const ifit_fit_result *fit, ifit_arena *arena);

#endif
