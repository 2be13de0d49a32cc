#include "sim/push.h"

#include <math.h>

double ifit_push_impulse(const ifit_push_table *table, double until) {
  const double *time = table->time, *force = table->force;
  const size_t last = table->count - 1;
  double impulse =
      force[0] * fmax(0, fmin(until, time[0])) + force[last] * fmax(0, until - fmax(0, time[last]));
  for (size_t i = 0; i < last && time[i] < until; i++) {
    const double from = fmax(0, time[i]), to = fmin(until, time[i + 1]);
    const double middle = ((from + to) / 2 - time[i]) / (time[i + 1] - time[i]);
    impulse += fmax(0, to - from) * (force[i] + middle * (force[i + 1] - force[i]));
  }
  return impulse;
}
