/* Bands on the curves of a result. Each law of the spread describes the experiment again. */
#include "command/fit/uncertainty.h"
#include "core/escape.h"
#include "io/json.h"

#include <math.h>
#include <string.h>

typedef struct {
  const json_t *at, *value;
} curve;

static curve curve_of(const json_t *described, size_t quantity) {
  const json_t *json =
      json_object_get(json_array_get(json_object_get(described, "quantities"), quantity), "curve");
  return (curve){json_object_get(json, "at"), json_object_get(json, "value")};
}

static double item(const json_t *array, size_t i) {
  return ifit_json_value(json_array_get(array, i));
}

static double extent(const json_t *array) {
  ifit_range range = {INFINITY, -INFINITY};
  for (size_t i = 0; i < json_array_size(array); i++)
    range = (ifit_range){fmin(range.low, item(array, i)), fmax(range.high, item(array, i))};
  return range.high - range.low;
}

/* Another law's point on a loop or a track is also shifted along the curve, which is no departure.
 * Where the curve is steeper than `steepest`, the departure is that of a curve so steep. */
static double departure(curve fit, curve other, size_t i, double steepest) {
  const double up = item(other.value, i) - item(fit.value, i),
               aside = item(other.at, i) - item(fit.at, i);
  if (aside == 0)
    return up;
  const size_t before = i > 0 && json_is_number(json_array_get(fit.value, i - 1)) ? i - 1 : i;
  const size_t after = json_is_number(json_array_get(fit.value, i + 1)) ? i + 1 : i;
  const double run = item(fit.at, after) - item(fit.at, before),
               rise = item(fit.value, after) - item(fit.value, before);
  return (up * run - aside * rise) / copysign(fmax(fabs(run), fabs(rise) / steepest), run);
}

static void add_band(json_t *described, size_t quantity, const ifit_spread *spread,
                     json_t *const *others) {
  const curve fit = curve_of(described, quantity);
  const double steepest = 4 * extent(fit.value) / extent(fit.at);
  curve curves[IFIT_MOST_SPREAD];
  for (int law = 0; law < spread->count; law++)
    curves[law] = curve_of(others[law], quantity);
  json_t *low = json_array(), *high = json_array();
  for (size_t i = 0; i < json_array_size(fit.value); i++) {
    double departures[IFIT_MOST_SPREAD];
    for (int law = 0; law < spread->count; law++)
      departures[law] = departure(fit, curves[law], i, steepest);
    const ifit_range reach = ifit_band_reach(spread, departures);
    json_array_append_new(low, ifit_json_number(item(fit.value, i) + reach.low));
    json_array_append_new(high, ifit_json_number(item(fit.value, i) + reach.high));
  }
  json_t *own =
      json_object_get(json_array_get(json_object_get(described, "quantities"), quantity), "curve");
  json_object_set_new(own, "low", low);
  json_object_set_new(own, "high", high);
}

/* Keeps only the curves, so that a long record is not held once for every law. */
static json_t *curves_of(const ifit_experiment *experiment, const ifit_contact *contact) {
  ifit_arena arena = {0};
  ifit_description d = {0};
  json_t *kept = json_array();
  const bool known = ifit_experiment_curves(experiment, contact, &d, &arena);
  for (size_t q = 0; known && q < d.series_count; q++) {
    const ifit_law_curve *c = &d.series[q].curve;
    json_array_append_new(kept,
                          json_pack("{s{so so}}", "curve", "at", ifit_json_numbers(c->at, c->count),
                                    "value", ifit_json_numbers(c->value, c->count)));
  }
  ifit_arena_free(&arena);
  return json_pack("{so}", "quantities", kept);
}

void ifit_record_bands(const ifit_experiment *experiment, const ifit_spread *spread,
                       json_t *described) {
  /* Within the measurements, the axes alone span what the data allow. */
  ifit_spread axes = *spread;
  axes.count = 2 * axes.axis_count;
  json_t *others[IFIT_MOST_SPREAD] = {NULL};
#pragma omp taskloop grainsize(1) default(shared)
  for (int law = 0; law < axes.count; law++)
    others[law] = curves_of(experiment, &axes.laws[law]);
  for (size_t q = 0; q < json_array_size(json_object_get(described, "quantities")); q++)
    add_band(described, q, &axes, others);
  for (int law = 0; law < axes.count; law++)
    json_decref(others[law]);
}
