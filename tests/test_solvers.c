/* The solvers and intervals on problems with known answers, which have nothing to do with impacts.
 */
#include "core/algebra.h"
#include "infer/reach.h"
#include "solve/qp.h"
#include "solve/search.h"
#include "solve/starts.h"
#include "support/check.h"
#include "support/random_impact.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>

static ifit_arena arena;

typedef struct {
  double hole; /* what the residuals are for x above `edge` */
  double edge;
  bool constrained;
} valley;

/* Rosenbrock's valley, with its lowest point at (3, 3) in a box of side 4. The constraint is a disc
 * of radius 1 about (2, 2). */
static void evaluate_valley(const void *context, void *scratch, const double *points, int count,
                            double *rows) {
  (void)scratch;
  const valley *v = context;
  for (int i = 0; i < count; i++, points += 2) {
    const double x = points[0] - 2, y = points[1] - 2;
    *rows++ = points[0] > v->edge ? v->hole : 10 * (y - x * x);
    *rows++ = 1 - x;
    if (v->constrained)
      *rows++ = x * x + y * y - 1;
  }
}

static ifit_found solve_valley(valley v, ifit_solver solver, ifit_progress_handler *handler,
                               void *context) {
  const ifit_group group = {2, 2, 1, 1, .noise_known = true};
  const ifit_problem problem = {2,      v.constrained, 1,    (const double[]){4, 4}, 2,
                                &group, IFIT_SQUARES,  1e-7, evaluate_valley,        &v};
  ifit_progress progress = {handler, context};
  const ifit_search search = {
      &problem, &problem, solver, .seed = 1, .threads = 1, .progress = &progress, .arena = &arena};
  ifit_found found;
  assert_true(ifit_search_run(&search, &found, NULL));
  return found;
}

static void each_solver_follows_a_curved_valley(void **state) {
  (void)state;
  for (ifit_solver solver = IFIT_AUTO; solver <= IFIT_COBYLA; solver++) {
    const ifit_found found = solve_valley((valley){.edge = 9}, solver, NULL, NULL);
    assert_near(found.best.point[0], 3, 1e-4);
    assert_near(found.best.point[1], 3, 1e-4);
    assert_true(found.best.converged);
  }
}

static void each_solver_ends_on_the_feasible_side_of_a_constraint(void **state) {
  (void)state;
  double best = INFINITY;
  for (int i = 0; i < 1000000; i++) {
    const double x = cos(i * 1e-6), y = sin(i * 1e-6);
    best = fmin(best, (100 * (y - x * x) * (y - x * x) + (1 - x) * (1 - x)) / 2);
  }
  for (ifit_solver solver = IFIT_AUTO; solver <= IFIT_COBYLA; solver++) {
    const ifit_found found =
        solve_valley((valley){.edge = 9, .constrained = true}, solver, NULL, NULL);
    assert_true(hypot(found.best.point[0] - 2, found.best.point[1] - 2) <= 1 + IFIT_FEASIBLE);
    assert_near(found.best.score.cost, best, 1e-4);
  }
}

/* The valley's lowest point is in the failing half, so the best finite one is on its edge: (2, 2).
 */
static void a_cost_that_fails_on_half_the_box_ends_at_the_best_finite_point(void **state) {
  (void)state;
  const double holes[] = {NAN, INFINITY, 1e200};
  for (size_t h = 0; h < IFIT_COUNT(holes); h++)
    for (ifit_solver solver = IFIT_AUTO; solver <= IFIT_COBYLA; solver++) {
      const ifit_found found = solve_valley((valley){holes[h], 2}, solver, NULL, NULL);
      assert_true(found.best.point[0] <= 2);
      assert_near(found.best.score.cost, 0.5, 2e-3);
      assert_true(found.evaluations < 20000);
    }
}

static void a_cost_that_always_fails_is_reported_as_such(void **state) {
  (void)state;
  for (ifit_solver solver = IFIT_AUTO; solver <= IFIT_COBYLA; solver++) {
    const ifit_found found = solve_valley((valley){NAN, -1}, solver, NULL, NULL);
    assert_true(isinf(found.best.score.cost));
    assert_false(found.best.converged);
  }
}

