/* How far measured points lie from the two branches of a law's loop. */
#ifndef IFIT_EXPERIMENT_LOOP_DISTANCE_H
#define IFIT_EXPERIMENT_LOOP_DISTANCE_H

#include "experiment/loop/loop.h"

/* The distance of each point from its branch, positive above it. `nearest` may be NULL, or receives
 * the nearest points themselves. */
void ifit_loop_distances(const loop_record *record, const loop_curve *curve, loop_point metric,
                         double *distances, loop_point *nearest);

#endif
