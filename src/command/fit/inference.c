/* Writes down the confidence region. docs/results.md describes the keys. */
#include "command/fit/uncertainty.h"
#include "core/escape.h"
#include "io/json.h"
#include "result/json_result.h"

#include <math.h>
#include <string.h>

enum { LINEAR_STEPS = 6, MOST_POINTS = IFIT_SIDES * IFIT_MOST_STEPS + 1 };
static const double local_step = 1e-3;

json_t *ifit_record_estimate(const ifit_estimate *estimate, const char *unit) {
  return json_pack(
      "{sf ss ss s[oo] ss}", "value", estimate->value, "unit", unit, "status",
      ifit_standing_names[estimate->standing], "interval", ifit_json_number(estimate->interval.low),
      ifit_json_number(estimate->interval.high), "method", ifit_method_names[estimate->method]);
}

static void set_by_name(json_t *object, const ifit_quantity *quantity, json_t *value) {
  ifit_text name = {0};
  ifit_quantity_name(quantity, &name);
  json_object_set_new(object, ifit_text_view(&name), value);
  ifit_text_free(&name);
}

typedef struct {
  size_t count;
  double value[MOST_POINTS], rise[MOST_POINTS];
} curve;

/* Keeps the values in order. */
static void add_point(curve *c, const ifit_quantity *quantity, double scaled, double rise) {
  const double value = fmax(quantity->allowed.low,
                            fmin(quantity->allowed.high, ifit_quantity_unscaled(quantity, scaled)));
  size_t at = 0;
  while (at < c->count && c->value[at] < value)
    at++;
  if (!isfinite(value) || (at < c->count && c->value[at] == value))
    return;
  memmove(c->value + at + 1, c->value + at, (c->count - at) * sizeof(double));
  memmove(c->rise + at + 1, c->rise + at, (c->count++ - at) * sizeof(double));
  c->value[at] = value;
  c->rise[at] = rise;
}

/* Where no walk was needed, the profile is the linear view's parabola. */
static json_t *record_profile(const ifit_profile *profile, double threshold, bool walked) {
  const ifit_quantity *quantity = &profile->quantity;
  curve c = {1, {profile->value}};
  for (const ifit_flank *flank = profile->flanks; flank < profile->flanks + IFIT_SIDES; flank++) {
    for (int i = 0; i < flank->count; i++)
      add_point(&c, quantity, flank->steps[i].scaled, flank->steps[i].rise);
    const double change = flank->end - profile->scaled;
    for (int i = 1; !walked && flank->stop == IFIT_DATA_STOP && change != 0 && i <= LINEAR_STEPS;
         i++)
      add_point(&c, quantity, profile->scaled + change * i / (LINEAR_STEPS - 1),
                threshold * pow((double)i / (LINEAR_STEPS - 1), 2));
  }
  return c.count < 2 ? NULL
                     : json_pack("{so so}", "value", ifit_json_numbers(c.value, c.count), "rise",
                                 ifit_json_numbers(c.rise, c.count));
}

static json_t *record_profiles(const ifit_region *region) {
  json_t *all = json_object();
  for (const ifit_profile *p = region->profiles; p < region->profiles + region->profile_count;
       p++) {
    const bool walked = p->flanks[IFIT_DOWN].count + p->flanks[IFIT_UP].count > 0;
    json_t *one = p->quantity.role == IFIT_ITSELF && (walked || p->method != IFIT_BY_PROFILE)
                      ? record_profile(p, region->likelihood->threshold, walked)
                      : NULL;
    if (one)
      set_by_name(all, &p->quantity, one);
  }
  return all;
}

static json_t *record_combinations(const ifit_solution *solution) {
  const ifit_region *region = solution->region;
  json_t *all = json_object();
  for (const ifit_profile *p = region->profiles; p < region->profiles + region->profile_count;
       p++) {
    if (p->quantity.role == IFIT_ITSELF || !ifit_region_vouches(region, p))
      continue;
    const ifit_estimate estimate = ifit_estimate_combination(p);
    ifit_text unit = {0};
    ifit_quantity_unit(&p->quantity, &solution->contact, &unit);
    set_by_name(all, &p->quantity, ifit_record_estimate(&estimate, ifit_text_view(&unit)));
    ifit_text_free(&unit);
  }
  return all;
}

