/* A machine's faults in a cycle. All records are simulated, with none of the library. */
#include "support/command.h"
#include "support/cycle_record.h"

#define CASE(name) "'" IFIT_SOURCE_DIR "/tests/cases/rig/" name "'"

static const cycle_design plain = {
    .k = 1, .c = 0.2, .alpha = 1, .p = 1.5, .approach = 0.5, .cycles = 2, .rows = 600, .seed = 1};

static json_t *fit(const char *flags) {
  return run_json("impactfit fit cycle.csv %s --uncertainty linear --json --threads 1", flags);
}

static double value_of(json_t *result, const char *name) {
  return number_at(result, format("parameters/%s/value", name));
}

static void assert_holds(json_t *result, const char *path, double truth) {
  const double low = number_at(result, format("%s/interval/0", path));
  const double high = number_at(result, format("%s/interval/1", path));
  require(low <= truth && truth <= high, "%s is %g to %g, without %g", path, low, high, truth);
}

static void assert_plain_law(json_t *result, double tolerance) {
  assert_relative(value_of(result, "k"), plain.k, tolerance);
  assert_relative(value_of(result, "c"), plain.c, tolerance);
  assert_relative(value_of(result, "p"), plain.p, tolerance);
}

/* The error of the true law in the true frame, as a share of the peak. */
static double error_in_frame(cycle_design d, const char *law) {
  const double peak = write_cycle("cycle.csv", d);
  const char *hysteresis =
      d.beta > 0 ? format(",alpha=%g,beta=%g,gamma=%g,n=1", d.alpha, d.beta, d.gamma) : "";
  json_t *result =
      fit(format("--model %s --fix k=%g,c=%g,p=%g%s --contact-point 0 --attached=%s "
                 "--rig compliance=%g,lag=none,drift=none",
                 law, d.k, d.c, d.p, hysteresis, d.attached ? "yes" : "no", d.compliance));
  return number_at(result, "experiments/0/rmse/force") / peak;
}

static void a_frame_gives_in_series_with_any_law(void **state) {
  (void)state;
  cycle_design d = plain;
  d.compliance = 0.3;
  for (int sine = 0; sine <= 1; sine++) {
    d.sine = sine;
    assert_near(error_in_frame(d, "hunt-crossley"), 0, 3e-4);
  }
  d.alpha = 0.4, d.beta = 3, d.gamma = -1.5;
  assert_near(error_in_frame(d, "bw-shc"), 0, 3e-4);
  d.in_series = true, d.c = 6;
  assert_near(error_in_frame(d, "bw-maxwell"), 0, 5e-4);
  d.attached = true;
  assert_near(error_in_frame(d, "bw-maxwell"), 0, 5e-4);
  /* It unloads 60 times as stiffly as it loads, and so far more stiffly than the frame. */
  d = plain, d.compliance = 0.3, d.c = 0, d.alpha = 0.4, d.beta = 30.5, d.gamma = -29.5;
  assert_near(error_in_frame(d, "bw-shc"), 0, 5e-4);
}

static void stated_effects_are_taken_out(void **state) {
  (void)state;
  cycle_design d = plain;
  d.sine = true, d.gain_error = 0.05, d.lag = 2, d.drift = 0.004, d.compliance = 0.1;
  write_cycle("cycle.csv", d);
  assert_plain_law(
      fit("--model hunt-crossley --rig gain=1.05,lag=20ms,drift=0.004N/s,compliance=0.1"), 0.003);
  /* The slope has the file's own signs. */
  d = plain, d.tilt = 0.03;
  write_cycle("upright.csv", d);
  run_shell(
      "awk -F, 'NR == 1 {print} NR > 1 {print $1 \",\" $2 \",\" (-$3)}' upright.csv > cycle.csv");
  assert_plain_law(fit("--model hunt-crossley --rig drift=-0.03N/m"), 0.003);
}

static void impossible_rigs_are_refused(void **state) {
  (void)state;
  write_cycle("cycle.csv", plain);
  assert_refused("impactfit fit cycle.csv --rig compliance=5", "compliance");
  assert_refused("impactfit fit cycle.csv --rig lag=100s", "lag");
  assert_refused("impactfit fit cycle.csv --rig lowpass=2kHz", "lowpass");
}

