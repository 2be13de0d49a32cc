/* Measured tracks of a cart on an incline. */
#include "support/bouncing.h"

#include <stdlib.h>
#include <string.h>

static void check_slope(json_t *result) {
  const double gravity = number_at(result, "experiments/0/gravity");
  const double friction = number_at(result, "experiments/0/friction");
  assert_near(gravity + friction, 0.97, 0.015);
  assert_near(gravity - friction, 0.89, 0.015);
}

static double simulated_cor(json_t *result, double speed) {
  const run_result run = run_shell(
      "impactfit simulate --from cart/result.json --speed %.9g --gravity %.9g --friction %.9g",
      speed, number_at(result, "experiments/0/gravity"),
      number_at(result, "experiments/0/friction"));
  const char *status = strstr(run.out, ",separated,");
  require(status, "no separation: %s%s", run.out, run.err);
  return strtod(status + strlen(",separated,"), NULL);
}

static void one_run_predicts_another(void **state) {
  (void)state;
  scratch_file("cart.yaml", format("mass: 254.65 g\nexperiments:\n  - file: %s\n"
                                   "  - {file: %s, role: validate}\n",
                                   measured_path("cart/spring_run08.csv"),
                                   measured_path("cart/spring_run10.csv")));
  json_t *result = fit_json("cart.yaml --out cart");
  check_slope(result);
  json_t *contacts = at_path(result, "experiments/1/contacts");
  int compared = 0;
  for (size_t i = 0; i < json_array_size(contacts); i++) {
    json_t *contact = json_array_get(contacts, i);
    const double speed = number_at(contact, "speed"), rebound = number_at(contact, "rebound_speed");
    if (speed < 0.2)
      continue;
    assert_relative(number_at(contact, "fitted_rebound_speed"), rebound, 0.05);
    assert_relative(speed * simulated_cor(result, speed), rebound, 0.05);
    compared++;
  }
  assert_in_range(compared, 9, 12);
}

static void a_magnet_is_a_soft_contact(void **state) {
  (void)state;
  json_t *result = fit_json(format("'%s' --mass 270.33g", measured_path("cart/magnet_run02.csv")));
  check_slope(result);
  assert_true(number_at(result, "experiments/0/contact_count") >= 15);
  assert_near(number_at(result, "experiments/0/rmse/cor"), 0, 0.03);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_run_predicts_another),
      cmocka_unit_test(a_magnet_is_a_soft_contact),
  };
  return have_measured_data() ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
