/* Builds the quadratic from the Jacobian and each group's noise. Where noise is correlated or
 * uneven, the covariance of a least-squares fit is a sandwich, and the quadratic is its inverse. */
#include "infer/linear.h"

#include "core/algebra.h"
#include "core/statistics.h"
#include "infer/estimate.h"
#include "infer/jacobian.h"
#include "infer/noise.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* However doubtful a noise level is, it rests on this many degrees of freedom. */
static const double least_freedom = 1.5;

/* With this many, Student's t is the normal distribution. */
static const double most_freedom = 1e6;

/* Correlation is worth a warning once it multiplies a variance by this much. */
static const double notable_inflation = 3;

/* The sandwich changes no variance by more than this factor. */
static const double most_inflation = 1e6;

typedef struct {
  ifit_jacobian jacobian;
  double *weighted; /* residuals */
  double *variances;
  ifit_noise_pattern *patterns;
  ifit_noise_workspace work;
  /* The covariance of the noise that the fit absorbs, and room for two more such matrices. */
  double *absorbed, *stretch, *shrink;
} analysis;

static void decompose(analysis *a, const double *variances) {
  const ifit_evaluator *evaluator = &a->jacobian.evaluator;
  ifit_jacobian_decompose(&a->jacobian, variances);
  for (size_t i = 0; i < evaluator->problem->residual_count; i++)
    a->weighted[i] = a->jacobian.strength[i] * evaluator->here[i];
}

static ifit_misfit misfit_of(const analysis *a, const ifit_group *group, size_t first) {
  const size_t width = a->jacobian.evaluator.problem->dimension;
  return (ifit_misfit){group->count, width, a->weighted + first, a->jacobian.u + first * width,
                       &a->work};
}

/* How many of the fitted parameters a group pays for. */
static double borne_by(const ifit_misfit *misfit) {
  return ifit_dot(misfit->basis, misfit->basis, misfit->count * misfit->width);
}

