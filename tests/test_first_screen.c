/* What a user reads first, through the command. The tables are made up or simulated. */
#include "core/warnings.h"
#include "support/fitting.h"
#include "support/verdict_trials.h"

#include <stdlib.h>
#include <string.h>

#define ANSWERS "'" IFIT_SOURCE_DIR "/tests/cases/answers'"
#define BALL ANSWERS "/ball.csv --model hunt-crossley --mass 146g --uncertainty linear"

static void assert_holds_verdict(const char *text, json_t *verdict) {
  assert_true(json_array_size(verdict) >= 3);
  for (size_t i = 0; i < json_array_size(verdict); i++)
    assert_contains(text, json_string_value(json_array_get(verdict, i)));
}

static void a_missed_restitution_is_said_before_any_parameter(void **state) {
  (void)state;
  json_t *result = FIT(BALL);
  assert_string_equal(text_at(result, "quality"), "poor");
  assert_true(has_warning(result, "poor-fit"));
  assert_string_equal(status_of(result, "p"), "determined");
  const char *out = run_shell("impactfit fit --out fit " BALL).out;
  assert_holds_verdict(out, at_path(result, "verdict"));
  assert_contains(out, "misses cor by 38%");
  assert_true(strstr(out, "misses cor by 38%") < strstr(out, "physical"));
  assert_null(strstr(out, "The data determine"));
  assert_null(strstr(out, " determined\n"));
  assert_contains(run_shell("cat fit/parameters.md").out, "determined (poor fit)");
  assert_contains(run_shell("cat fit/report.html").out, "misses cor by 38%");

  json_t *batch = run_json("impactfit batch --json --out lot " BALL);
  assert_string_equal(text_at(batch, "results/0/quality"), "poor");
  assert_true(json_equal(at_path(batch, "results/0/verdict"), at_path(result, "verdict")));
  const char *csv = run_shell("cat lot/summary.csv").out;
  assert_contains(csv, ",quality,verdict");
  assert_contains(csv, ",poor,");
  assert_contains(run_shell("cat lot/index.html").out, "1 of 1 inputs are fitted poorly");
  assert_contains(run_shell("impactfit batch --out lot " BALL).out, "(poor fit)");
}

static void bounce_times_lead_with_the_restitution(void **state) {
  (void)state;
  const char *out = run_shell("impactfit fit --out fit --uncertainty none " ANSWERS
                              "/bounces.csv --mass 100g | head -2")
                        .out;
  assert_contains(out, "The restitution is 0.80;");
}

static void a_result_stored_without_a_verdict_gets_one(void **state) {
  (void)state;
  ifit_error error;
  ifit_result *result =
      ifit_result_read(IFIT_SOURCE_DIR "/tests/compatibility/v1/result.json", &error);
  assert_non_null(result);
  char *text = ifit_result_format(result, IFIT_TEXT, &error);
  assert_contains(text, "\nThe restitution is ");
  assert_contains(text, " fits ");
  free(text);
  ifit_result_free(result);
}

static void the_best_of_poor_laws_does_not_lead_clearly(void **state) {
  (void)state;
  json_t *result = run_json(
      "awk 'BEGIN { print \"speed,cor\"; for (v = 1; v <= 30; v++) print v \",\" 0.6 + 0.3 * "
      "cos(v / 5) - v / 150 }' > wave.csv && impactfit compare wave.csv --json --out wave "
      "--models spring-dashpot,hunt-crossley --uncertainty none");
  assert_string_equal(text_at(result, "ranking/0/quality"), "poor");
  assert_null(strstr(text_at(result, "verdict/0"), "clearly"));
  assert_contains(run_shell("cat wave/result.json").out, "Every law that was tried is a poor fit");
  assert_true(has_warning(result, "poor-fit"));
}

/* A half sine of 10 ms and 1 kN on 1 kg has the impulse 20/pi, so at 4 m/s cor is 0.59. */
#define HALF_SINE(extra)                                                                           \
  "awk 'BEGIN { print \"time (s),force (N)\"; for (i = -300; i < 700; i++) print i / 4e4 \",\" "   \
  "(i > 0 && i < 400 ? 1000 * sin(i * 3.14159265 / 400) : 0) + " extra " }' > pulse.csv && "       \
  "impactfit fit pulse.csv --json --out fit --uncertainty none --model spring-dashpot --mass 1 "   \
  "--speed 4"

