/* The result of `shake`. Without a unit, a number is in the plate's own units (sim/plate/plate.h).
 */
#ifndef IFIT_RESULT_MOTION_SHAKING_H
#define IFIT_RESULT_MOTION_SHAKING_H

#include "result/motion/result.h"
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
  double tau_corr;
  double lambda;  /* sigma_w^2 / (g sigma_h) */
  double control; /* lambda V_WB / alpha. A plan gives this or lambda, and the run the other */
  double frequency, bandwidth, rms_height; /* a real shaker's, in SI; or else 0 */
  ifit_restitution restitution;
  ifit_sticking sticking;

  /* What the run gives. */
  ifit_memoryless reference;
  ifit_shake_ending ending;
  double alpha_measured, flights;
  ifit_ball ball;              /* as the run left it */
  double first_bin, bin_width; /* of the density */
  ifit_flight_statistics statistics;
} ifit_shake_run;

struct ifit_shaking {
  ifit_motion_result common;
  const char *law; /* its name, or NULL for a constant cor */
  bool real;       /* the plate is a real shaker's */
  uint64_t seed;
  size_t count;
  size_t curve_length; /* so many runs in a row differ only in the strength of the plate */
  ifit_shake_run *runs;
};

typedef struct {
  double value, error; /* the standard error */
} ifit_sample_mean;

/* A run as a user sees it. docs/shake.md defines each number. */
typedef struct {
  double cor, tau_corr, lambda, alpha, alpha_measured, v_wb, t_wb, control;
  const char *regime;
  double flights, flights_kept, take_offs, time;
  ifit_sample_mean speed_over_v_wb, flight_over_t_wb, share_lower;

  /* In SI, for a real shaker only. */
  double frequency, bandwidth, rms_height, rms_speed, rms_acceleration;
  ifit_sample_mean mean_speed, mean_flight;
} ifit_shake_summary;

ifit_shake_summary ifit_summarise_shake(const ifit_shake_run *run);

/* "I" (memoryless), "II" or "III" (chatter and sticking). */
const char *ifit_shake_regime(double control);

/* The unit of time in seconds, and sigma_w in m/s. Both are 1 without a real shaker. */
double ifit_shake_time_unit(const ifit_shake_run *run);
double ifit_shake_speed_unit(const ifit_shake_run *run);

#endif
