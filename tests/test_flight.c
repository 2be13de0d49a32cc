/* Free flight against numerical integration, and air drag in tables of heights. */
#include "sim/flight.h"
#include "support/bouncing.h"

static const ifit_flight flights[] = {
    {9.81, 0, 0}, {0.93, 0.04, 0}, {9.81, 0, 0.14}, {2, 0.5, 1.5}, {9.81, 0, 1e-14}};

/* Forwards or backwards in time, by the midpoint rule. */
static ifit_flight_point integrate_from(const ifit_flight *f, double speed, double time) {
  const int steps = 20000;
  const double h = time / steps, pull = f->gravity + (time < 0 ? f->friction : -f->friction);
  ifit_flight_point p = {0, speed};
  for (int i = 0; i < steps; i++) {
    const double middle = p.velocity + h / 2 * (pull - f->drag * p.velocity * fabs(p.velocity));
    p.drop += h * middle;
    p.velocity += h * (pull - f->drag * middle * fabs(middle));
  }
  return p;
}

static ifit_flight_point integrate(const ifit_flight *f, double time) {
  return integrate_from(f, 0, time);
}

static void a_throw_may_exceed_the_terminal_speed(void **state) {
  (void)state;
  for (const ifit_flight *f = flights; f < flights + sizeof flights / sizeof *flights; f++)
    for (int speed = 0; speed <= 12; speed += 4) {
      const ifit_flight_point p = integrate_from(f, speed, 0.3);
      assert_relative(ifit_thrown_at(f, speed, 0.3).drop, p.drop, 1e-7);
      assert_relative(ifit_thrown_at(f, speed, 0.3).velocity, p.velocity, 1e-7);
      assert_relative(ifit_thrown_landing_speed(f, speed, p.drop), p.velocity, 1e-7);
      assert_relative(ifit_thrown_fall_time(f, speed, p.drop), 0.3, 1e-7);
    }
}

static void closed_forms_match_integration(void **state) {
  (void)state;
  for (const ifit_flight *f = flights; f < flights + sizeof flights / sizeof *flights; f++) {
    const ifit_flight_point up = integrate(f, -0.6), down = integrate(f, 0.6);
    assert_relative(ifit_flight_at(f, -0.6).drop, up.drop, 1e-7);
    assert_relative(ifit_flight_at(f, -0.6).velocity, up.velocity, 1e-7);
    assert_relative(ifit_flight_at(f, 0.6).drop, down.drop, 1e-7);
    assert_relative(ifit_flight_at(f, 0.6).velocity, down.velocity, 1e-7);
    assert_relative(ifit_climb_height(f, -up.velocity), up.drop, 1e-7);
    assert_relative(ifit_climb_time(f, -up.velocity), 0.6, 1e-7);
    assert_relative(ifit_launch_speed(f, up.drop), -up.velocity, 1e-7);
    assert_relative(ifit_landing_speed(f, down.drop), down.velocity, 1e-7);
    assert_relative(ifit_fall_time(f, down.drop), 0.6, 1e-7);
  }
}

static void height_inverts_flight_time(void **state) {
  (void)state;
  for (const ifit_flight *f = flights; f < flights + sizeof flights / sizeof *flights; f++) {
    for (int power = -9; power <= 1; power++)
      assert_relative(ifit_flight_height(f, ifit_flight_time(f, pow(10, power))), pow(10, power),
                      1e-12);
    assert_near(ifit_flight_height(f, 0), 0, 0);
  }
}

static void a_long_fall_ends_at_the_terminal_speed(void **state) {
  (void)state;
  const ifit_flight light = {9.81, 0, 0.14};
  const ifit_flight_point p = ifit_flight_at(&light, 2000);
  assert_relative(p.velocity, sqrt(9.81 / 0.14), 1e-14);
  assert_relative(ifit_fall_time(&light, p.drop), 2000, 1e-12);
}

/* A simulated ball of 40 mm and 2.7 g that leaves each impact with 0.9 of its speed. */
static void write_heights(void) {
  const ifit_flight ball = {9.81, 0, 1.204 * 0.5 * M_PI * 0.02 * 0.02 / (2 * 0.0027)};
  const char *rows = "drop_height,rebound_height\n";
  for (int i = 1; i <= 6; i++) {
    const ifit_flight_point fall = integrate(&ball, 0.1 * i);
    rows = format("%s%.9g,%.9g\n", rows, fall.drop, ifit_climb_height(&ball, 0.9 * fall.velocity));
  }
  scratch_file("heights.csv", rows);
}

static void heights_are_corrected_for_drag(void **state) {
  (void)state;
  write_heights();
  json_t *corrected = fit_json("heights.csv --model damper --mass 2.7g --diameter 40mm");
  for (int i = 0; i < 6; i++)
    assert_near(number_at(corrected, format("experiments/0/quantities/0/measured/%d", i)), 0.9,
                1e-6);
  assert_false(has_warning(corrected, "air-drag"));
  json_t *plain = fit_json("heights.csv --model damper --mass 2.7g");
  assert_true(number_at(plain, "experiments/0/quantities/0/measured/5") < 0.8);
  assert_contains(warning_text(plain, "air-drag"), "--diameter");
  assert_false(has_warning(fit_json("heights.csv --model damper --mass 1"), "air-drag"));
  assert_contains(
      warning_text(fit_json("heights.csv --model damper --drag-coefficient 0.4"), "air-drag"),
      "no effect");
}

static void drag_needs_a_mass_and_a_likely_size(void **state) {
  (void)state;
  write_heights();
  assert_refused("impactfit fit heights.csv --diameter 40mm", "add --mass");
  assert_refused("impactfit fit heights.csv --diameter 40 --mass 2.7g", "--diameter 40mm");
  assert_refused("impactfit fit heights.csv --diameter 0 --mass 2.7g", "above 0");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(closed_forms_match_integration),
      cmocka_unit_test(a_throw_may_exceed_the_terminal_speed),
      cmocka_unit_test(height_inverts_flight_time),
      cmocka_unit_test(a_long_fall_ends_at_the_terminal_speed),
      cmocka_unit_test(heights_are_corrected_for_drag),
      cmocka_unit_test(drag_needs_a_mass_and_a_likely_size),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
