/* The contacts of a bouncing body beside a law. */
#ifndef IFIT_EXPERIMENT_BOUNCING_DESCRIBE_H
#define IFIT_EXPERIMENT_BOUNCING_DESCRIBE_H

#include "experiment/bouncing/rebound.h"

/* The most points of a quantity that a result keeps. */
enum { REBOUND_MOST_SHOWN = 2000 };

/* A measured contact and the law's account of it, both at the level of first touch. */
typedef struct {
  size_t line;
  double time, speed;
  rebound_exit measured, fitted; /* a time that was not measured is NaN */
} rebound_row;

/* The most series that ifit_rebound_describe adds. */
enum { REBOUND_MOST_SERIES = 2 };

/* Sets the accelerations and the bounces, adds series of cor and duration to those reserved, and
 * warns where the law keeps the body. A failed allocation shows in `arena`. */
void ifit_rebound_describe(const ifit_experiment *experiment, const rebound_table *table,
                           const ifit_flight *flight, const rebound_row *rows, size_t count,
                           ifit_description *description, ifit_arena *arena,
                           ifit_warnings *warnings);

#endif
