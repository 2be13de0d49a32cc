/* What the summary keeps of a result. */
#include "command/batch/batch.h"
#include "io/json.h"

#include "report/report.h"
#include "result/json_result.h"

#include <math.h>

static double measurements_of(const json_t *experiment, const char *name) {
  const json_t *quantity = ifit_quantity_named(experiment, name);
  return quantity ? (double)json_array_size(json_object_get(quantity, "measured"))
                  : ifit_json_value(json_object_get(experiment, "points"));
}

static bool pool_experiment(json_t *pooled, json_t *counts, const json_t *experiment) {
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(json_object_get(experiment, "rmse"), name, value) {
    double rms = ifit_json_value(value), count = measurements_of(experiment, name);
    const double earlier = json_number_value(json_object_get(counts, name));
    if (earlier > 0)
      rms =
          hypot(sqrt(count) * rms, sqrt(earlier) * ifit_json_value(json_object_get(pooled, name))) /
          sqrt(count + earlier);
    if (json_object_set_new(pooled, name, ifit_json_number(rms)) != 0 ||
        json_object_set_new(counts, name, ifit_json_number(count + earlier)) != 0)
      return false;
  }
  return true;
}

/* By quantity, the rms error over the measurements of all fitted, or all validating, experiments.
 */
static json_t *pooled_errors(const json_t *fit, bool validating) {
  const json_t *experiments = json_object_get(fit, "experiments");
  json_t *pooled = json_object(), *counts = json_object();
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *experiment = json_array_get(experiments, i);
    if (ifit_is_validation(experiment) == validating &&
        !pool_experiment(pooled, counts, experiment)) {
      json_decref(pooled);
      pooled = NULL;
    }
  }
  json_decref(counts);
  return pooled;
}

static void add_codes(json_t *codes, const json_t *result) {
  const json_t *warnings = json_object_get(result, "warnings");
  for (size_t i = 0; i < json_array_size(warnings); i++) {
    json_t *code = json_object_get(json_array_get(warnings, i), "code");
    size_t known = 0;
    while (known < json_array_size(codes) && !json_equal(json_array_get(codes, known), code))
      known++;
    if (known == json_array_size(codes))
      json_array_append(codes, code);
  }
}

/* The other laws of a comparison that the data cannot tell from the first; NULL for a plain fit. */
static json_t *tied_laws(const json_t *result) {
  const json_t *ranking = json_object_get(result, "ranking");
  json_t *labels = ranking ? json_array() : NULL;
  for (size_t i = 1; i < json_array_size(ranking); i++)
    if (json_is_true(json_object_get(json_array_get(ranking, i), "tied")))
      json_array_append(labels, json_object_get(json_array_get(ranking, i), "label"));
  return labels;
}

json_t *ifit_row_of_result(const json_t *result) {
  const json_t *fit = ifit_leading_fit(result);
  const bool has_mass = !json_is_true(json_object_get(fit, "per_kilogram"));
  json_t *codes = json_array();
  add_codes(codes, fit);
  add_codes(codes, result);
  return json_pack("{ss sO so* sO? sO sO so so so}", "status", "ok", "model",
                   json_object_get(fit, "model"), "tied", tied_laws(result), "mass",
                   has_mass ? json_object_get(fit, "mass") : NULL, "parameters",
                   json_object_get(fit, "parameters"), "base", json_object_get(fit, "base"), "rmse",
                   pooled_errors(fit, false), "validation_rmse", pooled_errors(fit, true),
                   "warnings", codes);
}
