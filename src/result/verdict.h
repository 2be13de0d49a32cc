/* How well a law fits and what the data determine, as numbers and as plain sentences. */
#ifndef IFIT_RESULT_VERDICT_H
#define IFIT_RESULT_VERDICT_H

#include "result/misfit.h"

typedef struct {
  ifit_misfits *experiments; /* one for each of the fit's, with an item for each rms error */
  ifit_agreement fitted, predicted;
} ifit_fit_verdict;

/* It lasts as long as `fit` and `arena`. False if memory runs out. */
bool ifit_judge_fit(const ifit_fit_result *fit, ifit_fit_verdict *verdict, ifit_arena *arena);

/* Sets the quality of a fit whose experiments and warnings are filled in. If it is poor, that is
 * added to the fit's warnings, unless they have it, and to `others`, which may be NULL. */
void ifit_grade_fit(ifit_fit_result *fit, ifit_warnings *others, ifit_arena *arena);

/* Grades a whole fit, and writes its verdict. A failure shows in `arena`. */
void ifit_add_verdict(ifit_fit_result *fit, ifit_arena *arena);

#endif
