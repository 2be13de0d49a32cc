#include "core/units.h"
#include "support/table_check.h"

static double si(const char *text, ifit_dimension wanted) {
  double value = NAN;
  ifit_error error;
  require(ifit_quantity_parse(text, wanted, &value, &error), "%s", error.message);
  return value;
}

static const char *refusal(const char *text, ifit_dimension wanted) {
  double value = 7;
  ifit_error error = {0};
  require(!ifit_quantity_parse(text, wanted, &value, &error), "%s was accepted", text);
  assert_int_equal(error.status, IFIT_BAD_INPUT);
  assert_near(value, 7, 0);
  return format("%s", error.message);
}

static void converts_the_usual_units(void **state) {
  (void)state;
  const ifit_dimension hertzian = {1, -0.5, -2, 0}, damping = {1, 0, -1, 0};
  const struct {
    const char *text;
    ifit_dimension dimension;
    double value;
  } cases[] = {
      {"2.5", IFIT_FORCE, 2.5},
      {" 57.6 km/h ", IFIT_SPEED, 16},
      {"10mph", IFIT_SPEED, 4.4704},
      {"10 ft/s", IFIT_SPEED, 3.048},
      {"60 mm/min", IFIT_SPEED, 0.001},
      {"2 m s-1", IFIT_SPEED, 2},
      {"2 m·s⁻¹", IFIT_SPEED, 2},
      {"2 metres per second", IFIT_SPEED, 2},
      {"3 cm/s2", IFIT_ACCELERATION, 0.03},
      {"3 m/s/s", IFIT_ACCELERATION, 3},
      {"180deg", IFIT_ANGLE, M_PI},
      {"90°", IFIT_ANGLE, M_PI / 2},
      {"85 %", IFIT_PURE, 0.85},
      {"4 µN", IFIT_FORCE, 4e-6},
      {"4 μN", IFIT_FORCE, 4e-6},
      {"4 uN", IFIT_FORCE, 4e-6},
      {"4 mN", IFIT_FORCE, 4e-3},
      {"4 MN", IFIT_FORCE, 4e6},
      {"1 lbf", IFIT_FORCE, 4.4482216152605},
      {"1 lb", IFIT_FORCE, 4.4482216152605},
      {"1 kgf", IFIT_FORCE, 9.80665},
      {"1 lb", IFIT_MASS, 0.45359237},
      {"16 oz", IFIT_MASS, 0.45359237},
      {"2 in", IFIT_LENGTH, 0.0508},
      {"−2 min", IFIT_TIME, -120},
      {"2 msec", IFIT_TIME, 0.002},
      {"2 N/m^1.5", hertzian, 2},
      {"2 kN/mm^1.5", hertzian, 2e3 * pow(1e3, 1.5)},
      {"2 N/m^(3/2)", hertzian, 2},
      {"5 N s/m", damping, 5},
      {"5 N*s/mm", damping, 5000},
      {"5 N·s/m²", {1, -1, -1, 0}, 5},
      {"5 kg/(m s)", {1, -1, -1, 0}, 5},
      {"3 1/mm", {0, -1, 0, 0}, 3000},
      {"3/mm", {0, -1, 0, 0}, 3000},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_relative(si(cases[i].text, cases[i].dimension), cases[i].value, 1e-14);
}

static void g_follows_the_quantity(void **state) {
  (void)state;
  assert_near(si("146g", IFIT_MASS), 0.146, 0);
  assert_near(si("2 g", IFIT_ACCELERATION), 2 * 9.80665, 0);
  assert_relative(si("500 mg", IFIT_ACCELERATION), 0.5 * 9.80665, 1e-15);
  assert_contains(refusal("2 kg", IFIT_ACCELERATION), "measures a mass");
}

static void says_what_is_wrong(void **state) {
  (void)state;
  assert_contains(refusal("3 kg", IFIT_SPEED),
                  "\"kg\" measures a mass (kg); give a unit of a speed");
  assert_contains(refusal("3 furlongs", IFIT_LENGTH), "unknown unit \"furlongs\"");
  assert_contains(refusal("3 V", IFIT_PURE), "voltage");
  assert_contains(refusal("3 N/m", (ifit_dimension){1, -0.5, -2, 0}), "kg m^-0.5 s^-2");
  assert_contains(refusal("1,5 m", IFIT_LENGTH), "decimal point");
  assert_contains(refusal("1e308 km", IFIT_LENGTH), "too large");
  static const char *const broken[] = {"",          "fast", "nan",  "1e999",
                                       "1 m/",      "1 m^", "1 (m", "1 m)",
                                       "1 m^(1/0)", "1 2",  "1 Mm", "1 ((((((m))))))"};
  for (size_t i = 0; i < IFIT_COUNT(broken); i++)
    assert_contains(refusal(broken[i], IFIT_LENGTH), broken[i]);
  assert_contains(refusal("5-", IFIT_PURE), "5-");
  assert_contains(refusal("5 1", IFIT_PURE), "5 1");
}

static void a_quotient_has_the_quotient_of_the_factors(void **state) {
  (void)state;
  static const char *const forces[] = {"N", "kN", "lbf", "µN"}, *const lengths[] = {"m", "mm", "in",
                                                                                    "nm"};
  uint64_t seed = 4;
  for (int i = 0; i < 300; i++) {
    const char *force = forces[draw(&seed, 4)], *length = lengths[draw(&seed, 4)];
    const double power = draw(&seed, 500) / 100.0;
    assert_relative(
        si(format("1 %s/%s^%g", force, length, power), (ifit_dimension){1, 1 - power, -2, 0}),
        si(format("1 %s", force), IFIT_FORCE) / pow(si(format("1 %s", length), IFIT_LENGTH), power),
        1e-13);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(converts_the_usual_units),
      cmocka_unit_test(g_follows_the_quantity),
      cmocka_unit_test(says_what_is_wrong),
      cmocka_unit_test(a_quotient_has_the_quotient_of_the_factors),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
