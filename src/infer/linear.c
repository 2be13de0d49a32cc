/* Builds the quadratic from the Jacobian and each group's noise. Where noise is correlated or
 * uneven, the covariance of a least-squares fit is a sandwich, and the quadratic is its inverse. */
#include "infer/linear.h"

#include "core/algebra.h"
#include "infer/estimate.h"
#include "infer/noise.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* With this many, Student's t is the normal distribution. */
static const double most_freedom = 1e6;

/* Correlation is worth a warning once it multiplies a variance by this much. */
static const double notable_inflation = 3;

/* The sandwich changes no variance by more than this factor. */
static const double most_inflation = 1e6;

typedef struct {
  ifit_jacobian jacobian;
  double *weighted;           /* residuals */
  double *variances, *shares; /* of each group */
  ifit_noise_size *sizes;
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

static void study_noise(analysis *a, ifit_linear *linear) {
  const ifit_problem *problem = a->jacobian.evaluator.problem;
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    const ifit_misfit misfit = misfit_of(a, &problem->groups[g], first);
    a->shares[g] = borne_by(&misfit);
  }
  ifit_noise_sizes(problem, a->jacobian.evaluator.noise, a->shares, a->sizes);
  first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    const ifit_misfit misfit = misfit_of(a, &problem->groups[g], first);
    ifit_noise_study(&misfit, &problem->groups[g], &a->sizes[g], &a->patterns[g]);
    a->variances[g] = a->sizes[g].variance;
    linear->sd_too_small |= a->sizes[g].sd_too_small;
    linear->noise_assumed |= a->sizes[g].assumed;
  }
}

/* Adds a group's noise to `absorbed`, and returns its trace. The group's variance becomes the one
 * that independent residuals would need, to move the fit as much. */
static double absorb(const analysis *a, int g, size_t first, ifit_linear *linear) {
  const ifit_group *group = &a->jacobian.evaluator.problem->groups[g];
  const ifit_misfit misfit = misfit_of(a, group, first);
  double *own = a->stretch;
  ifit_noise_absorbed(&misfit, &a->patterns[g], own);
  for (size_t i = 0; i < misfit.width * misfit.width; i++)
    a->absorbed[i] += own[i];
  const double felt = trace_of(own, misfit.width), borne = borne_by(&misfit);
  const double inflation = felt > 0 ? felt / borne : 1;
  a->variances[g] *= inflation;
  linear->correlated |= group->serial && inflation > notable_inflation;
  return felt;
}

/* Sets the freedom, by Welch and Satterthwaite's rule and each noise level's share of `absorbed`.
 */
static void gather_noise(const analysis *a, ifit_linear *linear) {
  const ifit_problem *problem = a->jacobian.evaluator.problem;
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count)
    a->shares[g] = problem->groups[g].widening > 0 ? 0 : absorb(a, g, first, linear);
  ifit_sum_over_pools(problem, a->shares);
  double doubt = 0;
  for (int g = 0; g < problem->group_count; g++)
    doubt += ifit_leads_pool(problem, g) ? a->shares[g] * a->shares[g] * a->patterns[g].doubt : 0;
  doubt = 2 / most_freedom + doubt / pow(trace_of(a->absorbed, problem->dimension) + 1e-100, 2);
  linear->freedom = fmax(IFIT_LEAST_FREEDOM, 2 / doubt);
}

/* The square of Student's quantile over the normal one. */
static double widening_of(const ifit_linear *linear) {
  const double upper = (1 + linear->level) / 2;
  return pow(gsl_cdf_tdist_Pinv(upper, linear->freedom) / gsl_cdf_ugaussian_Pinv(upper), 2);
}

/* The spread between specimens has a freedom of its own, which is most often far less than that of
 * the noise. What the one quantile of all intervals leaves of its widening goes into its variance,
 * and so widens only what the specimens differ in (after Banerjee, 1960). */
static void gather_scatter(const analysis *a, ifit_linear *linear) {
  const ifit_problem *problem = a->jacobian.evaluator.problem;
  const double granted = widening_of(linear);
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    if (problem->groups[g].widening == 0)
      continue;
    a->patterns[g].within = fmax(1, problem->groups[g].widening / granted);
    absorb(a, g, first, linear);
  }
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
  a->sizes = IFIT_NEW(arena, ifit_noise_size, (size_t)problem->group_count);
  a->shares = IFIT_NEW(arena, double, (size_t)problem->group_count);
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
  gather_scatter(a, linear);
  find_walls(&a->jacobian.evaluator, optimum, linear);
  linear->known = true;
  return set_quadratic(a, linear);
}

bool ifit_linear_build(ifit_linear *linear, const ifit_problem *problem, const double *optimum,
                       double accuracy, ifit_jacobian *kept, ifit_arena *arena) {
  const size_t n = problem->dimension;
  *linear = (ifit_linear){n, .group_count = problem->group_count, .freedom = most_freedom,
                          .level = IFIT_DEFAULT_LEVEL};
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
  if (kept)
    *kept = a.jacobian;
  else
    ifit_evaluator_close(&a.jacobian.evaluator);
  ifit_linear_set_level(linear, IFIT_DEFAULT_LEVEL);
  return done;
}

void ifit_linear_set_level(ifit_linear *linear, double level) {
  linear->level = level;
  linear->quantile = gsl_cdf_tdist_Pinv((1 + level) / 2, linear->freedom);
}

/* In the units of the present errors, the wanted covariance is M = root covariance root'. With its
 * eigenvalues raised to at least 1, root becomes M^-1/2 root. */
bool ifit_linear_widen(ifit_linear *linear, const double *covariance, size_t count,
                       ifit_arena *arena) {
  const size_t n = linear->dimension;
  double *wanted = IFIT_NEW(arena, double, n *(2 * n + 2));
  if (!wanted)
    return false;
  double *vectors = wanted + n * n, *values = vectors + n * n, *row = values + n;
  for (size_t i = 0; i < n; i++) {
    for (size_t j = 0; j < count; j++)
      row[j] = ifit_dot(covariance + j * count, linear->root + i * n, count) / widening_of(linear);
    for (size_t j = 0; j < n; j++)
      wanted[i * n + j] = ifit_dot(linear->root + j * n, row, count);
  }
  ifit_symmetric_eigen(wanted, n, values, vectors);
  ifit_zero(wanted, n * n);
  for (size_t k = 0; k < n; k++) {
    const double shrink = 1 / sqrt(fmax(1, values[k]));
    row[k] = shrink * ifit_dot(vectors + k * n, linear->offset, n);
    for (size_t i = 0; i < n * n; i++)
      wanted[k * n + i % n] += shrink * vectors[k * n + i / n] * linear->root[i];
  }
  ifit_copy(linear->root, wanted, n * n);
  ifit_copy(linear->offset, row, n);
  /* A likelihood can be stretched only so far, so the noise takes the middle of the widening. */
  for (int g = 0; g < linear->group_count && n > 0; g++)
    linear->variances[g] *= sqrt(fmax(1, values[0]) * fmax(1, values[n - 1]));
  return true;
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
