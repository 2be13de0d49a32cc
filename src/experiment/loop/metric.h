/* How a miss along the displacement counts against one along the force.
 *
 * A distance is the maximum-likelihood residual only if each axis is in units of its own noise.
 * With any other metric, the noise bends the fit by about its variance, however many points there
 * are. */
#ifndef IFIT_EXPERIMENT_LOOP_METRIC_H
#define IFIT_EXPERIMENT_LOOP_METRIC_H

#include "experiment/loop/loop.h"

/* Estimates the noise of each axis from the record, and sets the metric by it. */
void ifit_loop_measure_noise(loop *data);

/* A law's misfit belongs to neither axis, so it evens the metric out. `level` is the rms residual.
 * Returns whether the metric changed. */
bool ifit_loop_allow_for_misfit(loop *data, double level);

#endif
