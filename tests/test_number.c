#include "core/number.h"
#include "support/table_check.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double any_double(uint64_t *seed) {
  const uint64_t bits = (uint64_t)draw(seed, UINT32_MAX) << 32 | draw(seed, UINT32_MAX);
  double value = 0;
  memcpy(&value, &bits, sizeof value);
  return isfinite(value) ? value : 1;
}

static double ordinary_double(uint64_t *seed) {
  int exponent = 0;
  return frexp(any_double(seed), &exponent) * pow(10, (double)draw(seed, 50) - 17);
}

static void check_scan(const char *text) {
  double value = NAN;
  const double expected = strtod(text, NULL);
  const size_t used = ifit_number_scan(text, strlen(text), &value);
  require(isinf(expected)
              ? used == 0
              : used == strlen(text) && value == expected && !signbit(value) == !signbit(expected),
          "%.80s gave %a, not %a", text, value, expected);
}

static void check_print(ifit_text *text, double value) {
  char expected[32];
  snprintf(expected, sizeof expected, "%.9g", value);
  text->length = 0;
  ifit_text_number(text, value);
  require(strcmp(text->data, expected) == 0, "%a gave %s, not %s", value, text->data, expected);
  static int count = 0;
  count = count % 18 + 1;
  snprintf(expected, sizeof expected, "%.*g", count, value);
  text->length = 0;
  ifit_text_rounded(text, value, count);
  require(strcmp(text->data, expected) == 0, "%a gave %s, not %s", value, text->data, expected);
}

static void scans_hard_cases_like_strtod(void **state) {
  (void)state;
  static const char *const cases[] = {"0",
                                      "-0",
                                      "+.5",
                                      "5.",
                                      "0e999999999999",
                                      "1e23",
                                      "1e-400",
                                      "9007199254740993",
                                      "9007199254740993.0000000001",
                                      "4.9e-324",
                                      "2.2250738585072011e-308",
                                      "1.7976931348623157e308",
                                      "1.8e308",
                                      "18446744073709551616",
                                      "0.000000000000000000000000001",
                                      "9999999999999999999e27",
                                      "4503599627370496.5",
                                      "4503599627370497.5",
                                      "00000000000000000000007"};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    check_scan(cases[i]);
  check_scan(format("9007199254740993.%01000d", 0));
  check_scan(format("9007199254740993.%01000d", 1));
  check_scan(format("0.%02000de2000", 3));
}

static void scans_random_numbers_like_strtod(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int i = 0; i < 200000; i++) {
    char text[128];
    const int digits = (int)draw(&seed, 24);
    if (i % 3 == 0)
      snprintf(text, sizeof text, "%.*f", digits, ordinary_double(&seed));
    else
      snprintf(text, sizeof text, "%.*e", digits,
               i % 3 == 1 ? ordinary_double(&seed) : any_double(&seed));
    check_scan(text);
  }
}

static void stops_where_the_number_does(void **state) {
  (void)state;
  static const struct {
    const char *text;
    size_t used;
  } cases[] = {{"", 0},   {"-", 0},    {".", 0},  {"e5", 0},  {"nan", 0}, {"inf", 0},
               {" 1", 0}, {"0x10", 1}, {"1e", 1}, {"1e+", 1}, {"1,5", 1}, {"1.5.2", 3}};
  double value = 0;
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_int_equal(ifit_number_scan(cases[i].text, strlen(cases[i].text), &value), cases[i].used);
  assert_int_equal(ifit_number_scan("12345", 2, &value), 2);
  assert_near(value, 12, 0);
  assert_int_equal(ifit_number_scan_marked("-1,25e1", 7, ',', &value), 7);
  assert_near(value, -12.5, 0);
}

static void prints_like_printf(void **state) {
  (void)state;
  static const double cases[] = {
      0,         -0.0,     1e-5, 0.0001,  999999999.5, 999999999.4,     100000000.5,
      123456789, INFINITY, NAN,  DBL_MAX, DBL_MIN,     0.00009999999996};
  ifit_text text = {0};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    check_print(&text, cases[i]);
  for (int power = -20; power < 35; power++)
    for (int side = -1; side <= 1; side++)
      check_print(&text, pow(10, power) * (1 + side * DBL_EPSILON));
  uint64_t seed = 2;
  for (int i = 0; i < 100000; i++) {
    check_print(&text, i % 8 ? ordinary_double(&seed) : any_double(&seed));
    check_print(&text, draw(&seed, 100000) / 1000.0);
    check_print(&text, (1e8 + draw(&seed, 900000000) + 0.5) / pow(10, draw(&seed, 12)));
  }
  ifit_text_free(&text);
}

static void full_numbers_read_back(void **state) {
  (void)state;
  ifit_text text = {0};
  uint64_t seed = 3;
  for (int i = 0; i < 5000; i++) {
    const double value = i % 2 ? ordinary_double(&seed) : any_double(&seed);
    text.length = 0;
    ifit_text_full_number(&text, value, 0);
    assert_near(strtod(text.data, NULL), value, 0);
  }
  text.length = 0;
  ifit_text_full_number(&text, 0.1 + 0.2, DBL_EPSILON);
  assert_string_equal(text.data, "0.3");
  ifit_text_free(&text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(scans_hard_cases_like_strtod),
      cmocka_unit_test(scans_random_numbers_like_strtod),
      cmocka_unit_test(stops_where_the_number_does),
      cmocka_unit_test(prints_like_printf),
      cmocka_unit_test(full_numbers_read_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
