/* Telling what a law misses in a table of impacts from the noise of that table. Noise differs from
 * one impact to its neighbours, and a miss does not. */
#ifndef IFIT_RESULT_SCATTER_H
#define IFIT_RESULT_SCATTER_H

#include "result/residuals.h"

typedef struct {
  double noise;      /* its standard deviation; 0 if there are too few points to show it */
  bool beyond_noise; /* the residuals as a whole are larger than it can explain */
  /* The largest relative miss that a stretch of neighbouring speeds shares beyond doubt, or 0. */
  double stretch_miss, stretch_speed;
} ifit_scatter;

/* Leaves out the points marked in `outliers`. The more `tables` a study has, the more it takes to
 * be beyond doubt in one of them. */
ifit_scatter ifit_scatter_of(const ifit_residuals *points, const bool *outliers, bool dimensionless,
                             size_t tables, ifit_arena *arena);

#endif
