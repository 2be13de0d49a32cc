/* Several specimens in one study. All the data are simulated. */
#include "law/values.h"
#include "support/fitting.h"
#include "support/population_study.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <impactfit/impactfit.h>
#include <string.h>

#define LAW " --model hunt-crossley --mass 100g --threads 1 "

enum { SPECIMENS = 5 };

/* five.csv, and each of its specimens as s1.csv to s5.csv. */
static int write_tables(void **state) {
  (void)state;
  return run_shell("cp '" IFIT_SOURCE_DIR "/tests/cases/specimens/five_specimens.csv' five.csv && "
                   "for i in 1 2 3 4 5; do (echo speed,cor,duration; grep \",$i$\" five.csv | "
                   "cut -d, -f1-3) >s$i.csv; done")
      .status;
}

static double log_width(json_t *parameter) {
  return log(number_at(parameter, "interval/1") / number_at(parameter, "interval/0"));
}

/* With a fixed exponent and the same speeds for all, the population's interval is Student's for the
 * specimens fitted one by one; and so is a batch's. */
static void agrees_with_specimens_fitted_one_by_one(void **state) {
  (void)state;
  json_t *batch = run_json("impactfit batch s?.csv --fix p=1.5 --json --out batch" LAW);
  json_t *all = FIT("five.csv --fix p=1.5" LAW);
  double k[SPECIMENS], logarithms[SPECIMENS];
  for (int g = 0; g < SPECIMENS; g++) {
    k[g] = number_at(batch, format("results/%d/parameters/k/value", g));
    logarithms[g] = log(k[g]);
    assert_relative(number_at(all, format("groups/%d/parameters/k/value", g)), k[g], 0.005);
    assert_string_equal(text_at(all, format("groups/%d/name", g)), format("%d", g + 1));
  }
  const double spread = gsl_stats_sd(logarithms, 1, SPECIMENS);
  const double student = gsl_cdf_tdist_Pinv(0.975, SPECIMENS - 1) / sqrt(SPECIMENS);
  assert_near(log(fitted(all, "k")), gsl_stats_mean(logarithms, 1, SPECIMENS), 0.001);
  assert_relative(log_width(parameter_in(all, "k")), 2 * student * spread, 0.03);
  assert_relative(number_at(all, "parameters/k/spread/value"), spread, 0.03);
  assert_true(has_warning(all, "specimens-differ"));

  assert_string_equal(text_at(batch, "population/0/name"), "k");
  const double mean = gsl_stats_mean(k, 1, SPECIMENS), deviation = gsl_stats_sd(k, 1, SPECIMENS);
  assert_relative(number_at(batch, "population/0/mean"), mean, 1e-12);
  assert_relative(number_at(batch, "population/0/spread/value"), deviation, 1e-9);
  assert_relative(number_at(batch, "population/0/interval/1"), mean + student * deviation, 1e-9);
  assert_contains(read_file(scratch_path("batch/index.html")), "Interval of the mean");
}

static void groups_by_column_file_and_name_alike(void **state) {
  (void)state;
  scratch_file("named.yaml", "experiments:\n"
                             "  - {file: s1.csv, specimen: a, rows: {speed: \"0:3\"}}\n"
                             "  - {file: s2.csv, specimen: b}\n  - {file: s3.csv, specimen: c}\n"
                             "  - {file: s4.csv, specimen: d}\n  - {file: s5.csv, specimen: e}\n"
                             "  - {file: s1.csv, specimen: a, rows: {speed: \"3:9\"}}\n");
  run_shell("sed '1s/specimen/ball/' five.csv >balls.csv");
  json_t *column = QUICK_FIT("balls.csv --group ball" LAW);
  json_t *others[] = {QUICK_FIT("s?.csv --group file" LAW), QUICK_FIT("named.yaml" LAW)};
  for (size_t i = 0; i < 2; i++) {
    assert_int_equal(json_array_size(at_path(others[i], "groups")), SPECIMENS);
    assert_relative(fitted(others[i], "sigma_b"), fitted(column, "sigma_b"), 0.002);
    assert_relative(log_width(parameter_in(others[i], "sigma_b")),
                    log_width(parameter_in(column, "sigma_b")), 0.03);
  }
  json_t *one = QUICK_FIT("five.csv --group none" LAW), *files = QUICK_FIT("s?.csv" LAW);
  assert_null(json_object_get(one, "groups"));
  assert_true(has_warning(files, "specimens-differ"));
  assert_true(log_width(parameter_in(files, "sigma_b")) >
              3 * log_width(parameter_in(one, "sigma_b")));
}

