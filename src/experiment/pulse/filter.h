/* The channel filters of SAE J211. */
#ifndef IFIT_EXPERIMENT_PULSE_FILTER_H
#define IFIT_EXPERIMENT_PULSE_FILTER_H

#include <stddef.h>

/* A second-order section. It does nothing while `gain` is 0. */
typedef struct {
  double gain, back1, back2;
} pulse_filter;

/* The filter of a class, for samples `step` apart; none if they are too far apart for it. */
pulse_filter ifit_pulse_filter(double filter_class, double step);

/* Filters in place, forwards and then backwards. */
void ifit_pulse_apply(const pulse_filter *filter, double *values, size_t count);

#endif
