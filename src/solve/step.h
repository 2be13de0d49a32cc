/* The damped Gauss-Newton step, within bounds and linearised constraints. */
#ifndef IFIT_SOLVE_STEP_H
#define IFIT_SOLVE_STEP_H

#include "solve/problem.h"
#include "solve/qp.h"

/* The cost to second order: g's + s'Hs/2 for a step s. Only the arrow of H is stored. Each
 * coordinate has a row of `columns` numbers: its entries with the `shared` coordinates and then, if
 * it is in a block, those with that block's coordinates. */
typedef struct {
  const ifit_problem *problem;
  size_t shared, columns;
  double *gradient, *hessian;
} ifit_quadratic;

ifit_quadratic ifit_quadratic_in(ifit_pool *pool, const ifit_problem *problem);

/* g's + s'Hs/2 */
double ifit_quadratic_rise(const ifit_quadratic *model, const double *step);

/* The step s that minimises g's + s'(H + D)s/2, where the diagonal D holds the dampings. It stays
 * in the problem's box, and moves no coordinate further than `reach`. */
typedef struct {
  ifit_quadratic model;
  const double *point;
  double reach;
  double damping, block_damping; /* of the shared coordinates, and of the others */
  /* The constraints' values at the point. Their slopes along shared coordinate j start at
   * constraint_slopes[j * ifit_row_width(problem)]. */
  const double *constraints, *constraint_slopes;
} ifit_step_request;

/* Working memory. */
typedef struct {
  ifit_qp shared, block;
  double *factor, *whitened, *trial;
} ifit_stepper;

ifit_stepper ifit_stepper_in(ifit_pool *pool, const ifit_problem *problem);

/* Returns the amount by which the linearised constraints cannot be met, or 0. */
double ifit_find_step(ifit_stepper *stepper, ifit_step_request request, double *step);

/* Fills in one block's part of `step`, given that the shared coordinates move by `shared_step`.
 * With NULL they stay, and only the block's own entries of the model are read. */
void ifit_find_block_step(ifit_stepper *stepper, const ifit_step_request *request,
                          const ifit_problem_block *block, const double *shared_step, double *step);

/* Takes a step in place. One that was found to end on a bound does so exactly. */
void ifit_take_step(const ifit_problem *problem, const double *step, double *point);

#endif
