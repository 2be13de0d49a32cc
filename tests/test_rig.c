/* The rig of pulses and loops: its model, what is found with no flags, tolerances and the budget.
 */
#include "experiment/rig/response.h"
#include "experiment/rig/rig.h"
#include "io/tolerance.h"
#include "result/result.h"
#include "result/rig.h"
#include "support/faulty_rig.h"
#include "support/fitting.h"

#include <complex.h>
#include <impactfit/compare.h>
#include <string.h>

#define CASE(name) "'" IFIT_SOURCE_DIR "/tests/cases/rig/" name "' "
#define BALL "--speed 4 --mass 58g --model hunt-crossley --threads 1 "
#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

static faulty_record record;

static void check_law(json_t *result) {
  assert_true(covers(result, "k", 5e5) && covers(result, "c", 5e4) && covers(result, "p", 1.5));
}

static void check_entry(json_t *result, const char *name, double truth, double tolerance) {
  json_t *entry = at_path(result, format("experiments/0/rig/%s", name));
  assert_relative(number_at(entry, "value"), truth, tolerance);
  assert_true(number_at(entry, "interval/0") <= truth && truth <= number_at(entry, "interval/1"));
}

static size_t effects_in(json_t *result) {
  return json_object_size(at_path(result, "experiments/0/rig"));
}

static bool verdict_has(json_t *result, const char *part) {
  const json_t *verdict = at_path(result, "verdict");
  bool has = false;
  for (size_t i = 0; i < json_array_size(verdict); i++)
    has |= strstr(json_string_value(json_array_get(verdict, i)), part) != NULL;
  return has;
}

/* The amplitude and the phase that a steady sine settles to. */
static double complex response_at(const ifit_rig_values *rig, double frequency) {
  enum { PER_CYCLE = 400, COUNT = 30 * PER_CYCLE };
  static double signal[COUNT];
  for (int i = 0; i < COUNT; i++)
    signal[i] = sin(2 * M_PI * i / PER_CYCLE);
  ifit_rig_respond(rig, 1 / (frequency * PER_CYCLE), signal, COUNT);
  return signal[COUNT - 3 * PER_CYCLE / 4] + I * signal[COUNT - PER_CYCLE];
}

static void filters_have_their_textbook_responses(void **state) {
  (void)state;
  ifit_rig_values rig = ifit_rig_stated(&(ifit_record_rig){0});
  rig.of[IFIT_RIG_LOWPASS] = 100;
  for (int order = 1; order <= 8; order++) {
    rig.of[IFIT_RIG_LOWPASS_ORDER] = order;
    assert_relative(cabs(response_at(&rig, 130)), 1 / sqrt(1 + pow(1.3, 2 * order)), 1e-4);
    assert_near(cabs(response_at(&rig, 100) - cexp(-M_PI / 4 * order * I) / M_SQRT2), 0, 1e-4);
  }
  rig.of[IFIT_RIG_LOWPASS] = INFINITY;
  rig.of[IFIT_RIG_RING_FREQUENCY] = 100;
  rig.of[IFIT_RIG_RING_DAMPING] = 0.2;
  assert_near(cabs(response_at(&rig, 80) - 1 / (1 - 0.64 + 2 * 0.2 * 0.8 * I)), 0, 1e-4);
  assert_relative(ifit_rig_delay(&rig), 2 * 0.2 / (2 * M_PI * 100), 1e-12);
}

static void reads_tolerances(void **state) {
  (void)state;
  static const char *const texts[] = {"58g+-1.16g", "58 g ± 2%", "58+/-1.16 g", "5.8e-2+-1.16e-3"};
  ifit_toleranced read;
  for (size_t i = 0; i < IFIT_COUNT(texts); i++) {
    assert_true(ifit_toleranced_parse(texts[i], IFIT_MASS, &read, NULL));
    assert_relative(read.value, 0.058, 1e-12);
    assert_relative(read.sd, 0.00116, 1e-12);
  }
  static const char *const wrong[] = {"58g+-",   "+-1g",    "58g+-1", "58g+--1g",
                                      "58g+-1s", "1+-1+-1", "1+-nan"};
  for (size_t i = 0; i < IFIT_COUNT(wrong); i++)
    require(!ifit_toleranced_parse(wrong[i], IFIT_MASS, &read, NULL), "%s passed", wrong[i]);
}

