/* The local methods. Each starts from a candidate and leaves in it the best point that it saw. */
#ifndef IFIT_SOLVE_LOCAL_H
#define IFIT_SOLVE_LOCAL_H

#include "solve/evaluator.h"

typedef struct {
  int rounds;       /* at most: iterations of least squares, or restarts of a direct method */
  double tolerance; /* it has converged when several rounds together gain less cost than this */
} ifit_effort;

typedef void ifit_local_method(ifit_evaluator *evaluator, ifit_candidate *candidate,
                               ifit_effort effort);

ifit_local_method ifit_least_squares, ifit_bobyqa, ifit_cobyla;

/* Solvers aim this far inside a constraint, so that it still holds when a user simulates it. */
#define IFIT_MARGIN 2e-7

/* Moves a point that violates constraints slightly to the nearest one that does not, if it can. */
void ifit_restore(ifit_evaluator *evaluator, ifit_candidate *candidate);

#endif
