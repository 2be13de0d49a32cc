/* What a law makes of each landing speed, up to the next apex. Tracks and bounce times need this at
 * speeds that move with the law, so it is integrated once on a grid and then interpolated. */
#ifndef IFIT_EXPERIMENT_BOUNCING_REBOUND_H
#define IFIT_EXPERIMENT_BOUNCING_REBOUND_H

#include "experiment/experiment.h"

enum { REBOUND_NODES = 64, REBOUND_PIECES = 16, REBOUND_BATCH = 16, REBOUND_STEPS = 2048 };

/* Measured from first touch. A body that stays has its highest point in the contact for an apex,
 * with a negative height, so that there is no cliff where it stops separating. */
typedef struct {
  double height;
  double duration; /* of the contact */
  double climb;    /* the time from its end to the apex */
  double depth;    /* the largest compression */
} rebound;

/* The compression and its rate at equal steps through the contact. */
typedef struct {
  double x[REBOUND_PIECES + 1], v[REBOUND_PIECES + 1];
} rebound_shape;

/* The speeds that a record holds. */
typedef struct {
  double slowest, fastest;
  double excess; /* true lengths and speeds are 1 + this times the record's */
} rebound_range;

static inline rebound_range ifit_range_at_scale(rebound_range range, double scale) {
  return (rebound_range){range.slowest, range.fastest, scale - 1};
}

/* Large, and mostly never touched. Nodes are divided by the speed or its square. */
typedef struct {
  int count;
  double log_slowest, spacing;
  double sag; /* about how far the body sinks in at rest */
  rebound nodes[REBOUND_NODES];
  rebound_shape shapes[REBOUND_NODES];
  ifit_segment steps[REBOUND_BATCH][REBOUND_STEPS];
} rebound_table;

/* For contact `which` of the request. False if the law cannot be integrated. */
bool ifit_rebound_tabulate(rebound_table *table, const ifit_experiment *experiment,
                           const ifit_request *request, int which, const ifit_flight *flight,
                           rebound_range range);

/* The same, for the numbers of a result. `error` may be NULL. */
bool ifit_rebound_tabulate_exactly(rebound_table *table, const ifit_experiment *experiment,
                                   const ifit_contact *contact, const ifit_flight *flight,
                                   rebound_range range, ifit_error *error);

rebound ifit_rebound_at(const rebound_table *table, double speed);
void ifit_rebound_shape_at(const rebound_table *table, double speed, rebound_shape *shape);

/* The compression and its rate at a time within the contact. */
ifit_flight_point ifit_rebound_point(const rebound_shape *shape, double duration, double time);

/* Where the body is back at the level of first touch: its speed, and the time since. A body that
 * does not get there has a speed of 0 and a time of NaN. */
typedef struct {
  double speed, time;
} rebound_exit;
rebound_exit ifit_rebound_exit(const rebound *r, const ifit_flight *flight);

#endif