static void finds_ringing_with_or_without_a_filter(void **state) {
  (void)state;
  for (int filtered = 0; filtered <= 1; filtered++) {
    json_t *result = FIT(CASE("ringing.csv") BALL "%s", filtered ? "--filter 600" : "");
    check_law(result);
    check_entry(result, "ring_frequency", 1184, 0.01);
    check_entry(result, "ring_damping", 0.1, 0.05);
    assert_int_equal(effects_in(result), 2);
    assert_true(has_warning(result, "rig-effect"));
    assert_true(verdict_has(result, "sensor rings at 1.18 kHz; this was allowed for"));
  }
  assert_contains(read_file(scratch_path("fit/report.html")), "the contact itself");
  assert_int_equal(run_shell("impactfit report fit/result.json --out again").status, 0);
  assert_contains(read_file(scratch_path("again/report.html")), "found in the record");
}

static void finds_a_low_pass_a_gain_and_a_lag(void **state) {
  (void)state;
  json_t *result = FIT(CASE("lowpass.csv") BALL);
  check_law(result);
  check_entry(result, "lowpass", 474, 0.02);
  check_entry(result, "lowpass_order", 4, 0);
  result = FIT(CASE("gain.csv") BALL);
  check_law(result);
  check_entry(result, "gain", 1.03, 0.003);
  assert_int_equal(effects_in(result), 1);
  result = FIT(CASE("lag.csv") BALL);
  check_law(result);
  check_entry(result, "lag", 42e-6, 0.1);
  assert_int_equal(effects_in(result), 1);
}

static void obeys_what_is_stated(void **state) {
  (void)state;
  json_t *result = FIT(CASE("ringing.csv") BALL "--rig none");
  assert_true(effects_in(result) == 0 && !has_warning(result, "rig-effect") &&
              !covers(result, "k", 5e5));
  result = FIT(CASE("ringing.csv") BALL "--rig none,ring_frequency=fit");
  check_entry(result, "ring_frequency", 1184, 0.01);
  assert_false(has_warning(result, "rig-effect"));
  result = FIT(CASE("lowpass.csv") BALL "--rig lowpass=0.474kHz");
  assert_near(number_at(result, "experiments/0/rmse/force"), 1.95, 0.03);
  assert_string_equal(text_at(result, "experiments/0/rig/lowpass/status"), "fixed");
  check_law(FIT(CASE("lag.csv") BALL "--rig lag=40us+-10%%"));
}

static void refuses_by_name(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"--rig gian=1", "\"gian\" is not one of"},
      {"--rig gain=-1", "gain \"-1\" must be"},
      {"--rig ring_damping=1.5", "ring_damping"},
      {"--rig lowpass_order=2.5", "lowpass_order"},
      {"--rig lowpass=2kg", "lowpass"},
      {"--rig lowpass=2", "lowpass \"2\" is impossible"},
      {"--rig lag=fit", "lag=fit does not apply"},
      {"--rig drift=1N/m", "drift=1N/m does not apply"},
      {"--rig ring_frequency=none,ring_damping=0.1", "contradict"},
      {"--incline 10deg+-40deg", "too wide"},
      {"--height 1m", "give only one"}};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_refused(format("impactfit fit " CASE("gain.csv") BALL "%s", cases[i][0]), cases[i][1]);
}

/* A flag's unknown is one number for the study, and an experiment's is its own. */
static void shares_what_is_stated_for_the_study(void **state) {
  (void)state;
  json_t *result = FIT(CASE("gain.csv") CASE("lowpass.csv") BALL "--rig gain=fit");
  assert_near(number_at(result, "experiments/0/rig/gain/value"),
              number_at(result, "experiments/1/rig/gain/value"), 0);
  const char *study = scratch_file(
      "own.yaml", "experiments:\n  - {file: " CASE(
                      "gain.csv") ", rig: {gain: fit}}\n"
                                  "  - {file: " CASE("lowpass.csv") ", rig: {gain: fit}}\n");
  result = FIT("'%s' " BALL, study);
  assert_near(number_at(result, "experiments/0/rig/gain/value"), 1.03, 0.004);
  assert_near(number_at(result, "experiments/1/rig/gain/value"), 1, 0.004);
}

