/* Measured bounce times of a table-tennis ball. */
#include "support/bouncing.h"

#include <gsl/gsl_fit.h>

typedef struct {
  double slope, middle; /* of cor against speed, and its value at 1.3 m/s */
} trend;

static trend trend_of(json_t *result) {
  json_t *contacts = at_path(result, "experiments/0/contacts");
  const size_t count = json_array_size(contacts);
  require(count >= 13 && count <= 16, "%zu contacts", count);
  double speeds[16], cors[16], intercept = 0, slope = 0, ignored[4];
  for (size_t i = 0; i < count; i++) {
    speeds[i] = number_at(json_array_get(contacts, i), "speed");
    cors[i] = number_at(json_array_get(contacts, i), "rebound_speed") / speeds[i];
  }
  gsl_fit_linear(speeds, 1, cors, 1, count, &intercept, &slope, ignored, ignored + 1, ignored + 2,
                 ignored + 3);
  return (trend){slope, intercept + 1.3 * slope};
}

static json_t *check_workbook(const char *name) {
  const char *path = measured_path(name);
  assert_true(trend_of(fit_json(format("'%s'", path))).slope < -0.015);
  json_t *result = fit_json(format("'%s' --sheet All --diameter 40mm --mass 2.7g", path));
  assert_near(trend_of(result).slope, 0, 0.003);
  assert_near(trend_of(result).middle, 0.955, 0.002);
  assert_near(number_at(result, "experiments/0/rmse/cor"), 0, 0.004);
  assert_string_equal(text_at(result, "base/T_b/status"), "undetermined");
  return result;
}

static void drag_explains_the_fall_of_cor(void **state) {
  (void)state;
  assert_contains(warning_text(check_workbook("pingpong/Lancio1,30cm.xlsx"), "missed-trigger"),
                  "lines 17-18");
  assert_false(has_warning(check_workbook("pingpong/Lancio2,18cm.xlsx"), "missed-trigger"));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(drag_explains_the_fall_of_cor)};
  return have_measured_data() ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