static double trace_of(const double *matrix, size_t size) {
  double trace = 0;
  for (size_t k = 0; k < size; k++)
    trace += matrix[k * size + k];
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
  const double least = group->noise_known ? 0 : group->least_noise * group->least_noise;
  const double variance = fmax(squares / fmax(1, freedom), least);
  *pattern = (ifit_noise_pattern){1, {1}, .within = 1};
  if (group->noise_known) {
    const bool too_large = freedom > 0.5 && squares > ifit_chi_squared_limit(freedom);
    linear->sd_too_small |= too_large && group->points > 1;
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

/* Sets the freedom, and `absorbed`. Each variance
 * becomes the one that independent residuals would need, to move the fit as much. */
static void gather_noise(const analysis *a, ifit_linear *linear) {
  const ifit_problem *problem = a->jacobian.evaluator.problem;
  double *own = a->stretch, doubt = 0;
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    const ifit_misfit misfit = misfit_of(a, &problem->groups[g], first);
    ifit_noise_absorbed(&misfit, &a->patterns[g], own);
    for (size_t i = 0; i < misfit.width * misfit.width; i++)
      a->absorbed[i] += own[i];
    const double felt = trace_of(own, misfit.width), borne = borne_by(&misfit);
    const double inflation = felt > 0 ? felt / borne : 1;
    a->variances[g] *= inflation;
    linear->correlated |= problem->groups[g].serial && inflation > notable_inflation;
    doubt += felt * felt * a->patterns[g].doubt;
  }
  /* Welch and Satterthwaite's rule, by each group's share of that noise. */
  doubt = 2 / most_freedom + doubt / pow(trace_of(a->absorbed, problem->dimension) + 1e-100, 2);
  linear->freedom = fmax(least_freedom, 2 / doubt);
}

/* Stretches chi-squared to the sandwich's curvature, and keeps the direction of its gradient (after
 * Chandler and Bate, 2007). */
static bool set_quadratic(const analysis *a, ifit_linear *linear) {
  const ifit_jacobian *jacobian = &a->jacobian;
  const size_t n = linear->dimension;
  if (!ifit_symmetric_power(a->absorbed, n, -0.5, most_inflation, a->stretch) ||
      !ifit_symmetric_power(a->absorbed, n, 0.5, most_inflation, a->shrink))
    return false;
  const double inflation = trace_of(a->absorbed, n) / fmax(1, jacobian->rank);
  for (size_t m = 0; m < n; m++) {
    double along = 0;
    for (size_t i = 0; i < jacobian->evaluator.problem->residual_count; i++)
      along += jacobian->u[i * n + m] * a->weighted[i];
    for (size_t k = 0; k < n; k++) {
      if (jacobian->singular[k] == 0)
        continue;
      linear->offset[k] += a->shrink[k * n + m] * along / inflation;
      for (size_t j = 0; j < n; j++)
        linear->root[k * n + j] +=
            a->stretch[k * n + m] * jacobian->singular[m] * jacobian->v[j * n + m];
    }
  }
  return true;
}

static void find_walls(const ifit_evaluator *evaluator, const double *optimum,
                       ifit_linear *linear) {
  const ifit_problem *problem = evaluator->problem;
  const size_t n = problem->dimension;
  for (size_t j = 0; j < n && linear->wall_count < IFIT_MAX_WALLS; j++)
    if (optimum[j] <= 0 || optimum[j] >= problem->upper[j])
      linear->walls[linear->wall_count++ * n + j] = optimum[j] <= 0 ? -1 : 1;
  for (size_t i = problem->residual_count; i < evaluator->width; i++) {
    if (evaluator->here[i] < -IFIT_ACTIVE || linear->wall_count == IFIT_MAX_WALLS)
      continue;
    double length = 0, *wall = linear->walls + linear->wall_count * n;
    for (size_t j = 0; j < n; j++)
      length = hypot(length, evaluator->slopes[j * evaluator->width + i]);
    for (size_t j = 0; j < n && length > 0; j++)
      wall[j] = evaluator->slopes[j * evaluator->width + i] / length;
    linear->wall_count += length > 0;
  }
}

/* False if memory runs out. */
static bool analyse(analysis *a, const double *optimum, ifit_linear *linear) {
  const ifit_problem *problem = a->jacobian.evaluator.problem;
  const size_t n = problem->dimension;
  ifit_arena *arena = &a->jacobian.evaluator.arena;
  a->weighted = IFIT_NEW(arena, double, problem->residual_count);
  a->patterns = IFIT_NEW(arena, ifit_noise_pattern, (size_t)problem->group_count);
  a->work = ifit_noise_workspace_new(n, arena);
  a->absorbed = IFIT_NEW(arena, double, n *n);
  a->stretch = IFIT_NEW(arena, double, n *n);
  a->shrink = IFIT_NEW(arena, double, n *n);
  if (arena->failed)
    return false;
  decompose(a, NULL);
  study_noise(a, linear);
  decompose(a, a->variances);
  gather_noise(a, linear);
  find_walls(&a->jacobian.evaluator, optimum, linear);
  linear->known = true;
  return set_quadratic(a, linear);
}

bool ifit_linear_build(ifit_linear *linear, const ifit_problem *problem, const double *optimum,
                       double accuracy, ifit_arena *arena) {
  const size_t n = problem->dimension;
  *linear = (ifit_linear){n, .freedom = most_freedom};
  linear->root = IFIT_NEW(arena, double, n *n);
  linear->offset = IFIT_NEW(arena, double, n);
  linear->walls = IFIT_NEW(arena, double, IFIT_MAX_WALLS *n);
  linear->variances = IFIT_NEW(arena, double, (size_t)problem->group_count);
  if (arena->failed)
    return false;
  analysis a = {.variances = linear->variances};
  bool done = ifit_jacobian_open(&a.jacobian, problem, optimum, accuracy);
  /* If the optimum cannot be evaluated so finely, nothing is known and every interval is open. */
  if (done && a.jacobian.known)
    done = analyse(&a, optimum, linear);
  ifit_evaluator_close(&a.jacobian.evaluator);
  ifit_linear_set_level(linear, IFIT_DEFAULT_LEVEL);
  return done;
}

void ifit_linear_set_level(ifit_linear *linear, double level) {
  linear->level = level;
  linear->quantile = gsl_cdf_tdist_Pinv((1 + level) / 2, linear->freedom);
}

void ifit_linear_information(const ifit_linear *linear, const double *room, double *information) {
  const size_t n = linear->dimension;
  ifit_zero(information, n * n);
  for (size_t i = 0; i < n; i++) {
    information[i * n + i] = room ? 1 / (room[i] * room[i]) : 0;
    for (size_t j = 0; j < n; j++)
      for (size_t k = 0; k < n; k++)
        information[i * n + j] += linear->root[k * n + i] * linear->root[k * n + j];
  }
}
