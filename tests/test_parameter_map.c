/* The parameter map, with unknowns that belong to single experiments: fits, steps, cost, density.
 */
#include "core/algebra.h"
#include "infer/folds.h"
#include "infer/quantity.h"
#include "infer/reach.h"
#include "model/density.h"
#include "solve/evaluator.h"
#include "solve/marginal.h"
#include "support/check.h"
#include "support/many_unknowns.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_multifit.h>
#include <gsl/gsl_randist.h>

static many_unknowns study;

static int release(void **state) {
  (void)state;
  ifit_arena_free(&study.arena);
  return 0;
}

typedef struct {
  double stiffness, damping, offset;
} values;

static values values_at(const double *point, size_t experiment) {
  ifit_experiment settled;
  ifit_contact contact;
  assert_true(
      ifit_map_experiment_at(&study.map, experiment, point, &settled, &contact, &study.arena));
  return (values){ifit_contact_value(&contact, 0, IFIT_PHYSICAL),
                  ifit_contact_value(&contact, 1, IFIT_PHYSICAL), settled.unknowns->start};
}

/* GSL's dense regression, over c and then each experiment's k and offset. */
typedef struct {
  double *value, *deviation;
} regression;

static regression regress(size_t experiments) {
  const size_t rows = experiments * READINGS, n = 1 + 2 * experiments;
  const regression found = {IFIT_NEW(&study.arena, double, n), IFIT_NEW(&study.arena, double, n)};
  gsl_matrix *design = gsl_matrix_calloc(rows, n), *covariance = gsl_matrix_alloc(n, n);
  gsl_vector *forces = gsl_vector_alloc(rows), *weights = gsl_vector_alloc(rows);
  gsl_vector_set_all(weights, 1 / (reading_noise * reading_noise));
  for (size_t row = 0; row < rows; row++) {
    const size_t e = row / READINGS, i = row % READINGS;
    gsl_matrix_set(design, row, 0, study.readings[e].v[i]);
    gsl_matrix_set(design, row, 1 + 2 * e, study.readings[e].x[i]);
    gsl_matrix_set(design, row, 2 + 2 * e, 1);
    gsl_vector_set(forces, row, study.readings[e].force[i]);
  }
  gsl_multifit_linear_workspace *work = gsl_multifit_linear_alloc(rows, n);
  gsl_vector_view answer = gsl_vector_view_array(found.value, n);
  double squares = 0;
  gsl_multifit_wlinear(design, weights, forces, &answer.vector, covariance, &squares, work);
  for (size_t j = 0; j < n; j++)
    found.deviation[j] = sqrt(gsl_matrix_get(covariance, j, j));
  gsl_multifit_linear_free(work);
  gsl_matrix_free(design);
  gsl_matrix_free(covariance);
  gsl_vector_free(forces);
  gsl_vector_free(weights);
  return found;
}

static ifit_marginal *marginal_at(const double *point) {
  ifit_marginal *marginal = IFIT_NEW(&study.arena, ifit_marginal, 1);
  assert_true(ifit_marginal_init(marginal, &study.objective.problem, point, &study.arena));
  assert_true(ifit_marginal_discount(marginal, &study.arena));
  return marginal;
}

static ifit_linear linear_at(const double *point) {
  ifit_linear linear;
  assert_true(
      ifit_linear_build(&linear, &marginal_at(point)->problem, point, 1e-13, NULL, &study.arena));
  return linear;
}

