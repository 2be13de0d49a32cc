/* The linear view: chi-squared near its optimum, as a quadratic. */
#ifndef IFIT_INFER_LINEAR_H
#define IFIT_INFER_LINEAR_H

#include "core/arena.h"
#include "infer/jacobian.h"

/* Walls are the bounds and constraints that the optimum rests on. Each may only be left, not
 * crossed. Intervals try every set of them, so any beyond this many are ignored, which widens the
 * intervals. */
enum { IFIT_MAX_WALLS = 10 };

typedef struct {
  size_t dimension, wall_count;
  /* For a move m, chi-squared is |root m + offset|^2 plus a constant. */
  double *root, *offset;
  double *walls;   /* one a row, with wall . m <= 0 */
  double freedom;  /* on which the noise levels rest, taken together */
  double level;    /* the share of repeated studies in which an interval holds the truth */
  double quantile; /* Student's t, for those two */
  /* For each group, the variance of independent noise that would move the fit as much as its own.
   */
  double *variances;
  int group_count;
  bool known;         /* the optimum could be evaluated finely enough */
  bool noise_assumed; /* some group is too small to show its own noise */
  bool sd_too_small;  /* the residuals are larger than the stated errors allow */
  bool correlated;    /* neighbouring residuals of a record are, and that widened the intervals */
} ifit_linear;

/* The problem has no blocks: see solve/marginal.h. `accuracy` is about the relative error of its
 * predictions. `kept` may be NULL, or receives the Jacobian, which the caller then closes. False if
 * memory runs out. */
bool ifit_linear_build(ifit_linear *linear, const ifit_problem *problem, const double *optimum,
                       double accuracy, ifit_jacobian *kept, ifit_arena *arena);

/* Sets the level, which is IFIT_DEFAULT_LEVEL at first, and its quantile. */
void ifit_linear_set_level(ifit_linear *linear, double level);

/* Widens the view where it promises less than this covariance of its first `count` coordinates,
 * which is for the normal quantile. False if memory runs out. */
bool ifit_linear_widen(ifit_linear *linear, const double *covariance, size_t count,
                       ifit_arena *arena);

/* The curvature of half of chi-squared. With `room`, a move of that size in a coordinate adds one
 * standard deviation. */
void ifit_linear_information(const ifit_linear *linear, const double *room, double *information);

#endif