static void a_slope_is_read_from_the_free_travel(void **state) {
  (void)state;
  const char *line =
      "impactfit fit " CASE("tilt.csv") " --model hunt-crossley --fix p=1.5,c=0 --json";
  json_t *result = run_json("%s", line);
  assert_relative(value_of(result, "k"), 14.91, 0.005);
  assert_holds(result, "parameters/k", 14.91);
  assert_true(has_warning(result, "rig-effect"));
  assert_true(value_of(run_json("%s --rig none", line), "k") < 14.5);
  cycle_design d = plain;
  d.noise = 1e-3, d.drift = -0.008;
  write_cycle("cycle.csv", d);
  result = fit("--model hunt-crossley");
  assert_plain_law(result, 0.01);
  assert_relative(number_at(result, "experiments/0/rig/drift/value"), d.drift, 0.02);
  assert_string_equal(text_at(result, "experiments/0/rig/drift/unit"), "N/s");
}

static void a_compliance_is_found(void **state) {
  (void)state;
  json_t *result =
      run_json("impactfit fit " CASE("compliance.csv") " --model hunt-crossley --mass 58g --json");
  assert_holds(result, "parameters/k", 5e5);
  assert_holds(result, "parameters/c", 1e7);
  assert_holds(result, "parameters/p", 1.5);
  assert_holds(result, "experiments/0/rig/compliance", 3.7e-6);
  assert_true(has_warning(result, "rig-effect"));
}

static void a_lag_is_found_but_nothing_in_an_ideal_record(void **state) {
  (void)state;
  cycle_design d = plain;
  d.noise = 2e-3, d.sine = true;
  write_cycle("cycle.csv", d);
  assert_false(has_warning(fit("--model hunt-crossley"), "rig-effect"));
  d.lag = 2;
  write_cycle("cycle.csv", d);
  json_t *result = fit("--model hunt-crossley");
  assert_relative(number_at(result, "experiments/0/rig/lag/value"), 0.02, 0.1);
  assert_plain_law(result, 0.03);
}

/* The damper's force jumps by half of the peak at each turn, and the jump must stay sharp. */
static void a_lag_is_found_across_sharp_turns(void **state) {
  (void)state;
  cycle_design d = plain;
  d.noise = 2e-3, d.c = 0.3;
  for (int i = 0; i < 3; i++) {
    d.lag = 1.2 + 1.1 * i;
    write_cycle("cycle.csv", d);
    json_t *result = fit(i == 2 ? "--model hunt-crossley --rig lag=fit" : "--model hunt-crossley");
    assert_int_equal(json_object_size(at_path(result, "experiments/0/rig")), 1);
    assert_near(number_at(result, "experiments/0/rig/lag/value"), 0.01 * d.lag, 0.001);
    assert_relative(value_of(result, "c"), d.c, 0.01);
  }
}

static void a_wrong_law_and_a_liquid_are_no_faults_of_the_rig(void **state) {
  (void)state;
  cycle_design d = plain;
  d.noise = 2e-3, d.alpha = 0.4, d.beta = 3, d.gamma = -1.5;
  write_cycle("cycle.csv", d);
  assert_false(has_warning(fit("--model hunt-crossley"), "rig-effect"));
  d = plain, d.noise = 2e-3, d.cycles = 1, d.approach = 3, d.drag = 0.02;
  write_cycle("cycle.csv", d);
  assert_null(json_object_get(
      json_object_get(at_path(fit("--model hunt-crossley"), "experiments/0"), "rig"), "drift"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_frame_gives_in_series_with_any_law),
      cmocka_unit_test(stated_effects_are_taken_out),
      cmocka_unit_test(impossible_rigs_are_refused),
      cmocka_unit_test(a_slope_is_read_from_the_free_travel),
      cmocka_unit_test(a_compliance_is_found),
      cmocka_unit_test(a_lag_is_found_but_nothing_in_an_ideal_record),
      cmocka_unit_test(a_lag_is_found_across_sharp_turns),
      cmocka_unit_test(a_wrong_law_and_a_liquid_are_no_faults_of_the_rig),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
