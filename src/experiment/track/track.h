/* The kind `track`: position against time, over several bounces.
 *
 * Loading reduces each flight to its apex, and keeps the samples around each contact. A law is then
 * judged by how it carries the body from one apex, through those samples, to the next.
 * Positions here grow towards the surface, and times count from the first row. */
#ifndef IFIT_EXPERIMENT_TRACK_TRACK_H
#define IFIT_EXPERIMENT_TRACK_TRACK_H

#include "experiment/bouncing/rebound.h"
#include "experiment/signal/pixel.h"
#include "experiment/track/extent.h"

#include <math.h>

typedef struct {
  size_t flight; /* the one before it */
  size_t line;
  double edges[2]; /* the times of the nearest samples that count as flight, before and after */
  bool binned;     /* its samples are compared, and not only the flights beside it */
  size_t bin_count;
  track_bin *bins;
} track_contact;

/* What differs from bounce to bounce, beyond the law and the sensor's noise. */
enum {
  SCATTER_COR,
  SCATTER_TIMING, /* as a share of the longest contact */
  SCATTER_DEPTH,  /* as a share of the distance that the body would cover in it */
  SCATTER_COUNT
};

typedef struct {
  track_flights flights;
  track_extent extent;
  rebound_range speeds;
  size_t contact_count;
  track_contact *contacts;
  track_bin rest; /* where the body came to lie; its count is 0 if that is not used */
  double scatter[SCATTER_COUNT];
  /* The surface, the accelerations that are not held, and the scale if that is in doubt. */
  ifit_unknown unknowns[4];
  pixel_scale pixel;
  bool scaled_by_gravity;
  double start, direction, range; /* as in the record */
  size_t shown_count;
  track_sample *shown; /* the samples that the result keeps */
  size_t aside_count;
  track_sample aside[2 * TRACK_MOST_ASIDE]; /* some that are not fitted, on the file's axis */
} track;

/* The height of an apex above the surface. It is kept above 0, since a poor law may put the surface
 * above a low apex. */
static inline double track_fall_height(const track *data, const double *apex, double surface) {
  const double least_share = 1e-4;
  return fmax(surface - apex[APEX_POSITION], least_share * data->range);
}

#endif
