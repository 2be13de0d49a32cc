/* Tables whose rows differ in more than speed, and are interpolated. The data are simulated. */
#include "experiment/impacts/sets.h"
#include "experiment/impacts/surface.h"
#include "support/fitting.h"

#include <gsl/gsl_randist.h>

enum { ROWS = 120 };

typedef double function(const impact_conditions *c);

static double smooth(const impact_conditions *c) {
  return 1 / (1 + 0.3 * pow(c->speed, 0.6) * pow(c->mass, -0.2));
}

static double kinked(const impact_conditions *c) {
  return fmin(1, pow(c->speed, -0.25));
}

static const impact_set *scattered_set(impacts *data, unsigned long seed, ifit_arena *arena) {
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, seed);
  *data = (impacts){ROWS, IFIT_NEW(arena, impact_row, ROWS)};
  for (impact_row *row = data->rows; row < data->rows + ROWS; row++)
    *row = (impact_row){
        {.mass = exp(gsl_ran_flat(random, -0.4, 0.4)), .speed = exp(gsl_ran_flat(random, -2, 1.5))},
        .value = {0.8, NAN, NAN, NAN},
        .sd = {1}};
  gsl_rng_free(random);
  ifit_impacts_arrange(data, false, arena);
  return &data->sets[IFIT_FINE];
}

/* The root mean squares of the error, and of its estimate. */
static void interpolate(const impact_set *set, function *f, ifit_output output, double *error,
                        double *estimate) {
  double at_nodes[SURFACE_MOST_NODES], values[ROWS], errors[ROWS];
  for (size_t k = 0; k < set->surface.count; k++)
    at_nodes[k] = f(&set->surface.nodes[k]);
  ifit_surface_interpolate(set, output, at_nodes, values, errors);
  *error = *estimate = 0;
  for (size_t i = 0; i < ROWS; i++) {
    *error = hypot(*error, (values[i] - f(&set->conditions[i])) / sqrt(ROWS));
    *estimate = hypot(*estimate, errors[i] / sqrt(ROWS));
  }
}

static void few_nodes_follow_a_smooth_output_and_reveal_a_kink(void **state) {
  (void)state;
  for (unsigned long seed = 1; seed <= 20; seed++) {
    ifit_arena arena = {0};
    impacts data;
    const impact_set *set = scattered_set(&data, seed, &arena);
    assert_in_range(set->surface.count, 1, ROWS / 3);
    for (ifit_output output = IFIT_COR; output <= IFIT_DURATION; output++) {
      double error = 0, estimate = 0;
      interpolate(set, smooth, output, &error, &estimate);
      assert_near(error, 0, 1e-4);
      interpolate(set, kinked, output, &error, &estimate);
      assert_true(error > 1e-3 && estimate > error / 3);
    }
    ifit_arena_free(&arena);
  }
}

/* Writes all.csv, and the same rows as four tables that are too short to be interpolated. */
static void write_tables(const char *law, double noise) {
  run_shell(
      "for i in $(seq 16); do m=$(awk -v i=$i 'BEGIN {print exp(i / 20)}'); "
      "impactfit simulate %s --mass $m --speed $(awk -v i=$i 'BEGIN {for (j = 0; j < 6; j++) "
      "printf \"%%s%%g\", j ? \",\" : \"\", exp(j / 2 + sin(7 * i + j) / 4 - 1.5)}') | "
      "awk -F, -v m=$m -v i=$i -v s=%g 'NR > 1 {printf \"%%s,%%s,%%.9g,%%g,%%.9g,%%g\\n\", "
      "$1, m, $3 + s * sin(91 * i * NR * NR), s, $4 * (1 + s * cos(57 * i * i * NR)), s * $4}'; "
      "done > rows; head='speed,mass,cor,cor_sd,duration,duration_sd'; "
      "(echo $head; cat rows) > all.csv; for p in 0 1 2 3; do "
      "(echo $head; awk -v p=$p 'int((NR - 1) / 24) == p' rows) > part$p.csv; done",
      law, noise);
}

static void assert_same_estimates(json_t *whole, json_t *parts, const char *const *names) {
  for (; *names; names++) {
    json_t *a = parameter_in(whole, *names), *b = parameter_in(parts, *names);
    const double width = number_at(b, "interval/1") - number_at(b, "interval/0");
    const char *keys[] = {"value", "interval/0", "interval/1"};
    for (size_t k = 0; k < IFIT_COUNT(keys); k++)
      assert_near(number_at(a, keys[k]), number_at(b, keys[k]), 0.03 * width);
  }
}

static void assert_same_fit(const char *model, const char *const *names) {
  json_t *whole = FIT("all.csv --uncertainty profile --model %s", model);
  json_t *parts =
      FIT("part0.csv part1.csv part2.csv part3.csv --uncertainty profile --model %s", model);
  assert_same_estimates(whole, parts, names);
}

static void a_smooth_law_gets_the_fit_of_its_own_rows(void **state) {
  (void)state;
  write_tables("--model hunt-crossley --set k=1e6,c=2e5,p=1.5", 0.01);
  assert_same_fit("hunt-crossley", (const char *[]){"k", "c", "p", NULL});
}

static void so_does_a_law_that_begins_to_yield_among_precise_rows(void **state) {
  (void)state;
  write_tables("--model thornton --set k=1e6,x_yield=5e-3", 1e-4);
  assert_same_fit("thornton", (const char *[]){"k", "x_yield", NULL});
}

/* Each half is short enough to get its intervals from the impacts themselves. */
static void a_long_table_of_masses_gets_the_fit_of_its_own_rows(void **state) {
  (void)state;
  run_shell(
      "awk 'BEGIN {srand(1); for (i = 0; i < 1400; i++) {v = 0.2 + 4 * rand(); m = 0.5 + rand(); "
      "printf \"%%g,%%g,%%.6f,0.005,%%.7f,1e-4\\n\", v, m, 1 / (1 + 0.05 * v) + 0.017 * (rand() - "
      "0.5), "
      "3.218 * (m / 1e6) ^ 0.4 * v ^ -0.2 + 3.4e-4 * (rand() - 0.5)}}' > rows; "
      "head='speed,mass,cor,cor_sd,duration,duration_sd'; (echo $head; cat rows) > all.csv; "
      "(echo $head; head -700 rows) > a.csv; (echo $head; tail -700 rows) > b.csv");
  json_t *whole = FIT("all.csv --uncertainty linear --model hunt-crossley");
  json_t *parts = FIT("a.csv b.csv --uncertainty linear --model hunt-crossley");
  assert_same_estimates(whole, parts, (const char *[]){"k", "c", "p", NULL});
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(few_nodes_follow_a_smooth_output_and_reveal_a_kink),
      cmocka_unit_test(a_smooth_law_gets_the_fit_of_its_own_rows),
      cmocka_unit_test(so_does_a_law_that_begins_to_yield_among_precise_rows),
      cmocka_unit_test(a_long_table_of_masses_gets_the_fit_of_its_own_rows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
