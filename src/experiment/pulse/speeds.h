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

#endif
