/* Cycles in which the force pulls. The records are simulated, but for the column's. */
#include "support/command.h"
#include "support/cycle_record.h"

#define CASE(name) "'" IFIT_SOURCE_DIR "/tests/cases/laws/" name "'"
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
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_two_sided_cycle_gives_its_law),
      cmocka_unit_test(an_attached_record_may_start_under_load_on_either_side),
      cmocka_unit_test(the_column_is_fitted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
