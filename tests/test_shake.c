/* `shake`, as the command and as the library. */
#include "sim/plate/memoryless.h"
#include "support/bouncing.h"

#include <impactfit/shake.h>

#include <stdio.h>
#include <string.h>

#define SHAKER "impactfit shake --frequency 20Hz --bandwidth 10Hz --rms-height 1mm --flights 2e4 "

static const char *const means[] = {"speed_over_v_wb", "flight_over_t_wb", "share_lower"};

static void the_reference_is_matched(void **state) {
  (void)state;
  const char *line = strchr(read_file(IFIT_SOURCE_DIR "/tests/reference/plate.csv"), '\n') + 1;
  int rows = 0;
  for (; *line; line = strchr(line, '\n') + 1, rows++) {
    double cor, tau_corr, lambda, control, expected[3];
    assert_int_equal(sscanf(line, "%lf,%lf,%lf,%lf,%lf,%lf,%lf", &cor, &tau_corr, &lambda, &control,
                            &expected[0], &expected[1], &expected[2]),
                     7);
    /* Flights stay correlated longest at the top of regime II, so it takes more of them there. */
    const int flights = control == 7 ? 200000 : 40000;
    json_t *json = run_json("impactfit shake --cor %g --lambda %g --tau-corr %g --flights %d", cor,
                            lambda, tau_corr, flights);
    assert_relative(number_at(json, "control"), control, 1e-3);
    assert_near(number_at(json, "flights"), flights, 0);
    for (size_t m = 0; m < IFIT_COUNT(means); m++)
      assert_near(number_at(json, means[m]), expected[m], 0.04);
  }
  assert_int_equal(rows, 11);
}

static void lists_give_the_same_numbers_on_any_threads(void **state) {
  (void)state;
  const char *call = "impactfit shake --cor 0.7 --tau-corr 1,10,100 --control 3,5,9 --flights 2000";
  json_t *json = run_json("%s --threads 1 --json", call);
  assert_true(json_equal(json, run_json("%s --threads 3", call)));
  const char *const regimes[] = {"III", "II", "I"};
  for (int i = 0; i < 9; i++) {
    json_t *run = at_path(json, format("runs/%d", i));
    assert_string_equal(text_at(run, "regime"), regimes[i % 3]);
    assert_relative(number_at(run, "alpha_measured"), number_at(run, "alpha"), 0.01);
    assert_relative(number_at(run, "lambda") * 2.906 / number_at(run, "alpha"),
                    number_at(run, "control"), 2e-4);
  }
  const char *alone = "impactfit shake --cor 0.7 --tau-corr 10 --control 5 --flights 2000";
  assert_true(json_equal(at_path(json, "runs/4"), at_path(run_json("%s", alone), "runs/0")));
  assert_false(
      json_equal(at_path(json, "runs/4"), at_path(run_json("%s --seed 2", alone), "runs/0")));
}

static void a_real_shaker_is_its_dimensionless_twin(void **state) {
  (void)state;
  json_t *real = run_json(SHAKER "--cor 0.8 --gravity 5");
  const double sigma_w = 1e-3 * 2 * M_PI * 20 / sqrt(1.05), lambda = sigma_w * sigma_w / 5e-3;
  assert_relative(number_at(real, "tau_corr"), 4, 1e-14);
  assert_relative(number_at(real, "lambda"), lambda, 1e-14);
  assert_relative(number_at(real, "mean_speed"), number_at(real, means[0]) * 3.708 * sigma_w, 1e-4);
  assert_relative(number_at(real, "mean_flight"), 2 * number_at(real, "mean_speed") / 5, 0.01);
  json_t *twin = run_json("impactfit shake --cor 0.8 --tau-corr 4 --lambda %.17g --flights 2e4",
                          number_at(real, "lambda"));
  for (size_t m = 0; m < IFIT_COUNT(means); m++)
    assert_near(number_at(real, means[m]), number_at(twin, means[m]), 0);
}