static bool is_physical(const ifit_profile *profile) {
  return profile->quantity.role == IFIT_ITSELF && profile->quantity.id.form == IFIT_PHYSICAL;
}

static json_t *record_correlation(const ifit_region *region, const ifit_law *law) {
  json_t *names = json_array(), *matrix = json_array();
  const ifit_profile *end = region->profiles + region->profile_count;
  for (const ifit_profile *a = region->profiles; a < end && is_physical(a); a++) {
    json_t *row = json_array();
    for (const ifit_profile *b = region->profiles; b < end && is_physical(b); b++)
      json_array_append_new(
          row, ifit_json_number(round(1e4 * ifit_region_correlation(region, a, b)) / 1e4));
    json_array_append_new(names, json_string(ifit_parameter_name(law, a->quantity.id)));
    json_array_append_new(matrix, row);
  }
  return json_pack("{so so}", "names", names, "matrix", matrix);
}

static json_t *record_optima(const ifit_region *region) {
  json_t *all = json_array();
  for (const ifit_spot *spot = region->optima; spot < region->optima + region->optimum_count;
       spot++) {
    ifit_contact contact;
    ifit_space_contact(region->space, &spot->point, &contact);
    json_t *values = json_object();
    for (int slot = 0; slot < contact.law->parameter_count; slot++)
      json_object_set_new(values, contact.law->parameters[slot].physical,
                          ifit_json_number(ifit_space_value(
                              region->space, &contact, (ifit_parameter_id){slot, IFIT_PHYSICAL})));
    json_array_append_new(all, json_pack("{sf so}", "rise", spot->rise, "parameters", values));
  }
  return all;
}

static json_t *record_local(const ifit_region *region) {
  const ifit_space *space = region->space;
  const size_t n = (size_t)space->dimension;
  const ifit_square information = ifit_linear_information(region->linear, NULL);
  json_t *laws = json_array(), *rows = json_array();
  double steps[IFIT_MAX_DIMENSION];
  for (size_t j = 0; j < n; j++) {
    ifit_point point = region->likelihood->optimum;
    steps[j] = point.at[j] + local_step > space->upper.at[j] ? -local_step : local_step;
    point.at[j] += steps[j];
    ifit_contact contact;
    ifit_space_contact(space, &point, &contact);
    json_array_append_new(laws,
                          ifit_json_numbers(contact.base, (size_t)contact.law->parameter_count));
    json_array_append_new(rows, ifit_json_numbers(information.at[j], n));
  }
  return json_pack("{so so so so}", "steps", ifit_json_numbers(steps, n), "laws", laws,
                   "information", rows, "room", ifit_json_numbers(region->room.at, n));
}

/* NULL if no fitted experiment is an impact. */
static json_t *record_speeds(const json_t *experiments) {
  const ifit_range range = ifit_fitted_speeds(experiments);
  return range.high > 0 ? json_pack("[ff]", range.low, range.high) : NULL;
}

json_t *ifit_record_inference(const ifit_plan *plan, const ifit_solution *solution,
                              const json_t *experiments) {
  const ifit_region *region = solution->region;
  json_t *json = json_pack("{so* sf}", "speeds", record_speeds(experiments), "reference_speed",
                           plan->space.scales.speed);
  if (!region)
    return json;
  json_t *rest =
      json_pack("{sf so so so so so so}", "threshold", region->likelihood->threshold, "findings",
                ifit_record_findings(plan, solution), "combinations", record_combinations(solution),
                "optima", record_optima(region), "profiles", record_profiles(region), "correlation",
                record_correlation(region, solution->contact.law), "local", record_local(region));
  if (json_object_update_new(json, rest) == 0 &&
      json_object_update_new(json, ifit_spread_json(solution->spread)) == 0)
    return json;
  json_decref(json);
  return NULL;
}
