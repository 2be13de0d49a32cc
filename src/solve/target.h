/* A distribution as the sampler sees it: a log-density over a box. */
#ifndef IFIT_SOLVE_TARGET_H
#define IFIT_SOLVE_TARGET_H

#include "solve/problem.h"

/* Each coordinate runs from 0 to its `upper`, on a scale where 1 is a large change. Threads call
 * both functions at once, each with `scratch_size` bytes of its own. */
typedef struct {
  size_t dimension;
  const double *upper;

  /* For up to IFIT_BATCH points within the box, which lie end to end. Minus infinity rules a point
   * out. */
  void (*log_density)(const void *context, void *scratch, const double *points, int count,
                      double *values);

  /* A normal distribution that resembles the density within about `reach` of a point: its mean,
   * and the inverse of its covariance. It only shapes proposals, so a poor one costs time and not
   * accuracy. False if there is none. */
  bool (*approximate)(const void *context, void *scratch, const double *point, double reach,
                      double *mean, double *precision);

  const void *context;
  size_t scratch_size;
} ifit_target;

#endif