static void a_linear_law_is_a_constant_cor(void **state) {
  (void)state;
  /* A linear damper has one cor, here 0.8, and long contacts if it is soft. */
  const double z = -log(0.8) / hypot(M_PI, log(0.8));
  json_t *linear = run_json(SHAKER "--model damper --set k=1e4,c=%.17g", 200 * z);
  json_t *constant = run_json(SHAKER "--cor 0.8");
  assert_near(number_at(linear, "v_wb"), 3.708, 5e-4);
  assert_near(number_at(linear, means[0]), number_at(constant, means[0]),
              5 * number_at(linear, "speed_over_v_wb_se"));
  assert_true(has_warning(linear, "long-contact"));
}

/* The exact cor of Hunt and Crossley's law, where a = c v / k. */
static double hunt_crossley_cor(double a) {
  double low = 0, high = fmin(1, 1 / a);
  for (int i = 0; i < 50; i++) {
    const double cor = (low + high) / 2;
    *(a * (1 + cor) > log1p(a) - log1p(-a * cor) ? &low : &high) = cor;
  }
  return low;
}

static void a_falling_cor_is_tabulated_at_the_right_speeds(void **state) {
  (void)state;
  enum { ENTRIES = 12 * IFIT_CORS_PER_OCTAVE };
  json_t *json = run_json(SHAKER "--model hunt-crossley --set k=1e12,p=1.5,c=5e11 --gravity 2");
  double cors[ENTRIES];
  for (int i = 0; i < ENTRIES; i++)
    cors[i] = hunt_crossley_cor(0.5 * number_at(json, "rms_speed") *
                                exp2((double)i / IFIT_CORS_PER_OCTAVE - 6));
  ifit_memoryless exact;
  assert_true(ifit_memoryless_solve(&(ifit_restitution){ENTRIES, cors, 1.0 / 64}, &exact, NULL));
  assert_relative(number_at(json, "v_wb"), exact.mean, 1e-4);
  assert_near(number_at(json, means[0]), 1, 0.04);
  assert_int_equal(json_array_size(at_path(json, "warnings")), 0);
}

static void a_fitted_law_warns_outside_its_speeds(void **state) {
  (void)state;
  const char *law = "{\"format\": \"impactfit-result\", \"version\": 1, \"model\": \"damper\", "
                    "\"mass\": 1, \"parameters\": "
                    "{\"k\": {\"value\": 1e8}, \"k3\": {\"value\": 0}, \"c\": {\"value\": 1400}}, "
                    "\"inference\": {\"speeds\": ";
  scratch_file("narrow.json", format("%s[5, 10]}}", law));
  scratch_file("wide.json", format("%s[0, 10]}}", law));
  assert_contains(warning_text(run_json(SHAKER "--from narrow.json"), "extrapolation"),
                  "100% are slower and 0% faster");
  assert_false(has_warning(run_json(SHAKER "--from wide.json"), "extrapolation"));
}

static void a_ball_that_never_takes_off_ends_at_the_time_limit(void **state) {
  (void)state;
  json_t *json = run_json("impactfit shake --cor 0.8 --lambda 0.01 --tau-corr 2 --flights 1000");
  assert_string_equal(text_at(json, "ended"), "time-limit");
  assert_near(number_at(json, "flights"), 0, 0);
  assert_true(json_is_null(at_path(json, "speed_over_v_wb")));
  assert_contains(warning_text(json, "time-limit"), "never took off");
  json = run_json(SHAKER "--cor 0.8 --until 500ms");
  assert_near(number_at(json, "time"), 0.5, 1e-4);
  assert_true(has_warning(json, "time-limit") && has_warning(json, "few-flights"));
}

static void the_report_holds_its_figures(void **state) {
  (void)state;
  const char *const calls[] = {"--control 0.5,3,5,9 --flights 2000 --until 1e4",
                               "--control 9 --flights 2000"};
  const char *const parts[] = {"stretch of ball and plate", "spectral density",
                               "memoryless reference",      "mean take-off speed",
                               "mean flight time",          "start lower"};
  for (size_t c = 0; c < IFIT_COUNT(calls); c++) {
    const run_result run =
        run_shell("impactfit shake --cor 0.5 --tau-corr 2 %s --csv --out shaken", calls[c]);
    assert_int_equal(run.status, 0);
    for (size_t i = 0; i < IFIT_COUNT(parts); i++)
      assert_contains(read_file(scratch_path("shaken/report.html")), parts[i]);
    assert_contains(run.out, "cor,tau_corr,lambda,");
    assert_contains(read_file(scratch_path("shaken/runs.csv")), "# SIMULATED");
    assert_contains(read_file(scratch_path("shaken/runs.csv")), run.out);
  }
}

