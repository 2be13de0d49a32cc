/* A law's loop, as the rig would record it. */
#ifndef IFIT_EXPERIMENT_LOOP_CURVE_H
#define IFIT_EXPERIMENT_LOOP_CURVE_H

#include "experiment/loop/loop.h"

enum { LOOP_MOST_NODES = 4 * LOOP_MOST_SEGMENTS + 1 };

typedef struct {
  double times[LOOP_MOST_NODES];
  ifit_moment moments[LOOP_MOST_NODES];
  /* Evenly spaced in time, and on into the flight after the contact. */
  double position[2 * LOOP_MOST_NODES], force[2 * LOOP_MOST_NODES];
  loop_point points[2 * LOOP_MOST_SEGMENTS + 4];
} loop_samples;

/* Fills in a curve, which comes with its number of segments, from a job that has been integrated.
 * Its points lie in `samples`. Unless `reshaped`, the rig has no more than a gain. */
void ifit_loop_trace(const loop *data, const ifit_job *job, const ifit_outcome *outcome,
                     const ifit_rig_values *rig, bool reshaped, loop_samples *samples,
                     loop_curve *curve);

#endif
