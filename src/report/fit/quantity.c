#include "report/fit/quantity.h"
#include "io/json.h"

#include "core/statistics.h"
#include "infer/pattern.h"

#include <math.h>
#include <string.h>

ifit_curve ifit_curve_of(const json_t *quantity, ifit_arena *arena) {
  const json_t *json = json_object_get(quantity, "curve");
  ifit_curve curve = {
      0, ifit_numbers_at(json, "at", 1, arena), ifit_numbers_at(json, "value", 1, arena),
      ifit_numbers_at(json, "low", 1, arena), ifit_numbers_at(json, "high", 1, arena)};
  curve.count = curve.at && curve.value ? json_array_size(json_object_get(json, "at")) : 0;
  return curve;
}

ifit_readings ifit_readings_of(const json_t *json, size_t most, ifit_arena *arena) {
  const size_t all = json_array_size(json_object_get(json, "at")),
               stride = all > most ? 1 + (all - 1) / most : 1;
  const size_t count = (all + stride - 1) / stride;
  const double *distance = ifit_numbers_at(json, "distance", stride, arena);
  double *residual = IFIT_NEW(arena, double, count);
  ifit_readings q = {ifit_json_text(json, "name"),
                     ifit_json_text(json, "unit"),
                     ifit_json_text(json, "axis"),
                     ifit_json_text(json, "axis_unit"),
                     .is_loop = distance != NULL,
                     .residual = residual,
                     .at = ifit_numbers_at(json, "at", stride, arena),
                     .measured = ifit_numbers_at(json, "measured", stride, arena),
                     .fitted = ifit_numbers_at(json, "fitted", stride, arena),
                     .line = ifit_numbers_at(json, "line", stride, arena),
                     .sd = ifit_numbers_at(json, "sd", stride, arena),
                     .at_sd = ifit_numbers_at(json, "at_sd", stride, arena),
                     .mass = ifit_numbers_at(json, "mass", stride, arena),
                     .gravity = ifit_numbers_at(json, "gravity", stride, arena),
                     .curve = ifit_curve_of(json, arena)};
  q.by_speed = strcmp(q.axis, "speed") == 0;
  q.count = q.at && q.measured && q.fitted && residual ? count : 0;
  for (size_t i = 0; i < q.count; i++) {
    const double miss = q.measured[i] - q.fitted[i];
    residual[i] = distance ? copysign(100 * distance[i], miss) : miss;
  }
  return q;
}

/* Each residual in units of their robust scatter, or NULL. */
static double *scaled_residuals(const ifit_readings *q, ifit_arena *arena) {
  double *scaled = IFIT_NEW(arena, double, q->count), *known = IFIT_NEW(arena, double, q->count);
  size_t count = 0;
  for (size_t i = 0; i < q->count && scaled && known; i++) {
    scaled[i] = q->residual[i] / (q->sd ? q->sd[i] : 1);
    if (isfinite(scaled[i]))
      known[count++] = scaled[i];
  }
  const double scatter = count > 0 ? ifit_robust_deviation(known, count) : 0;
  for (size_t i = 0; i < q->count && scatter > 0; i++)
    scaled[i] /= scatter;
  return scatter > 0 ? scaled : NULL;
}

size_t ifit_find_outliers(const ifit_chapter *c, const json_t *experiment, const ifit_readings *q,
                          bool *outliers, ifit_arena *arena) {
  const double *scaled = ifit_is_robust(c->fit) && q->by_speed && !ifit_is_validation(experiment)
                             ? scaled_residuals(q, arena)
                             : NULL;
  size_t count = 0;
  for (size_t i = 0; scaled && i < q->count; i++)
    count += outliers[i] = fabs(scaled[i]) > IFIT_OUTLYING;
  return count;
}

/* Neighbours lie close on the axis, or else follow one another. */
static void test_for_pattern(const ifit_readings *q, bool by_axis, ifit_match *match,
                             ifit_arena *arena) {
  /* Few points can show a pattern, but not that there is none. */
  enum { FEWEST_TO_CLEAR = 12, LARGEST_RESIDUAL = 3 };
  /* Residuals of a smaller share may be the integration's own. */
  const double false_alarm = 0.005, least_share = 1e-4;
  const double *scaled = scaled_residuals(q, arena);
  double *places = IFIT_NEW(arena, double, q->count);
  int *bands = IFIT_NEW(arena, int, q->count);
  if (!scaled || !places || !bands)
    return;
  for (size_t i = 0; i < q->count; i++)
    places[i] = !isfinite(scaled[i]) ? NAN : by_axis ? q->at[i] : (double)i;
  const bool cut = ifit_cut_bands(places, q->count, ifit_bands_for_test(q->count), bands);
  match->patterned = cut && match->share > least_share &&
                     ifit_pattern_chance(scaled, bands, q->count, LARGEST_RESIDUAL) < false_alarm;
  match->testable = match->patterned || (cut && q->count >= FEWEST_TO_CLEAR);
}

static double size_of(const ifit_readings *q) {
  double sum = 0, least = INFINITY, most = -INFINITY;
  for (size_t i = 0; i < q->count; i++) {
    sum += fabs(q->measured[i]);
    least = fmin(least, q->measured[i]);
    most = fmax(most, q->measured[i]);
  }
  return q->is_loop ? 1 : q->by_speed ? sum / (double)q->count : most - least;
}

/* The standard deviation of the points that count, about their mean. */
static double spread_of(const ifit_readings *q, const bool *outliers) {
  double mean = 0, squares = 0, count = 0;
  for (size_t i = 0; i < q->count && outliers; i++)
    if (!outliers[i]) {
      const double step = q->measured[i] - mean;
      mean += step / ++count;
      squares += step * (q->measured[i] - mean);
    }
  return sqrt(squares / count);
}

ifit_match ifit_match_of(ifit_chapter *c, const json_t *experiment, const char *name) {
  enum { ENOUGH = 20000 };
  const json_t *named = ifit_quantity_named(experiment, name);
  ifit_arena arena = {0};
  const ifit_readings q = ifit_readings_of(
      named ? named : json_array_get(json_object_get(experiment, "quantities"), 0), ENOUGH, &arena);
  bool *outliers = IFIT_NEW(&arena, bool, q.count);
  const size_t ignored = outliers ? ifit_find_outliers(c, experiment, &q, outliers, &arena) : 0;
  double squares = 0, weighted = 0, counted = 0;
  for (size_t i = 0; i < q.count && outliers; i++)
    if (!outliers[i] && !isnan(q.residual[i])) {
      squares += pow(q.residual[i], 2);
      weighted += q.sd ? pow(q.residual[i] / q.sd[i], 2) : NAN;
      counted++;
    }
  const double rms = ifit_number_at(json_object_get(experiment, "rmse"), name), size = size_of(&q);
  ifit_match match = {
      q.is_loop ? "loop distance" : ifit_words(c, name),  named ? q.unit : "",     rms, rms / size,
      ignored > 0 ? sqrt(squares / counted) / size : NAN, sqrt(weighted / counted)};
  match.over_spread = q.by_speed ? sqrt(squares / counted) / spread_of(&q, outliers) : NAN;
  /* A filter, or a line that starts from each measured apex, makes even noise look like a pattern.
   */
  if (isnan(ifit_number_at(experiment, "filter")) && strcmp(name, "position") != 0)
    test_for_pattern(&q, q.by_speed || ifit_number_at(experiment, "strokes") > IFIT_FEW_STROKES,
                     &match, &arena);
  c->arena.failed |= arena.failed;
  ifit_arena_free(&arena);
  return match;
}
