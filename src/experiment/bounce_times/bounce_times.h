/* The kind `bounce-times`: the time of each impact of a bouncing body. */
#ifndef IFIT_EXPERIMENT_BOUNCE_TIMES_BOUNCE_TIMES_H
#define IFIT_EXPERIMENT_BOUNCE_TIMES_BOUNCE_TIMES_H

#include "experiment/track/rebound.h"

/* An impact with a trusted interval on either side. Each interval holds a contact and a flight. */
typedef struct {
  double time, before, after;
  bool continues; /* the one before it in the list is the impact before */
  size_t line;
} timed_impact;

typedef struct {
  size_t count;
  timed_impact *impacts;
  size_t runs;
  ifit_flight motion;
  rebound_range speeds;
  double typical_interval;
  double scatter_share; /* of the variance: from the bounces, and not from the clock */
} bounce_times;

/* triggers.c. Finds the impacts, and warns of the times that it does not trust. */
bool ifit_bounce_times_read(ifit_experiment *experiment, const ifit_source *source,
                            bounce_times *data, ifit_error *error);

/* Whether most of the intervals between these times are shorter than earlier ones. */
bool ifit_intervals_shrink(const double *time, size_t count);

#endif
