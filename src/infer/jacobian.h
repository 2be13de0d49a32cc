/* A problem's weighted Jacobian at its optimum, and the directions that it can see. */
#ifndef IFIT_INFER_JACOBIAN_H
#define IFIT_INFER_JACOBIAN_H

#include "core/algebra.h"
#include "solve/evaluator.h"

typedef struct {
  ifit_evaluator evaluator; /* settled at the optimum, with the slopes there */
  bool known;               /* the optimum could be evaluated */
  double accuracy;
  double *strength; /* of each residual: the root of its weight */
  /* The SVD. Singular values within the noise of differencing are 0, and so are their columns of
   * `u`, which has one row a residual. */
  int rank;
  double *u, *singular, *v;
  double *column_noise; /* of differencing, in each coordinate's weighted slopes */
} ifit_jacobian;

/* The problem has no blocks: see solve/marginal.h. `accuracy` is about the relative error of the
 * problem's predictions. False if memory runs out. Close its evaluator either way. */
bool ifit_jacobian_open(ifit_jacobian *jacobian, const ifit_problem *problem, const double *optimum,
                        double accuracy);

/* Weighs each group by one over its variance or, without `variances`, as the search did. */
void ifit_jacobian_decompose(ifit_jacobian *jacobian, const double *variances);

#endif
