/* The typed views and the models of the public API, on simulated data. */
#include "support/command.h"

#include <impactfit/impactfit.h>

#include <stdlib.h>
#include <string.h>

/* Keys and values in turn, up to a NULL. */
static ifit_options *options_of(const char *const *words) {
  ifit_options *options = ifit_options_new();
  ifit_error error;
  for (; *words; words += 2)
    require(ifit_options_set(options, words[0], words[1], &error), "%s", error.message);
  return options;
}
#define OPTIONS(...) options_of((const char *const[]){__VA_ARGS__, NULL})

/* Releases the options. */
static ifit_result *run(ifit_result *(*call)(const ifit_study *, const ifit_options *,
                                             ifit_error *),
                        const char *dataset, ifit_options *options) {
  ifit_study *study = ifit_study_new();
  ifit_error error;
  const bool added =
      ifit_study_add_file(study, format(IFIT_SOURCE_DIR "/datasets/%s", dataset), NULL, &error);
  ifit_result *result = added ? call(study, options, &error) : NULL;
  require(result, "%s", error.message);
  ifit_study_free(study);
  ifit_options_free(options);
  return result;
}

static json_t *json_of(const ifit_result *result) {
  char *text = ifit_result_format(result, IFIT_JSON, NULL);
  const char *path = scratch_file("viewed.json", text);
  free(text);
  return run_json("cat %s", path);
}

static void assert_same_array(const double *values, size_t count, json_t *json, const char *key) {
  const json_t *list = at_path(json, key);
  assert_int_equal(count, json_array_size(list));
  for (size_t i = 0; i < count; i++)
    assert_near(values[i], json_number_value(json_array_get(list, i)), 0);
}

static void assert_views_match(const ifit_result *result, json_t *json) {
  ifit_fit_view fit = {.size = sizeof fit};
  assert_true(ifit_view_fit(result, 0, &fit));
  assert_string_equal(fit.model, "damper");
  assert_int_equal(fit.parameter_count, 6);

  ifit_parameter_view p = {.size = sizeof p};
  for (size_t i = 0; i < fit.parameter_count; i++) {
    assert_true(ifit_view_parameter(result, 0, i, &p));
    json_t *stored = json_object_get(at_path(json, p.base ? "base" : "parameters"), p.name);
    assert_near(p.value, number_at(stored, "value"), 0);
    assert_near(p.low, number_at(stored, "interval/0"), 0);
    assert_string_equal(p.status, text_at(stored, "status"));
    assert_string_equal(p.method, text_at(stored, "method"));
  }
  assert_false(ifit_view_parameter(result, 0, fit.parameter_count, &p));

  ifit_experiment_view experiment = {.size = sizeof experiment};
  assert_true(ifit_view_experiment(result, 0, 0, &experiment));
  assert_string_equal(experiment.kind, "impacts");
  assert_int_equal(experiment.quantity_count,
                   json_array_size(at_path(json, "experiments/0/quantities")));
  for (size_t i = 0; i < experiment.quantity_count; i++) {
    ifit_quantity_view q = {.size = sizeof q};
    assert_true(ifit_view_quantity(result, 0, 0, i, &q));
    json_t *stored = at_path(json, format("experiments/0/quantities/%zu", i));
    assert_same_array(q.at, q.count, stored, "at");
    assert_same_array(q.measured, q.count, stored, "measured");
    assert_same_array(q.sd, q.count, stored, "sd");
    assert_same_array(q.curve, q.curve_count, stored, "curve/value");
    assert_same_array(q.band_low, q.curve_count, stored, "curve/low");
    assert_same_array(q.band_high, q.curve_count, stored, "curve/high");
    double squares = 0;
    for (size_t row = 0; row < q.count; row++)
      squares += q.residual[row] * q.residual[row];
    assert_relative(sqrt(squares / (double)q.count), ifit_result_rmse(result, 0, q.name), 1e-12);
    assert_near(q.residual[0], q.measured[0] - q.fitted[0], 0);
  }

  assert_true(fit.profile_count > 0);
  for (size_t i = 0; i < fit.profile_count; i++) {
    ifit_profile_view profile = {.size = sizeof profile};
    assert_true(ifit_view_profile(result, 0, i, &profile));
    json_t *stored = json_object_get(at_path(json, "inference/profiles"), profile.name);
    assert_same_array(profile.rise, profile.count, stored, "rise");
    assert_near(profile.threshold, number_at(json, "inference/threshold"), 0);
  }
}

static void views_hold_what_the_json_does_before_and_after_storing(void **state) {
  (void)state;
  ifit_result *result = run(ifit_fit, "damper.csv", OPTIONS("model", "damper", "mass", "1"));
  json_t *json = json_of(result);
  assert_views_match(result, json);
  ifit_result_free(result);
  result = ifit_result_read(scratch_path("viewed.json"), NULL);
  assert_views_match(result, json);
  ifit_result_free(result);
}

