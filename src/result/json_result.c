#include "result/json_result.h"
#include "io/result_file.h"
#include "io/result_json.h"
#include "law/values.h"

#include "core/files.h"
#include "io/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const json_t *ifit_leading_fit(const json_t *result) {
  const json_t *first = json_array_get(json_object_get(result, "ranking"), 0);
  return first ? first : result;
}

bool ifit_is_robust(const json_t *fit) {
  const char *loss = ifit_json_text(json_object_get(fit, "solver"), "loss");
  return strcmp(loss, "huber") == 0 || strcmp(loss, "cauchy") == 0;
}

bool ifit_is_validation(const json_t *experiment) {
  return strcmp(ifit_json_text(experiment, "role"), "validate") == 0;
}

static void include_speed(ifit_range *range, const json_t *number) {
  const double speed = ifit_json_value(number);
  if (speed > 0)
    *range = (ifit_range){fmin(range->low, speed), fmax(range->high, speed)};
}

ifit_range ifit_experiment_speeds(const json_t *experiment) {
  const json_t *impacts = json_object_get(experiment, "impacts"),
               *quantities = json_object_get(experiment, "quantities");
  ifit_range range = {INFINITY, 0};
  include_speed(&range, json_object_get(experiment, "speed"));
  for (size_t i = 0; i < json_array_size(impacts); i++)
    include_speed(&range, json_object_get(json_array_get(impacts, i), "speed"));
  for (size_t q = 0; q < json_array_size(quantities); q++) {
    const json_t *quantity = json_array_get(quantities, q), *at = json_object_get(quantity, "at");
    const bool by_speed = strcmp(ifit_json_text(quantity, "axis"), "speed") == 0;
    for (size_t i = 0; by_speed && i < json_array_size(at); i++)
      include_speed(&range, json_array_get(at, i));
  }
  return range;
}

ifit_range ifit_fitted_speeds(const json_t *experiments) {
  ifit_range all = {INFINITY, 0};
  for (size_t e = 0; e < json_array_size(experiments); e++) {
    const json_t *experiment = json_array_get(experiments, e);
    const ifit_range own = ifit_experiment_speeds(experiment);
    if (!ifit_is_validation(experiment))
      all = (ifit_range){fmin(all.low, own.low), fmax(all.high, own.high)};
  }
  return all;
}

json_t *ifit_spread_json(const ifit_spread *spread) {
  json_t *axes = json_array(), *edge = json_array();
  for (int i = 0; i < spread->count; i++) {
    const ifit_contact *contact = &spread->laws[i];
    json_t *base = ifit_json_numbers(contact->base, (size_t)contact->law->parameter_count);
    if (i < 2 * spread->axis_count)
      json_array_append_new(axes, json_pack("{sf so}", "scale", spread->scale[i], "law", base));
    else
      json_array_append_new(edge, base);
  }
  return json_pack("{so so}", "axes", axes, "edge", edge);
}

static bool read_law(ifit_spread *spread, const json_t *base, double scale,
                     const ifit_contact *like) {
  ifit_contact *contact = &spread->laws[spread->count];
  bool sound = json_array_size(base) == (size_t)like->law->parameter_count && scale >= 0;
  *contact = *like;
  spread->scale[spread->count++] = scale;
  for (int slot = 0; slot < like->law->parameter_count && sound; slot++) {
    const ifit_range range = ifit_admissible_range(&like->law->parameters[slot]);
    contact->base[slot] = ifit_json_value(json_array_get(base, (size_t)slot));
    sound = contact->base[slot] >= range.low && contact->base[slot] <= range.high;
  }
  return sound;
}

bool ifit_spread_read(ifit_spread *spread, const json_t *inference, const ifit_contact *like) {
  const json_t *axes = json_object_get(inference, "axes"),
               *edge = json_object_get(inference, "edge");
  const size_t paired = json_array_size(axes);
  *spread = (ifit_spread){(int)(paired / 2)};
  bool sound = json_is_array(axes) && json_is_array(edge) && paired % 2 == 0 &&
               paired + json_array_size(edge) <= IFIT_MOST_SPREAD;
  for (size_t i = 0; i < paired && sound; i++) {
    const json_t *end = json_array_get(axes, i);
    sound = read_law(spread, json_object_get(end, "law"),
                     ifit_json_value(json_object_get(end, "scale")), like);
  }
  for (size_t i = 0; i < json_array_size(edge) && sound; i++)
    sound = read_law(spread, json_array_get(edge, i), 1, like);
  return sound;
}

json_t *ifit_result_load(const char *path, ifit_error *error) {
  ifit_result *result = ifit_result_open(path, error);
  json_t *json = result ? json_incref(result->json) : NULL;
  ifit_result_free(result);
  return json;
}

bool ifit_result_sync(ifit_result *result, ifit_error *error) {
  if (result->json)
    return ifit_result_from_json(result, result->json, "the result", error);
  result->json = result->comparison ? ifit_schema_json(&ifit_comparison_schema, result)
                                    : ifit_schema_json(&ifit_fit_schema, result->fits);
  return (result->json && ifit_result_complete(result)) || ifit_no_memory(error);
}
