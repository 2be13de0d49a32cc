/* Keeping a number within limits. NaN becomes the upper one. */
#ifndef IFIT_EXPERIMENT_CLAMP_H
#define IFIT_EXPERIMENT_CLAMP_H

#include <math.h>

static inline double ifit_clamp(double value, double low, double high) {
  const double capped = value < high ? value : high;
  return capped > low ? capped : low;
}

static inline double ifit_clamp_size(double value, double size) {
  return ifit_clamp(value, -size, size);
}

#endif
