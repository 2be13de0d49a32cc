/* How far linear quantities can move within the linear view's confidence region. */
#ifndef IFIT_INFER_REACH_H
#define IFIT_INFER_REACH_H

#include "infer/linear.h"
#include "law/law.h"

enum { IFIT_DOWN, IFIT_UP, IFIT_SIDES };

/* The least and greatest change of a quantity, and the moves that make them. */
typedef struct {
  ifit_range change;
  double *move[IFIT_SIDES];
} ifit_reach;

/* The reach of each of `count` quantities, whose slopes lie end to end. A move of `room` in a
 * coordinate counts as one standard deviation, which keeps every answer finite. NULL if memory runs
 * out. */
ifit_reach *ifit_linear_reach(const ifit_linear *linear, const double *room, const double *slopes,
                              size_t count, ifit_arena *arena);

#endif