static double half_width(json_t *parameter) {
  return (number_at(parameter, "interval/1") - number_at(parameter, "interval/0")) / 2;
}

/* The budget is linear, so it is right to a share of the shift and of the interval. */
static void check_shifts(json_t *plain, json_t *moved, json_t *line) {
  static const char *const names[] = {"p", "T_b", "sigma_b"};
  for (size_t i = 0; i < IFIT_COUNT(names); i++) {
    const double shift = number_at(line, format("parameters/%s/shift", names[i]));
    assert_near(fitted(moved, names[i]) - fitted(plain, names[i]), shift,
                0.1 * (fabs(shift) + half_width(parameter_in(plain, names[i]))));
  }
}

/* Each line of the budget is what a second fit gives, and a tolerance adds it in quadrature. */
static void the_budget_predicts_a_refit(void **state) {
  (void)state;
#define LOOP CASE("lag.csv") "--model hunt-crossley --threads 1 --rig none,lag=42us"
  static const char *const errors[][2] = {{"gain", ",gain=1.01 --speed 4 --mass 58g"},
                                          {"compliance", NULL},
                                          {"mass", " --speed 4 --mass 58.58g"},
                                          {"speed", " --speed 4.04 --mass 58g"}};
  json_t *plain = FIT(LOOP " --speed 4 --mass 58g");
  for (size_t i = 0; i < IFIT_COUNT(errors); i++) {
    json_t *line = at_path(plain, format("inference/budget/%zu", i));
    assert_string_equal(text_at(line, "name"), errors[i][0]);
    if (errors[i][1])
      check_shifts(plain, FIT(LOOP "%s", errors[i][1]), line);
  }
  assert_true(verdict_has(plain, "would move") && verdict_has(plain, "+-"));
  /* A height of 2 g h = 16 gives the same speed, and half its tolerance. */
  json_t *by_speed = FIT(LOOP " --speed 4+-0.1%% --mass 58g");
  json_t *by_height = FIT(LOOP " --height 0.815494m+-0.2%% --mass 58g");
  assert_string_equal(
      text_at(FIT(LOOP " --height 0.815494m --mass 58g"), "inference/budget/3/flag"),
      "--height 0.815494+-2%");
  assert_relative(half_width(parameter_in(by_height, "T_b")),
                  half_width(parameter_in(by_speed, "T_b")), 0.02);
  assert_true(half_width(parameter_in(by_speed, "T_b")) > half_width(parameter_in(plain, "T_b")));
}

/* Motion shows only the stiffness over the mass, so its interval takes on the whole of a tolerance.
 */
static void a_tolerance_on_the_mass_reaches_tables(void **state) {
  (void)state;
#define TABLE "--model hunt-crossley --fix p=1.5 --threads 1 "
  const char *motion =
      scratch_file("motion.csv", "speed,cor,duration\n1,0.9375,0.005420\n2,0.8822,0.004733\n3,0."
                                 "8328,0.004381\n4,0.7885,0.004152\n");
  json_t *exact = FIT("'%s' " TABLE "--mass 58g", motion),
         *rough = FIT("'%s' " TABLE "--mass 58g+-3%%", motion);
  assert_relative(number_at(exact, "inference/budget/0/parameters/k/relative"), 0.01, 0.02);
  const double k = fitted(rough, "k"), own = half_width(parameter_in(exact, "k"));
  assert_relative(k, fitted(exact, "k"), 1e-3);
  assert_true(half_width(parameter_in(rough, "k")) > fmax(own, 1.9 * 0.03 * k));
  assert_string_equal(text_at(rough, "experiments/0/rig/mass/source"), "roughly");
  assert_refused(format("impactfit fit '%s' " TABLE "--mass 58g --rig gain=1.03", motion),
                 "gain=1.03 does not apply");

  const char *times = scratch_file(
      "times.csv", "time\n0\n0.7201\n1.3079\n1.8003\n2.2198\n2.5832\n2.9011\n3.1829\n3.4340\n");
#define TIMES "--model hunt-crossley --fix p=1.5,k=5e5 --threads 1 "
  const double c = fitted(FIT("'%s' " TIMES "--mass 58g", times), "c");
  assert_relative(fitted(FIT("'%s' " TIMES "--mass 58g+-1g", times), "c"), c, 0.01);
}

