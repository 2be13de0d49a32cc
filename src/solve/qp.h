/* Dense convex quadratic programs, for steps that respect bounds and constraints. */
#ifndef IFIT_SOLVE_QP_H
#define IFIT_SOLVE_QP_H

#include "core/pool.h"

/* Minimise x'Hx/2 + g'x, for lower <= x <= upper and row x <= limit. H is positive definite. The
 * rows of `hessian` and of `rows` are `stride` apart. */
typedef struct {
  size_t size, row_count, stride;
  double *hessian, *gradient, *lower, *upper, *rows, *limit;
  double *x;

  /* Working memory. In `side` and `multiplier`, the bounds of the variables come before the rows.
   */
  int *side; /* -1 held at the lower bound, +1 at the upper bound or limit, 0 not held */
  size_t *unknowns;
  double *multiplier, *move, *slope, *system, *slack_hessian, *slack_gradient;
} ifit_qp;

/* A program of this size, with no values yet. Its `size` may be lowered afterwards. */
ifit_qp ifit_qp_in(ifit_pool *pool, size_t size, size_t row_count);

/* Sets `x` to a short vector within the bounds that violates the rows least, and relaxes their
 * limits until it is feasible. The bounds must contain 0. */
void ifit_qp_find_start(ifit_qp *qp);

/* Improves a feasible `x` to the minimum. A variable that ends on a bound equals it exactly. */
void ifit_qp_solve(ifit_qp *qp);

#endif
