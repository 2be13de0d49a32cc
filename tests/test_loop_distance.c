/* The distances of points from a loop, against a plain look at every segment. */
#include "experiment/loop/distance.h"
#include "support/check.h"

#include <gsl/gsl_rng.h>

enum { MOST_SEGMENTS = 83, MOST_POINTS = 70, TRIALS = 200 };

static double plain_distance(const loop_point *line, size_t segments, loop_point metric,
                             loop_point p) {
  double least = INFINITY;
  for (const loop_point *a = line, *b = line + 1; a < line + segments; a++, b++) {
    const double x = metric.x * (p.x - a->x), f = metric.f * (p.f - a->f);
    const double dx = metric.x * (b->x - a->x), df = metric.f * (b->f - a->f);
    const double share = fmax(0, fmin(1, (x * dx + f * df) / (dx * dx + df * df)));
    least = fmin(least, hypot(x - share * dx, f - share * df));
  }
  return least;
}

/* Its force jumps about, and one segment in ten has no length. */
static void draw_loop(gsl_rng *random, size_t half, loop_point *line) {
  line[0] = (loop_point){0, 0};
  for (size_t i = 1; i < 2 * half + 4; i++) {
    const double step = 2 * gsl_rng_uniform(random) / (double)half;
    line[i] = i % 10 == 9 ? line[i - 1]
                          : (loop_point){line[i - 1].x + (i <= half + 1 ? step : -step),
                                         gsl_rng_uniform(random)};
  }
}

static void every_instruction_set_finds_the_nearest_place(void **state) {
  (void)state;
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  for (int trial = 0; trial < TRIALS; trial++) {
    loop_point line[2 * MOST_SEGMENTS + 4], points[MOST_POINTS], nearest[MOST_POINTS];
    const size_t half = 1 + gsl_rng_uniform_int(random, MOST_SEGMENTS);
    const size_t count = 4 + gsl_rng_uniform_int(random, MOST_POINTS - 3);
    const loop_point metric = {1 + 3 * gsl_rng_uniform(random), 1 + 3 * gsl_rng_uniform(random)};
    const loop_record record = {count, count / 2 + 2, count / 2 - 2, points};
    draw_loop(random, half, line);
    for (size_t i = 0; i < count; i++)
      points[i] =
          (loop_point){2 * gsl_rng_uniform(random) - 0.5, 2 * gsl_rng_uniform(random) - 0.5};
    for (ifit_isa isa = IFIT_PORTABLE; isa <= ifit_isa_best(); isa++) {
      double distances[MOST_POINTS];
      ifit_loop_distances(&record, &(loop_curve){half, line, .isa = isa}, metric, distances,
                          nearest);
      for (size_t i = 0; i < count; i++) {
        const loop_point p = points[i];
        const double up = plain_distance(line, half + 1, metric, p),
                     down = plain_distance(line + half + 1, half + 2, metric, p);
        const double expected = fmin(i < record.loading_end ? up : INFINITY,
                                     i >= record.unloading_start ? down : INFINITY);
        assert_near(fabs(distances[i]), expected, 1e-12);
        assert_near(hypot(metric.x * (p.x - nearest[i].x), metric.f * (p.f - nearest[i].f)),
                    expected, 1e-12);
      }
    }
  }
  gsl_rng_free(random);
}

static void a_point_above_its_branch_is_positive(void **state) {
  (void)state;
  loop_point line[] = {{-1, 0}, {0, 0}, {1, 1}, {0.5, 0}, {0.5, 0}, {-1, 0}};
  loop_point points[] = {{0.3, 0.5}, {0.5, 0.3}, {0.6, 0.5}, {0.9, 0.5}};
  const double expected[] = {0.2 / sqrt(2), -0.2 / sqrt(2), 0.3 / sqrt(5), -0.3 / sqrt(5)};
  for (ifit_isa isa = IFIT_PORTABLE; isa <= ifit_isa_best(); isa++) {
    double distances[4];
    ifit_loop_distances(&(loop_record){4, 2, 2, points}, &(loop_curve){1, line, .isa = isa},
                        (loop_point){1, 1}, distances, NULL);
    for (size_t i = 0; i < 4; i++)
      assert_near(distances[i], expected[i], 1e-15);
  }
}

/* Such points are as near to both segments of the corner, which disagree about their side. */
static void points_below_a_sharp_notch_are_negative(void **state) {
  (void)state;
  loop_point line[] = {{-1, 0}, {0, 0}, {1, 1}, {0.93, 0.31}, {0.87, 1}, {-1, 1}};
  loop_point points[MOST_POINTS];
  for (size_t i = 0; i < MOST_POINTS; i++) {
    const double angle = 0.2 + 2.7 * (double)i / MOST_POINTS;
    points[i] = (loop_point){0.93 + 0.07 * cos(angle), 0.31 - 0.07 * sin(angle)};
  }
  for (ifit_isa isa = IFIT_PORTABLE; isa <= ifit_isa_best(); isa++) {
    double distances[MOST_POINTS];
    ifit_loop_distances(&(loop_record){MOST_POINTS, 0, 0, points},
                        &(loop_curve){1, line, .isa = isa}, (loop_point){1, 1}, distances, NULL);
    for (size_t i = 0; i < MOST_POINTS; i++)
      assert_near(distances[i], -0.07, 1e-12);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_instruction_set_finds_the_nearest_place),
      cmocka_unit_test(a_point_above_its_branch_is_positive),
      cmocka_unit_test(points_below_a_sharp_notch_are_negative),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
