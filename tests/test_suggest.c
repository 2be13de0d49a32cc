/* The command `suggest`. Every table here is simulated. */
#include "support/fitting.h"
#include "support/rig_trials.h"

#define SUGGEST(...) run_json("impactfit suggest --json " __VA_ARGS__)
#define LAW "--model hunt-crossley --mass 0.1"

/* Exact values with stated errors, so that a refit changes only what was added. */
static void write_table(const char *name, const char *flags, const char *speeds) {
  run_shell("impactfit simulate " LAW " --set k=2e6,c=4e5,p=1.5 %s --speed %s | cut -d, -f1,3,4 | "
            "sed '1s/$/,cor_sd,duration_sd/; 2,$s/$/,0.004,1e-5/' > %s",
            flags, speeds, name);
}

static int write_results(void **state) {
  (void)state;
  write_table("both.csv", "", "1:2:6");
  run_shell("cut -d, -f1,2,4 both.csv > cor.csv; impactfit fit both.csv " LAW " --out both; "
            "impactfit fit cor.csv " LAW " --fix p=1.5 --out cor");
  return 0;
}

static const char *speeds_of(json_t *suggestion) {
  json_t *choices = at_path(suggestion, "suggestions");
  const char *list = "";
  for (size_t i = 0; i < json_array_size(choices); i++)
    for (int n = 0; n < number_at(json_array_get(choices, i), "repeats"); n++)
      list = format("%s%s%.17g", list, *list ? "," : "",
                    number_at(json_array_get(choices, i), "speed"));
  return list;
}

static double width_in(json_t *result, const char *name) {
  json_t *parameter = parameter_in(result, name);
  return number_at(parameter, "interval/1") - number_at(parameter, "interval/0");
}

static void the_expected_narrowing_is_that_of_a_refit(void **state) {
  (void)state;
  json_t *suggestion = SUGGEST("both/result.json --speed 0.2:5:25 --count 4");
  assert_true(has_warning(suggestion, "extrapolation"));
  assert_true(json_is_true(at_path(suggestion, "suggestions/0/outside")));
  assert_near(number_at(suggestion, "quantities/1/noise"), 1e-5, 1e-12);
  assert_true(number_at(suggestion, "expected/width") <
              number_at(suggestion, "evenly_spread/width"));
  write_table("more.csv", "", speeds_of(suggestion));
  json_t *before = run_json("cat both/result.json"), *after = FIT("both.csv more.csv " LAW);
  const char *names[] = {"p", "T_b", "sigma_b"};
  for (size_t i = 0; i < IFIT_COUNT(names); i++)
    assert_relative(number_at(suggestion, format("expected/widths/%s", names[i])),
                    width_in(after, names[i]) / width_in(before, names[i]), 0.02);
}

static void restitution_alone_asks_for_a_duration(void **state) {
  (void)state;
  const run_result run = run_shell("impactfit suggest cor/result.json");
  assert_int_equal(run.status, 0);
  assert_contains(run.out, "measure cor (noise 0.004) and duration (noise 2%)");
  assert_contains(run.out, "k cannot be found from restitution alone: add a contact duration");
  assert_contains(run.err, "noise of duration, so it was assumed");
  json_t *suggestion = SUGGEST("cor/result.json");
  assert_false(has_warning(suggestion, "extrapolation"));
  assert_true(json_is_null(at_path(suggestion, "suggestions/0/predicted/duration/0")));
  assert_true(number_at(suggestion, "expected/widths/k") < 0.01);
  assert_null(json_object_get(at_path(suggestion, "expected/widths"), "p"));
  suggestion = SUGGEST("cor/result.json --measure cor");
  assert_near(number_at(suggestion, "expected/widths/k"), 1, 1e-3);
  assert_true(number_at(suggestion, "also_measuring/duration") < 0.1);
}

/* Over a narrow range of speed, cor cannot show whether it falls as the one law says or the other.
 */
static void the_expected_separation_is_that_of_a_refit(void **state) {
  (void)state;
  const char *compare = "impactfit compare --json --mass 0.1 --fix p=1.5 --out ranked "
                        "--models hunt-crossley,kuwabara-kono near_cor.csv";
  write_table("near.csv", "", "1:1.02:6");
  json_t *before = run_json("cut -d, -f1,2,4 near.csv > near_cor.csv; %s", compare);
  assert_true(json_is_true(at_path(before, "ranking/1/tied")));
  assert_string_equal(text_at(SUGGEST("ranked/result.json --goal narrow"), "goal"), "narrow");
  json_t *suggestion = SUGGEST("ranked/result.json --speed 0.9:1.2:16 --count 3");
  assert_string_equal(text_at(suggestion, "laws/1"), "kuwabara-kono");
  write_table("far.csv", "", speeds_of(suggestion));
  json_t *after = run_json("cut -d, -f1,2,4 far.csv > far_cor.csv; %s far_cor.csv", compare);
  assert_relative(
      number_at(suggestion, "expected/rises/1"),
      number_at(after, "ranking/1/delta_aicc") - number_at(before, "ranking/1/delta_aicc"), 0.02);
  assert_contains(text_at(after, "verdict/0"), "hunt-crossley leads clearly");
}

