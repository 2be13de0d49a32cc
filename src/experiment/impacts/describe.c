/* A table of impacts and its fit, as a result stores them. */
#include "experiment/impacts/impacts.h"

#include "core/escape.h"
#include "io/json.h"

#include <math.h>
#include <stdlib.h>

enum { CURVE_POINTS = 160 };

typedef struct {
  const impacts *data;
  const ifit_outcome *outcomes; /* one for each of the exact set's conditions */
  bool mass_varies, push_varies, has_speed_sd;
  impact_conditions curve_conditions[CURVE_POINTS];
  ifit_outcome curve[CURVE_POINTS];
} description;

/* A body that stays has a cor of 0 and no duration. */
static double reported(const ifit_outcome *outcome, ifit_output output) {
  if (outcome->ending == IFIT_ENDED_TOGETHER && output <= IFIT_DURATION)
    return output == IFIT_COR ? 0 : NAN;
  return ifit_output_value(outcome, output);
}

static json_t *describe_curve(const description *d, ifit_output output) {
  double speeds[CURVE_POINTS], values[CURVE_POINTS];
  for (int i = 0; i < CURVE_POINTS; i++) {
    speeds[i] = d->curve_conditions[i].speed;
    values[i] = reported(&d->curve[i], output);
  }
  return json_pack("{so so}", "at", ifit_json_numbers(speeds, CURVE_POINTS), "value",
                   ifit_json_numbers(values, CURVE_POINTS));
}

static void append(json_t *quantity, const char *key, json_t *value) {
  if (!json_object_get(quantity, key))
    json_object_set_new(quantity, key, json_array());
  json_array_append_new(json_object_get(quantity, key), value);
}

static json_t *describe_output(const description *d, ifit_output output, json_t *rmse) {
  const impacts *data = d->data;
  const size_t *place = data->sets[IFIT_EXACT].series[output].place;
  json_t *quantity = json_pack("{ss ss ss ss}", "name", ifit_output_name(output), "unit",
                               ifit_output_unit(output), "axis", "speed", "axis_unit", "m/s");
  double squares = 0, count = 0;
  for (const impact_row *row = data->rows; row < data->rows + data->row_count; row++) {
    if (isnan(row->value[output]))
      continue;
    const double fitted = reported(&d->outcomes[*place++], output);
    append(quantity, "line", json_integer((json_int_t)row->line));
    append(quantity, "at", json_real(row->conditions.speed));
    append(quantity, "measured", json_real(row->value[output]));
    append(quantity, "fitted", ifit_json_number(fitted));
    if (data->has_sd[output])
      append(quantity, "sd", json_real(row->sd[output]));
    if (d->has_speed_sd)
      append(quantity, "at_sd", ifit_json_number(row->speed_sd));
    if (d->mass_varies)
      append(quantity, "mass", json_real(row->conditions.mass));
    if (d->push_varies)
      append(quantity, "gravity", json_real(row->conditions.acceleration));
    squares += isnan(fitted) ? 0 : pow(row->value[output] - fitted, 2);
    count += !isnan(fitted);
  }
  json_object_set_new(quantity, "curve", describe_curve(d, output));
  json_object_set_new(rmse, ifit_output_name(output), ifit_json_number(sqrt(squares / count)));
  return quantity;
}

/* Quantities mostly have the same rows, so equal arrays are held once. */
static void append_sharing(json_t *quantities, json_t *quantity) {
  static const char *const keys[] = {"line", "at", "at_sd", "mass", "gravity"};
  for (size_t k = 0; k < IFIT_COUNT(keys); k++) {
    json_t *first = json_object_get(json_array_get(quantities, 0), keys[k]);
    if (json_equal(first, json_object_get(quantity, keys[k])))
      json_object_set(quantity, keys[k], first);
  }
  json_array_append_new(quantities, quantity);
}

/* The curve is for the middle one of the loadings. */
static void plan_curve(description *d, const impact_set *set) {
  double slowest = INFINITY, fastest = 0;
  for (size_t i = 0; i < set->count; i++) {
    slowest = fmin(slowest, set->conditions[i].speed);
    fastest = fmax(fastest, set->conditions[i].speed);
    d->mass_varies |= set->conditions[i].mass != set->conditions[0].mass;
    d->push_varies |= set->conditions[i].acceleration != set->conditions[0].acceleration;
  }
  const double margin = fastest > 1.2 * slowest ? 1 : 1.2,
               span = fastest / slowest * margin * margin;
  for (int i = 0; i < CURVE_POINTS; i++) {
    d->curve_conditions[i] = set->conditions[set->count / 2];
    d->curve_conditions[i].speed = slowest / margin * pow(span, i / (CURVE_POINTS - 1.0));
  }
}

static void warn_of_stays(const ifit_experiment *experiment, const description *d,
                          ifit_warnings *warnings) {
  const impact_set *set = &d->data->sets[IFIT_EXACT];
  size_t count = 0;
  double fastest = 0;
  for (size_t i = 0; i < set->count; i++)
    if (d->outcomes[i].ending != IFIT_ENDED_APART) {
      count++;
      fastest = fmax(fastest, set->conditions[i].speed);
    }
  if (count > 0)
    ifit_warn(warnings, "no-separation",
              "%s: the fitted law does not separate in %zu of the "
              "impacts, at speeds up to %.4g m/s. Their cor counts as 0.",
              experiment->name, count, fastest);
}

bool ifit_impacts_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                           json_t *result, ifit_warnings *warnings, ifit_error *error) {
  description d = {experiment->data};
  const impact_set *set = &d.data->sets[IFIT_EXACT];
  ifit_outcome *outcomes = calloc(set->count, sizeof *outcomes);
  if (!outcomes)
    return ifit_no_memory(error);
  d.outcomes = outcomes;
  for (size_t i = 0; i < d.data->row_count; i++)
    d.has_speed_sd |= d.data->rows[i].speed_sd > 0;
  plan_curve(&d, set);
  ifit_impacts_predict(experiment, contact, set->conditions, set->count, outcomes);
  ifit_impacts_predict(experiment, contact, d.curve_conditions, CURVE_POINTS, d.curve);
  warn_of_stays(experiment, &d, warnings);

  json_t *rmse = json_object(), *quantities = json_array();
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    if (set->series[output].count > 0)
      append_sharing(quantities, describe_output(&d, output, rmse));
  free(outcomes);
  return json_object_update_new(result, json_pack("{so sf so}", "rmse", rmse, "gravity",
                                                  d.curve_conditions[0].acceleration, "quantities",
                                                  quantities)) == 0 ||
         ifit_no_memory(error);
}

json_t *ifit_impacts_curves(const ifit_experiment *experiment, const ifit_contact *contact) {
  description d = {experiment->data};
  const impact_set *set = &d.data->sets[IFIT_EXACT];
  plan_curve(&d, set);
  ifit_impacts_predict(experiment, contact, d.curve_conditions, CURVE_POINTS, d.curve);
  json_t *quantities = json_array();
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    if (set->series[output].count > 0)
      json_array_append_new(quantities, json_pack("{so}", "curve", describe_curve(&d, output)));
  return quantities;
}
