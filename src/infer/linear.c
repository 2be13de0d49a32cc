/* Builds the quadratic: the weighted Jacobian, its SVD, and each group's noise level. */
#include "infer/linear.h"

#include "core/algebra.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

static const double difference_step = 2e-4;

typedef struct {
  ifit_evaluator evaluator;
  size_t rows;      /* of the matrix: at least as many as columns */
  double *matrix;   /* the weighted Jacobian, and then its U */
  double *strength; /* of each residual: the root of its weight */
  double singular[IFIT_MAX_DIMENSION], v[IFIT_MAX_DIMENSION * IFIT_MAX_DIMENSION];
  double accuracy;
} analysis;

/* Second-order differences to one side, which also work on a bound. */
static void differentiate(analysis *a, const ifit_point *optimum, double *forward) {
  ifit_evaluator *evaluator = &a->evaluator;
  const ifit_problem *problem = evaluator->problem;
  const size_t size = (size_t)problem->dimension * evaluator->width;
  ifit_differentiate(evaluator, optimum, difference_step);
  memcpy(forward, evaluator->slopes, size * sizeof *forward);
  ifit_differentiate(evaluator, optimum, 2 * difference_step);
  for (size_t i = 0; i < size; i++)
    evaluator->slopes[i] = 2 * forward[i] - evaluator->slopes[i];
}

/* Copies a column of the weighted Jacobian, but for groups in which it is no larger than the noise
 * of differencing. Returns the noise in what it copied. */
static double fill_column(analysis *a, size_t column) {
  const ifit_problem *problem = a->evaluator.problem;
  const size_t n = (size_t)problem->dimension;
  const double *slopes = a->evaluator.slopes + column * a->evaluator.width;
  double total = 0;
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    const size_t end = first + problem->groups[g].count;
    const double each = problem->groups[g].scale * a->accuracy / difference_step;
    double signal = 0, noise = 0;
    for (size_t i = first; i < end; i++) {
      signal += pow(a->strength[i] * slopes[i], 2);
      noise += pow(a->strength[i] * each, 2);
    }
    for (size_t i = first; i < end && signal > noise; i++)
      a->matrix[i * n + column] = a->strength[i] * slopes[i];
    total += signal > noise ? noise : 0;
  }
  return sqrt(total);
}

/* Decomposes the weighted Jacobian. Singular values within its noise become 0. Returns the rank. */
static int decompose(analysis *a) {
  const size_t n = (size_t)a->evaluator.problem->dimension;
  double noise[IFIT_MAX_DIMENSION];
  memset(a->matrix, 0, a->rows * n * sizeof *a->matrix);
  for (size_t j = 0; j < n; j++)
    noise[j] = fill_column(a, j);
  const bool decomposed = ifit_svd(a->matrix, a->rows, n, a->singular, a->v);
  int rank = 0;
  for (size_t k = 0; k < n; k++) {
    double along = 0;
    for (size_t j = 0; j < n && decomposed; j++)
      along = hypot(along, noise[j] * a->v[j * n + k]);
    const bool real = decomposed && a->singular[k] > along + 1e-13 * a->singular[0];
    a->singular[k] = real ? a->singular[k] : 0;
    rank += real;
  }
  return rank;
}

/* How many times fewer independent points a record has than samples, if its errors are AR(1). */
static double serial_inflation(const double *r, size_t count) {
  double lagged = 0, squares = 1e-300;
  for (size_t i = 0; i < count; i++) {
    lagged += i > 0 ? r[i] * r[i - 1] : 0;
    squares += r[i] * r[i];
  }
  const double correlation = fmax(0, lagged / squares);
  return fmax(1, fmin((double)count / 4, (1 + correlation) / (1 - correlation)));
}

/* The variance of a group's residuals, given how much of the fit it bears. */
static double variance_of(const analysis *a, int g, size_t first, double borne,
                          ifit_linear *linear) {
  const ifit_group *group = &a->evaluator.problem->groups[g];
  const double *r = a->evaluator.here + first, freedom = group->points - borne;
  /* Without its floor, the spread is the root mean square or its robust kin. */
  const double spread = a->evaluator.noise[g].spread;
  const double squares = group->points * fmax(0, spread * spread - group->floor * group->floor);
  double variance = squares / fmax(1, freedom);
  if (group->noise_known) {
    const bool too_large = freedom > 0.5 && squares > freedom + 3 * sqrt(2 * freedom) + 3;
    linear->sd_too_small |= too_large;
    return too_large ? variance : 1;
  }
  linear->noise_assumed |= freedom < 1.5;
  const double least = group->scale * (freedom < 1.5 ? 0.01 : 1e-5);
  const double inflation = group->serial ? serial_inflation(r, group->count) : 1;
  linear->correlated |= inflation > 2;
  return fmax(variance * inflation, least * least);
}

