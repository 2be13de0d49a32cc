/* Small convex quadratic programs, for steps that respect bounds and constraints. */
#ifndef IFIT_SOLVE_QP_H
#define IFIT_SOLVE_QP_H

#include "solve/problem.h"

/* One more than a problem has, for a slack. */
enum { IFIT_QP_SIZE = IFIT_MAX_DIMENSION + 1 };

/* Minimise x'Hx/2 + g'x, for lower <= x <= upper and row x <= limit. H is positive definite. */
typedef struct {
  int size, row_count;
  double hessian[IFIT_QP_SIZE][IFIT_QP_SIZE], gradient[IFIT_QP_SIZE];
  double lower[IFIT_QP_SIZE], upper[IFIT_QP_SIZE];
  double row[IFIT_MAX_CONSTRAINTS][IFIT_QP_SIZE], limit[IFIT_MAX_CONSTRAINTS];
} ifit_qp;

/* Improves a feasible `x` to the minimum. A variable that ends on a bound equals it exactly. */
void ifit_qp_solve(const ifit_qp *qp, double *x);

/* Finds a short `x` within the bounds that violates the rows least, and relaxes their limits until
 * it is feasible. The bounds must contain 0. */
void ifit_qp_find_start(ifit_qp *qp, double *x);

#endif
