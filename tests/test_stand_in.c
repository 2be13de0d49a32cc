/* A likelihood on averaged data, against chi-squared on the simulated rows that it stands in for.
 */
#include "core/algebra.h"
#include "infer/stand_in.h"
#include "support/check.h"

#include <gsl/gsl_randist.h>

enum { BINS = 20, PER_BIN = 30, ROWS = BINS * PER_BIN };

/* With t the one coordinate less 1, a law is t times a constant plus t^2 times a wave. It is the
 * same throughout a bin, so averaging loses nothing but the residuals' own shape. */
static double law_at(const double *point, int bin) {
  const double t = *point - 1;
  return 0.02 * t + 0.2 * t * t * (bin % 2 ? 1 : -1);
}

static void all_rows(const void *noise, void *scratch, const double *points, int count,
                     double *rows) {
  (void)scratch;
  for (int i = 0; i < count * ROWS; i++)
    rows[i] = ((const double *)noise)[i % ROWS] - law_at(points + i / ROWS, i % ROWS / PER_BIN);
}

static void averages(const void *context, void *scratch, const double *points, int count,
                     double *rows) {
  (void)context, (void)scratch;
  for (int i = 0; i < count * BINS; i++)
    rows[i] = -sqrt(PER_BIN) * law_at(points + i / BINS, i % BINS);
}

/* Its mean is 0, which puts the optimum at t = 0. */
static void draw_noise(gsl_rng *random, double *noise) {
  double mean = 0;
  for (int i = 0; i < ROWS; i++)
    mean += (noise[i] = gsl_ran_ugaussian(random)) / ROWS;
  for (int i = 0; i < ROWS; i++)
    noise[i] -= mean;
}

static double true_rise(const double *noise, const double *point) {
  double rows[ROWS], rise = 0;
  all_rows(noise, NULL, point, 1, rows);
  for (int i = 0; i < ROWS; i++)
    rise += rows[i] * rows[i] - noise[i] * noise[i];
  return rise;
}

static void one_far_point_lowers_a_false_rise_all_along_its_valley(void **state) {
  (void)state;
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  const double optimum = 1, upper = 2, far = 1.8;
  double worst_before = 0;
  for (int trial = 0; trial < 20; trial++) {
    double noise[ROWS], ones[ROWS], centre[BINS] = {0}, anchor[BINS] = {0}, basis[BINS];
    draw_noise(random, noise);
    for (int i = 0; i < ROWS; i++) {
      ones[i] = 1;
      basis[i % BINS] = 1 / sqrt(BINS);
    }
    const ifit_problem whole = {1, 0, 0, &upper, ROWS, .evaluate = all_rows, .context = noise};
    const ifit_problem cheap = {1, 0, 0, &upper, BINS, .evaluate = averages};
    const ifit_likelihood fitted = {
        &whole, NULL, &optimum, noise, ones, noise, .least = ifit_dot(noise, noise, ROWS)};
    ifit_likelihood likelihood = {&cheap, &fitted, &optimum, centre,
                                  ones,   anchor,  basis,    &(double){0}};
    ifit_probe probe;
    assert_true(ifit_probe_open(&probe, &likelihood, NULL));
    ifit_spot other = {&(double){0.3}};
    ifit_probe_spots(&probe, &other, 1);
    const double expected = true_rise(noise, other.point), error = other.rise - expected;
    worst_before = fmax(worst_before, error);

    assert_true(ifit_stand_in_learn(&likelihood, &probe, &(ifit_spot){&(double){far}}, 1));
    ifit_probe_spots(&probe, &other, 1);
    assert_near(other.rise, expected + fmin(0, error), 0.02 * fabs(error));
    ifit_spot home = {&(double){optimum}};
    ifit_probe_spots(&probe, &home, 1);
    assert_near(home.rise, 0, 1e-12);
    ifit_evaluator_close(&probe.evaluator);
  }
  assert_true(worst_before > 4);
  gsl_rng_free(random);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_far_point_lowers_a_false_rise_all_along_its_valley),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
