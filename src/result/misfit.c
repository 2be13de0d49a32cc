#include "result/misfit.h"

#include "infer/pattern.h"
#include "result/phrase.h"
#include "result/residuals.h"

#include <math.h>
#include <string.h>

/* More points than this would cost time and change no judgement. */
enum { MOST_POINTS = 20000 };

/* A filter, or a line that starts from each measured apex, makes even noise look like a pattern. */
static bool suits_pattern_test(const ifit_description *description, const char *quantity) {
  const bool filtered = description->pulse && isfinite(description->pulse->filter);
  return !filtered && strcmp(quantity, "position") != 0;
}

/* Tests whether neighbouring residuals share a mean. Neighbours lie close on the axis if
 * `by_axis`, and otherwise follow one another in the record. */
static ifit_pattern test_for_pattern(const ifit_residuals *points, bool by_axis, double relative,
                                     ifit_arena *arena) {
  enum { FEWEST_TO_CLEAR = 12 }; /* fewer can show a pattern, but not that there is none */
  enum { LARGEST_RESIDUAL = 3 }; /* in deviations, so that one outlier makes no pattern */
  const double false_alarm = 0.005;
  const double least_relative = 1e-4; /* smaller residuals may be the integration's own */
  const size_t count = points->count;
  const double *scaled = ifit_standardised_residuals(points, arena);
  double *places = IFIT_NEW(arena, double, count);
  int *bands = IFIT_NEW(arena, int, count);
  if (!scaled || !places || !bands)
    return IFIT_PATTERN_UNTESTED;
  for (size_t i = 0; i < count; i++) {
    const double place = by_axis ? points->at[i] : (double)i;
    places[i] = isfinite(scaled[i]) ? place : NAN;
  }
  if (!ifit_cut_bands(places, count, ifit_bands_for_test(count), bands))
    return IFIT_PATTERN_UNTESTED;
  if (relative > least_relative &&
      ifit_pattern_chance(scaled, bands, count, LARGEST_RESIDUAL) < false_alarm)
    return IFIT_PATTERN_FOUND;
  return count >= FEWEST_TO_CLEAR ? IFIT_PATTERN_ABSENT : IFIT_PATTERN_UNTESTED;
}

/* What a relative error is a share of. A loop's distances are relative already. */
static double size_of(const ifit_residuals *points) {
  if (points->is_loop)
    return 1;
  double sum = 0, least = INFINITY, most = -INFINITY;
  for (size_t i = 0; i < points->count; i++) {
    sum += fabs(points->measured[i]);
    least = fmin(least, points->measured[i]);
    most = fmax(most, points->measured[i]);
  }
  return points->by_speed ? sum / (double)points->count : most - least;
}

/* The standard deviation of the measurements about their mean, by Welford's method. */
static double inlier_spread(const ifit_residuals *points, const bool *outliers) {
  double mean = 0, squares = 0, count = 0;
  for (size_t i = 0; i < points->count; i++) {
    if (outliers[i])
      continue;
    const double step = points->measured[i] - mean;
    mean += step / ++count;
    squares += step * (points->measured[i] - mean);
  }
  return sqrt(squares / count);
}

static void measure_inliers(ifit_misfit *misfit, const ifit_residuals *points, const bool *outliers,
                            size_t outlier_count) {
  double squares = 0, weighted = 0, count = 0;
  for (size_t i = 0; i < points->count; i++) {
    if (outliers[i] || isnan(points->residual[i]))
      continue;
    squares += pow(points->residual[i], 2);
    weighted += points->sd ? pow(points->residual[i] / points->sd[i], 2) : NAN;
    count++;
  }
  const double rms = sqrt(squares / count);
  misfit->inlier_relative = outlier_count > 0 ? rms / size_of(points) : NAN;
  misfit->over_sd = sqrt(weighted / count);
  misfit->over_spread = points->by_speed ? rms / inlier_spread(points, outliers) : NAN;
}

ifit_misfit ifit_misfit_of(const ifit_fit_result *fit, const ifit_experiment_result *experiment,
                           size_t index, ifit_arena *arena) {
  const ifit_description *description = &experiment->description;
  const char *quantity = description->rmse[index].name;
  const ifit_data_series *named = ifit_series_named(description, quantity);
  ifit_misfit misfit = {.quantity = quantity,
                        .words = ifit_words(arena, quantity),
                        .unit = named ? named->unit : "",
                        .rms = ifit_finite_or_nan(description->rmse[index].value),
                        .relative = NAN,
                        .inlier_relative = NAN,
                        .over_sd = NAN,
                        .over_spread = NAN};
  if (description->series_count == 0)
    return misfit;

  /* An error that is named after no series, as a loop's is, belongs to the first. */
  ifit_arena scratch = {0};
  const ifit_residuals points =
      ifit_residuals_of(named ? named : description->series, MOST_POINTS, &scratch);
  if (points.is_loop)
    misfit.words = "loop distance";
  misfit.relative = misfit.rms / size_of(&points);
  bool *outliers = IFIT_NEW(&scratch, bool, points.count);
  if (outliers)
    measure_inliers(&misfit, &points, outliers,
                    ifit_find_outliers(fit, experiment, &points, outliers, &scratch));
  if (suits_pattern_test(description, quantity))
    misfit.pattern = test_for_pattern(&points, points.by_speed || ifit_has_many_cycles(description),
                                      misfit.relative, &scratch);
  arena->failed |= scratch.failed;
  ifit_arena_free(&scratch);
  return misfit;
}

double ifit_heeded_error(const ifit_misfit *misfit) {
  return isnan(misfit->inlier_relative) ? misfit->relative : misfit->inlier_relative;
}

/* `limits` are the values at which the second, third and fourth grades begin. */
static ifit_grade grade_between(double value, const double limits[IFIT_FITS_POORLY]) {
  ifit_grade grade = IFIT_FITS_CLOSELY;
  while (grade < IFIT_FITS_POORLY && value >= limits[grade])
    grade++;
  return grade;
}

/* A quantity may vary so little that a law which misses its whole trend still errs by a percent. So
 * residuals with a pattern are also graded against the spread that the law should explain. */
ifit_grade ifit_grade_of(const ifit_misfit *misfit) {
  static const double relative_limits[] = {0.02, 0.08, 0.2}, spread_limits[] = {0.1, 0.5, 0.9};
  const ifit_grade by_size = grade_between(ifit_heeded_error(misfit), relative_limits);
  if (misfit->pattern != IFIT_PATTERN_FOUND)
    return by_size;
  const ifit_grade by_trend = grade_between(misfit->over_spread, spread_limits);
  return by_trend > by_size ? by_trend : by_size;
}
