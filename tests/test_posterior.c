/* --uncertainty posterior and --prior, through the command. All data are simulated. */
#include "model/correlation.h"
#include "support/contacts.h"
#include "support/fitting.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <impactfit/impactfit.h>
#include <string.h>

#define SAMPLE(...) FIT("--uncertainty posterior " __VA_ARGS__)
#define HERTZ "--model hunt-crossley --mass 58g "
#define DASHPOT "flat.csv --model spring-dashpot --mass 1 --fix k=1e4 "

enum { DRAWS = 1000 };

static const double flat_cor[] = {0.83, 0.77, 0.81, 0.79};

static int write_tables(void **state) {
  (void)state;
  scratch_file("flat.csv", "speed,cor\n1,0.83\n2,0.77\n3,0.81\n4,0.79\n");
  scratch_file("stated.csv", "speed,cor,cor_sd\n1,0.801,0.003\n2,0.799,0.003\n");
  scratch_file("cor.csv", "speed,cor\n1,0.939\n2,0.881\n3,0.835\n4,0.788\n6,0.715\n8,0.650\n");
  scratch_file("timed.csv", "speed,cor,duration (ms)\n1,0.939,5.47\n2,0.881,4.75\n3,0.835,4.45\n"
                            "4,0.788,4.19\n6,0.715,3.94\n8,0.650,3.76\n");
  return 0;
}

static json_t *column_of(json_t *result, const char *name) {
  json_t *column = json_object_get(at_path(result, "inference/draws/parameters"), name);
  require(column, "there are no draws of %s", name);
  return column;
}

static size_t read_draws(json_t *result, const char *name, double values[DRAWS]) {
  json_t *list = at_path(column_of(result, name), "values");
  assert_in_range(json_array_size(list), 1, DRAWS);
  for (size_t i = 0; i < json_array_size(list); i++)
    values[i] = json_number_value(json_array_get(list, i));
  return json_array_size(list);
}

static bool is_from_prior(json_t *result, const char *name) {
  json_t *names = json_object_get(at_path(result, "inference"), "from_prior");
  for (size_t i = 0; i < json_array_size(names); i++)
    if (strcmp(json_string_value(json_array_get(names, i)), name) == 0)
      return true;
  return false;
}

/* Within four Monte Carlo errors. That of the deviation allows for long tails. */
static void check_logarithms(json_t *result, const char *name, double mean, double deviation) {
  double values[DRAWS] = {0};
  const size_t count = read_draws(result, name, values);
  for (size_t i = 0; i < count; i++)
    values[i] = log(values[i]);
  const double error = deviation / sqrt(number_at(column_of(result, name), "effective"));
  assert_near(gsl_stats_mean(values, 1, count), mean, 4 * error);
  assert_near(gsl_stats_sd(values, 1, count), deviation, 4 * error);
}

/* Under the prior 1 / sigma, n points have the likelihood (sum of squares)^(-n / 2). */
static void the_posterior_is_the_one_that_quadrature_gives(void **state) {
  (void)state;
  double total = 0, mean = 0, square = 0;
  for (int i = -300; i <= 300; i++) {
    const double z = i / 60.0, log_c = log(18) + z * log(1.2);
    const ifit_contact contact =
        contact_of("spring-dashpot", 1, format("k=1e4,c=%.12g", exp(log_c)));
    const double cor = impact_of(&contact, 1, 0).cor;
    double squares = 0;
    for (size_t row = 0; row < IFIT_COUNT(flat_cor); row++)
      squares += pow(flat_cor[row] - cor, 2);
    const double weight = exp(-z * z / 2) / (squares * squares);
    total += weight;
    mean += weight * log_c;
    square += weight * log_c * log_c;
  }
  json_t *result = SAMPLE(DASHPOT "--prior c=18x/1.2");
  assert_string_equal(text_at(result, "uncertainty"), "posterior");
  assert_true(number_at(column_of(result, "c"), "effective") >= 400);
  assert_false(has_warning(result, "few-draws") || has_warning(result, "runs-disagree"));
  check_logarithms(result, "c", mean / total, sqrt(square / total - pow(mean / total, 2)));
}

