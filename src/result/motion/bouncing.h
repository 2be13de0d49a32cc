/* The result of `bounce`. */
#ifndef IFIT_RESULT_MOTION_BOUNCING_H
#define IFIT_RESULT_MOTION_BOUNCING_H

#include "result/motion/grid.h"
#include "result/motion/result.h"
#include "sim/drop.h"

#include <impactfit/bounce.h>

struct ifit_bouncing {
  ifit_motion_result common;
  ifit_sweep_grid grid;
  ifit_drop *drops; /* one for each run */
  double time_step; /* of the trajectories, or 0 if it was not given */
};

/* The motion of one run at ascending times. It is sampled only when it is to be written or drawn.
 */
typedef struct {
  size_t run, count;
  double *time, *position, *velocity;
} ifit_trajectory;

/* When the contact began that the body never left; or NaN. */
double ifit_rest_time(const ifit_drop *drop);

#endif
