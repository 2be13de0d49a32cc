/* The command `compare`. Every table here is simulated. */
#include "core/text.h"
#include "support/fitting.h"

#include <gsl/gsl_randist.h>
#include <string.h>

#define COMPARE_LINE "impactfit compare --json --threads 1 --uncertainty none --out ranked "
#define COMPARE(...) run_json(COMPARE_LINE __VA_ARGS__)

enum { ROWS = 24, SAMPLES = 1001 };

static json_t *entry(json_t *result, const char *label) {
  json_t *ranking = at_path(result, "ranking");
  for (size_t i = 0; i < json_array_size(ranking); i++)
    if (strcmp(text_at(json_array_get(ranking, i), "label"), label) == 0)
      return json_array_get(ranking, i);
  check_failed(__FILE__, __LINE__, "%s is not ranked", label);
}

static double value_of(json_t *result, const char *label, const char *path) {
  return number_at(entry(result, label), path);
}

static void write_table(gsl_rng *rng, json_t *impacts) {
  const char *table = "speed,cor,duration\n";
  for (int i = 0; i < ROWS; i++)
    table = format("%s%.17g,%.6f,%.8f\n", table, number_at(impacts, format("%d/speed", i)),
                   number_at(impacts, format("%d/cor", i)) + gsl_ran_gaussian(rng, 0.004),
                   number_at(impacts, format("%d/duration", i)) + gsl_ran_gaussian(rng, 3e-5));
  scratch_file("hunt.csv", table);
  run_shell("cut -d, -f1,2 hunt.csv > cor.csv");
}

/* A force history whose noise is AR(1) with this correlation. */
static void write_pulse(gsl_rng *rng, const char *name, json_t *trace, double correlation) {
  ifit_text text = {0};
  const double step = number_at(trace, "time/1");
  double noise = 0;
  ifit_text_add(&text, "time,force\n");
  for (int i = -SAMPLES / 4; i < SAMPLES + SAMPLES / 4; i++) {
    noise = correlation * noise + gsl_ran_gaussian(rng, 2 * sqrt(1 - correlation * correlation));
    const double force = json_number_value(json_array_get(at_path(trace, "force"), (size_t)i));
    ifit_text_printf(&text, "%.9g,%.6g\n", i * step, force + noise);
  }
  scratch_file(name, text.data);
  ifit_text_free(&text);
}

static int write_data(void **state) {
  (void)state;
  const char *simulate =
      "impactfit simulate --json --model hunt-crossley --mass 0.1 --set k=2e6,c=4e5,p=1.5";
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  write_table(rng, at_path(run_json("%s --speed 0.2:5:%d", simulate, ROWS), "impacts"));
  json_t *trace = at_path(run_json("%s --speed 2 --trace", simulate), "trace");
  write_pulse(rng, "white.csv", trace, 0);
  write_pulse(rng, "smooth.csv", trace, 0.9);
  gsl_rng_free(rng);
  return 0;
}

static void every_law_is_ranked_and_the_true_one_leads(void **state) {
  (void)state;
  json_t *result = COMPARE("hunt.csv --mass 0.1");
  json_t *ranking = at_path(result, "ranking");
  assert_int_equal(json_array_size(ranking), 11); /* three of the special laws suit a table */
  assert_string_equal(text_at(ranking, "0/model"), "hunt-crossley");
  assert_false(has_warning(result, "residual-pattern"));
  for (int i = 1; i < 11; i++)
    assert_true(number_at(ranking, format("%d/aicc", i)) >=
                number_at(ranking, format("%d/aicc", i - 1)));
  assert_true(number_at(ranking, "0/cv_error") > 1 && number_at(ranking, "0/cv_error") < 2);
  assert_true(value_of(result, "tsuji", "cv_error") > 10);
  assert_true(value_of(result, "bw-shc", "solver/cost") <=
              value_of(result, "hunt-crossley", "solver/cost") + 1e-3);
  assert_true(value_of(result, "tsuji", "solver/cost") <=
              value_of(result, "spring-dashpot", "solver/cost") + 1e-3);
  assert_int_equal(run_shell("impactfit simulate --from ranked/result.json --speed 1").status, 0);
}

/* No search would find such close fits by itself. */
static void a_richer_law_matches_exact_data_of_one_that_it_contains(void **state) {
  (void)state;
  const char *cases[][3] = {{"hunt-crossley", "c=4e5,p=1.5", "bw-shc:n=2"},
                            {"spring-dashpot", "c=100", "kuwabara-kono"},
                            {"spring-dashpot", "c=100", "tsuji"}};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    run_shell("impactfit simulate --model %s --set k=2e6,%s --speed 0.2:5:16 | cut -d, -f1,3,4 > "
              "exact.csv",
              cases[i][0], cases[i][1]);
    json_t *result = COMPARE("exact.csv --models %s,%s", cases[i][2], cases[i][0]);
    assert_string_equal(text_at(result, "ranking/0/model"), cases[i][0]);
    assert_true(number_at(result, "ranking/1/solver/cost") <=
                number_at(result, "ranking/0/solver/cost") + 1e-3);
    assert_false(has_warning(result, "residual-pattern"));
  }
}

