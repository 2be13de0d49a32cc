#include "command/suggest/sensors.h"

#include "core/statistics.h"

#include <math.h>
#include <string.h>

/* A law can pass through fewer points than this, so their scatter says nothing of the noise. */
enum { ENOUGH_TO_SHOW_NOISE = 5 };

/* For a quantity whose noise nobody has given: absolute for cor, and relative for the others. */
static const double assumed_cor_noise = 0.01, assumed_share = 0.02;

static bool is_of(const ifit_data_series *series, ifit_output output) {
  return strcmp(series->name, ifit_output_name(output)) == 0;
}

/* They may have been trimmed from a stored result. */
static bool has_measurements(const ifit_data_series *series) {
  for (size_t i = 0; i < series->count; i++)
    if (!isnan(series->measured[i]))
      return true;
  return false;
}

/* A record of a contact, such as a pulse, lists no output by name and yet shows them all. */
static bool is_record(const ifit_description *description) {
  for (size_t i = 0; i < description->series_count; i++)
    for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
      if (is_of(&description->series[i], output))
        return false;
  return true;
}

/* The standard deviation that the median error implies, or NaN if there are no errors. */
static double robust_scatter(const ifit_data_series *series, ifit_arena *arena) {
  double *errors = IFIT_NEW(arena, double, series->count);
  size_t count = 0;
  for (size_t i = 0; errors && i < series->count; i++) {
    const double difference = series->measured[i] - series->fitted[i];
    if (isfinite(difference))
      errors[count++] = difference;
  }
  return count > 0 ? ifit_robust_deviation(errors, count) : NAN;
}

/* The rms error holds the outliers that a robust loss set aside, so it comes second there. */
static double scatter_of(const ifit_fit_result *fit, const ifit_description *description,
                         const ifit_data_series *series, ifit_arena *arena) {
  const double robust = fit->search.loss == IFIT_SQUARES ? NAN : robust_scatter(series, arena);
  return isnan(robust) ? fmax(0, ifit_description_rmse(description, series->name)) : robust;
}

/* The sum of the measurements' variances: by their scatter, or by their stated errors where those
 * are larger. 0 if neither is known. */
static double total_variance(const ifit_data_series *series, double scatter) {
  if (!series->sd && series->count < ENOUGH_TO_SHOW_NOISE)
    return 0;
  double stated = 0;
  for (size_t i = 0; series->sd && i < series->count; i++)
    stated += isnan(series->sd[i]) ? 0 : series->sd[i] * series->sd[i];
  return fmax(stated, (double)series->count * scatter * scatter);
}

ifit_sensor ifit_sensor_of_fit(const ifit_fit_result *fit, ifit_output output, ifit_arena *arena) {
  double count = 0, variance = 0;
  bool has_record = false;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_description *description = &fit->experiments[e].description;
    if (fit->experiments[e].validates)
      continue;
    has_record |= is_record(description);
    for (size_t i = 0; i < description->series_count; i++) {
      const ifit_data_series *series = &description->series[i];
      if (!is_of(series, output) || !has_measurements(series))
        continue;
      count += (double)series->count;
      variance += total_variance(series, scatter_of(fit, description, series, arena));
    }
  }
  const bool used = count > 0 || has_record;
  if (isnormal(variance))
    return (ifit_sensor){used, sqrt(variance / count)};
  if (output == IFIT_COR)
    return (ifit_sensor){used, assumed_cor_noise, .assumed = true};
  return (ifit_sensor){used, assumed_share, .relative = true, .assumed = true};
}
