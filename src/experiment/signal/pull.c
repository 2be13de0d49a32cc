#include "experiment/signal/pull.h"

#include "core/statistics.h"
#include "experiment/signal/samples.h"

#include <math.h>

enum {
  MEANS_PER_STROKE = 50, /* of neighbouring points, in which a faint pull shows above the noise */
  MOST_MEANS = 2000,
  FAR_LAG = 3, /* in means; it shows noise that neighbours share */
};

/* The lowest of thousands of noisy means is seldom more than four deviations down. */
static const double pull_deviations = 5;

/* Of the peak: a record without noise may dip this far by the rounding of its sensor or baseline.
 */
static const double least_pull = 0.003;

/* A law gives a measured pull if it gives this share of it. */
static const double given_share = 0.5;

/* A pull beyond this share of the peak is more likely a grip than adhesion. */
static const double gripped_share = 0.3;

/* The largest reading says which sign is compression, unless a machine's travel has. */
static double peak_of(const ifit_description *description, const ifit_data_series *series) {
  double peak = 0;
  for (size_t i = 0; i < series->count; i++) {
    const double value = description->cycle ? fabs(series->measured[i]) : series->measured[i];
    peak = fabs(value) > fabs(peak) ? value : peak;
  }
  return peak;
}

double ifit_measured_pull(const ifit_description *description, const ifit_data_series *series) {
  const size_t strokes =
      description->cycle && description->cycle->strokes ? description->cycle->strokes : 2;
  const size_t wanted =
      MEANS_PER_STROKE * strokes < MOST_MEANS ? MEANS_PER_STROKE * strokes : MOST_MEANS;
  const size_t length = 1 + series->count / wanted, count = series->count / length;
  const double peak = peak_of(description, series);
  double means[MOST_MEANS] = {0}, pull = 0;
  /* A body pulls on its way out. A dip before an impact's peak is the baseline's or a filter's. */
  bool counts = description->cycle != NULL;
  for (size_t i = 0; i < count; i++) {
    means[i] = ifit_average(series->measured + i * length, length, true) / peak;
    counts |= means[i] > 0.5;
    pull = counts ? fmax(pull, -means[i]) : 0;
  }
  const double noise =
      fmax(ifit_sample_noise(means, count, 1),
           count >= MEANS_PER_STROKE ? ifit_sample_noise(means, count, FAR_LAG) : 0);
  return pull > fmax(least_pull, pull_deviations * noise) ? pull : 0;
}

/* As a share of the peak. An impact shakes its sensor, which the residuals show and differences of
 * neighbours do not. */
static double vibration_of(const ifit_data_series *series, double peak) {
  ifit_arena arena = {0};
  double *errors = IFIT_NEW(&arena, double, series->count);
  for (size_t i = 0; errors && i < series->count; i++)
    errors[i] = (series->measured[i] - series->fitted[i]) / peak;
  const double deviation = errors ? ifit_robust_deviation(errors, series->count) : INFINITY;
  ifit_arena_free(&arena);
  return deviation;
}

static double missed_pull(const ifit_description *description, const ifit_data_series *series) {
  const double pull = ifit_measured_pull(description, series), peak = peak_of(description, series);
  double given = 0;
  for (size_t i = 0; i < series->count; i++)
    given = fmax(given, -series->fitted[i] / peak);
  if (given >= given_share * pull)
    return 0;
  return description->cycle || pull > pull_deviations * vibration_of(series, peak) ? pull : 0;
}

static const char *advice_on(const ifit_cycle_details *cycle, double share) {
  if (!cycle)
    return "Check the zero of the sensor and whether it rings, or try a law with adhesion.";
  if (cycle->attached)
    return "Choose a law whose force can have either sign, such as a Bouc-Wen law.";
  if (share > gripped_share)
    return "If the specimen is fixed to the machine, add --attached; otherwise check the zero of "
           "the force.";
  return "Check the zero of the force, or try a law with adhesion.";
}

void ifit_warn_of_missed_pull(const ifit_description *description, const char *name,
                              ifit_warnings *warnings) {
  double share = 0;
  for (size_t i = 0; warnings && i < description->series_count; i++)
    share = fmax(share, missed_pull(description, &description->series[i]));
  if (share > 0)
    ifit_warn(warnings, "tension",
              "%s: the record pulls with up to %.*f%% of its peak, which the law does not give. %s",
              name, share < 0.1, 100 * share, advice_on(description->cycle, share));
}
