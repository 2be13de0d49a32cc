/* A problem in its shared coordinates alone. At each point, every block takes the values that suit
 * that point best (variable projection).
 *
 * With J the slopes along the shared coordinates and A those along a block's, the marginal slopes
 * are J - A (A'WA)^-1 A'WJ. Their Gauss-Newton matrix is the Schur complement, whose inverse is the
 * shared part of the whole covariance. So a method that knows nothing of blocks allows for them by
 * working on this problem, at a cost that is linear in their number. */
#ifndef IFIT_SOLVE_MARGINAL_H
#define IFIT_SOLVE_MARGINAL_H

#include "core/arena.h"
#include "solve/problem.h"
#include <stdatomic.h>

/* It must not be moved. */
typedef struct {
  ifit_problem problem; /* has no blocks */
  const ifit_problem *whole;
  /* At the centre, with its blocks at their best: the point, the weights of the residuals, which
   * are held while blocks are fitted, and the slopes as an evaluator keeps them. */
  double *centre, *weights, *slopes;
  double *fitted_points;    /* of each group: how many of the blocks' coordinates it pays for */
  atomic_long *evaluations; /* of the whole problem so far */
} ifit_marginal;

/* `centre` is a point of the whole problem, from which blocks start. Without blocks, `problem` is a
 * plain copy. False if memory runs out. */
bool ifit_marginal_init(ifit_marginal *marginal, const ifit_problem *whole, const double *centre,
                        ifit_arena *arena);

/* Takes the points that the blocks use up off each group's `points`, so that noise levels estimated
 * from the marginal problem are not biased low. False if memory runs out. */
bool ifit_marginal_discount(ifit_marginal *marginal, ifit_arena *arena);

/* Fills in the blocks' coordinates of `point` from its shared ones. `scratch` is of the marginal
 * problem's size. */
void ifit_marginal_complete(const ifit_marginal *marginal, void *scratch, double *point);

#endif
