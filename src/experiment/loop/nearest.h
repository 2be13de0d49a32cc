/* The search for the nearest place on a line, which lanes/ provides for each instruction set. */
#ifndef IFIT_EXPERIMENT_LOOP_NEAREST_H
#define IFIT_EXPERIMENT_LOOP_NEAREST_H

#include "experiment/loop/loop.h"

/* A line whose x only rises (direction 1) or only falls (-1). */
typedef struct {
  const loop_point *points;
  size_t segments; /* no more than LOOP_MOST_SEGMENTS + 2 */
  double direction;
  loop_point metric;
} loop_branch;

typedef struct {
  /* Writes each point's distance from the branch, positive to its left, and the segment that is
   * nearest. It is quickest if the points follow the branch. */
  void (*find)(const loop_branch *branch, const loop_point *points, size_t count, double *distances,
               unsigned *segments);
} loop_nearest;

#endif
