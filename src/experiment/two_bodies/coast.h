/* Free motion beside a collision: x'' = a - w^2 (x - x0). Friction and a slope give the constant a,
 * and a pendulum has a `swing` of w^2 above 0. So, a time t after any moment,
 *
 *   x = x0 + v S(t) + a C(t),   S = sin(w t) / w,   C = (1 - cos(w t)) / w^2. */
#ifndef IFIT_EXPERIMENT_TWO_BODIES_COAST_H
#define IFIT_EXPERIMENT_TWO_BODIES_COAST_H

#include "experiment/two_bodies/bends.h"

/* So many samples show a speed, and an acceleration, with some to spare. */
enum { COAST_BINS = 16, FEWEST_COASTING = 3, FEWEST_BENDING = 5 };

/* S and C, and the rate of S. That of C is S. */
typedef struct {
  double s, c, rate;
} coast_shape;
coast_shape ifit_coast_shape(double swing, double time);

typedef struct {
  sample_span room, span; /* the samples that it may take, and those that it does */
  bool leads;             /* it comes before its collision, so it grows from the end of its room */
  size_t count;
  track_bin bins[COAST_BINS];
} coast;

/* The variances are for samples with a variance of 1. */
typedef struct {
  double position, speed, acceleration;
  double position_variance, speed_variance, acceleration_variance;
} coast_point;

/* Makes `span` of a record the coast's own, and averages it. */
void ifit_coast_take(coast *side, const track_series *samples, sample_span span);

/* Whether it has samples enough to show an acceleration. */
bool ifit_coast_bends(const coast *side);

/* The fitted motion at a time, which may lie beyond the samples. */
coast_point ifit_coast_at(const coast *side, double swing, double time);

/* Grows each coast, away from its collision, for as long as the motion is free: up to a hand, a
 * bumper or a stop. Returns the swing that they have in common. */
double ifit_grow_coasts(coast *const *sides, size_t count, const track_series *samples,
                        double noise);

#endif
