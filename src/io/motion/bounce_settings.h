/* The settings of `bounce`. */
#ifndef IFIT_IO_MOTION_BOUNCE_SETTINGS_H
#define IFIT_IO_MOTION_BOUNCE_SETTINGS_H

#include "io/motion/sweep_settings.h"

/* Of all runs together, which bounds the memory. */
enum { IFIT_MOST_CONTACTS = 2000000 };

typedef struct {
  ifit_source_fit source;
  ifit_sweep_settings sweeps;

  /* Those of the first run. The others differ by their swept values. */
  ifit_model_settings model;
  ifit_stated quantities[IFIT_DROP_QUANTITIES];

  double until;     /* or infinity */
  double time_step; /* or 0 */
  size_t most_contacts;
  bool limits_contacts; /* the user gave that limit */
  ifit_listener listener;
  ifit_options *first_run; /* which the settings above point into */
} ifit_bounce_settings;

/* Fills zeroed settings, and starts `result`, from whose arena it allocates. Free the settings in
 * either case. */
bool ifit_read_bounce_settings(ifit_bounce_settings *settings, ifit_motion_result *result,
                               const ifit_options *options, ifit_error *error);

/* What one run's law is made from, before any swept parameter is set. */
typedef struct {
  ifit_model_settings model;
  const ifit_fit_result *fit; /* under the run's conditions; or NULL */
  ifit_options *options;      /* that the two point into, or NULL. Free them in either case. */
} ifit_run_law;

bool ifit_read_run_law(ifit_run_law *law, const ifit_bounce_settings *settings, const char *from,
                       size_t run, ifit_error *error);

void ifit_bounce_settings_free(ifit_bounce_settings *settings);

#endif
