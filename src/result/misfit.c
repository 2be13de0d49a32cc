#include "result/misfit.h"

#include "core/files.h"
#include "infer/pattern.h"
#include "result/phrase.h"
#include "result/scatter.h"

#include <math.h>
#include <string.h>

/* A filter, or a line that starts from each measured apex, makes even noise look like a pattern. */
static bool suits_pattern_test(const ifit_description *description, const char *quantity) {
  const bool filtered = description->pulse && isfinite(description->pulse->filter);
  return !filtered && strcmp(quantity, "position") != 0;
}

/* Tests whether neighbouring residuals share a mean. Neighbours lie close on the axis if
 * `by_axis`, and otherwise follow one another in the record. A crowd of `experiments` shares one
 * chance of a false alarm. */
static ifit_pattern test_for_pattern(const ifit_residuals *points, bool by_axis, double relative,
                                     size_t experiments, ifit_arena *arena) {
  enum { FEWEST_TO_CLEAR = 12 }; /* fewer can show a pattern, but not that there is none */
  enum { LARGEST_RESIDUAL = 3 }; /* in deviations, so that one outlier makes no pattern */
  const double false_alarm = 0.005 / (experiments > IFIT_CROWD ? (double)experiments : 1);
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

/* What a table's relative error is a share of. */
static double size_of(const ifit_residuals *points, const ifit_misfit *misfit) {
  return fmax(ifit_mean_size(points->measured, points->count),
              *misfit->unit ? 0 : IFIT_LEAST_COR_SIZE);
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
  misfit->inlier_relative = outlier_count > 0 ? rms / size_of(points, misfit) : NAN;
  misfit->over_sd = sqrt(weighted / count);
  misfit->over_spread = rms / inlier_spread(points, outliers);
}

/* What is left of an error once the noise is taken out of it: sqrt(error^2 - noise^2). */
static double less_noise(double error, double noise) {
  return sqrt(fmax(0, error * error - noise * noise));
}

/* Scatter that an unused column explains is no noise. Such a warning names its file. */
static bool has_hidden_cause(const ifit_fit_result *fit, const ifit_experiment_result *experiment) {
  for (size_t i = 0; i < fit->warnings.count; i++)
    if (strcmp(fit->warnings.items[i].code, IFIT_UNUSED_COLUMN) == 0 &&
        strstr(fit->warnings.items[i].message, ifit_base_name(experiment->file)))
      return true;
  return false;
}

static void widen(ifit_range *range, const double *values, size_t count) {
  for (size_t i = 0; values && i < count; i++)
    *range = (ifit_range){fmin(range->low, values[i]), fmax(range->high, values[i])};
}

typedef struct {
  const ifit_fit_result *fit;
  const ifit_experiment_result *experiment;
  ifit_misfits *all;
  ifit_arena *scratch;
} judge;

static void judge_table(const judge *j, const ifit_data_series *series, ifit_misfit *misfit) {
  const ifit_residuals points = ifit_residuals_of(series, IFIT_MOST_JUDGED, j->scratch);
  bool *outliers = IFIT_NEW(j->scratch, bool, points.count);
  if (!outliers || points.count == 0)
    return;
  const double size = size_of(&points, misfit);
  misfit->relative = misfit->rms / size;
  measure_inliers(misfit, &points, outliers,
                  ifit_find_outliers(j->fit, j->experiment, &points, outliers, j->scratch));
  misfit->pattern =
      test_for_pattern(&points, true, misfit->relative, j->fit->experiment_count, j->scratch);
  ifit_scatter scatter =
      ifit_scatter_of(&points, outliers, !*series->unit, j->fit->experiment_count, j->scratch);
  if (has_hidden_cause(j->fit, j->experiment)) {
    scatter.noise = 0;
    scatter.beyond_noise = true;
  }
  misfit->noise = scatter.noise / size;
  if (scatter.beyond_noise)
    misfit->systematic = less_noise(ifit_heeded_error(misfit), misfit->noise);
  /* A law that predicts none of what was measured misses all of it. */
  if (isnan(misfit->rms) && size > 0)
    misfit->systematic = 1;
  misfit->stretch_miss = scatter.stretch_miss;
  misfit->stretch_speed = scatter.stretch_speed;
  widen(&j->all->lines, points.line, points.count);
}

/* Of several impacts in one record, the worst holds. */
static void judge_record(const judge *j, size_t series, ifit_misfit *misfit) {
  /* Correlated noise is underestimated, and few of its swings fall within one contact. */
  const double beyond_noise = 3;
  const ifit_description *description = &j->experiment->description;
  const ifit_record record = ifit_record_of(j->experiment, series, j->scratch);
  const ifit_residuals *points = &record.contact;
  if (points->count == 0)
    return;
  for (size_t i = 0; i < record.feature_count; i++)
    j->all->features[j->all->feature_count++] = record.features[i];
  widen(&j->all->lines, points->line, points->count);
  if (strcmp(description->series[series].axis, "time") == 0)
    widen(&j->all->times, points->at, points->count);

  double squares = 0;
  for (size_t i = 0; i < points->count; i++)
    squares += isnan(points->residual[i]) ? 0 : pow(points->residual[i], 2);
  const double rms = sqrt(squares / (double)points->count);
  const double relative = rms / record.size, noise = record.noise / record.size;
  if (relative > beyond_noise * noise)
    misfit->systematic = fmax(misfit->systematic, less_noise(relative, noise));
  if (relative <= misfit->relative)
    return;
  misfit->words = points->is_loop ? "loop distance" : misfit->words;
  misfit->rms = points->is_loop ? relative : rms;
  misfit->relative = relative;
  misfit->noise = noise;
  misfit->of_record = true;
  if (suits_pattern_test(description, misfit->quantity))
    misfit->pattern = test_for_pattern(points, ifit_has_many_cycles(description), relative,
                                       j->fit->experiment_count, j->scratch);
}

static ifit_misfit misfit_of(const judge *j, ifit_named_value rmse, ifit_arena *arena) {
  const ifit_description *description = &j->experiment->description;
  const ifit_data_series *named = ifit_series_named(description, rmse.name);
  ifit_misfit misfit = {.quantity = rmse.name,
                        .words = ifit_words(arena, rmse.name),
                        .unit = named ? named->unit : "",
                        .rms = ifit_finite_or_nan(rmse.value),
                        .relative = NAN,
                        .inlier_relative = NAN,
                        .over_sd = NAN,
                        .over_spread = NAN};
  for (size_t s = 0; s < description->series_count; s++) {
    const ifit_data_series *series = &description->series[s];
    /* An error that is named after no series, as a loop's is, belongs to the first. */
    if ((named ? strcmp(series->name, rmse.name) != 0 : s > 0) || ifit_is_lost_in_noise(series))
      continue;
    if (ifit_is_against_speed(series))
      judge_table(j, series, &misfit);
    else if (j->all->feature_count <= IFIT_MOST_FEATURES * (description->series_count - 1))
      judge_record(j, s, &misfit);
  }
  return misfit;
}

ifit_misfits ifit_misfits_of(const ifit_fit_result *fit, const ifit_experiment_result *experiment,
                             ifit_arena *arena) {
  const ifit_description *description = &experiment->description;
  ifit_misfits all = {
      .items = IFIT_NEW(arena, ifit_misfit, description->rmse_count),
      .features = IFIT_NEW(arena, ifit_feature, IFIT_MOST_FEATURES * description->series_count),
      .lines = {INFINITY, -INFINITY},
      .times = {INFINITY, -INFINITY}};
  ifit_arena scratch = {0};
  const judge j = {fit, experiment, &all, &scratch};
  for (; all.count < description->rmse_count && !arena->failed; all.count++)
    all.items[all.count] = misfit_of(&j, description->rmse[all.count], arena);
  arena->failed |= scratch.failed;
  ifit_arena_free(&scratch);
  return all;
}

void ifit_test_pooled_tables(const ifit_fit_result *fit, bool validating, ifit_misfit *worst,
                             ifit_arena *arena) {
  const size_t each = 1 + IFIT_MOST_JUDGED / fit->experiment_count;
  ifit_arena work = {0};
  double *at = IFIT_NEW(&work, double, each * fit->experiment_count);
  double *residual = IFIT_NEW(&work, double, each * fit->experiment_count);
  ifit_residuals all = {.at = at, .residual = residual};
  for (size_t e = 0; e < fit->experiment_count && !work.failed; e++) {
    const ifit_data_series *series =
        ifit_series_named(&fit->experiments[e].description, worst->quantity);
    if (!series || !ifit_is_against_speed(series) || fit->experiments[e].validates != validating)
      continue;
    const ifit_residuals points = ifit_residuals_of(series, each, &work);
    for (size_t i = 0; i < points.count; i++) {
      at[all.count] = points.at[i];
      residual[all.count++] = points.residual[i];
    }
  }
  if (all.count > 0 && worst->pattern != IFIT_PATTERN_FOUND) {
    const ifit_pattern pooled = test_for_pattern(&all, true, worst->relative, 1, &work);
    worst->pattern = pooled > worst->pattern ? pooled : worst->pattern;
    /* The worst table's says nothing of what the law leaves of all their variation. */
    worst->over_spread = NAN;
  }
  arena->failed |= work.failed;
  ifit_arena_free(&work);
}

double ifit_heeded_error(const ifit_misfit *misfit) {
  return isnan(misfit->inlier_relative) ? misfit->relative : misfit->inlier_relative;
}

double ifit_feature_miss(const ifit_feature *feature) {
  const double miss = fabs(feature->measured - feature->fitted);
  return miss > feature->doubt ? miss / feature->size : 0;
}

ifit_grade ifit_grade_for(double error, double miss) {
  /* A miss of 15% must be poor even where noise hides a little of it. */
  const double fair_from = 0.02, rough_from = 0.08, poor_from = 0.125;
  if (miss >= poor_from)
    return IFIT_FITS_POORLY;
  if (isnan(error))
    return IFIT_FITS_UNSTATED;
  const double worst = fmax(error, miss);
  if (worst >= rough_from)
    return IFIT_FITS_ROUGHLY;
  return worst >= fair_from ? IFIT_FITS_FAIRLY : IFIT_FITS_CLOSELY;
}

ifit_grade ifit_grade_of(const ifit_misfit *misfit) {
  return ifit_grade_for(ifit_heeded_error(misfit), fmax(misfit->systematic, misfit->stretch_miss));
}