static void two_hundred_unknowns_are_recovered_by_each_solver(void **state) {
  (void)state;
  enum { EXPERIMENTS = 100 };
  many_unknowns_init(&study, EXPERIMENTS, true);
  many_unknowns_map(&study);
  assert_int_equal(study.map.dimension, 201);
  const regression exact = regress(EXPERIMENTS);
  for (ifit_solver solver = IFIT_AUTO; solver <= IFIT_COBYLA; solver++) {
    const ifit_found found = many_unknowns_fit(&study, solver);
    assert_true(found.best.converged);
    for (size_t e = 0; e < EXPERIMENTS; e++) {
      const values fitted = values_at(found.best.point, e);
      const double *value = exact.value + 1 + 2 * e, *deviation = exact.deviation + 1 + 2 * e;
      assert_near(fitted.damping, exact.value[0], 0.02 * exact.deviation[0]);
      assert_near(fitted.stiffness, value[0], 0.02 * deviation[0]);
      assert_near(fitted.offset, value[1], 0.02 * deviation[1]);
      assert_near(fitted.damping, true_damping, 4 * exact.deviation[0]);
      assert_near(fitted.stiffness, study.readings[e].stiffness, 4 * deviation[0]);
      assert_near(fitted.offset, study.readings[e].offset, 4 * deviation[1]);
    }
  }
}

static void a_shared_interval_allows_for_the_blocks(void **state) {
  (void)state;
  many_unknowns_init(&study, 30, true);
  many_unknowns_map(&study);
  const double *optimum = many_unknowns_fit(&study, IFIT_AUTO).best.point;
  const ifit_linear linear = linear_at(optimum);
  const ifit_quantity damping = {&study.map, {1, IFIT_PHYSICAL}};
  double slope = 0;
  ifit_quantity_slope(&damping, optimum, &slope);
  const ifit_reach *reach = ifit_linear_reach(&linear, &(double){1e5}, &slope, 1, &study.arena);
  const double half_width =
      (reach->change.high - reach->change.low) / 2 * ifit_quantity_at(&damping, optimum);
  assert_relative(half_width, gsl_cdf_ugaussian_Pinv(0.975) * regress(30).deviation[0], 1e-3);
}

/* Without the two points that each block takes, the variances would be a sixth too low. */
static void estimated_noise_allows_for_the_points_that_blocks_use(void **state) {
  (void)state;
  enum { EXPERIMENTS = 400 };
  many_unknowns_init(&study, EXPERIMENTS, false);
  many_unknowns_map(&study);
  const ifit_linear linear = linear_at(many_unknowns_fit(&study, IFIT_AUTO).best.point);
  double mean = 0;
  for (int g = 0; g < EXPERIMENTS; g++)
    mean += linear.variances[g] / EXPERIMENTS;
  assert_relative(mean, reading_noise * reading_noise, 0.06);
}

static void a_left_out_experiment_keeps_its_own_unknowns(void **state) {
  (void)state;
  enum { EXPERIMENTS = 10, COUNT = EXPERIMENTS * READINGS };
  many_unknowns_init(&study, EXPERIMENTS, true);
  many_unknowns_map(&study);
  const ifit_candidate best = many_unknowns_fit(&study, IFIT_AUTO).best;
  int fold[COUNT];
  for (int i = 0; i < COUNT; i++)
    fold[i] = i / READINGS % IFIT_FOLDS;
  double row[COUNT];
  const ifit_folds folds = {&marginal_at(best.point)->problem, best.point, fold, 1, 1};
  assert_true(ifit_cross_validate(&folds, row));
  const double cost = ifit_dot(row, row, COUNT) / 2;
  assert_true(cost > best.score.cost && cost < best.score.cost + 4);
}

static void find_step(const ifit_problem *problem, const double *point, double reach,
                      double *step) {
  ifit_evaluator e;
  assert_true(ifit_evaluator_open(&e, problem, NULL));
  ifit_move_to(&e, point);
  ifit_linearise(&e, point, 1e-6);
  const ifit_step_request request = {e.model,
                                     point,
                                     reach,
                                     3,
                                     3,
                                     e.here + problem->residual_count,
                                     e.slopes + problem->residual_count};
  ifit_find_step(&e.stepper, request, step);
  ifit_evaluator_close(&e);
}

static void limit_damping(double most) {
  static const ifit_setting setting = {.name = "", .value = "c <= most", .origin = "--constraint"};
  study.constraints.items[study.constraints.count++] =
      (ifit_constraint){&setting, -most, {{1, .parameter = {1, IFIT_PHYSICAL}}}, 1};
}