/* A linear interval reaches the root of the threshold in standard deviations. */
static void the_covariance_agrees_with_linear_intervals(void **state) {
  (void)state;
  ifit_result *result =
      run(ifit_fit, "damper.csv",
          OPTIONS("model", "damper", "mass", "1", "fix", "k3=0", "uncertainty", "linear"));
  const double reach = sqrt(number_at(json_of(result), "inference/threshold"));
  ifit_covariance_view view = {.size = sizeof view};
  assert_true(ifit_view_covariance(result, 0, &view));
  assert_int_equal(view.count, 2);
  require(view.covariance, "there is no covariance");
  for (size_t i = 0; i < view.count; i++) {
    ifit_fitted fitted;
    assert_true(ifit_result_parameter(result, view.names[i], &fitted));
    assert_relative(reach * sqrt(view.covariance[3 * i]), (fitted.high - fitted.low) / 2, 0.02);
  }
  assert_near(view.covariance[1] / sqrt(view.covariance[0] * view.covariance[3]),
              view.correlation[1], 1e-3);
  ifit_result_free(result);
}

static void each_law_of_a_comparison_has_its_views(void **state) {
  (void)state;
  ifit_result *result = run(ifit_compare, "damper.csv",
                            OPTIONS("models", "damper,tsuji", "mass", "1", "uncertainty", "none"));
  ifit_fit_view fit = {.size = sizeof fit};
  ifit_ranked ranked = {0};
  for (size_t place = 0; place < 2; place++) {
    assert_true(ifit_view_fit(result, place, &fit) && ifit_result_ranked(result, place, &ranked));
    assert_string_equal(fit.model, ranked.model);
  }
  assert_false(ifit_view_fit(result, 2, &fit));
  assert_false(
      ifit_view_covariance(result, 0, &(ifit_covariance_view){sizeof(ifit_covariance_view)}));
  ifit_quantity_view q = {.size = sizeof q};
  assert_true(ifit_view_quantity(result, 1, 0, 0, &q) && q.curve && !q.band_low);
  assert_false(ifit_view_quantity(result, 1, 1, 0, &q));

  /* A view from a later header keeps its own members, and one that is too small is not touched. */
  struct {
    ifit_fit_view known;
    double later;
  } larger = {{.size = sizeof larger}, 7};
  assert_true(ifit_view_fit(result, 0, &larger.known));
  assert_true(larger.later == 7 && larger.known.size == sizeof larger);
  fit = (ifit_fit_view){.size = sizeof(size_t)};
  assert_false(ifit_view_fit(result, 0, &fit));
  assert_null(fit.model);
  ifit_result_free(result);
}

/* An undamped spring with k = m = v0 = 1 follows x = sin t. */
static void a_trace_is_the_exact_motion(void **state) {
  (void)state;
  ifit_options *options = OPTIONS("model", "spring-dashpot", "set", "k=1,c=0");
  ifit_model *model = ifit_model_new(options, NULL);
  ifit_error error;
  assert_null(ifit_model_trace(model, -1, &error));
  assert_int_equal(error.status, IFIT_BAD_INPUT);
  ifit_impact_trace *trace = ifit_model_trace(model, 1, NULL);
  ifit_model_free(model);
  ifit_options_free(options);
  ifit_column_view time = {.size = sizeof time}, force = time;
  require(ifit_view_trace(trace, 0, &time) && ifit_view_trace(trace, 3, &force), "no columns");
  assert_string_equal(force.name, "force");
  assert_near(time.values[time.count - 1], M_PI, 1e-6);
  for (size_t i = 0; i < time.count; i++)
    assert_near(force.values[i], sin(time.values[i]), 1e-5);
  assert_false(ifit_view_trace(trace, 4, &force));
  ifit_impact_trace_free(trace);
}

/* Releases the model. */
static ifit_impact impact_of(ifit_model *model) {
  ifit_impact impact;
  require(model && ifit_model_impacts(model, &(double){0.5}, 1, &impact, NULL), "no impact");
  ifit_model_free(model);
  return impact;
}

static void a_supplied_stiffness_keeps_the_fitted_restitution(void **state) {
  (void)state;
  ifit_result *result = run(ifit_fit, "sphere.csv",
                            OPTIONS("model", "hunt-crossley", "mass", "0.26g", "fix", "p=1.5"));
  json_of(result);
  const ifit_impact fitted = impact_of(ifit_result_model(result, NULL, NULL));
  ifit_options *stiff = OPTIONS("set", "k=3e9");
  ifit_options *stored = OPTIONS("set", "k=3e9", "from", scratch_path("viewed.json"));
  ifit_model *models[] = {ifit_result_model(result, stiff, NULL), ifit_model_new(stored, NULL)};
  for (size_t i = 0; i < IFIT_COUNT(models); i++) {
    assert_relative(ifit_model_parameter(models[i], "k"), 3e9, 1e-12);
    const ifit_impact impact = impact_of(models[i]);
    assert_near(impact.cor, fitted.cor, 1e-6);
    assert_true(impact.duration < fitted.duration / 2);
  }
  ifit_options_free(stiff);
  ifit_options_free(stored);
  ifit_result_free(result);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(views_hold_what_the_json_does_before_and_after_storing),
      cmocka_unit_test(the_covariance_agrees_with_linear_intervals),
      cmocka_unit_test(each_law_of_a_comparison_has_its_views),
      cmocka_unit_test(a_trace_is_the_exact_motion),
      cmocka_unit_test(a_supplied_stiffness_keeps_the_fitted_restitution),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