/* Replaces each group's noise level by an unbiased one. Returns the degrees of freedom behind them.
 */
static double reweigh(analysis *a, int rank, ifit_linear *linear) {
  const ifit_problem *problem = a->evaluator.problem;
  const size_t n = (size_t)problem->dimension;
  double uncertainty = 0;
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    const ifit_group *group = &problem->groups[g];
    double borne = 0;
    for (size_t i = first; i < first + group->count; i++)
      for (size_t k = 0; k < n; k++)
        borne += a->singular[k] > 0 ? a->matrix[i * n + k] * a->matrix[i * n + k] : 0;
    const double variance = variance_of(a, g, first, borne, linear),
                 level = a->evaluator.noise[g].level;
    for (size_t i = first; i < first + group->count; i++)
      a->strength[i] *= level / sqrt(variance * ifit_loss_consistency(problem->loss));
    linear->margin += rank > 0 ? borne / rank * variance / (level * level) : 0;
    /* Welch and Satterthwaite's rule, by each group's share of the fit. */
    if (!group->noise_known && rank > 0 && group->points - borne >= 1.5)
      uncertainty += pow(borne / rank, 2) / (group->points - borne);
  }
  return 1 / fmax(uncertainty, 1e-6);
}

static void find_walls(const analysis *a, const ifit_point *optimum, ifit_linear *linear) {
  const ifit_evaluator *evaluator = &a->evaluator;
  const ifit_problem *problem = evaluator->problem;
  for (int j = 0; j < problem->dimension; j++)
    if (optimum->at[j] <= 0 || optimum->at[j] >= problem->upper.at[j])
      linear->walls[linear->wall_count++][j] = optimum->at[j] <= 0 ? -1 : 1;
  for (size_t i = problem->residual_count; i < evaluator->width; i++) {
    if (evaluator->here[i] < -IFIT_ACTIVE || linear->wall_count == IFIT_MAX_WALLS)
      continue;
    double length = 0, *wall = linear->walls[linear->wall_count];
    for (int j = 0; j < problem->dimension; j++)
      length = hypot(length, evaluator->slopes[(size_t)j * evaluator->width + i]);
    for (int j = 0; j < problem->dimension && length > 0; j++)
      wall[j] = evaluator->slopes[(size_t)j * evaluator->width + i] / length;
    linear->wall_count += length > 0;
  }
}

static void analyse(analysis *a, const ifit_point *optimum, ifit_linear *linear) {
  const ifit_problem *problem = a->evaluator.problem;
  const size_t n = (size_t)problem->dimension;
  for (size_t i = 0; i < problem->residual_count; i++)
    a->strength[i] = sqrt(a->evaluator.weights[i]);
  linear->quantile = gsl_cdf_tdist_Pinv(0.975, reweigh(a, decompose(a), linear));
  linear->margin = fmax(1, linear->margin) * linear->quantile * linear->quantile / 2;
  decompose(a);
  for (size_t k = 0; k < n; k++) {
    for (size_t j = 0; j < n; j++)
      linear->root[k][j] = a->singular[k] * a->v[j * n + k];
    for (size_t i = 0; i < problem->residual_count && a->singular[k] > 0; i++)
      linear->offset[k] += a->matrix[i * n + k] * a->strength[i] * a->evaluator.here[i];
  }
  find_walls(a, optimum, linear);
}

bool ifit_linear_build(ifit_linear *linear, const ifit_problem *problem, const ifit_point *optimum,
                       double accuracy) {
  *linear = (ifit_linear){problem->dimension};
  analysis a = {.rows = problem->residual_count + IFIT_MAX_DIMENSION, .accuracy = accuracy};
  bool ready = ifit_evaluator_open(&a.evaluator, problem, NULL);
  a.matrix =
      IFIT_NEW(&a.evaluator.arena, double, (a.rows + IFIT_MAX_CONSTRAINTS) * IFIT_MAX_DIMENSION);
  a.strength = IFIT_NEW(&a.evaluator.arena, double, a.rows);
  ready = ready && !a.evaluator.arena.failed;
  linear->quantile = gsl_cdf_ugaussian_Pinv(0.975);
  /* If the optimum cannot be evaluated so finely, nothing is known and every interval is open. */
  if (ready && isfinite(ifit_move_to(&a.evaluator, optimum).cost)) {
    differentiate(&a, optimum, a.matrix);
    analyse(&a, optimum, linear);
  }
  ifit_evaluator_close(&a.evaluator);
  return ready;
}