/* The data cannot tell a from 2 - a, so the prior alone weighs the two. */
static void two_modes_get_their_weights(void **state) {
  (void)state;
  scratch_file("twin.yaml", "name: twin\nparameters: {k: N/m, c: N s/m, a: {range: [0, 3]}}\n"
                            "force: k * x + c * (a - 1)^2 * v\n");
  json_t *result =
      SAMPLE("stated.csv --law twin.yaml --mass 1 --fix k=1e4,c=40 --prior a=0.8+-0.5");
  const double low = fitted(result, "a");
  const double odds =
      gsl_ran_gaussian_pdf(2 - low - 0.8, 0.5) / gsl_ran_gaussian_pdf(low - 0.8, 0.5);
  double values[DRAWS] = {0}, upper = 0;
  for (size_t i = 0, count = read_draws(result, "a", values); i < count; i++) {
    assert_near(fabs(values[i] - 1), 1 - low, 0.03);
    upper += (values[i] > 1) / (double)count;
  }
  assert_near(upper, odds / (1 + odds), 0.07);
  assert_true(covers(result, "a", 2 - low));
  assert_false(is_from_prior(result, "a"));
}

/* Restitution says nothing of k, whose unit here changes with p. */
static void what_the_data_do_not_see_keeps_its_prior(void **state) {
  (void)state;
  json_t *result = SAMPLE("cor.csv " HERTZ "--prior k=5e5x/2,p=1.2:2");
  check_logarithms(result, "k", log(5e5), log(2));
  assert_true(is_from_prior(result, "k") && is_from_prior(result, "c"));
  assert_string_equal(status_of(result, "k"), "undetermined");
  assert_string_equal(status_of(result, "sigma_b"), "determined");
  assert_contains(read_file(scratch_path("fit/report.html")), "from the prior that was given");
  /* The prior reaches predictions, which would otherwise be open. */
  const char *row =
      strrchr(run_shell("impactfit simulate --from fit/result.json --speed 2").out, ',');
  assert_true(strtod(row + 1, NULL) > 0 && isfinite(strtod(row + 1, NULL)));

  result = SAMPLE("cor.csv " HERTZ "--fix p=1.5 --draws 400");
  assert_true(is_from_prior(result, "k") && !is_from_prior(result, "sigma_b"));
  assert_string_equal(status_of(result, "k"), "undetermined");
  assert_true(has_warning(result, "few-draws"));
  assert_contains(read_file(scratch_path("fit/report.html")), "from the default prior");
}

static void draws_keep_to_bounds_and_constraints_at_any_thread_count(void **state) {
  (void)state;
  const char *flags =
      "timed.csv " HERTZ "--draws 400 --bound p=1.49:1.6 --constraint 'sigma_b<=0.1'";
  json_t *result = SAMPLE("%s --threads 1", flags);
  double values[DRAWS] = {0};
  assert_int_equal(read_draws(result, "p", values), 400);
  assert_true(gsl_stats_min(values, 1, 400) >= 1.49 && gsl_stats_max(values, 1, 400) <= 1.6);
  read_draws(result, "sigma_b", values);
  assert_true(gsl_stats_max(values, 1, 400) <= 0.1 && gsl_stats_max(values, 1, 400) > 0.0999);
  const char *one = read_file(scratch_path("fit/draws.csv"));
  assert_contains(one, "draw,k,c,p,T_b,sigma_b\n1,");
  SAMPLE("%s --threads 3", flags);
  assert_string_equal(one, read_file(scratch_path("fit/draws.csv")));
}

