/* The sentences that a verdict opens with: what was measured, what the law gives, and from where.
 */
#ifndef IFIT_RESULT_MEASURED_H
#define IFIT_RESULT_MEASURED_H

#include "result/misfit.h"
#include "result/phrase.h"

/* `misfits` has an item for each of the fit's experiments. */
void ifit_tell_measured(ifit_sentences *sentences, const ifit_fit_result *fit,
                        const ifit_misfits *misfits, ifit_arena *arena);

#endif
