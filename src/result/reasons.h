/* The sentences of a verdict that say how well a law fits, and why. */
#ifndef IFIT_RESULT_REASONS_H
#define IFIT_RESULT_REASONS_H

#include "result/misfit.h"

/* `fitted` is over the experiments that were fitted, and `predicted` over those that validate. */
void ifit_tell_reasons(ifit_sentences *sentences, const ifit_fit_result *fit,
                       const ifit_agreement *fitted, const ifit_agreement *predicted,
                       ifit_arena *arena);

#endif