static void laws_that_predict_the_same_are_narrowed_instead(void **state) {
  (void)state;
  run_json("impactfit compare both.csv --json --mass 0.1 --out same "
           "--models hunt-crossley,hunt-crossley:p=1.5");
  json_t *suggestion = SUGGEST("same/result.json");
  assert_string_equal(text_at(suggestion, "goal"), "narrow");
  assert_contains(text_at(suggestion, "advice/0"), "No impact in this range would tell");
  assert_contains(text_at(SUGGEST("same/result.json --goal separate"), "advice/2"), "too little");
}

static void the_loading_is_the_studys_unless_given(void **state) {
  (void)state;
  scratch_file("push.csv", "time,u\n0,0\n0.002,40\n");
  write_table("pushed.csv", "--push-table push.csv", "1:2:6");
  FIT("pushed.csv " LAW " --push-table push.csv --uncertainty linear");
  const char *cases[][2] = {{"", "--push-table push.csv"},
                            {"--gravity 100", "--gravity 100"},
                            {"--mass 0.3 --mass2 1", "--push-table push.csv --mass 0.3 --mass2 1"}};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    json_t *impact =
        run_json("impactfit simulate --json --from fit/result.json --speed 1.5 %s", cases[i][1]);
    assert_near(number_at(SUGGEST("fit/result.json --speed 1.5 %s", cases[i][0]),
                          "suggestions/0/predicted/cor/0"),
                number_at(impact, "impacts/0/cor"), 2e-6);
  }
  assert_true(
      has_warning(SUGGEST("both/result.json --gravity 100 --speed 0.001,1"), "no-separation"));
}

static void noise_takes_units_and_percentages(void **state) {
  (void)state;
  json_t *suggestion = SUGGEST("both/result.json --noise 'duration=0.2 ms,peak_force=5%%'");
  assert_near(number_at(suggestion, "quantities/1/noise"), 2e-4, 1e-18);
  assert_string_equal(text_at(suggestion, "quantities/2/name"), "peak_force");
  assert_near(number_at(suggestion, "quantities/2/noise"), 0.05, 1e-15);
  assert_true(json_is_true(at_path(suggestion, "quantities/2/relative")));
}

static void outliers_that_were_set_aside_are_not_noise(void **state) {
  (void)state;
  run_shell("awk 'BEGIN { print \"speed,cor\"; for (i = 1; i <= 20; i++) print i / 10 \",\" "
            "(i == 9 ? 0.1 : i %% 2 ? 0.81 : 0.79) }' > wild.csv");
  FIT("wild.csv --model spring-dashpot --loss cauchy --uncertainty linear");
  assert_near(number_at(SUGGEST("fit"), "quantities/0/noise"), 0.015, 0.005);
}

static void mistakes_are_refused(void **state) {
  (void)state;
  const char *cases[][2] = {
      {"--measure cor,colour", "--measure: \"colour\" is not one of"},
      {"--noise cor=0", "above 0"},
      {"--noise duration=3kg", "--noise duration"},
      {"--count 0", "--count: \"0\""},
      {"--speed 0,1", "must be above 0"},
      {"--speed 1:2:5000", "at most 1000"},
      {"--speed 0.001 --gravity 1000", "no rebound"},
      {"--goal separate", "needs two laws"},
      {"--fix p=1", "does not apply to a suggestion"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_refused(format("impactfit suggest both/result.json %s", cases[i][0]), cases[i][1]);
  FIT("both.csv " LAW " --uncertainty none");
  assert_refused("impactfit suggest fit/result.json", "fit again without --uncertainty none");
  assert_refused("impactfit suggest '" IFIT_SOURCE_DIR "/tests/fixtures/result_v1.json'",
                 "fit again");
  FIT("both.csv " LAW " --fix k=2e6,c=4e5,p=1.5");
  assert_refused("impactfit suggest fit/result.json", "every parameter is fixed");
  assert_refused(
      "sed 's/\"room\"/\"space\"/' both/result.json > torn.json; impactfit suggest torn.json",
      "damaged");
}

static void following_it_beats_spreading_evenly(void **state) {
  (void)state;
  const char *models[] = {"hunt-crossley", "kuwabara-kono", "tsuji", "thornton"};
  enum { TRIALS = 8 };
  double logs = 0;
  for (unsigned seed = 0; seed < TRIALS; seed++) {
    suggestion_trial trial;
    ifit_error error;
    require(try_suggestion((rig_case){models[seed % 4], 2, seed + 1}, 2, &trial, &error), "%s",
            error.message);
    logs += log(trial.ratio) / TRIALS;
  }
  require(exp(logs) < 1, "the ratio of the widths is %g", exp(logs));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_expected_narrowing_is_that_of_a_refit),
      cmocka_unit_test(restitution_alone_asks_for_a_duration),
      cmocka_unit_test(the_expected_separation_is_that_of_a_refit),
      cmocka_unit_test(laws_that_predict_the_same_are_narrowed_instead),
      cmocka_unit_test(the_loading_is_the_studys_unless_given),
      cmocka_unit_test(noise_takes_units_and_percentages),
      cmocka_unit_test(outliers_that_were_set_aside_are_not_noise),
      cmocka_unit_test(mistakes_are_refused),
      cmocka_unit_test(following_it_beats_spreading_evenly),
  };
  return cmocka_run_group_tests(tests, write_results, NULL);
}
