/* Which of a study's experiments get figures of their own. */
#ifndef IFIT_REPORT_FIT_FEATURED_H
#define IFIT_REPORT_FIT_FEATURED_H

#include "result/verdict.h"

/* Whether the fit has too many experiments or specimens to draw each. */
bool ifit_is_crowded(const ifit_fit_result *fit);

/* The indices of the experiments, from the largest relative error of any quantity to the least.
 * NULL if memory runs out. */
const size_t *ifit_worst_first(const ifit_fit_result *fit, const ifit_fit_verdict *verdict,
                               ifit_arena *arena);

/* Whether each experiment of a crowded fit is drawn. NULL for other fits, and if memory runs out.
 */
const bool *ifit_choose_featured(const ifit_fit_result *fit, ifit_arena *arena);

#endif
