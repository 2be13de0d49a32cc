/* Cycles in which the force pulls. The records are simulated, but for the column's. */
#include "support/command.h"
#include "support/cycle_record.h"

#include <stdio.h>

#define CASE(name) "'" IFIT_SOURCE_DIR "/tests/cases/laws/" name "'"
#define LAW(name) " --law '" IFIT_SOURCE_DIR "/examples/laws/" name "'"
#define QUICKLY " --uncertainty none --rig none --json --threads 1"

static double value_of(json_t *result, const char *name) {
  return number_at(result, format("parameters/%s/value", name));
}

static double error_of(json_t *result) {
  return number_at(result, "experiments/0/rmse/force") /
         number_at(result, "experiments/0/peak_force");
}

static void a_two_sided_cycle_gives_its_law(void **state) {
  (void)state;
  json_t *result = run_json("impactfit fit " CASE("two_sided.csv") " --attached" QUICKLY);
  static const struct {
    const char *name;
    double value;
  } truth[] = {{"k", 1e6}, {"alpha", 0.1}, {"beta", 150}, {"gamma", 50}, {"n", 1}, {"p", 1}};
  for (size_t i = 0; i < sizeof truth / sizeof *truth; i++)
    assert_relative(value_of(result, truth[i].name), truth[i].value, 0.03);
  assert_true(json_is_true(at_path(result, "experiments/0/attached")));
  assert_false(has_warning(result, "tension"));
  assert_contains(
      run_shell("impactfit fit " CASE("two_sided.csv") " --model hunt-crossley" QUICKLY).out,
      "add --attached");
  assert_refused("impactfit fit " CASE("two_sided.csv") " --attached=perhaps", "attached");
}

/* The record starts part of the way into the first stroke, and its zero is off. */
static void an_attached_record_may_start_under_load_on_either_side(void **state) {
  (void)state;
  const cycle_design d = {.k = 1,
                          .c = 0.1,
                          .alpha = 0.3,
                          .beta = 3,
                          .gamma = -1,
                          .p = 1.3,
                          .attached = true,
                          .cycles = 2,
                          .rows = 400};
  write_cycle("whole.csv", d);
  for (int sign = -1; sign <= 1; sign += 2) {
    run_shell("awk -F, 'NR == 1 {print} NR > 12 {print $1 \",\" (5 + %d * $2) \",\" (%d * $3)}' "
              "CONVFMT=%%.9g whole.csv > late.csv",
              sign, sign);
    json_t *result = run_json("impactfit fit late.csv --attached --fix n=1" QUICKLY);
    assert_near(number_at(result, "experiments/0/contact_point"), 5, 0.002);
    assert_relative(value_of(result, "k"), d.k, 0.005);
    assert_relative(value_of(result, "c"), d.c, 0.005);
    assert_relative(value_of(result, "beta"), d.beta, 0.01);
  }
}

static void a_typed_law_gives_the_stiffness_under_a_pull(void **state) {
  (void)state;
  json_t *result = run_json("impactfit fit " CASE("pull_off.csv") LAW("pull-off.yaml") QUICKLY);
  assert_relative(value_of(result, "k"), 14.91, 0.02);
  assert_false(has_warning(result, "tension"));
}

/* The force of Johnson, Kendall and Roberts with k = 1, by bisection for the contact radius. */
static double jkr_force(double x, double pull) {
  const double b = 4 * sqrt(pull) / 3;
  double low = cbrt(b / 4), high = 2;
  for (int i = 0; i < 50; i++) {
    const double a = (low + high) / 2;
    *(pow(a, 4) - b * a < x ? &low : &high) = a;
  }
  return pow(low, 6) - 2 * sqrt(pull) * pow(low, 3);
}

static void a_contact_outlasts_its_compression_and_begins_again(void **state) {
  (void)state;
  const double pull = 0.15, breaks_at = -3 * pow(sqrt(pull) / 3, 4.0 / 3);
  FILE *file = fopen(scratch_path("jkr.csv"), "w");
  require(file, "cannot write jkr.csv");
  fputs("displacement,force\n", file);
  bool held = false;
  for (int row = 0; row < 1000; row++) {
    const double x = 1 - 2 * fabs(1 - fmod((row + 0.37) / 250, 2));
    held = x > (held ? breaks_at : 0);
    fprintf(file, "%.9g,%.9g\n", x + 3, held ? jkr_force(x, pull) : 0);
  }
  fclose(file);
  json_t *result = run_json("impactfit fit jkr.csv --model jkr" QUICKLY);
  assert_relative(value_of(result, "k"), 1, 0.01);
  assert_relative(value_of(result, "f_pull"), pull, 0.01);
  assert_near(number_at(result, "experiments/0/contact_point"), 3, 0.005);
  assert_near(error_of(result), 0, 0.01);
}

/* Under x = t, a link with the time tau gives tau (1 - exp(-t / tau)). The last state follows the
 * second at once, and the force reads it there. */
static void many_states_relax_at_any_pace(void **state) {
  (void)state;
  scratch_file("links.yaml",
               "name: links\nparameters: {k: N/m, tau: s}\nstates: {a: m, b: m, d: m, e: m}\n"
               "rates:\n  a: (x - a) / tau\n  b: 4 * (x - b) / tau\n  d: 1e4 * (x - d) / tau\n"
               "  e: 1e4 * (b - e) / tau\nforce: k * (4 * x - a - e - d)\n");
  run_shell("awk 'BEGIN {print \"time,displacement,force\"; for (t = 0; t <= 1; t += 0.01) "
            "print t \",\" t \",\" t + 0.4 * (1 - exp(-t / 0.4)) + 0.1 * (1 - exp(-t / 0.1))}' "
            "> ramp.csv; cut -d, -f2 ramp.csv | awk 'NR == 1 {print \"displacement,force\"} "
            "NR > 1 {print $1 \",\" $1}' > relaxed.csv");
  const char *flags = "--law links.yaml --fix k=1,tau=0.4 --contact-point 0" QUICKLY;
  assert_near(error_of(run_json("impactfit fit ramp.csv %s", flags)), 0, 2e-4);
  assert_near(error_of(run_json("impactfit fit relaxed.csv %s", flags)), 0, 1e-5);
}

static void the_column_is_fitted(void **state) {
  (void)state;
  if (!have_measured_data())
    skip();
  assert_int_equal(run_shell("python3 '" IFIT_SOURCE_DIR
                             "/tests/support/column_to_csv.py' '%s' > column.csv",
                             measured_path("column/experimental_data.mat"))
                       .status,
                   0);
  assert_near(error_of(run_json("impactfit fit column.csv --attached" QUICKLY)), 0, 0.13);
  assert_near(error_of(run_json("impactfit fit column.csv --attached" LAW(
                  "degrading.yaml") " --fix alpha=0,lean=0.5,centre=0.1" QUICKLY)),
              0, 0.07);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_two_sided_cycle_gives_its_law),
      cmocka_unit_test(an_attached_record_may_start_under_load_on_either_side),
      cmocka_unit_test(a_typed_law_gives_the_stiffness_under_a_pull),
      cmocka_unit_test(a_contact_outlasts_its_compression_and_begins_again),
      cmocka_unit_test(many_states_relax_at_any_pace),
      cmocka_unit_test(the_column_is_fitted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
