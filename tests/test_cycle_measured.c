/* A nanoindenter's and a test machine's exports, with no flags. */
#include "support/command.h"

/* How often the displacement that drives the law turns back in contact. */
static int count_tops(json_t *result) {
  const json_t *at = at_path(result, "experiments/0/quantities/0/at");
  int tops = 0;
  bool rising = false;
  for (size_t i = 1; i < json_array_size(at); i++) {
    const double x = json_number_value(json_array_get(at, i));
    const double change = x - json_number_value(json_array_get(at, i - 1));
    tops += rising && change < -1e-12 * x && x > 0;
    rising = fabs(change) > 1e-12 * fabs(x) ? change > 0 : rising;
  }
  return tops;
}

static void check_file(const char *name, double peak, int cycles) {
  static const char *const laws[] = {"bw-shc", "bw-maxwell"};
  for (size_t i = 0; i < 2; i++) {
    json_t *result = run_json("impactfit fit '%s' --model %s --uncertainty none --json --threads 1",
                              measured_path(name), laws[i]);
    assert_string_equal(text_at(result, "experiments/0/kind"), "cycle");
    assert_relative(number_at(result, "experiments/0/peak_force"), peak, 0.01);
    assert_true(number_at(result, "experiments/0/rmse/force") < 0.05 * peak);
    assert_false(has_warning(result, "rig-effect"));
    assert_int_equal(count_tops(result), cycles);
  }
}

/* It backs away first, and its depth is noisy through the hold. */
static void fits_an_indentation(void **state) {
  (void)state;
  check_file("cycles/RobinSteel0000LC.txt", 3e-3, 1);
}

static void fits_twenty_compressions(void **state) {
  (void)state;
  check_file("cycles/Specimen_RawData_1.csv", 41.4, 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(fits_an_indentation),
                                     cmocka_unit_test(fits_twenty_compressions)};
  return have_measured_data() ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