static void varies_or_separates_what_is_named(void **state) {
  (void)state;
  json_t *apart = QUICK_FIT("five.csv --separate k,c --fix p=1.5" LAW);
  json_t *alone = QUICK_FIT("s4.csv --fix p=1.5" LAW);
  assert_relative(number_at(apart, "groups/3/parameters/c/value"), fitted(alone, "c"), 0.002);
  assert_null(json_object_get(parameter_in(apart, "c"), "spread"));
  assert_false(has_warning(apart, "specimens-differ"));
  json_t *drawn =
      FIT("five.csv --separate k,c --fix p=1.5 --uncertainty bootstrap --replicates 40" LAW);
  assert_relative(log_width(parameter_in(drawn, "c")), log_width(parameter_in(apart, "c")), 0.4);

  json_t *stiffness = QUICK_FIT("five.csv --vary k" LAW);
  assert_null(json_object_get(parameter_in(stiffness, "c"), "spread"));
  assert_true(number_at(stiffness, "groups/3/parameters/c/value") == fitted(stiffness, "c"));
  assert_contains(text_at(stiffness, "warnings/0/message"), "differ in c ");
}

/* The data hardly tell viscous from hysteretic loss, so the scatter must not choose between them.
 */
static void scatters_all_losses_together(void **state) {
  (void)state;
  json_t *fit = FIT("five.csv --mass 100g --fix p=1.5,n=1.3,alpha=0,gamma=0 "
                    "--uncertainty none --threads 1");
  assert_true(fitted(fit, "beta") > 0);
  assert_relative(number_at(fit, "groups/3/base/B_b/value") / fitted(fit, "B_b"),
                  number_at(fit, "groups/3/base/sigma_b/value") / fitted(fit, "sigma_b"), 1e-9);
  assert_true(number_at(fit, "base/B_b/spread/value") > 0.03);
}

static json_t *band_at(const char *flags) {
  return run_json("impactfit simulate --from fit/result.json --speed 4 --json %s", flags);
}

static double cor_width(json_t *table) {
  return number_at(table, "impacts/0/band/cor/1") - number_at(table, "impacts/0/band/cor/0");
}

static void predicts_the_typical_a_new_and_a_known_specimen(void **state) {
  (void)state;
  json_t *fit = FIT("five.csv --radius 2cm" LAW), *typical = band_at(""),
         *new = band_at("--bands new");
  assert_string_equal(text_at(typical, "bands/specimen"), "typical");
  assert_string_equal(text_at(new, "bands/specimen"), "new");
  /* s sqrt(1 + 1/n) against s / sqrt(n). */
  assert_relative(cor_width(new) / cor_width(typical), sqrt(SPECIMENS + 1), 0.05);
  json_t *fourth = band_at("--specimen 4");
  assert_relative(number_at(fourth, "parameters/c"), number_at(fit, "groups/3/parameters/c/value"),
                  1e-9);
  assert_relative(number_at(fit, "material/E/spread/value"),
                  number_at(fit, "parameters/k/spread/value"), 1e-4);
  assert_refused("impactfit simulate --from fit/result.json --speed 1 --specimen 9",
                 "no specimen \"9\"; it has 1, 2, 3, 4, 5");

  const char *page = read_file(scratch_path("fit/report.html"));
  assert_contains(page, "a new specimen");
  assert_contains(page, "The upright lines are the typical value");
  assert_contains(page, "impactfit fit five.csv --");
  assert_int_equal(run_shell("impactfit report fit/result.json --out again").status, 0);
  assert_string_equal(read_file(scratch_path("again/report.html")), page);
}

/* Each specimen has two temperatures, and its own level of the link. */
static void scatters_a_linked_parameter(void **state) {
  (void)state;
  run_shell(
      "awk 'NR == 1 {print $0 \",T\"; next} {print $0 \",\" 1 + NR %% 2}' five.csv >warm.csv");
  json_t *plain = QUICK_FIT("five.csv --fix p=1.5" LAW);
  json_t *linked = QUICK_FIT("warm.csv --fix p=1.5 --link 'c = c0 * T^a' --vary k,c0" LAW);
  assert_true(covers(linked, "a", 0));
  assert_relative(number_at(linked, "parameters/c0/spread/value"),
                  number_at(plain, "parameters/c/spread/value"), 0.05);
  assert_true(cor_width(band_at("--condition T=2 --bands new")) >
              2 * cor_width(band_at("--condition T=2")));
  assert_relative(number_at(band_at("--condition T=1 --specimen 2"), "parameters/c"),
                  number_at(linked, "groups/1/parameters/c0/value"), 1e-6);
  assert_refused("impactfit fit warm.csv --link 'c = c0 * T^a' --vary a" LAW, "a shapes a link");
}

