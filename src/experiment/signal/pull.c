#include "experiment/signal/pull.h"

#include "core/statistics.h"
#include "experiment/signal/samples.h"

#include <math.h>

/* The lowest of thousands of noisy samples is seldom more than four deviations down. */
static const double pull_deviations = 5;

/* Of the peak: a record without noise may dip this far where its samples straddle the release. */
static const double least_pull = 0.01;

/* A law gives a measured pull if it gives this share of it. */
static const double given_share = 0.5;

/* The residuals show slow noise and vibration too, which differences of neighbours miss. */
static double noise_of(const ifit_data_series *series) {
  ifit_arena arena = {0};
  double *errors = IFIT_NEW(&arena, double, series->count);
  for (size_t i = 0; errors && i < series->count; i++)
    errors[i] = series->measured[i] - series->fitted[i];
  const double slow = errors ? ifit_robust_deviation(errors, series->count) : INFINITY;
  ifit_arena_free(&arena);
  return fmax(slow, ifit_sample_noise(series->measured, series->count, 1));
}

/* As a share of the peak, or 0. The largest reading says which sign is compression. */
static double missed_pull(const ifit_data_series *series) {
  double peak = 0, measured = 0, given = 0;
  for (size_t i = 0; i < series->count; i++)
    peak = fabs(series->measured[i]) > fabs(peak) ? series->measured[i] : peak;
  for (size_t i = 0; i < series->count; i++) {
    measured = fmax(measured, -series->measured[i] / peak);
    given = fmax(given, -series->fitted[i] / peak);
  }
  if (measured < least_pull || given >= given_share * measured)
    return 0;
  return measured > pull_deviations * noise_of(series) / fabs(peak) ? measured : 0;
}

void ifit_warn_of_missed_pull(const ifit_description *description, const char *name,
                              ifit_warnings *warnings) {
  double share = 0;
  for (size_t i = 0; warnings && i < description->series_count; i++)
    share = fmax(share, missed_pull(&description->series[i]));
  if (share > 0)
    ifit_warn(
        warnings, "tension",
        "%s: the record pulls with up to %.*f%% of its peak, which the law does not give. Check "
        "the zero of the sensor and whether it rings, or try a law with adhesion.",
        name, share < 0.1, 100 * share);
}