static void the_criteria_are_the_textbook_ones(void **state) {
  (void)state;
  json_t *fit = entry(COMPARE("hunt.csv --models hunt-crossley,tsuji"), "tsuji");
  const double n = 2 * ROWS, k = 3 + 2;
  const double deviance =
      n * (1 + log(2 * M_PI)) + 2 * ROWS *
                                    log(number_at(fit, "experiments/0/rmse/cor") *
                                        number_at(fit, "experiments/0/rmse/duration"));
  assert_near(number_at(fit, "aicc"), deviance + 2 * k + 2 * k * (k + 1) / (n - k - 1), 1e-2);
  assert_near(number_at(fit, "bic"), deviance + k * log(n), 1e-2);
}

/* With restitution alone, a linear law predicts the mean of what it is fitted to. */
static void cross_validation_leaves_out_bands_of_speed(void **state) {
  (void)state;
  json_t *fit = entry(COMPARE("cor.csv --models spring-dashpot"), "spring-dashpot");
  double cor[ROWS], total = 0, squares = 0;
  for (int i = 0; i < ROWS; i++)
    total += cor[i] = number_at(fit, format("experiments/0/quantities/0/measured/%d", i));
  for (int band = 0; band < 5; band++) {
    const int first = band * ROWS / 5, end = (band + 1) * ROWS / 5;
    double kept = total;
    for (int i = first; i < end; i++)
      kept -= cor[i];
    for (int i = first; i < end; i++)
      squares += pow(cor[i] - kept / (ROWS - (end - first)), 2);
  }
  assert_relative(number_at(fit, "cv_error"),
                  sqrt(squares / ROWS) / number_at(fit, "experiments/0/rmse/cor"), 1e-3);
  scratch_file("repeats.csv", "speed,cor\n1,0.8\n1,0.81\n1,0.79\n1,0.8\n");
  assert_true(
      json_is_null(at_path(COMPARE("repeats.csv --models thornton"), "ranking/0/cv_error")));
}

static void only_parameters_that_the_data_can_move_count(void **state) {
  (void)state;
  json_t *result = COMPARE("cor.csv --models hunt-crossley,kuwabara-kono,tsuji,spring-dashpot,"
                           "bw-shc:n=1");
  assert_near(value_of(result, "hunt-crossley", "free_parameters"), 1, 0);
  assert_near(value_of(result, "kuwabara-kono", "free_parameters"), 2, 0);
  assert_near(value_of(result, "tsuji", "free_parameters"), 1, 0);
  assert_near(value_of(result, "bw-shc, n = 1", "free_parameters"), 5, 0);
}

static void ties_and_patterns_are_named(void **state) {
  (void)state;
  json_t *result = COMPARE("cor.csv --models tsuji,hunt-crossley");
  assert_contains(text_at(result, "verdict/0"), "hunt-crossley leads clearly");
  result = COMPARE("cor.csv --models tsuji,spring-dashpot");
  assert_string_equal(text_at(result, "ranking/0/model"), "spring-dashpot");
  assert_true(json_is_true(at_path(result, "ranking/1/tied")) && has_warning(result, "tied"));
  assert_contains(text_at(result, "verdict/0"), "cannot tell spring-dashpot from tsuji");
  assert_contains(text_at(result, "verdict/0"), "fewer parameters that these data cannot move");
  assert_contains(text_at(result, "verdict/1"), "pattern in the residuals of cor in cor.csv");
  assert_true(has_warning(result, "residual-pattern"));
  assert_true(
      has_warning(COMPARE("hunt.csv --lines 1:3 --models tsuji,thornton"), "too-few-points"));
}

static void understated_errors_do_not_inflate_a_lead(void **state) {
  (void)state;
  run_shell("sed '1s/$/,cor_sd/; 2,$s/$/,0.0001/' cor.csv > sure.csv");
  const char *models = "--models hunt-crossley,kuwabara-kono";
  json_t *sure = COMPARE("sure.csv %s", models), *plain = COMPARE("cor.csv %s", models);
  const double ratio = number_at(plain, "ranking/1/experiments/0/rmse/cor") /
                       number_at(plain, "ranking/0/experiments/0/rmse/cor");
  assert_true(has_warning(sure, "sd-too-small"));
  assert_near(number_at(sure, "ranking/1/delta_aicc"), ROWS * (ratio * ratio - 1) + 2.63, 0.05);
}

static void a_correlated_record_counts_for_fewer_points(void **state) {
  (void)state;
  const char *flags = "--mass 0.1 --speed 2 --models hunt-crossley,kuwabara-kono";
  json_t *white = COMPARE("white.csv %s", flags), *smooth = COMPARE("smooth.csv %s", flags);
  assert_string_equal(text_at(smooth, "ranking/0/model"), "hunt-crossley");
  assert_true(has_warning(smooth, "correlated-residuals"));
  assert_relative(number_at(white, "effective_points"),
                  number_at(white, "ranking/0/experiments/0/points"), 0.2);
  /* The samples of AR(1) noise are worth (1 - 0.9) / (1 + 0.9) each. */
  assert_near(log(number_at(smooth, "effective_points") / (1.5 * SAMPLES / 19)), 0, log(2));
  assert_near(number_at(white, "ranking/0/cv_error"), 1, 0.1);
}

