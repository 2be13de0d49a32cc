/* A crash test, as its accelerometer wrote it: no header, in g, and ringing. */
#include "support/command.h"

static void check_crash(const char *flags) {
  json_t *result = run_json("impactfit fit '%s' --onset 0 --mass 1719 --speed '57.09 km/h' %s "
                            "--json --threads 1 --out crash",
                            measured_path("crash/v10146.093"), flags);
  assert_true(has_warning(result, "unit-inferred"));
  assert_false(has_warning(result, "clipped"));
  assert_near(number_at(result, "experiments/0/sign"), -1, 0);
  assert_near(number_at(result, "experiments/0/impacts_found"), 1, 0);
  json_t *impact =
      run_json("impactfit simulate --from crash/result.json --speed '57.09 km/h' --json");
  assert_near(number_at(impact, "impacts/0/cor"), 0.165, 0.05);
  assert_relative(number_at(impact, "impacts/0/max_compression"), 0.746, 0.05);
}

static void gives_the_restitution_and_the_crush(void **state) {
  (void)state;
  check_crash("--model bw-shc");
  check_crash("--model bw-shc --seed 2");
  check_crash("--model bw-maxwell");
  check_crash("--model bw-maxwell --filter 60 --seed 2");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(gives_the_restitution_and_the_crush)};
  return have_measured_data() ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
