/* Choosing which points of a long series to draw. */
#ifndef IFIT_REPORT_FIGURE_THIN_H
#define IFIT_REPORT_FIGURE_THIN_H

#include "core/arena.h"

/* A series in pixels, where a point that cannot be drawn has NaN for `y`. */
typedef struct {
  size_t count;
  float *x, *y;
  bool *kept;
} ifit_thinned;

/* Keeps about `most` points at most: the ends and the extremes of every short stretch. */
void ifit_thin_line(ifit_thinned *trace, size_t most);

/* Keeps about `most` points at most: one in each small cell, and the highest and the lowest in each
 * column of cells. Coordinates must lie from 0 to 4,096. */
void ifit_thin_points(ifit_thinned *trace, size_t most, ifit_arena *arena);

#endif
