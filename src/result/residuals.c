#include "result/residuals.h"

#include "core/statistics.h"

#include <math.h>
#include <string.h>

const ifit_data_series *ifit_series_named(const ifit_description *description, const char *name) {
  for (size_t i = 0; i < description->series_count; i++)
    if (strcmp(description->series[i].name, name) == 0)
      return &description->series[i];
  return NULL;
}

double ifit_finite_or_nan(double value) {
  return isfinite(value) ? value : NAN;
}

double ifit_mean_size(const double *values, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += fabs(values[i]);
  return sum / (double)count;
}

static double *take_values(const double *values, size_t count, size_t stride, ifit_arena *arena) {
  double *taken = values ? IFIT_NEW(arena, double, count) : NULL;
  for (size_t i = 0; taken && i < count; i++)
    taken[i] = ifit_finite_or_nan(values[i * stride]);
  return taken;
}

static double *take_lines(const size_t *lines, size_t count, size_t stride, ifit_arena *arena) {
  double *taken = lines ? IFIT_NEW(arena, double, count) : NULL;
  for (size_t i = 0; taken && i < count; i++)
    taken[i] = lines[i * stride] > 0 ? (double)lines[i * stride] : NAN;
  return taken;
}

double *ifit_finite_copy(const double *values, size_t count, ifit_arena *arena) {
  return take_values(values, count, 1, arena);
}

double *ifit_line_numbers(const size_t *lines, size_t count, ifit_arena *arena) {
  return take_lines(lines, count, 1, arena);
}

ifit_residuals ifit_residuals_of(const ifit_data_series *series, size_t most, ifit_arena *arena) {
  const size_t stride = series->count > most ? 1 + (series->count - 1) / most : 1;
  const size_t count = (series->count + stride - 1) / stride;
  const double *distance = take_values(series->distance, count, stride, arena);
  double *residual = IFIT_NEW(arena, double, count);
  ifit_residuals points = {.by_speed = ifit_is_against_speed(series),
                           .is_loop = distance != NULL,
                           .at = take_values(series->at, count, stride, arena),
                           .measured = take_values(series->measured, count, stride, arena),
                           .fitted = take_values(series->fitted, count, stride, arena),
                           .line = take_lines(series->line, count, stride, arena),
                           .sd = take_values(series->sd, count, stride, arena),
                           .at_sd = take_values(series->at_sd, count, stride, arena),
                           .mass = take_values(series->mass, count, stride, arena),
                           .gravity = take_values(series->gravity, count, stride, arena),
                           .residual = residual};
  if (!points.at || !points.measured || !points.fitted || !residual)
    return points;
  points.count = count;
  for (size_t i = 0; i < count; i++) {
    const double difference = points.measured[i] - points.fitted[i];
    residual[i] = distance ? copysign(100 * distance[i], difference) : difference;
  }
  return points;
}

const double *ifit_standardised_residuals(const ifit_residuals *points, ifit_arena *arena) {
  double *scaled = IFIT_NEW(arena, double, points->count);
  double *finite = IFIT_NEW(arena, double, points->count);
  if (!scaled || !finite)
    return NULL;
  size_t count = 0;
  for (size_t i = 0; i < points->count; i++) {
    scaled[i] = points->residual[i] / (points->sd ? points->sd[i] : 1);
    if (isfinite(scaled[i]))
      finite[count++] = scaled[i];
  }
  const double scatter = count > 0 ? ifit_robust_deviation(finite, count) : 0;
  if (!(scatter > 0))
    return NULL;
  for (size_t i = 0; i < points->count; i++)
    scaled[i] /= scatter;
  return scaled;
}

size_t ifit_find_outliers(const ifit_fit_result *fit, const ifit_experiment_result *experiment,
                          const ifit_residuals *points, bool *outliers, ifit_arena *arena) {
  if (fit->search.loss == IFIT_SQUARES || !points->by_speed || experiment->validates)
    return 0;
  const double *scaled = ifit_standardised_residuals(points, arena);
  size_t count = 0;
  for (size_t i = 0; scaled && i < points->count; i++) {
    outliers[i] = fabs(scaled[i]) > IFIT_OUTLIER_DEVIATIONS;
    count += outliers[i];
  }
  return count;
}

bool ifit_has_many_cycles(const ifit_description *description) {
  enum { FEW_STROKES = 6 }; /* three cycles can still be told apart */
  return description->cycle && description->cycle->strokes > FEW_STROKES;
}
