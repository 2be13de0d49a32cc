#include "experiment/signal/spectrum.h"

#include "core/algebra.h"

#include <math.h>

/* Frequencies are tried this many times closer than the record resolves them. */
static const double oversampling = 3;

enum { MOST_FREQUENCIES = 256 };

/* Goertzel's recurrence, at all the frequencies side by side. */
static void periodogram(const double *values, size_t count, const double *frequencies, size_t tried,
                        double *power) {
  double turn[MOST_FREQUENCIES], last[MOST_FREQUENCIES] = {0}, before[MOST_FREQUENCIES] = {0};
  for (size_t k = 0; k < tried; k++)
    turn[k] = 2 * cos(2 * M_PI * frequencies[k]);
  for (size_t i = 0; i < count; i++) {
#pragma omp simd
    for (size_t k = 0; k < tried; k++) {
      const double next = values[i] + turn[k] * last[k] - before[k];
      before[k] = last[k];
      last[k] = next;
    }
  }
  for (size_t k = 0; k < tried; k++)
    power[k] = last[k] * last[k] + before[k] * before[k] - turn[k] * last[k] * before[k];
}

ifit_tone ifit_strongest_tone(const double *values, size_t count, ifit_range band) {
  const double squares = ifit_dot(values, values, count);
  ifit_tone tone = {0};
  if (!(squares > 0 && band.high > band.low))
    return tone;
  const size_t tried =
      (size_t)fmin(MOST_FREQUENCIES, 3 + oversampling * (double)count * (band.high - band.low));
  double frequencies[MOST_FREQUENCIES], power[MOST_FREQUENCIES], highest = 0;
  for (size_t k = 0; k < tried; k++)
    frequencies[k] = band.low + (band.high - band.low) * (double)k / (double)(tried - 1);
  periodogram(values, count, frequencies, tried, power);
  for (size_t k = 1; k + 1 < tried; k++) {
    if (power[k] < power[k - 1] || power[k] < power[k + 1] || power[k] <= highest)
      continue;
    highest = power[k];
    tone = (ifit_tone){frequencies[k], 2 * power[k] / (double)count / squares};
  }
  return tone;
}
