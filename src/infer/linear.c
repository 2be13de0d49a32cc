/* Builds the quadratic from the Jacobian and each group's noise. Where noise is correlated or
 * uneven, the covariance of a least-squares fit is a sandwich, and the quadratic is its inverse. */
#include "infer/linear.h"

#include "core/statistics.h"
#include "infer/jacobian.h"
#include "infer/noise.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* However doubtful a noise level is, it rests on this many degrees of freedom. */
static const double least_freedom = 1.5;

typedef struct {
  ifit_jacobian jacobian;
  double *weighted; /* residuals */
  double *variances;
  ifit_noise_pattern *patterns;
} analysis;

static void decompose(analysis *a, const double *variances) {
  const ifit_evaluator *evaluator = &a->jacobian.evaluator;
  ifit_jacobian_decompose(&a->jacobian, variances);
  for (size_t i = 0; i < evaluator->problem->residual_count; i++)
    a->weighted[i] = a->jacobian.strength[i] * evaluator->here[i];
}

static ifit_misfit misfit_of(const analysis *a, const ifit_group *group, size_t first) {
  const int width = a->jacobian.evaluator.problem->dimension;
  return (ifit_misfit){group->count, width, a->weighted + first,
                       a->jacobian.u + first * (size_t)width};
}

/* How many of the fitted parameters a group pays for. */
static double borne_by(const ifit_misfit *misfit) {
  return ifit_dot(misfit->basis, misfit->basis, misfit->count * (size_t)misfit->width);
}

static double trace_of(const ifit_square *matrix, int size) {
  double trace = 0;
  for (int k = 0; k < size; k++)
    trace += matrix->at[k][k];
  return trace;
}

/* The variance of a group's residuals, given how much of the fit it bears. */
static double variance_of(const analysis *a, int g, const ifit_misfit *misfit,
                          ifit_linear *linear) {
  const ifit_group *group = &a->jacobian.evaluator.problem->groups[g];
  ifit_noise_pattern *pattern = &a->patterns[g];
  const double freedom = group->points - borne_by(misfit);
  /* Without its floor, the spread is the root mean square or its robust kin. */
  const double spread = a->jacobian.evaluator.noise[g].spread;
  const double squares = group->points * fmax(0, spread * spread - group->floor * group->floor);
  const double variance = squares / fmax(1, freedom);
  *pattern = (ifit_noise_pattern){1, {1}, .within = 1};
  if (group->noise_known) {
    const bool too_large = freedom > 0.5 && squares > ifit_chi_squared_limit(freedom);
    linear->sd_too_small |= too_large;
    return too_large ? variance : 1;
  }
  if (freedom < least_freedom) {
    const double assumed = pow(0.01 * group->scale, 2);
    linear->noise_assumed = true;
    pattern->doubt = variance > assumed ? 2 / least_freedom : 0;
    return fmax(variance, assumed);
  }
  ifit_noise_study(misfit, group, freedom, pattern);
  return fmax(variance, pow(1e-5 * group->scale, 2));
}

static void study_noise(analysis *a, ifit_linear *linear) {
  const ifit_problem *problem = a->jacobian.evaluator.problem;
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    const ifit_misfit misfit = misfit_of(a, &problem->groups[g], first);
    a->variances[g] = variance_of(a, g, &misfit, linear);
  }
}

/* Sets the quantile, and returns the covariance of the noise that the fit absorbs. Each variance
 * becomes the one that independent residuals would need, to move the fit as much. */
static ifit_square gather_noise(const analysis *a, ifit_linear *linear) {
  const ifit_problem *problem = a->jacobian.evaluator.problem;
  ifit_square total = {{{0}}};
  double doubt = 0;
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    const ifit_misfit misfit = misfit_of(a, &problem->groups[g], first);
    const ifit_square absorbed = ifit_noise_absorbed(&misfit, &a->patterns[g]);
    for (int j = 0; j < misfit.width; j++)
      for (int k = 0; k < misfit.width; k++)
        total.at[j][k] += absorbed.at[j][k];
    const double felt = trace_of(&absorbed, misfit.width), borne = borne_by(&misfit);
    const double inflation = felt > 0 ? felt / borne : 1;
    a->variances[g] *= inflation;
    linear->correlated |= problem->groups[g].serial && inflation > 3;
    doubt += felt * felt * a->patterns[g].doubt;
  }
  /* Welch and Satterthwaite's rule, by each group's share of that noise. */
  doubt = 2e-6 + doubt / pow(trace_of(&total, problem->dimension) + 1e-100, 2);
  linear->quantile = gsl_cdf_tdist_Pinv(0.975, fmax(least_freedom, 2 / doubt));
  return total;
}

/* Stretches chi-squared to the sandwich's curvature, and keeps the direction of its gradient (after
 * Chandler and Bate, 2007). */
static void set_quadratic(const analysis *a, const ifit_square *absorbed, ifit_linear *linear) {
  const ifit_jacobian *jacobian = &a->jacobian;
  const int n = linear->dimension;
  const ifit_square stretch = ifit_matrix_power(absorbed, n, -0.5, 1e6);
  const ifit_square shrink = ifit_matrix_power(absorbed, n, 0.5, 1e6);
  const double inflation = trace_of(absorbed, n) / fmax(1, jacobian->rank);
  for (int m = 0; m < n; m++) {
    double along = 0;
    for (size_t i = 0; i < jacobian->evaluator.problem->residual_count; i++)
      along += jacobian->u[i * (size_t)n + (size_t)m] * a->weighted[i];
    for (int k = 0; k < n; k++) {
      if (jacobian->singular[k] == 0)
        continue;
      linear->offset[k] += shrink.at[k][m] * along / inflation;
      for (int j = 0; j < n; j++)
        linear->root[k][j] += stretch.at[k][m] * jacobian->singular[m] * jacobian->v.at[j][m];
    }
  }
}

static void find_walls(const ifit_evaluator *evaluator, const ifit_point *optimum,
                       ifit_linear *linear) {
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
  decompose(a, NULL);
  study_noise(a, linear);
  decompose(a, a->variances);
  const ifit_square absorbed = gather_noise(a, linear);
  set_quadratic(a, &absorbed, linear);
  find_walls(&a->jacobian.evaluator, optimum, linear);
  linear->known = true;
}

bool ifit_linear_weigh(ifit_linear *linear, const ifit_problem *problem, const ifit_point *optimum,
                       double accuracy, double *variances) {
  *linear = (ifit_linear){problem->dimension, .quantile = gsl_cdf_ugaussian_Pinv(0.975)};
  analysis a;
  bool ready = ifit_jacobian_open(&a.jacobian, problem, optimum, accuracy);
  ifit_arena *arena = &a.jacobian.evaluator.arena;
  a.weighted = IFIT_NEW(arena, double, problem->residual_count);
  a.variances = variances ? variances : IFIT_NEW(arena, double, (size_t)problem->group_count);
  a.patterns = IFIT_NEW(arena, ifit_noise_pattern, (size_t)problem->group_count);
  ready = ready && !arena->failed;
  /* If the optimum cannot be evaluated so finely, nothing is known and every interval is open. */
  if (ready && a.jacobian.known)
    analyse(&a, optimum, linear);
  ifit_evaluator_close(&a.jacobian.evaluator);
  return ready;
}

bool ifit_linear_build(ifit_linear *linear, const ifit_problem *problem, const ifit_point *optimum,
                       double accuracy) {
  return ifit_linear_weigh(linear, problem, optimum, accuracy, NULL);
}
