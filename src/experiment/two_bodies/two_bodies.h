/* The kind `two-bodies`: the positions of two carts, gliders or pendulums through their collisions.
 *
 * Only the approach r matters: the difference of the two positions, with the sign that grows into
 * the contact. Times count from the first row. */
#ifndef IFIT_EXPERIMENT_TWO_BODIES_TWO_BODIES_H
#define IFIT_EXPERIMENT_TWO_BODIES_TWO_BODIES_H

#include "experiment/signal/pixel.h"
#include "experiment/two_bodies/coast.h"

enum { BEFORE, AFTER, SIDES };

enum { ZONE_BINS = 40, COLLISION_BINS = ZONE_BINS + SIDES * COAST_BINS, MOST_COLLISIONS = 40 };

/* Friction turns round with its body, so the pressing changes within the contact. */
typedef struct {
  double speed;  /* of approach at that moment */
  double change; /* in the acceleration of the approach; 0 if this body does not turn */
} reversal;

typedef struct {
  sample_span zone; /* the samples that may lie in the contact; it can be empty */
  ifit_range edges; /* the times of the samples on either side of those */
  coast sides[SIDES];
  double corner, corner_level;  /* where the two sides meet if they are carried on */
  coast_point in, out;          /* the motion of each side there */
  bool resolved;                /* the contact clearly rounds that corner */
  coast_point bodies[2][SIDES]; /* each body's own part of that motion */

  size_t bin_count, zone_bins; /* the bins of the zone follow those of the side before it */
  track_bin bins[COLLISION_BINS];
  size_t lines[COLLISION_BINS];
  ifit_loading loading; /* at first touch */
  reversal reversals[2];
  bool feels_friction; /* which then depends on the law's timing */
} collision;

typedef struct {
  size_t count, found;
  collision *collisions;
  double swing;           /* the square of a pendulum's angular frequency; 0 for carts */
  double start, noise;    /* as in the record */
  double direction;       /* 1 or -1: the first position's sign in the approach */
  double second_axis;     /* 1, or -1 if the second position grows the other way */
  double share, share_sd; /* of the first body in the changes of speed: m2 / (m1 + m2) */
  double scatter;         /* of cor from one collision to the next */
  double slack;           /* the deviation that the fit allows each cor for that, over the noise */
  pixel_scale pixel;
  ifit_unknown scale;
} two_bodies;

/* Of a bin's residual. Near a corner that is not clearly rounded it is halved: otherwise a low
 * sample there would, too often, pass for a contact that was measured. */
static inline double bin_trust(const collision *c, size_t bin) {
  const size_t zone = c->sides[BEFORE].count;
  return !c->resolved && bin >= zone && bin < zone + c->zone_bins ? 0.5 : 1;
}

#endif
