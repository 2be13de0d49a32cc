/* The quantities that a study measured, and how well. */
#ifndef IFIT_COMMAND_SUGGEST_SENSORS_H
#define IFIT_COMMAND_SUGGEST_SENSORS_H

#include "result/fit.h"

typedef struct {
  bool used;
  double noise;  /* a standard deviation */
  bool relative; /* the noise is a share of the value */
  bool assumed;  /* neither the result nor the user gave it */
} ifit_sensor;

/* The sensor that the fitted experiments imply for one output. A failure shows in the arena. */
ifit_sensor ifit_sensor_of_fit(const ifit_fit_result *fit, ifit_output output, ifit_arena *arena);

#endif