static void intervals_bands_and_exports_come_from_the_draws(void **state) {
  (void)state;
  json_t *result = SAMPLE(DASHPOT);
  double c[DRAWS] = {0};
  read_draws(result, "c", c);
  const char *law = run_shell("impactfit export --from fit/result.json --to python --draw 7").out;
  char digits[32];
  snprintf(digits, sizeof digits, "%.7f", c[6]);
  digits[6] = '\0';
  assert_contains(law, digits);
  assert_refused("impactfit export --from fit/result.json --to c --draw 1001", "draws 1 to 1000");

  gsl_sort(c, 1, DRAWS);
  assert_relative(number_at(parameter_in(result, "c"), "interval/0"), c[24], 2e-3);
  assert_relative(number_at(parameter_in(result, "c"), "interval/1"), c[975], 2e-3);
  json_t *impact = run_json("impactfit simulate --from fit/result.json --speed 2 --json");
  const ifit_contact most = contact_of("spring-dashpot", 1, format("k=1e4,c=%.12g", c[975]));
  assert_near(number_at(impact, "impacts/0/band/cor/0"), impact_of(&most, 2, 0).cor, 5e-4);

  const char *page = read_file(scratch_path("fit/report.html"));
  assert_contains(page, "Corner plot");
  assert_int_equal(run_shell("impactfit report fit/result.json --out again").status, 0);
  assert_string_equal(read_file(scratch_path("again/draws.csv")),
                      read_file(scratch_path("fit/draws.csv")));
}

static void a_bootstrap_writes_its_refits_and_a_plain_fit_takes_them_away(void **state) {
  (void)state;
  json_t *result = FIT("timed.csv " HERTZ "--uncertainty bootstrap --replicates 60");
  double p[DRAWS] = {0};
  assert_int_equal(read_draws(result, "p", p), 60);
  const double reach = number_at(parameter_in(result, "p"), "interval/1") - fitted(result, "p");
  assert_near(gsl_stats_mean(p, 1, 60), fitted(result, "p"), reach / 4);
  assert_in_range(lround(10 * reach / gsl_stats_sd(p, 1, 60)), 15, 40);
  assert_string_equal(run_shell("wc -l < fit/draws.csv").out, "61\n");
  FIT("timed.csv " HERTZ);
  assert_int_not_equal(run_shell("test -e fit/draws.csv").status, 0);
}

/* With stated errors and a law that is linear enough, precisions add. */
static void a_prior_counts_as_a_measurement_in_an_ordinary_fit(void **state) {
  (void)state;
  const char *flags = "stated.csv --model spring-dashpot --mass 1 --fix k=1e4";
  json_t *plain = FIT("%s", flags);
  const double c = fitted(plain, "c");
  const double sd = (number_at(parameter_in(plain, "c"), "interval/1") - c) / 1.96;
  json_t *both = FIT("%s --prior c=%.9g+-%.9g", flags, c + 2 * sd, 2 * sd);
  assert_near(fitted(both, "c"), c + 0.4 * sd, 0.03 * sd);
  assert_relative(number_at(parameter_in(both, "c"), "interval/1") - fitted(both, "c"),
                  1.96 * sd * sqrt(0.8), 0.03);
  assert_string_equal(status_of(both, "c"), "determined");
  assert_false(has_warning(both, "prior-conflict"));
  assert_true(has_warning(FIT("%s --prior c=%.9g+-%.9g", flags, c + 8 * sd, sd), "prior-conflict"));

  /* A tight prior gives its own interval, but leaves the other parameters determined. */
  json_t *tight = FIT("timed.csv " HERTZ "--prior p=1.5+-0.002");
  assert_string_equal(status_of(tight, "p"), "undetermined");
  assert_string_equal(status_of(tight, "k"), "determined");
}

static void priors_take_base_and_material_parameters(void **state) {
  (void)state;
  json_t *base = FIT("cor.csv " HERTZ "--fix p=1.5 --prior T_b=2ms+-5%%");
  assert_relative(fitted(base, "T_b"), 2e-3, 1e-3);
  json_t *material = SAMPLE("cor.csv " HERTZ "--fix p=1.5 --radius 3cm --prior E=2MPax/1.5");
  assert_relative(number_at(material, "material/E/value"), 2e6, 1e-3);
  check_logarithms(material, "E", log(2e6), log(1.5));
  assert_string_equal(text_at(material, "material/E/status"), "undetermined");
  /* These data would determine the modulus, but not as closely. */
  json_t *body = FIT("timed.csv " HERTZ "--radius 3cm --fix p=1.5,E2=200GPa,nu1=0.45,nu2=0.3 "
                     "--prior E1=1.72MPa+-0.1%%");
  assert_string_equal(text_at(body, "material/E1/status"), "undetermined");
  assert_true(is_from_prior(body, "k"));
}

