/* The cost near its optimum as a quadratic, and how far any quantity can move within it. */
#ifndef IFIT_INFER_LINEAR_H
#define IFIT_INFER_LINEAR_H

#include "core/algebra.h"
#include "law/law.h"
#include "solve/evaluator.h"

/* Bounds and constraints that the optimum rests on. Each may only be left, not crossed. */
enum { IFIT_MAX_WALLS = IFIT_MAX_DIMENSION };

typedef struct {
  int dimension, wall_count;
  /* For a move m, chi-squared is |root m + offset|^2 plus a constant. */
  double root[IFIT_MAX_DIMENSION][IFIT_MAX_DIMENSION], offset[IFIT_MAX_DIMENSION];
  double walls[IFIT_MAX_WALLS][IFIT_MAX_DIMENSION]; /* wall . m <= 0 */
  double quantile;                                  /* Student's t, for 95% */
  bool known;         /* the optimum could be evaluated finely enough */
  bool noise_assumed; /* some group is too small to show its own noise */
  bool sd_too_small;  /* the residuals are larger than the stated errors allow */
  bool correlated;    /* neighbouring residuals of a record are, and that widened the intervals */
} ifit_linear;

/* `accuracy` is about the relative error of the problem's predictions. False if memory runs out. */
bool ifit_linear_build(ifit_linear *linear, const ifit_problem *problem, const ifit_point *optimum,
                       double accuracy);

/* The same, and for each group the variance of independent noise that would move the fit as much.
 */
bool ifit_linear_weigh(ifit_linear *linear, const ifit_problem *problem, const ifit_point *optimum,
                       double accuracy, double *variances);

enum { IFIT_DOWN, IFIT_UP, IFIT_SIDES };

/* The least and greatest change of a quantity at 95%, and the moves that make them. */
typedef struct {
  ifit_range change;
  ifit_point move[IFIT_SIDES];
} ifit_reach;

/* The reach of each of `count` quantities with these slopes. A move of `room` in a coordinate
 * counts as one standard deviation, which keeps every answer finite. */
void ifit_linear_reach(const ifit_linear *linear, const ifit_point *room, const ifit_point *slopes,
                       int count, ifit_reach *reach);

/* The curvature of half of chi-squared, and with `room` that of the bounds too. */
ifit_square ifit_linear_information(const ifit_linear *linear, const ifit_point *room);

#endif
