/* The cost near its optimum as a quadratic, and how far any quantity can move within it. */
#ifndef IFIT_INFER_LINEAR_H
#define IFIT_INFER_LINEAR_H

#include "fit/evaluator.h"
#include "law/law.h"

/* Bounds and constraints that the optimum rests on. Each may only be left, not crossed. */
enum { IFIT_MAX_WALLS = IFIT_MAX_DIMENSION };

typedef struct {
  int dimension, wall_count;
  /* For a move m, chi-squared is |root m + offset|^2 plus a constant. */
  double root[IFIT_MAX_DIMENSION][IFIT_MAX_DIMENSION], offset[IFIT_MAX_DIMENSION];
  double walls[IFIT_MAX_WALLS][IFIT_MAX_DIMENSION]; /* wall . m <= 0 */
  double quantile;                                  /* Student's t, for 95% */
  double margin;      /* the rise in the cost that the same confidence allows */
  bool noise_assumed; /* some group is too small to show its own noise */
  bool sd_too_small;  /* the residuals are larger than the stated errors allow */
  bool correlated;    /* neighbouring residuals of a record are, and that widened the intervals */
} ifit_linear;

/* `accuracy` is about the relative error of the problem's predictions. False if memory runs out. */
bool ifit_linear_build(ifit_linear *linear, const ifit_problem *problem, const ifit_point *optimum,
                       double accuracy);

/* For each of `count` quantities with these slopes, the least and greatest change at 95%. A move
 * of `room` in a coordinate counts as one standard deviation, which keeps every answer finite. */
void ifit_linear_changes(const ifit_linear *linear, const ifit_point *room,
                         const ifit_point *slopes, int count, ifit_range *changes);

#endif