static bool count_down(void *context, const char *stage, double fraction) {
  assert_true(*stage && fraction >= 0 && fraction <= 1);
  return --*(int *)context > 0;
}

static void a_search_stopped_later_is_no_worse(void **state) {
  (void)state;
  double before = INFINITY;
  for (int calls = 1; calls < 200; calls *= 3) {
    int left = calls;
    const ifit_found found = solve_valley((valley){.edge = 9}, IFIT_AUTO, count_down, &left);
    assert_true(found.best.score.cost <= before && isfinite(found.best.score.cost));
    before = found.best.score.cost;
  }
}

static double qp_value(const ifit_qp *qp, const double *x) {
  double value = 0;
  for (size_t i = 0; i < qp->size; i++)
    for (size_t j = 0; j < qp->size; j++)
      value += x[i] * (qp->hessian[i * qp->stride + j] * x[j] / 2 + (i == j ? qp->gradient[i] : 0));
  return value;
}

static bool qp_allows(const ifit_qp *qp, const double *x) {
  bool allowed = true;
  for (size_t r = 0; r < qp->row_count; r++) {
    double sum = 0;
    for (size_t i = 0; i < qp->size; i++) {
      sum += qp->rows[r * qp->stride + i] * x[i];
      allowed &= x[i] >= qp->lower[i] && x[i] <= qp->upper[i];
    }
    allowed &= sum <= qp->limit[r] + 1e-12;
  }
  return allowed;
}

static void no_feasible_point_beats_a_quadratic_programs_answer(void **state) {
  (void)state;
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  ifit_pool measured = {0};
  ifit_qp_in(&measured, 3, 3);
  char *memory = IFIT_NEW(&arena, char, measured.used);
  for (int trial = 0; trial < 200; trial++) {
    ifit_qp qp = ifit_qp_in(&(ifit_pool){memory}, 3, 3);
    for (size_t i = 0; i < 3; i++) {
      qp.gradient[i] = random_between(rng, -4, 4);
      qp.lower[i] = -(qp.upper[i] = 1);
      qp.limit[i] = random_between(rng, -0.3, 1);
      for (size_t j = 0; j < 3; j++)
        qp.rows[i * qp.stride + j] = random_between(rng, -1, 1);
      for (size_t j = 0; j <= i; j++)
        qp.hessian[i * qp.stride + j] = qp.hessian[j * qp.stride + i] =
            i == j ? 2.1 : random_between(rng, -1, 1);
    }
    const double *x = qp.x;
    ifit_qp_find_start(&qp);
    ifit_qp_solve(&qp);
    assert_true(qp_allows(&qp, x));
    for (int i = 0; i < 500; i++) {
      double other[3] = {0};
      for (int j = 0; j < 3; j++)
        other[j] = x[j] + random_between(rng, -1, 1) * (i % 2 ? 1 : 0.01);
      assert_true(!qp_allows(&qp, other) || qp_value(&qp, other) >= qp_value(&qp, x) - 1e-9);
    }
  }
  gsl_rng_free(rng);
}

static const double line_x[] = {0, 1, 2, 3, 4, 5, 6},
                    line_y[] = {2.1, 2.4, 3.1, 3.4, 4.1, 4.4, 5.05};

/* a + b x, with a third coordinate that does nothing and a fourth that only repeats the first. */
static void evaluate_line(const void *context, void *scratch, const double *points, int count,
                          double *rows) {
  (void)context, (void)scratch;
  for (const double *p = points; count-- > 0; p += 4)
    for (size_t i = 0; i < IFIT_COUNT(line_x); i++)
      *rows++ = line_y[i] - (p[0] + p[3] + p[1] * line_x[i]);
}

