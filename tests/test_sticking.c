/* The two rules by which a ball sticks to a shaking plate. */
#include "support/command.h"

#define SHAKE "impactfit shake --cor 0.8 --threads 1 "

/* Mean V at the four points of the paper's Figure 2, from an unrelated implementation
 * (khiner/SurfaceAudio, docs/Zouabi.md), with 900,000 flights each. */
static void both_rules_agree_with_another_implementation(void **state) {
  (void)state;
  static const struct {
    const char *rule;
    double speeds[4];
  } tables[] = {{"relative", {3.543, 2.222, 3.477, -0.141}},
                {"absolute", {3.170, 1.583, 2.386, 0.710}}};
  const double tolerance = 0.07; /* three of the largest standard errors here */
  for (size_t t = 0; t < IFIT_COUNT(tables); t++) {
    json_t *result = run_json(SHAKE "--tau-corr 1.11,10 --lambda 5,0.3 --flights 2e5 --sticking %s",
                              tables[t].rule);
    assert_string_equal(text_at(result, "sticking"), tables[t].rule);
    for (int i = 0; i < 4; i++) {
      json_t *run = at_path(result, format("runs/%d", i));
      assert_near(number_at(run, "speed_over_v_wb") * number_at(run, "v_wb"), tables[t].speeds[i],
                  tolerance);
    }
  }
}

static void every_output_names_the_rule(void **state) {
  (void)state;
  const char *line = SHAKE "--tau-corr 2 --control 20,25,30 --flights 100";
  assert_string_equal(text_at(run_json("%s", line), "sticking"), "relative");
  assert_contains(run_shell("%s --sticking absolute --csv --out plate", line).out, ",absolute\n");
  assert_contains(read_file(scratch_path("plate/report.html")), "the absolute rule");
  assert_refused(format("%s --sticking paper", line), "relative, absolute");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(both_rules_agree_with_another_implementation),
      cmocka_unit_test(every_output_names_the_rule),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