static void block_steps_agree_with_the_dense_solution(void **state) {
  (void)state;
  enum { EXPERIMENTS = 8, DIMENSION = 1 + 2 * EXPERIMENTS };
  many_unknowns_init(&study, EXPERIMENTS, true);
  limit_damping(15);
  many_unknowns_map(&study);
  ifit_problem dense = study.objective.problem;
  dense.block_count = 0;
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  int held = 0;
  for (int trial = 0; trial < 200; trial++) {
    double point[DIMENSION], by_blocks[DIMENSION], whole[DIMENSION];
    ifit_map_place(&study.map, NULL, point);
    for (int j = 0; j < DIMENSION; j++)
      point[j] = fmax(0, point[j] + gsl_ran_flat(random, -1.5, 1.5));
    const double reach = exp(gsl_ran_flat(random, -2, 2));
    find_step(&study.objective.problem, point, reach, by_blocks);
    find_step(&dense, point, reach, whole);
    for (int j = 0; j < DIMENSION; j++) {
      assert_near(by_blocks[j], whole[j], 1e-8);
      held += fabs(whole[j]) == reach;
    }
  }
  gsl_rng_free(random);
  assert_in_range(held, 40 * DIMENSION, 160 * DIMENSION);
}

typedef struct {
  double residuals, bytes;
} cost;

static cost cost_of(size_t experiments, ifit_solver solver) {
  many_unknowns_init(&study, experiments, true);
  many_unknowns_map(&study);
  const double *optimum = many_unknowns_fit(&study, solver).best.point;
  linear_at(optimum);
  /* The marginal problem's evaluator holds one for the whole problem too. */
  ifit_pool measured = {0};
  ifit_evaluator_in(&measured, &marginal_at(optimum)->problem);
  release(NULL);
  return (cost){(double)study.computed, (double)measured.used};
}

static void ten_times_the_experiments_cost_at_most_twelve_times_as_much(void **state) {
  (void)state;
  for (size_t count = 10; count <= 100; count *= 10) {
    const cost few = cost_of(count, IFIT_AUTO), many = cost_of(10 * count, IFIT_AUTO);
    require(many.residuals <= 12 * few.residuals && many.bytes <= 12 * few.bytes,
            "from %zu experiments: %.3g times the residuals, and %.3g times the memory", count,
            many.residuals / few.residuals, many.bytes / few.bytes);
  }
}

static void a_normal_prior_pulls_an_unknown_by_its_weight(void **state) {
  (void)state;
  many_unknowns_init(&study, 20, true);
  const regression plain = regress(20);
  study.readings[0].unknown.start = plain.value[2] + 1;
  study.readings[0].unknown.prior_sd = plain.deviation[2];
  many_unknowns_map(&study);
  assert_near(values_at(many_unknowns_fit(&study, IFIT_AUTO).best.point, 0).offset,
              plain.value[2] + 0.5, 1e-3);
}

static void a_constraint_on_a_parameter_that_differs_is_rejected(void **state) {
  (void)state;
  many_unknowns_init(&study, 2, true);
  limit_damping(15);
  study.source.per_experiment[1] = true;
  ifit_error error;
  assert_false(ifit_map_init(&study.map, &study.source, &study.arena, &error));
  assert_contains(error.message, "differs between experiments");
}

/* Of an error in units of its noise level, up to a factor. */
static double error_density(ifit_loss loss, double z) {
  if (loss == IFIT_SQUARES)
    return gsl_ran_ugaussian_pdf(z);
  if (loss == IFIT_HUBER)
    return exp(fabs(z) < 1.345 ? -z * z / 2 : -1.345 * (fabs(z) - 1.345 / 2));
  const double freedom = 2.385 * 2.385 - 1;
  return gsl_ran_tdist_pdf(sqrt(freedom) / 2.385 * z, freedom);
}