static const ifit_estimate *entry_of(const ifit_result *result, const char *name) {
  const ifit_description *description = &result->fits->experiments->description;
  for (size_t i = 0; i < description->rig_count; i++)
    if (strcmp(description->rig[i].parameter.name, name) == 0)
      return &description->rig[i].parameter.estimate;
  return NULL;
}

static ifit_result *fit_record(const char *const *settings) {
  ifit_error error;
  ifit_result *result = fit_faulty_record(&record, settings, ifit_fit, &error);
  require(result, "%s", error.message);
  return result;
}

/* Each parameter is within so many half-widths of the truth. */
static void check_truth(const ifit_result *result, double half_widths) {
  for (int slot = 0; slot < record.truth.law->parameter_count; slot++) {
    const ifit_estimate *e = &result->fits->parameters[IFIT_BASE].items[slot].estimate;
    assert_near(e->value, record.truth.base[slot],
                half_widths * (e->interval.high - e->interval.low) / 2);
  }
}

static void recovers_simulated_faults(void **state) {
  (void)state;
  static const struct {
    faulty_design design;
    const char *name;
  } cases[] = {{{false, 0, 0.003, 0, SLOPING}, "drift"},
               {{false, 0, 0.003, 0, RINGING}, "ring_frequency"},
               {{false, 0, 0.0005, 0, LOW_PASS}, "lowpass"},
               {{true, 200, 0.003, 0.002, GIVING}, "compliance"},
               {{true, 200, 0.003, 0.002, RINGING}, "ring_frequency"},
               {{true, 200, 0.003, 0.002, LOW_PASS}, "lowpass"}};
  for (unsigned i = 0; i < IFIT_COUNT(cases); i++) {
    draw_faulty_record(i + 1, "hunt-crossley", cases[i].design, &record);
    ifit_result *result = fit_record(SETTINGS("model", "hunt-crossley"));
    const ifit_estimate *found = entry_of(result, cases[i].name);
    require(found, "%s was not found", cases[i].name);
    assert_relative(found->value, record.size[0], 0.05);
    check_truth(result, 1.6);
    ifit_result_free(result);
  }
}

static void blames_no_rig_for_a_wrong_law(void **state) {
  (void)state;
  static const char *const laws[][2] = {{"bw-shc", "hunt-crossley"},
                                        {"hunt-crossley", "spring-dashpot"},
                                        {"hunt-crossley", "hunt-crossley"}};
  for (unsigned i = 0; i < 2 * IFIT_COUNT(laws); i++) {
    draw_faulty_record(i + 1, laws[i / 2][0], (faulty_design){i % 2, 200, 0.005, 0.003}, &record);
    ifit_result *result = fit_record(SETTINGS("model", laws[i / 2][1], "uncertainty", "none"));
    require(result->fits->experiments->description.rig_count == 0, "case %u has an effect", i);
    ifit_result_free(result);
  }
}

/* The record after the contact vouches for ringing, even where the law leaves a misfit. */
static void hears_ringing_beside_a_misfit(void **state) {
  (void)state;
  draw_faulty_record(2, "bw-shc", (faulty_design){false, 0, 0.002, 0, RINGING}, &record);
  ifit_result *result = fit_record(SETTINGS("model", "hunt-crossley", "uncertainty", "none"));
  assert_int_equal(result->fits->experiments->description.rig_count, 2);
  assert_relative(entry_of(result, "ring_frequency")->value, record.size[0], 0.1);
  ifit_result_free(result);
}

static void gives_all_laws_the_same_rig(void **state) {
  (void)state;
  draw_faulty_record(1, "hunt-crossley", (faulty_design){true, 200, 0.01, 0.005, GIVING}, &record);
  ifit_result *result = fit_faulty_record(
      &record, SETTINGS("models", "bw-shc,hunt-crossley,tsuji", "uncertainty", "none"),
      ifit_compare, NULL);
  assert_non_null(result);
  assert_string_equal(result->fits->model, "hunt-crossley");
  for (size_t i = 0; i < result->fit_count; i++) {
    const ifit_description *description = &result->fits[i].experiments->description;
    assert_int_equal(description->rig_count, 1);
    assert_string_equal(description->rig->parameter.name, "compliance");
  }
  ifit_result_free(result);
}

