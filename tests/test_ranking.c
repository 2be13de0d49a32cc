/* The statistics behind `compare` and `suggest`, against exact results and chance. */
#include "infer/criteria.h"
#include "infer/design.h"
#include "infer/pattern.h"
#include "support/check.h"

#include <gsl/gsl_randist.h>

static void the_simplest_of_the_tied_comes_first(void **state) {
  (void)state;
  const ifit_merit merits[] = {{.aicc = 12.1, .parameters = 1},
                               {.aicc = 11.9, .parameters = 3},
                               {.aicc = 10, .parameters = 7},
                               {.aicc = 11, .parameters = 4}};
  int order[4];
  ifit_merits_order(merits, 4, order);
  assert_memory_equal(order, ((int[]){1, 2, 3, 0}), sizeof order);
}

static void too_few_points_cost_more_than_enough(void **state) {
  (void)state;
  ifit_merit enough = {.estimates = 4}, few = enough;
  assert_true(ifit_merit_judge(&enough, 6));
  assert_false(ifit_merit_judge(&few, 3));
  assert_true(isfinite(few.aicc) && few.aicc > enough.aicc);
}

static void correlation_lengths_are_those_of_the_noise(void **state) {
  (void)state;
  enum { COUNT = 20000 };
  static double white[COUNT], smooth[COUNT], mixed[COUNT];
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  for (int i = 1; i < COUNT; i++) {
    white[i] = gsl_ran_gaussian(rng, 1);
    smooth[i] = 0.95 * smooth[i - 1] + gsl_ran_gaussian(rng, sqrt(1 - 0.95 * 0.95));
    mixed[i] = white[i] + smooth[i];
  }
  gsl_rng_free(rng);
  assert_near(ifit_correlation_length(white, COUNT, COUNT), 1, 0.05);
  assert_relative(ifit_correlation_length(smooth, COUNT, COUNT), 39, 0.3);
  assert_relative(ifit_correlation_length(mixed, COUNT, COUNT), 20, 0.3);
  assert_near(ifit_correlation_length(smooth, COUNT, 10), 10, 0);
}

static void bands_keep_repeats_together(void **state) {
  (void)state;
  const double speeds[] = {3, 1, 1, NAN, 1, 1, 2, 3, 4};
  int band[9];
  assert_true(ifit_cut_bands(speeds, 9, 4, band));
  assert_memory_equal(band, ((int[]){3, 1, 1, IFIT_NO_BAND, 1, 1, 2, 3, 3}), sizeof band);
}

static void patterns_are_found_and_false_alarms_are_as_rare_as_stated(void **state) {
  (void)state;
  enum { COUNT = 30, TRIALS = 4000 };
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  double noise[COUNT], bent[COUNT], alarms = 0, found = 0;
  int band[COUNT];
  for (int trial = 0; trial < TRIALS; trial++) {
    for (int i = 0; i < COUNT; i++) {
      band[i] = i / 3;
      noise[i] = gsl_ran_gaussian(rng, 1);
      bent[i] = noise[i] + 2 * cos(2 * M_PI * i / COUNT);
    }
    alarms += ifit_pattern_chance(noise, band, COUNT, INFINITY) < 0.05;
    found += ifit_pattern_chance(bent, band, COUNT, INFINITY) < 0.05;
  }
  gsl_rng_free(rng);
  assert_near(alarms / TRIALS, 0.05, 0.01);
  assert_true(found / TRIALS > 0.95);
}

enum { PLACES = 21 };

/* A polynomial with so many terms, of which nothing is known, measured from -1 to 1. The rival has
 * one term fewer, and misses the last. */
static ifit_design polynomial_design(int terms, int law_count, ifit_arena *arena) {
  static const double nothing[9] = {0}, room[] = {1e4, 1e4, 1e4};
  static const double axes[3][3] = {{1}, {0, 1}, {0, 0, 1}};
  static const double *const coefficients[] = {axes[0], axes[1], axes[2]};
  ifit_design_point *candidates = IFIT_NEW(arena, ifit_design_point, PLACES);
  ifit_design design = {law_count, .target_count = terms, .targets = coefficients,
                        .candidate_count = PLACES, .candidates = candidates};
  assert_true(ifit_posterior_init(&design.before[0], (size_t)terms, nothing, room, arena));
  assert_true(ifit_posterior_init(&design.before[1], (size_t)terms - 1, nothing, room, arena));
  for (int i = 0; i < PLACES; i++) {
    const double x = (i - 10) / 10.0;
    double *powers = IFIT_NEW(arena, double, 3);
    for (int n = 0; n < 3; n++)
      powers[n] = pow(x, n);
    candidates[i] = (ifit_design_point){1, {{{powers, powers}, powers[terms - 1]}}};
  }
  return design;
}

static int times_chosen(const size_t *chosen, int count, size_t place) {
  int times = 0;
  for (int i = 0; i < count; i++)
    times += chosen[i] == place;
  return times;
}

static void a_line_is_measured_at_its_ends(void **state) {
  (void)state;
  ifit_arena arena = {0};
  const ifit_design design = polynomial_design(2, 1, &arena);
  size_t chosen[6];
  ifit_posterior after[2];
  assert_true(ifit_design_choose(&design, 6, chosen));
  assert_true(ifit_design_apply(&design, chosen, 6, after, &arena));
  assert_int_equal(times_chosen(chosen, 6, 0), 3);
  assert_int_equal(times_chosen(chosen, 6, PLACES - 1), 3);
  assert_relative(ifit_posterior_variance(after, design.targets[1]), 1.0 / 6, 1e-6);
  ifit_arena_free(&arena);
}

/* Atkinson and Fedorov's design: a quarter at each end and half in the middle, where the best line
 * misses x^2 by 1/2. */
static void a_parabola_is_told_from_a_line_at_the_ends_and_the_middle(void **state) {
  (void)state;
  ifit_arena arena = {0};
  const ifit_design design = polynomial_design(3, 2, &arena);
  size_t chosen[8];
  ifit_posterior after[2];
  assert_true(ifit_design_choose(&design, 8, chosen));
  assert_true(ifit_design_apply(&design, chosen, 8, after, &arena));
  assert_int_equal(times_chosen(chosen, 8, 0), 2);
  assert_int_equal(times_chosen(chosen, 8, PLACES / 2), 4);
  assert_near(after[1].chi_squared, 8 * 0.25, 1e-6);
  assert_near(after[0].chi_squared, 0, 1e-6);
  ifit_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_simplest_of_the_tied_comes_first),
      cmocka_unit_test(too_few_points_cost_more_than_enough),
      cmocka_unit_test(correlation_lengths_are_those_of_the_noise),
      cmocka_unit_test(bands_keep_repeats_together),
      cmocka_unit_test(patterns_are_found_and_false_alarms_are_as_rare_as_stated),
      cmocka_unit_test(a_line_is_measured_at_its_ends),
      cmocka_unit_test(a_parabola_is_told_from_a_line_at_the_ends_and_the_middle),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