static void intervals_match_linear_regression_despite_undetermined_parameters(void **state) {
  (void)state;
  double a, b, var_a, cov, var_b, squares;
  gsl_fit_linear(line_x, 1, line_y, 1, 7, &a, &b, &var_a, &cov, &var_b, &squares);
  const ifit_group group = {7, 7, 1, 1};
  const ifit_problem problem = {
      4, 0, 1, (const double[]){9, 9, 9, 9}, 7, &group, IFIT_SQUARES, 1e-7, evaluate_line};
  ifit_linear linear;
  assert_true(
      ifit_linear_build(&linear, &problem, (double[]){a - 1, b, 0, 1}, 1e-13, NULL, &arena));
  const double slopes[] = {1, 0, 0, 1, /**/ 0, 1, 0, 0, /**/ 1, 0, 0, 0, /**/ 0, 0, 1, 0};
  const ifit_reach *reach =
      ifit_linear_reach(&linear, (double[]){1e5, 1e5, 1e5, 1e5}, slopes, 4, &arena);
  const double t = gsl_cdf_tdist_Pinv(0.975, 5);
  assert_relative(reach[0].change.high, t * sqrt(var_a), 1e-5);
  assert_relative(reach[1].change.low, -t * sqrt(var_b), 1e-5);
  assert_true(reach[2].change.high > 1e4 && reach[3].change.high > 1e4);
  assert_near(reach[3].change.low, 0, 1e-6);
}

enum { MANY = 45 };

/* A chain in which coordinate j is best at 1 + j / 100. */
static void evaluate_chain(const void *context, void *scratch, const double *points, int count,
                           double *rows) {
  (void)context, (void)scratch;
  for (const double *p = points; count-- > 0; p += MANY)
    for (int j = 0; j < MANY; j++)
      *rows++ = 100 * sinh(j == 0 ? p[0] - 1 : p[j] - p[j - 1] - 0.01);
}

static void more_shared_coordinates_than_sobol_has_are_searched(void **state) {
  (void)state;
  double upper[MANY], room[MANY], last[MANY] = {[MANY - 1] = 1};
  for (int j = 0; j < MANY; j++) {
    upper[j] = 3;
    room[j] = 1e5;
  }
  const ifit_group group = {MANY, MANY, 1, 1, .noise_known = true};
  const ifit_problem problem = {MANY,          0, 1, upper, MANY, &group, IFIT_SQUARES, 1e-7,
                                evaluate_chain};
  ifit_progress progress = {0};
  const ifit_search search = {&problem, &problem, .threads = 1, .progress = &progress,
                              .arena = &arena};
  ifit_found found;
  assert_true(ifit_search_run(&search, &found, NULL));
  for (int j = 0; j < MANY; j++)
    assert_near(found.best.point[j], 1 + j / 100.0, 1e-4);
  ifit_linear linear;
  assert_true(ifit_linear_build(&linear, &problem, found.best.point, 1e-13, NULL, &arena));
  assert_relative(ifit_linear_reach(&linear, room, last, 1, &arena)->change.high,
                  gsl_cdf_ugaussian_Pinv(0.975) * sqrt(MANY) / 100, 1e-3);
}

static void starts_in_one_flat_valley_do_not_crowd_out_another_basin(void **state) {
  (void)state;
  const ifit_group group = {2, 2, 1, 1, .noise_known = true};
  const ifit_problem problem = {3, 0, 1, (const double[]){4, 4, 4}, 2, &group, IFIT_SQUARES, 1e-7};
  ifit_evaluator evaluator;
  assert_true(ifit_evaluator_open(&evaluator, &problem, NULL));
  /* The first three lie far apart, but have nearly the same residuals. The last has their cost. */
  double points[][3] = {{1, 0, 0}, {1, 2, 0}, {1, 0, 3}, {3, 1, 1}};
  const double residuals[][2] = {{0, 3}, {0.1, 3}, {0.2, 3}, {3.02, 0}};
  ifit_start starts[4];
  for (int i = 0; i < 4; i++) {
    ifit_copy(evaluator.here, residuals[i], 2);
    starts[i] = (ifit_start){{points[i], ifit_settle(&evaluator)}, i};
    ifit_start_sketch(&starts[i], &evaluator);
  }
  ifit_evaluator_close(&evaluator);
  ifit_rivals rivals = {0, (double[3 * IFIT_MAX_RIVALS]){0}};
  assert_int_equal(ifit_select_starts(starts, 4, (ifit_start_selection){2, 3, 0, &rivals}), 2);
  assert_int_equal(starts[0].number, 0);
  assert_int_equal(starts[1].number, 3);
  assert_int_equal(rivals.count, 2);
}