static void a_comparison_gives_each_law_the_priors_that_concern_it(void **state) {
  (void)state;
  const char *line = "impactfit compare timed.csv --mass 58g --json --out ranked --models "
                     "hunt-crossley,spring-dashpot";
  json_t *plain = run_json("%s", line), *known = run_json("%s --prior p=1.5+-0.5", line);
  for (int i = 0; i < 2; i++)
    assert_near(number_at(known, format("ranking/%d/aicc", i)),
                number_at(plain, format("ranking/%d/aicc", i)), 0.05);
  assert_refused(format("%s --prior n=1:2", line), "none of the laws compared has");
}

static void bad_priors_are_refused_by_name(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"--prior p=0.2+-0.01", "--prior p: the prior \"0.2+-0.01\" is impossible"},
      {"--prior c=-10:-1", "--prior c: the prior \"-10:-1\" is impossible"},
      {"--prior p=3+-0.01 --bound p=1:2", "excludes the bounds \"1:2\""},
      {"--prior p=3:4 --bound p=1:2", "excludes the bounds \"1:2\""},
      {"--prior p=1.5+-0", "has no width"},
      {"--prior k=1e6x/0.5", "a factor above 1"},
      {"--prior p=2:1", "from a lower to a higher"},
      {"--prior p=1.5", "is no prior"},
      {"--prior zeta=1+-1", "unknown parameter \"zeta\""},
      {"--prior p=1.5+-0.1 --fix p=1.5", "can have no prior"},
      {"--prior k=1e6x/2,T_b=1ms+-1%", "two forms of one parameter"},
      {"--draws 500", "needs --uncertainty posterior"}};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_refused(format("impactfit fit timed.csv " HERTZ "--out no %s", cases[i][0]),
                   cases[i][1]);
}

/* The data cannot tell a gain from the stiffness, so the gain keeps its prior, and k takes it on.
 */
static void the_rig_and_the_specimens_are_drawn_too(void **state) {
  (void)state;
  scratch_file("force.csv", "speed,peak_force,peak_force_sd\n1,100.1,0.1\n2,199.9,0.1\n");
  json_t *rig = SAMPLE("force.csv --model spring-dashpot --mass 1 --fix c=0 --rig gain=1+-2%%");
  check_logarithms(rig, "rig.gain", 0, 0.02);
  check_logarithms(rig, "k", log(1e4), 0.04);

  /* Each c is known exactly, so the typical one follows from the five as a mean does. */
  const double c[] = {18, 19, 20, 21, 22.5};
  double logarithms[IFIT_COUNT(c)];
  const char *table = "speed,cor,cor_sd,specimen\n";
  for (size_t i = 0; i < 2 * IFIT_COUNT(c); i++) {
    const ifit_contact own = contact_of("spring-dashpot", 1, format("k=1e4,c=%g", c[i / 2]));
    table = format("%s%zu,%.6f,1e-4,s%zu\n", table, 1 + i % 2, impact_of(&own, 1, 0).cor, i / 2);
    logarithms[i / 2] = log(c[i / 2]);
  }
  scratch_file("specimens.csv", table);
  json_t *groups = SAMPLE("specimens.csv --model spring-dashpot --mass 1 --fix k=1e4 --vary c");
  double values[DRAWS] = {0};
  read_draws(groups, "c[s4]", values);
  assert_relative(gsl_stats_mean(values, 1, DRAWS), 22.5, 1e-3);
  /* Under a flat prior on the spread s, 4 sd^2 / s^2 is chi-squared of 3, with the median 2.366. */
  read_draws(groups, "spread.c", values);
  assert_relative(gsl_stats_median(values, 1, DRAWS),
                  gsl_stats_sd(logarithms, 1, IFIT_COUNT(c)) * sqrt(4 / 2.366), 0.1);
}

