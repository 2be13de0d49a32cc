/* Levenberg-Marquardt with bounds, constraints and blocks, which GSL's version lacks. */
#ifndef IFIT_SOLVE_LEAST_SQUARES_H
#define IFIT_SOLVE_LEAST_SQUARES_H

#include "solve/evaluator.h"

/* Starts from the candidate, and leaves in it the best point that it saw. A tolerance of 0 asks for
 * all that double precision can give. */
void ifit_least_squares(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort);

/* Moves a point that violates constraints slightly to the nearest one that does not, if it can. */
void ifit_restore(ifit_evaluator *evaluator, ifit_candidate *candidate);

/* Moves a feasible candidate, whose row is `here`, back from a constraint whose margin it has used
 * up. Constraints that pin a value between them leave no room, and then it stays. */
void ifit_regain_margin(ifit_evaluator *evaluator, ifit_candidate *candidate);

#endif