static void a_pulse_is_read_from_its_samples(void **state) {
  (void)state;
  json_t *result = run_json(HALF_SINE("0"));
  assert_contains(text_at(result, "verdict/0"), "The restitution is 0.59;");
  assert_contains(text_at(result, "verdict/1"), "is 9.68 ms;"); /* 1 - 2 asin(0.05) / pi */
  assert_contains(text_at(result, "verdict/2"), "The peak force is 1 kN;");
}

static void a_narrow_peak_that_is_missed_is_poor(void **state) {
  (void)state;
  json_t *result = run_json(HALF_SINE("3000 * exp(-(i - 200) * (i - 200) / 8)"));
  assert_contains(text_at(result, "verdict/2"), "The peak force is 4 kN;");
  assert_string_equal(text_at(result, "quality"), "poor");
}

static void noise_is_not_called_poor_and_a_large_miss_is(void **state) {
  (void)state;
  int misses = 0;
  for (trial_design design = 0; design < TRIAL_DESIGNS; design++)
    for (unsigned seed = 1; seed <= 3; seed++) {
      verdict_trial trial;
      ifit_error error;
      assert_true(run_verdict_trial(seed, "tsuji", "tsuji", design, 0.15, &trial, &error));
      assert_false(trial.poor);
      assert_true(run_verdict_trial(seed, "hunt-crossley", "spring-dashpot", design, 0.003, &trial,
                                    &error));
      misses += trial.miss > 0.15;
      assert_true(trial.poor || trial.miss <= 0.15);
    }
  assert_true(misses >= 3);
}

static void like_warnings_are_said_once(void **state) {
  (void)state;
  ifit_arena arena = {0};
  ifit_warnings all = {.arena = &arena};
  for (int i = 1; i <= 30; i++) {
    ifit_warn(&all, "glitches", "run %d.csv: %s left out.", i, i % 2 ? "line 4" : "lines 7 and 9");
    ifit_warn(&all, "reading", "run %d.csv: column %d is %s.", i, i, i > 1 ? "unused" : "empty");
  }
  const ifit_warnings merged = ifit_merge_warnings(&all, &arena);
  assert_int_equal(merged.count, 3);
  assert_string_equal(merged.items[0].message, "run 1.csv: line 4 left out. (Likewise run 2.csv, "
                                               "run 3.csv, run 4.csv and 26 more.)");
  assert_string_equal(merged.items[1].message, "run 1.csv: column 1 is empty.");
  ifit_arena_free(&arena);
}

static void thirty_files_fit_on_one_screen(void **state) {
  (void)state;
  const run_result run = run_shell(
      "mkdir many && for i in $(seq 30); do printf "
      "'speed,cor,zork%%s\\n1,0.8,1\\n2,0.8,5\\n3,0.8,2\\n' $i > "
      "many/$i.csv; done && impactfit fit many/*.csv --model spring-dashpot --uncertainty none "
      "--out fit 2>&1 | wc -l");
  assert_in_range(strtol(run.out, NULL, 10), 10, 25);
  json_t *stored = run_json("cat fit/result.json");
  assert_contains(text_at(stored, "verdict/1"), "90 impacts in 30 experiments");
  assert_true(json_array_size(at_path(stored, "warnings")) >= 30);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_missed_restitution_is_said_before_any_parameter),
      cmocka_unit_test(bounce_times_lead_with_the_restitution),
      cmocka_unit_test(a_result_stored_without_a_verdict_gets_one),
      cmocka_unit_test(the_best_of_poor_laws_does_not_lead_clearly),
      cmocka_unit_test(a_pulse_is_read_from_its_samples),
      cmocka_unit_test(a_narrow_peak_that_is_missed_is_poor),
      cmocka_unit_test(noise_is_not_called_poor_and_a_large_miss_is),
      cmocka_unit_test(like_warnings_are_said_once),
      cmocka_unit_test(thirty_files_fit_on_one_screen),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
