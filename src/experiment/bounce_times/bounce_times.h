/* The kind `bounce-times`: the time of each impact of a bouncing body. */
#ifndef IFIT_EXPERIMENT_BOUNCE_TIMES_BOUNCE_TIMES_H
#define IFIT_EXPERIMENT_BOUNCE_TIMES_BOUNCE_TIMES_H

#include "experiment/bouncing/rebound.h"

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
  double gentlest; /* the speed at which the length of a contact is judged */
  double typical_interval;
  double scatter_share; /* of the variance: from the bounces, and not from the clock */
} bounce_times;

#endif
