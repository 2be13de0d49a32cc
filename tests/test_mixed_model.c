/* The mixed model against the closed forms of a one-way analysis of variance. */
#include "infer/mixed.h"
#include "support/check.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

enum { MOST = 30 };

/* Specimen g has measured t + u_g as means[g], with this precision. */
static ifit_mixed one_way(const double *means, size_t count, double precision, ifit_arena *arena) {
  ifit_mixed mixed;
  assert_true(ifit_mixed_init(&mixed, 1, &(ifit_population){count, NULL, 1, 1}, arena));
  for (size_t g = 0; g < count; g++) {
    const ifit_mixed_specimen *own = &mixed.specimens[g];
    *own->information = *own->coupling = precision;
    *own->gradient = -precision * means[g];
    *mixed.information += precision;
    *mixed.gradient += *own->gradient;
  }
  return mixed;
}

static void check_one_way(const double *means, size_t count, double error) {
  ifit_arena arena = {0};
  ifit_mixed mixed = one_way(means, count, 1 / (error * error), &arena);
  const double mean = gsl_stats_mean(means, 1, count),
               apparent = gsl_stats_variance(means, 1, count);
  const double freedom = (double)count - 1, between = apparent - error * error;
  assert_near(ifit_chance_of_equal(&mixed, 40),
              gsl_cdf_fdist_Q(apparent / (error * error), freedom, 40), 1e-3);
  ifit_spread_estimate estimate;
  assert_true(ifit_estimate_spread(&mixed, &estimate));
  assert_relative(estimate.freedom, freedom, 1e-3);
  assert_near(*mixed.move, mean, 1e-9);
  ifit_range interval;
  const double spread = ifit_spread_along(&estimate, 1, (double[]){1}, 0.95, &interval);
  assert_near(spread * spread, fmax(0, between), 0.03 * fmax(apparent, error * error));
  if (between > error * error) {
    assert_relative(*mixed.covariance, apparent / (double)count, 0.02);
    assert_near(*mixed.specimens->deviations, (means[0] - mean) * between / apparent,
                0.02 * spread);
    assert_relative(pow(interval.high, 2) + error * error,
                    apparent * freedom / gsl_cdf_chisq_Pinv(0.025, freedom), 0.02);
  }
  ifit_arena_free(&arena);
}

static void matches_the_analysis_of_variance(void **state) {
  (void)state;
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  for (int trial = 0; trial < 200; trial++) {
    const size_t count = 3 + gsl_rng_uniform_int(rng, MOST - 2);
    const double error = gsl_ran_flat(rng, 0.002, 0.02), spread = trial % 4 * 0.02;
    double means[MOST] = {0};
    for (size_t g = 0; g < count; g++)
      means[g] = 0.3 + gsl_ran_gaussian(rng, hypot(error, spread));
    check_one_way(means, count, error);
  }
  gsl_rng_free(rng);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(matches_the_analysis_of_variance)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