static void variants_and_limits_reach_the_right_laws(void **state) {
  (void)state;
  scratch_file("study.yaml",
               "models: [thornton, tsuji:p=1.2, hunt-crossley, \"bw-shc:n=1:p=1.5\"]\n"
               "model: damper\nmass: 0.1\nbounds: {p: [1.6, 2]}\nfix: {alpha: 1}\n"
               "constraints: [\"2 c <= 1e5\"]\nexperiments: [hunt.csv]\n");
  json_t *result = COMPARE("study.yaml");
  assert_int_equal(json_array_size(at_path(result, "ranking")), 4);
  assert_near(fitted(entry(result, "tsuji, p = 1.2"), "p"), 1.2, 0);
  assert_true(fitted(entry(result, "hunt-crossley"), "p") >= 1.6);
  assert_true(fitted(entry(result, "hunt-crossley"), "c") <= 5e4);
  assert_string_equal(status_of(entry(result, "bw-shc, n = 1, p = 1.5"), "alpha"), "fixed");
  assert_null(json_object_get(at_path(entry(result, "thornton"), "settings"), "constraint"));
  result = COMPARE("study.yaml --models bw-shc:n=2,p=1.7");
  assert_int_equal(json_array_size(at_path(result, "ranking")), 1);
  assert_string_equal(text_at(result, "ranking/0/label"), "bw-shc, n = 2, p = 1.7");
}

static void one_failure_does_not_stop_the_rest(void **state) {
  (void)state;
  json_t *result = COMPARE("cor.csv --models bw-maxwell,spring-dashpot,thornton --fix c=0 "
                           "--constraint 'cor(5) <= 0.9'");
  assert_string_equal(text_at(result, "ranking/0/model"), "thornton");
  assert_contains(text_at(result, "failures/0/message"), "c = 0 is not admissible");
  assert_contains(text_at(result, "failures/1/message"), "constraints cannot be met");
  assert_true(has_warning(result, "law-failed"));
}

static void mistakes_are_refused(void **state) {
  (void)state;
  const char *cases[][2] = {
      {"--models hertz", "--models: unknown model \"hertz\""},
      {"--models tsuji,", "unknown model \"\""},
      {"--models tsuji,tsuji", "\"tsuji\" is repeated"},
      {"--models all,tsuji", "\"tsuji\" is repeated"},
      {"--models 'tsuji,bw-shc(n=1)'", "write a variant with colons"},
      {"--models tsuji:q=1", "unknown parameter \"q\""},
      {"--models tsuji:p", "\"p\" is not of the form"},
      {"--models tsuji:p=0.5", "p = 0.5 is not admissible"},
      {"--model tsuji --models damper", "both name laws"},
      {"--fix bta=1", "--fix: none of the laws compared has a parameter \"bta\""},
      {"--models tsuji --constraint 'beta <= 1'", "all the parameters of \"beta <= 1\""},
      {"--fix n=0.5", "n = 0.5 is not admissible"},
      {"--constraint 'cor(1) = 1'", "expected"},
      {"--models thornton --constraint 'cor(1) >= 2'", "no law could be fitted"},
      {"--tolerance 1e-3", "does not apply to a comparison"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_refused(format("impactfit compare cor.csv %s", cases[i][0]), cases[i][1]);
  assert_refused("impactfit fit cor.csv --models tsuji", "does not apply to a fit");
  scratch_file("several.yaml", "models: [tsuji, damper]\nexperiments: [cor.csv]\n");
  assert_refused("impactfit fit several.yaml", "line 1, models: these laws are for `compare`");
}

static void threads_change_nothing(void **state) {
  (void)state;
  const char *line = "impactfit compare hunt.csv --json --out ranked "
                     "--models hunt-crossley,hunt-crossley:p=2,thornton --threads";
  assert_true(json_equal(run_json("%s 1", line), run_json("%s 3", line)));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_law_is_ranked_and_the_true_one_leads),
      cmocka_unit_test(a_richer_law_matches_exact_data_of_one_that_it_contains),
      cmocka_unit_test(the_criteria_are_the_textbook_ones),
      cmocka_unit_test(cross_validation_leaves_out_bands_of_speed),
      cmocka_unit_test(only_parameters_that_the_data_can_move_count),
      cmocka_unit_test(ties_and_patterns_are_named),
      cmocka_unit_test(understated_errors_do_not_inflate_a_lead),
      cmocka_unit_test(a_correlated_record_counts_for_fewer_points),
      cmocka_unit_test(variants_and_limits_reach_the_right_laws),
      cmocka_unit_test(one_failure_does_not_stop_the_rest),
      cmocka_unit_test(mistakes_are_refused),
      cmocka_unit_test(threads_change_nothing),
  };
  return cmocka_run_group_tests(tests, write_data, NULL);
}
