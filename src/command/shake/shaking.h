/* What the files of `shake` share. Without a unit, a number is in the plate's own units. */
#ifndef IFIT_COMMAND_SHAKE_SHAKING_H
#define IFIT_COMMAND_SHAKE_SHAKING_H

#include "command/simulate/prediction.h"
#include "sim/plate/memoryless.h"
#include "sim/plate/tally.h"

#include <impactfit/shake.h>

/* The control parameters at which the regimes meet. */
enum { IFIT_CHATTER_BELOW = 4, IFIT_MEMORYLESS_ABOVE = 7 };

typedef enum {
  IFIT_SHAKE_NOT_BEGUN,
  IFIT_SHAKE_ALL_FLOWN,
  IFIT_SHAKE_OUT_OF_TIME,
  IFIT_SHAKE_INTERRUPTED,
} ifit_shake_ending;

typedef struct {
  double cor; /* NaN for a law */
  double tau_corr, lambda, control;
  double frequency, bandwidth, rms_height; /* a real shaker's, in SI; or else 0 */
  ifit_restitution restitution;

  /* What the run gives. */
  ifit_memoryless reference;
  ifit_shake_ending ending;
  double alpha_measured, flights;
  ifit_ball ball;              /* as the run left it */
  double first_bin, bin_width; /* of the density */
  ifit_flight_statistics statistics;
} ifit_shake_run;

struct ifit_shaking {
  ifit_prediction common;
  const char *law;       /* its name, or NULL for a constant cor */
  bool real;             /* the plate is a real shaker's */
  double flights, until; /* the latter as it was given, or 0 */
  double patience;       /* the time that the default limit allows for sticking */
  uint64_t seed;
  size_t count;
  size_t curve_length; /* so many runs in a row differ only in the strength of the plate */
  ifit_shake_run *runs;
};

/* The unit of time in seconds, and sigma_w in m/s. Both are 1 without a real shaker. */
double ifit_shake_time_unit(const ifit_shake_run *run);
double ifit_shake_speed_unit(const ifit_shake_run *run);

/* plan.c. Makes the runs. */
bool ifit_plan_shakes(ifit_shaking *shaking, const ifit_options *options, ifit_error *error);

/* law.c. Gives every run the cor(v) of the law in `options`. */
bool ifit_tabulate_restitution(ifit_shaking *shaking, const ifit_options *options,
                               ifit_error *error);

/* run.c */
ifit_ball_rules ifit_shake_rules(const ifit_shake_run *run, const ifit_plate *plate);

/* Fills `curve` with short runs of the same ball and plate as `through`, under other gravities. */
enum { IFIT_CURVE_POINTS = 12, IFIT_CURVE_FLIGHTS = 20000 };
bool ifit_shake_curve(const ifit_shaking *shaking, const ifit_shake_run *through,
                      ifit_shake_run *curve, ifit_error *error);

/* tables.c */
double ifit_shake_value(const ifit_shake_run *run, const char *key);
const char *ifit_shake_regime(const ifit_shake_run *run);
void ifit_write_shakes(ifit_text *text, const ifit_shaking *shaking, ifit_format format);

#endif