static void impossible_values_are_refused_by_name(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"--cor 1.2 --lambda 1 --tau-corr 2", "--cor: 1.2"},
      {"--cor 0.5,-0.1 --lambda 1 --tau-corr 2", "--cor: -0.1"},
      {"--cor 1 --lambda 1 --tau-corr 2", "for ever"},
      {"--cor 0.5 --lambda 0 --tau-corr 2", "--lambda"},
      {"--cor 0.5 --lambda 1 --tau-corr -2", "--tau-corr"},
      {"--cor 0.5 --lambda 1", "--tau-corr is missing"},
      {"--lambda 1 --tau-corr 2", "--cor is missing"},
      {"--cor 0.5 --lambda 1 --control 3 --tau-corr 2", "only one"},
      {"--cor 0.5 --lambda 1 --tau-corr 2 --flights 0", "--flights"},
      {"--cor 0.5 --lambda 1:2:100 --tau-corr 2 --flights 1e9", "--flights"},
      {"--cor 0:0.9:1000 --lambda 1:2:1000 --tau-corr 2", "--lambda"},
      {"--cor 0.5 --lambda 1 --tau-corr 2 --height 1", "--height"},
      {"--cor 0.5 --lambda 1 --tau-corr 2 --frequency 20", "one kind"},
      {"--cor 0.5 --frequency 20 --bandwidth 10", "--rms-height is missing"},
      {"--cor 0.5 --frequency 20 --bandwidth 10 --rms-height -1mm", "--rms-height"},
      {"--cor 0.5 --frequency 20 --bandwidth 1e5 --rms-height 1mm", "--bandwidth"},
      {"--model damper --set k=1,c=1 --lambda 1 --tau-corr 2", "real shaker"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_refused(format("impactfit shake %s", cases[i][0]), cases[i][1]);
  assert_refused(SHAKER "--cor 0.5 --model damper", "--model");
  assert_refused(SHAKER "--model damper --set k=1e8,c=0", "no steady state");
}

static bool stop_at_a_tenth(void *context, const char *stage, double fraction) {
  (void)context, (void)stage;
  return fraction < 0.1;
}

static void the_library_can_be_stopped(void **state) {
  (void)state;
  const char *const settings[][2] = {
      {"cor", "0.8"}, {"tau-corr", "2"}, {"control", "10,20"}, {"threads", "1"}};
  ifit_options *options = ifit_options_new();
  for (size_t i = 0; i < IFIT_COUNT(settings); i++)
    assert_true(ifit_options_set(options, settings[i][0], settings[i][1], NULL));
  ifit_options_on_progress(options, stop_at_a_tenth, NULL);
  ifit_shaking *shaking = ifit_shake(options, NULL);
  ifit_options_free(options);
  assert_non_null(shaking);
  assert_false(ifit_shaking_finished(shaking));
  assert_int_equal(ifit_shaking_runs(shaking), 1);
  assert_near(ifit_shaking_value(shaking, 0, "flights"), 20000, 1100);
  assert_near(ifit_shaking_value(shaking, 0, means[0]), 0.91, 0.04);
  assert_true(isnan(ifit_shaking_value(shaking, 1, "flights")));
  ifit_shaking_free(shaking);
  assert_null(ifit_shake(NULL, NULL));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_reference_is_matched),
      cmocka_unit_test(lists_give_the_same_numbers_on_any_threads),
      cmocka_unit_test(a_real_shaker_is_its_dimensionless_twin),
      cmocka_unit_test(a_linear_law_is_a_constant_cor),
      cmocka_unit_test(a_falling_cor_is_tabulated_at_the_right_speeds),
      cmocka_unit_test(a_fitted_law_warns_outside_its_speeds),
      cmocka_unit_test(a_ball_that_never_takes_off_ends_at_the_time_limit),
      cmocka_unit_test(the_report_holds_its_figures),
      cmocka_unit_test(impossible_values_are_refused_by_name),
      cmocka_unit_test(the_library_can_be_stopped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
