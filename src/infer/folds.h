/* Cross-validation: predicting each part of the data from a fit to the rest. */
#ifndef IFIT_INFER_FOLDS_H
#define IFIT_INFER_FOLDS_H

#include "solve/evaluator.h"

enum { IFIT_FOLDS = 5 };

typedef struct {
  const ifit_problem *problem; /* without blocks: see solve/marginal.h */
  const double *optimum;       /* of the whole problem; each refit starts there */
  const int *fold; /* of each residual: below IFIT_FOLDS, or negative to stay in always */
  int parameters;  /* a refit needs at least so many residuals */
  int threads;
  ifit_progress *progress;
} ifit_folds;

/* Replaces each residual of `row` that has a fold by the one from a refit without that fold, or by
 * NaN if there can be no such refit. False if memory runs out. */
bool ifit_cross_validate(const ifit_folds *folds, double *row);

#endif
