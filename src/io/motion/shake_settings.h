/* The settings of `shake`. */
#ifndef IFIT_IO_MOTION_SHAKE_SETTINGS_H
#define IFIT_IO_MOTION_SHAKE_SETTINGS_H

#include "core/list.h"
#include "io/motion/settings.h"
#include "sim/plate/ball.h"

#include <stdint.h>

/* The settings that take a list. In the grid of their values, the last changes fastest. */
typedef enum {
  IFIT_SHAKE_COR,
  IFIT_SHAKE_TAU_CORR,
  IFIT_SHAKE_FREQUENCY,
  IFIT_SHAKE_BANDWIDTH,
  IFIT_SHAKE_LAMBDA,
  IFIT_SHAKE_CONTROL,
  IFIT_SHAKE_RMS_HEIGHT,
  IFIT_SHAKE_LISTS
} ifit_shake_list;

typedef struct {
  ifit_source_fit source;
  ifit_list lists[IFIT_SHAKE_LISTS]; /* empty where not given */
  size_t run_count;
  bool real; /* the plate is a real shaker's, and `until` is in seconds */
  double flights, gravity;
  double until; /* or 0 */
  uint64_t seed;
  ifit_sticking sticking;
  ifit_model_settings model; /* its law is NULL where the cor is given */
  ifit_listener listener;
} ifit_shake_settings;

/* Fills zeroed settings, and starts `result`, from whose arena it allocates. Free `source.result`
 * in either case. */
bool ifit_read_shake_settings(ifit_shake_settings *settings, ifit_motion_result *result,
                              const ifit_options *options, ifit_error *error);

/* Whether a value suits a list, and the words that complete "must be". */
bool ifit_shake_admits(ifit_shake_list list, double value);
const char *ifit_shake_admissible_text(ifit_shake_list list);

#endif
