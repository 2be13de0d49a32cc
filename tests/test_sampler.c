/* The sampler and its diagnostics, on densities and chains whose answers are known. */
#include "support/check.h"
#include "support/known_targets.h"

#include <gsl/gsl_randist.h>
#include <string.h>

static void draws_are_right_within_their_monte_carlo_error(void **state) {
  (void)state;
  enum { SEEDS = 4 };
  for (const known_target *known = known_targets; known < known_targets + 2; known++) {
    double sums[KNOWN_FIGURES] = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
      double errors[KNOWN_FIGURES];
      assert_true(known_errors(known, seed, errors));
      for (size_t f = 0; f < KNOWN_FIGURES; f++)
        sums[f] += errors[f] / sqrt(SEEDS);
    }
    for (size_t f = 0; f < KNOWN_FIGURES; f++)
      require(fabs(sums[f]) < 4, "%s: the %s is off by %.1f errors", known->name,
              known->figures[f].name, sums[f]);
  }
}

static ifit_sampled sample(ifit_sampling sampling, ifit_arena *arena) {
  const known_target *known = &known_targets[1];
  sampling.target = sampling.target ? sampling.target : &known->target;
  sampling.starts = known->starts;
  sampling.start_count = known->start_count;
  sampling.draws = 450;
  ifit_sampled sampled;
  assert_true(ifit_sample_target(&sampling, &sampled, arena));
  return sampled;
}

static void the_seed_and_not_the_threads_decide_the_draws(void **state) {
  (void)state;
  ifit_arena arena = {0};
  const size_t bytes = sizeof(double) * 450 * KNOWN_DIMENSION;
  const ifit_sampled one = sample((ifit_sampling){.seed = 5, .threads = 1}, &arena);
  assert_int_equal(one.count, 450);
  assert_memory_equal(one.points, sample((ifit_sampling){.seed = 5, .threads = 7}, &arena).points,
                      bytes);
  assert_memory_not_equal(one.points,
                          sample((ifit_sampling){.seed = 6, .threads = 1}, &arena).points, bytes);
  ifit_arena_free(&arena);
}

static bool stop_while_sampling(void *context, const char *stage, double fraction) {
  double *last = context;
  assert_true(fraction >= *last && fraction <= 1);
  *last = fraction;
  return strcmp(stage, "sampling") != 0;
}

static void a_stopped_sampler_gives_no_draws(void **state) {
  (void)state;
  ifit_arena arena = {0};
  double last = 0;
  ifit_progress progress = {stop_while_sampling, &last};
  ifit_progress_stage(&progress, "", 0, 1);
  assert_int_equal(sample((ifit_sampling){.threads = 1, .progress = &progress}, &arena).count, 0);
  assert_true(progress.stopped && last > 0);
  ifit_arena_free(&arena);
}

static void nowhere(const void *context, void *scratch, const double *points, int count,
                    double *values) {
  (void)context, (void)scratch, (void)points;
  for (int p = 0; p < count; p++)
    values[p] = -INFINITY;
}

static void a_target_that_allows_nothing_gives_no_draws(void **state) {
  (void)state;
  ifit_arena arena = {0};
  ifit_target target = known_targets[1].target;
  target.log_density = nowhere;
  assert_int_equal(sample((ifit_sampling){&target, .threads = 1}, &arena).count, 0);
  ifit_arena_free(&arena);
}

enum { VALUES = 200 * IFIT_CHAINS };

/* Of stationary first-order chains, of which one run is shifted. */
static ifit_mixing mixing_of_chains(double correlation, double shift) {
  static double values[VALUES];
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  for (size_t i = 0; i < VALUES; i++) {
    const double kept = i < IFIT_CHAINS ? 0 : correlation;
    values[i] = gsl_ran_gaussian(random, sqrt(1 - kept * kept)) +
                (i < IFIT_CHAINS ? 0 : kept * values[i - IFIT_CHAINS]);
  }
  gsl_rng_free(random);
  for (size_t i = 0; i < VALUES; i++)
    values[i] = exp(values[i] + (i % IFIT_RUNS == 0 ? shift : 0));
  ifit_mixing mixing;
  assert_true(ifit_mixing_of(values, 1, VALUES, &mixing));
  return mixing;
}

static void the_diagnostics_see_correlation_and_disagreement(void **state) {
  (void)state;
  for (int i = 0; i < 3; i++) {
    const double correlation = 0.4 * i;
    const ifit_mixing mixing = mixing_of_chains(correlation, 0);
    assert_relative(mixing.effective, VALUES * (1 - correlation) / (1 + correlation), 0.15);
    assert_near(mixing.r_hat, 1, 0.003);
  }
  /* The means of the runs then have the variance 1/4. */
  const ifit_mixing apart = mixing_of_chains(0, 1);
  assert_near(apart.r_hat, sqrt(1.25), 0.02);
  assert_true(apart.effective < 40);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(draws_are_right_within_their_monte_carlo_error),
      cmocka_unit_test(the_seed_and_not_the_threads_decide_the_draws),
      cmocka_unit_test(a_stopped_sampler_gives_no_draws),
      cmocka_unit_test(a_target_that_allows_nothing_gives_no_draws),
      cmocka_unit_test(the_diagnostics_see_correlation_and_disagreement),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
