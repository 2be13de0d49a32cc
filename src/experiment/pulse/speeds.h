/* The speed of each impact of a pulse. */
#ifndef IFIT_EXPERIMENT_PULSE_SPEEDS_H
#define IFIT_EXPERIMENT_PULSE_SPEEDS_H

#include "experiment/pulse/pulse.h"

/* Gives each impact its speed or drops it, and settles the unit of a column without a header. */
bool ifit_pulse_speeds(const ifit_experiment *experiment, const ifit_source *source, pulse *data,
                       ifit_error *error);

/* The mass that turns the contact force into the signal: 1 for a force. */
double ifit_pulse_divisor(const ifit_setup *setup, const pulse *data);

/* The speed at the end of a flight that lasts so long. NaN if nothing brings the body back. */
double ifit_pulse_landing_speed(const ifit_setup *setup, double flight);

/* Whether the impulse of an impact suits its speed. */
bool ifit_pulse_agrees(const ifit_experiment *experiment, const pulse *data,
                       const pulse_impact *impact);

/* Whether nothing but its impulse can tell what the signal is. */
bool ifit_pulse_is_bare(const ifit_source *source, const pulse *data);

/* The change of speed that its signal shows, or NaN for a force without a mass. */
double ifit_pulse_speed_change(const ifit_experiment *experiment, const pulse *data,
                               const pulse_impact *impact);

#endif