static void a_dense_loop_with_a_noisy_force_has_no_bias(void **state) {
  (void)state;
  draw_faulty_record(1, "hunt-crossley", (faulty_design){true, 8000, 0.04, 0}, &record);
  ifit_result *result = fit_record(SETTINGS("model", "hunt-crossley"));
  assert_int_equal(result->fits->experiments->description.rig_count, 0);
  check_truth(result, 1.6);
  ifit_result_free(result);
}

/* Over a noise and its mirror image, errors that are linear in the noise cancel and a bias stays.
 * With the nearest place for each point, this lag comes out 0.18 rows short. */
static void noise_at_the_tip_of_a_loop_feigns_no_lag(void **state) {
  (void)state;
  enum { PAIRS = 3, ROWS = 200 };
  static faulty_record clean;
  double bias = 0;
  for (unsigned seed = 1; seed <= PAIRS; seed++) {
    draw_faulty_record(seed, "bw-maxwell", (faulty_design){true, ROWS, 0, 0, LAGGING}, &clean);
    draw_faulty_record(seed, "bw-maxwell", (faulty_design){true, ROWS, 0.01, 0.005, LAGGING},
                       &record);
    for (int mirrored = 0; mirrored <= 1; mirrored++) {
      for (size_t i = 0; i < ROWS && mirrored; i++) {
        record.axis[i] = 2 * clean.axis[i] - record.axis[i];
        record.force[i] = 2 * clean.force[i] - record.force[i];
      }
      ifit_result *result =
          fit_record(SETTINGS("model", "bw-maxwell", "rig", "none,lag=fit", "uncertainty", "none"));
      bias +=
          (entry_of(result, "lag")->value - record.size[0]) / record.duration * ROWS / (2 * PAIRS);
      ifit_result_free(result);
    }
  }
  assert_near(bias, 0, 0.1);
}

/* A baseline from few rows errs enough to change a pulse's impulse, as a gain would. */
static void an_uncertain_baseline_is_no_gain(void **state) {
  (void)state;
  enum { CONTACT_START = 1200, QUIET = 60, KEPT = 400 + 2 * QUIET };
  draw_faulty_record(1, "hunt-crossley", (faulty_design){false, 0, 0.005}, &record);
  record.design.rows = KEPT;
  for (size_t i = 0; i < KEPT; i++) {
    const bool is_quiet = i < QUIET || i >= KEPT - QUIET;
    record.axis[i] = record.axis[CONTACT_START - QUIET + i];
    record.force[i] =
        record.force[CONTACT_START - QUIET + i] - (is_quiet ? 0.0015 * record.peak : 0);
  }
  ifit_result *result = fit_record(SETTINGS("model", "hunt-crossley", "uncertainty", "none"));
  assert_null(entry_of(result, "gain"));
  ifit_result_free(result);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(filters_have_their_textbook_responses),
                                     cmocka_unit_test(reads_tolerances),
                                     cmocka_unit_test(finds_ringing_with_or_without_a_filter),
                                     cmocka_unit_test(finds_a_low_pass_a_gain_and_a_lag),
                                     cmocka_unit_test(obeys_what_is_stated),
                                     cmocka_unit_test(refuses_by_name),
                                     cmocka_unit_test(shares_what_is_stated_for_the_study),
                                     cmocka_unit_test(the_budget_predicts_a_refit),
                                     cmocka_unit_test(a_tolerance_on_the_mass_reaches_tables),
                                     cmocka_unit_test(recovers_simulated_faults),
                                     cmocka_unit_test(blames_no_rig_for_a_wrong_law),
                                     cmocka_unit_test(hears_ringing_beside_a_misfit),
                                     cmocka_unit_test(gives_all_laws_the_same_rig),
                                     cmocka_unit_test(noise_at_the_tip_of_a_loop_feigns_no_lag),
                                     cmocka_unit_test(an_uncertain_baseline_is_no_gain),
                                     cmocka_unit_test(a_dense_loop_with_a_noisy_force_has_no_bias)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