/* Resampled rows would give an interval a third as wide. */
static void resamples_and_ranks_by_whole_specimens(void **state) {
  (void)state;
  json_t *usual = QUICK_FIT("five.csv --fix p=1.5" LAW);
  json_t *drawn =
      FIT("five.csv --fix p=1.5 --vary none --uncertainty bootstrap --replicates 80" LAW);
  assert_relative(log_width(parameter_in(drawn, "sigma_b")),
                  log_width(parameter_in(usual, "sigma_b")), 0.25);
  json_t *ranked = run_json("impactfit compare five.csv --mass 100g --uncertainty none --json "
                            "--models tsuji,hunt-crossley --threads 1 --out ranked");
  assert_string_equal(text_at(ranked, "ranking/0/model"), "hunt-crossley");
  assert_near(number_at(ranked, "ranking/0/free_parameters"), 3, 0);
  assert_near(number_at(ranked, "ranking/0/cv_error"), 1.1, 0.15);
  assert_true(number_at(ranked, "ranking/1/cv_error") > 2);
}

static void refuses_by_name(void **state) {
  (void)state;
  run_shell("sed '3s/,1$/,/' five.csv >gap.csv");
  assert_refused("impactfit fit five.csv --group ball" LAW, "no column \"ball\"");
  assert_refused("impactfit fit gap.csv --group specimen" LAW, "this row has no specimen");
  assert_refused("impactfit fit five.csv --vary stiff" LAW, "unknown parameter \"stiff\"");
  assert_refused("impactfit fit five.csv --vary k --fix k=1e6" LAW, "k is fixed");
  assert_refused("impactfit fit five.csv --vary k --separate T_b" LAW, "named twice");
  assert_refused("impactfit fit s1.csv --vary k" LAW, "two or more specimens");
  assert_refused("impactfit fit five.csv --specimen 3" LAW, "--rows \"specimen=3\"");
  assert_refused("impactfit simulate --set k=1e6,c=0,p=1.5 --speed 1 --specimen 3" LAW,
                 "only a fit");
  QUICK_FIT("s1.csv" LAW);
  assert_refused("impactfit simulate --from fit/result.json --speed 1 --bands new", "no spread");
}

/* At 95%, more than 2 misses in 8 would happen once in 170 times. */
static void holds_the_truth_in_random_studies(void **state) {
  (void)state;
  static population_truth truth;
  int misses = 0, alarms = 0;
  for (unsigned seed = 1; seed <= 12; seed++) {
    const bool equal = seed > 8;
    const population_design design = {"hunt-crossley",
                                      (specimen_layout)(seed % 4),
                                      4,
                                      equal ? 0 : 0.05,
                                      seed,
                                      {{"uncertainty", "linear"}}};
    ifit_error error;
    ifit_result *result = fit_population(&design, &truth, &error);
    require(result, "%s", error.message);
    ifit_parameter_id id;
    assert_true(ifit_parameter_find(truth.typical.law, "sigma_b", &id, NULL));
    const ifit_range held = ifit_fit_parameter(result->fits, "sigma_b")->estimate.interval;
    const double value = truth.typical.base[id.slot];
    misses += !equal && !(held.low <= value && value <= held.high);
    alarms += equal && ifit_has_warning(&result->fits->warnings, "specimens-differ");
    ifit_result_free(result);
  }
  assert_in_range(misses, 0, 2);
  assert_in_range(alarms, 0, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(agrees_with_specimens_fitted_one_by_one),
      cmocka_unit_test(groups_by_column_file_and_name_alike),
      cmocka_unit_test(varies_or_separates_what_is_named),
      cmocka_unit_test(scatters_all_losses_together),
      cmocka_unit_test(predicts_the_typical_a_new_and_a_known_specimen),
      cmocka_unit_test(scatters_a_linked_parameter),
      cmocka_unit_test(resamples_and_ranks_by_whole_specimens),
      cmocka_unit_test(refuses_by_name),
      cmocka_unit_test(holds_the_truth_in_random_studies)};
  return cmocka_run_group_tests(tests, write_tables, NULL);
}