typedef struct {
  double error;
  long *calls;
} erring;

/* The mean of 1 and 3, where evaluation errs by a given amount. */
static void evaluate_mean(const void *context, void *scratch, const double *points, int count,
                          double *rows) {
  (void)scratch;
  const erring *e = context;
  *e->calls += count;
  for (int i = 0; i < count; i++) {
    *rows++ = points[i] + e->error - 1;
    *rows++ = points[i] + e->error - 3;
  }
}

static void a_search_works_on_a_looser_problem_but_ends_on_the_true_one(void **state) {
  (void)state;
  const ifit_group group = {2, 2, 1, 1, .noise_known = true};
  long exact_calls = 0, loose_calls = 0;
  ifit_problem exact = {1,
                        0,
                        1,
                        (const double[]){4},
                        2,
                        &group,
                        IFIT_SQUARES,
                        1e-7,
                        evaluate_mean,
                        &(erring){0, &exact_calls}},
               loose = exact;
  loose.context = &(erring){0.01, &loose_calls};
  loose.tolerance = 0.01;
  exact.looser = &loose;
  const ifit_search search = {&exact, &exact, .threads = 1, .progress = &(ifit_progress){0},
                              .arena = &arena};
  ifit_found found;
  assert_true(ifit_search_run(&search, &found, NULL));
  assert_near(found.best.point[0], 2, 1e-3);
  assert_true(loose_calls > 3 * exact_calls);
}

/* The least squares lie at `best`, and evaluation fails beyond `edge`. */
typedef struct {
  double best, edge;
} ledge;

static void evaluate_ledge(const void *context, void *scratch, const double *points, int count,
                           double *rows) {
  (void)scratch;
  const ledge *l = context;
  for (int i = 0; i < count; i++) {
    *rows++ = points[i] > l->edge ? NAN : points[i] - l->best - 1;
    *rows++ = points[i] - l->best + 1;
  }
}

static void a_search_comes_back_from_where_only_a_looser_problem_can_go(void **state) {
  (void)state;
  const ifit_group group = {2, 2, 1, 1, .noise_known = true};
  const ifit_problem rough = {
      1, 0, 1, (const double[]){4}, 2, &group, IFIT_SQUARES, 1e-7, evaluate_ledge, &(ledge){1, 4}};
  ifit_problem fine = rough, loose = rough;
  fine.context = &(ledge){3, 2.5};
  fine.looser = &loose;
  loose.context = &(ledge){3, 4};
  loose.tolerance = 0.01;
  const ifit_search search = {&rough, &fine, .threads = 1, .progress = &(ifit_progress){0},
                              .arena = &arena};
  ifit_found found;
  assert_true(ifit_search_run(&search, &found, NULL));
  assert_true(isfinite(found.best.score.cost));
  assert_near(found.best.point[0], 2.5, 0.05);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_solver_follows_a_curved_valley),
      cmocka_unit_test(each_solver_ends_on_the_feasible_side_of_a_constraint),
      cmocka_unit_test(a_cost_that_fails_on_half_the_box_ends_at_the_best_finite_point),
      cmocka_unit_test(a_cost_that_always_fails_is_reported_as_such),
      cmocka_unit_test(a_search_stopped_later_is_no_worse),
      cmocka_unit_test(no_feasible_point_beats_a_quadratic_programs_answer),
      cmocka_unit_test(intervals_match_linear_regression_despite_undetermined_parameters),
      cmocka_unit_test(starts_in_one_flat_valley_do_not_crowd_out_another_basin),
      cmocka_unit_test(a_search_works_on_a_looser_problem_but_ends_on_the_true_one),
      cmocka_unit_test(a_search_comes_back_from_where_only_a_looser_problem_can_go),
      cmocka_unit_test(more_shared_coordinates_than_sobol_has_are_searched),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