/* The level of a record whose noise is correlated over 10 of its 256 samples. */
static void correlated_noise_widens_the_posterior_as_far_as_it_should(void **state) {
  (void)state;
  enum { SAMPLES = 256, RECORDS = 100, GRID = 20 };
  ifit_arena arena = {0};
  const ifit_correlation *correlation =
      ifit_correlation_new(&(ifit_group){SAMPLES, SAMPLES, .weight = 1}, 0, &arena);
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  double squares = 0;
  for (int record = 0; record < RECORDS; record++) {
    double noise[SAMPLES] = {gsl_ran_ugaussian(random)}, total = 0, mean = 0, square = 0;
    for (size_t i = 1; i < SAMPLES; i++)
      noise[i] = 0.9 * noise[i - 1] + gsl_ran_gaussian(random, sqrt(1 - 0.81));
    for (int g = -GRID; g <= GRID; g++) {
      double residuals[SAMPLES];
      const double level = 0.1 * g;
      for (size_t i = 0; i < SAMPLES; i++)
        residuals[i] = noise[i] - level;
      ifit_to_coefficients(correlation, residuals);
      const double weight = exp(ifit_correlated_log_likelihood(correlation, residuals, NULL) + 300);
      total += weight;
      mean += weight * level;
      square += weight * level * level;
    }
    squares += pow(mean / total, 2) / (square / total - pow(mean / total, 2)) / RECORDS;
  }
  /* Taken as independent, the errors would be 4.4 deviations. */
  assert_near(sqrt(squares), 1, 0.25);
  gsl_rng_free(random);
  ifit_arena_free(&arena);
}

static bool stop_while_sampling(void *context, const char *stage, double fraction) {
  double *last = context;
  assert_true(fraction >= *last && fraction <= 1);
  *last = fraction;
  return strcmp(stage, "sampling") != 0;
}

static void an_interrupted_sampler_leaves_an_unfinished_fit_without_draws(void **state) {
  (void)state;
  ifit_study *study = ifit_study_new();
  ifit_options *options = ifit_options_new();
  double last = 0;
  ifit_options_on_progress(options, stop_while_sampling, &last);
  assert_true(ifit_study_add_file(study, scratch_path("flat.csv"), NULL, NULL) &&
              ifit_options_set(options, "model", "spring-dashpot", NULL) &&
              ifit_options_set(options, "threads", "1", NULL) &&
              ifit_options_set(options, "uncertainty", "posterior", NULL));
  ifit_result *result = ifit_fit(study, options, NULL);
  assert_non_null(result);
  assert_true(last > 0.2 && last < 0.6);
  assert_true(ifit_result_write(result, scratch_path("stopped"), NULL));
  json_t *stored = run_json("cat stopped/result.json");
  assert_true(has_warning(stored, "unfinished"));
  assert_int_not_equal(run_shell("test -e stopped/draws.csv").status, 0);
  ifit_result_free(result);
  ifit_options_free(options);
  ifit_study_free(study);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_posterior_is_the_one_that_quadrature_gives),
      cmocka_unit_test(two_modes_get_their_weights),
      cmocka_unit_test(what_the_data_do_not_see_keeps_its_prior),
      cmocka_unit_test(draws_keep_to_bounds_and_constraints_at_any_thread_count),
      cmocka_unit_test(intervals_bands_and_exports_come_from_the_draws),
      cmocka_unit_test(a_bootstrap_writes_its_refits_and_a_plain_fit_takes_them_away),
      cmocka_unit_test(a_prior_counts_as_a_measurement_in_an_ordinary_fit),
      cmocka_unit_test(priors_take_base_and_material_parameters),
      cmocka_unit_test(a_comparison_gives_each_law_the_priors_that_concern_it),
      cmocka_unit_test(bad_priors_are_refused_by_name),
      cmocka_unit_test(the_rig_and_the_specimens_are_drawn_too),
      cmocka_unit_test(correlated_noise_widens_the_posterior_as_far_as_it_should),
      cmocka_unit_test(an_interrupted_sampler_leaves_an_unfinished_fit_without_draws),
  };
  return cmocka_run_group_tests(tests, write_tables, NULL);
}
