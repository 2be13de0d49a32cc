/* scripts/fetch-data from a folder, and the studies that use its files. Nothing is downloaded. */
#include "support/command.h"

static run_result fetch(const char *destination, const char *folder) {
  return run_shell("IMPACTFIT_DATA_DEST='%s' '%s/scripts/fetch-data' '%s'", destination,
                   IFIT_SOURCE_DIR, folder);
}

static void copies_the_originals_and_mends_them(void **state) {
  (void)state;
  assert_int_equal(fetch("a copy", measured_path("")).status, 0);
  assert_string_equal(run_shell("cd 'a copy' && find . -type f | LC_ALL=C sort").out,
                      "./crash/v10146.093\n./crash/v10146.094\n./cycles/RobinSteel0000LC.txt\n"
                      "./drops/LowWeberDropRebound - Data.xlsx\n");
  assert_int_equal(run_shell("mkdir flat && cp 'a copy'/crash/*.094 flat && echo 1 >>'a "
                             "copy'/crash/v10146.094")
                       .status,
                   0);
  assert_int_equal(fetch("a copy", "flat").status, 0);
  assert_int_equal(
      run_shell("cmp 'a copy'/crash/v10146.094 '%s'", measured_path("crash/v10146.094")).status, 0);
}

static void takes_all_or_nothing(void **state) {
  (void)state;
  assert_int_equal(fetch("source", measured_path("")).status, 0);
  assert_int_equal(run_shell("echo 1 >>source/cycles/RobinSteel0000LC.txt").status, 0);
  const run_result changed = fetch("target", "source");
  assert_int_equal(changed.status, 2);
  assert_contains(changed.err, "RobinSteel0000LC.txt is not the original");
  assert_int_equal(run_shell("rm source/cycles/*").status, 0);
  const run_result missing = fetch("target", "source");
  assert_int_equal(missing.status, 2);
  assert_contains(missing.err, "has no cycles/RobinSteel0000LC.txt");
  assert_contains(fetch("target", "nowhere").err, "\"nowhere\" is not a folder");
  assert_contains(fetch("target", "").err, "is not a folder");
  assert_int_equal(run_shell("test ! -e target").status, 0);
}

static json_t *fit_study(const char *name) {
  return run_json("impactfit fit fits/%s.yaml --uncertainty none --json --threads 1", name);
}

static void the_studies_fit(void **state) {
  (void)state;
  assert_int_equal(fetch("data", measured_path("")).status, 0);
  assert_int_equal(run_shell("cp -r '%s/fits' .", IFIT_SOURCE_DIR).status, 0);
  json_t *crash = fit_study("crash"), *drops = fit_study("drops");
  assert_near(number_at(crash, "experiments/1/impacts/0/fitted/cor"), 0.165, 0.05);
  assert_relative(number_at(crash, "experiments/1/impacts/0/fitted/max_compression"), 0.746, 0.05);
  assert_near(number_at(drops, "experiments/1/points"), 88, 0);
  assert_true(number_at(drops, "experiments/0/rmse/cor") < 0.06);
  assert_true(number_at(drops, "experiments/1/rmse/duration") < 0.3);
  assert_true(number_at(fit_study("nanoindentation"), "experiments/0/rmse/force") < 0.05 * 3e-3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(copies_the_originals_and_mends_them),
      cmocka_unit_test(takes_all_or_nothing),
      cmocka_unit_test(the_studies_fit),
  };
  return have_measured_data() ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
