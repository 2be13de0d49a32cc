/* What a likelihood on cheaper data learns from the data that were fitted.
 *
 * For weighted residuals r at the optimum and their change d, chi-squared rises by d'd + 2 r'd. The
 * cheaper data give d'd, but know r only along the slopes at the optimum. In another valley d has a
 * large part across them. Without its r'd, the valley that the noise happened to favour would seem
 * to beat the other by far more than it does. */
#ifndef IFIT_INFER_STAND_IN_H
#define IFIT_INFER_STAND_IN_H

#include "infer/probe.h"

/* Where the fitted data give a spot a lower rise, moves the anchor until this likelihood nearly
 * does too. The gradient and the curvature at the optimum stay. `probe` is of this likelihood, and
 * the spots are left with the fitted data's rises. False if memory runs out. */
bool ifit_stand_in_learn(ifit_likelihood *likelihood, ifit_probe *probe, ifit_spot *spots,
                         size_t count);

#endif