/* The logarithm of one experiment's likelihood, with its noise level integrated out under the prior
 * 1 / sigma. The second experiment has the weight 2. */
static double log_evidence(ifit_loss loss, const double *point, size_t e) {
  const specimen_readings *data = &study.readings[e];
  const values at = values_at(point, e);
  double total = 0;
  for (int step = -400; step <= 400; step++) {
    const double sigma = exp(0.02 * step);
    double product = 1;
    for (int i = 0; i < READINGS; i++) {
      const double error =
          data->force[i] - at.stiffness * data->x[i] - at.damping * data->v[i] - at.offset;
      product *= pow(error_density(loss, error / sigma) / sigma, (double)(e + 1));
    }
    total += product;
  }
  return log(total);
}

/* The point is c, and k and the offset of each of two experiments. The first offset has a normal
 * prior. */
static double expected_log_density(ifit_loss loss, const double *point) {
  return log_evidence(loss, point, 0) + log_evidence(loss, point, 1) +
         log(gsl_ran_gaussian_pdf(-50 + 10 * point[2] - 3, 30));
}

static void the_log_density_is_the_likelihood_times_the_prior(void **state) {
  (void)state;
  many_unknowns_init(&study, 2, false);
  study.readings[0].unknown.start = 3;
  study.readings[0].unknown.prior_sd = 30;
  study.experiments[1].weight = 2;
  limit_damping(30);
  many_unknowns_map(&study);
  const double *optimum = many_unknowns_fit(&study, IFIT_AUTO).best.point;
  double points[3][5], found[3];
  for (size_t p = 0; p < 3; p++)
    ifit_copy(points[p], optimum, 5);
  points[1][2] += 0.1;
  points[1][4] -= 0.05;
  points[2][0] += 1;
  assert_true(values_at(points[2], 0).damping > 30);
  for (ifit_loss loss = IFIT_SQUARES; loss <= IFIT_CAUCHY; loss++) {
    ifit_density density;
    const ifit_objective_settings settings = {IFIT_EXACT, 1e-9, loss};
    assert_true(ifit_density_init(&density, &study.map, settings, NULL, &study.arena, NULL));
    const ifit_target *target = &density.target;
    assert_int_equal(target->dimension, 5);
    target->log_density(target->context, IFIT_NEW(&study.arena, char, target->scratch_size),
                        points[0], 3, found);
    assert_true(found[0] > found[1] + 1);
    assert_near(found[0] - found[1],
                expected_log_density(loss, points[0]) - expected_log_density(loss, points[1]),
                5e-3);
    assert_true(found[2] == -INFINITY);
  }
}

static void a_density_eliminates_nothing(void **state) {
  (void)state;
  many_unknowns_init(&study, 2, true);
  study.readings[1].unknown.eliminable = true;
  ifit_density density;
  for (int all = 0; all <= 1; all++) {
    study.source.all_explicit = all;
    many_unknowns_map(&study);
    assert_int_equal(study.map.dimension, 4 + all);
    assert_int_equal(ifit_density_init(&density, &study.map,
                                       (ifit_objective_settings){IFIT_EXACT, 1e-9}, NULL,
                                       &study.arena, NULL),
                     all);
  }
}

int main(void) {
#define TEST(name) cmocka_unit_test_teardown(name, release)
  const struct CMUnitTest tests[] = {
      TEST(two_hundred_unknowns_are_recovered_by_each_solver),
      TEST(a_shared_interval_allows_for_the_blocks),
      TEST(estimated_noise_allows_for_the_points_that_blocks_use),
      TEST(a_left_out_experiment_keeps_its_own_unknowns),
      TEST(block_steps_agree_with_the_dense_solution),
      TEST(ten_times_the_experiments_cost_at_most_twelve_times_as_much),
      TEST(a_normal_prior_pulls_an_unknown_by_its_weight),
      TEST(a_constraint_on_a_parameter_that_differs_is_rejected),
      TEST(the_log_density_is_the_likelihood_times_the_prior),
      TEST(a_density_eliminates_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
