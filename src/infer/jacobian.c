#include "infer/jacobian.h"

#include <math.h>
#include <string.h>

static const double difference_step = 2e-4;

/* Second-order differences to one side, which also work on a bound. A residual that has a kink or a
 * jump here gets the lesser of its two slopes: the steeper one does not last for an interval. */
static void differentiate(ifit_evaluator *evaluator, const double *optimum, double *kept) {
  const size_t size = evaluator->problem->dimension * evaluator->width;
  const double *slopes = evaluator->slopes;
  ifit_differentiate(evaluator, optimum, difference_step);
  memcpy(kept, slopes, size * sizeof *kept);
  ifit_differentiate(evaluator, optimum, 2 * difference_step);
  for (size_t i = 0; i < size; i++)
    kept[i] = 2 * kept[i] - slopes[i];
  ifit_differentiate(evaluator, optimum, -difference_step);
  for (size_t i = 0; i < size; i++)
    if (fabs(kept[i]) < 1.5 * fabs(slopes[i]))
      evaluator->slopes[i] = kept[i];
}

/* The SVD needs at least as many rows as columns. */
static size_t rows_of(const ifit_problem *problem) {
  return problem->residual_count + problem->dimension;
}

static double leverage(const ifit_jacobian *jacobian, size_t row) {
  const size_t n = jacobian->evaluator.problem->dimension;
  return ifit_dot(jacobian->u + row * n, jacobian->u + row * n, n);
}

/* A sample on a jump in the force has a steep slope, but only while the jump passes it. */
static bool mute_spikes(ifit_jacobian *jacobian) {
  /* A spike has ten times the leverage of the samples this far to either side, and is not tiny. */
  enum { APART = 3 };
  const double least_spike = 0.02;
  ifit_evaluator *evaluator = &jacobian->evaluator;
  const ifit_problem *problem = evaluator->problem;
  bool muted = false;
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    const size_t end = first + problem->groups[g].count;
    for (size_t i = first + APART; problem->groups[g].serial && i + APART < end; i++) {
      const double beside = fmax(leverage(jacobian, i - APART), leverage(jacobian, i + APART));
      if (leverage(jacobian, i) < least_spike + 10 * beside)
        continue;
      for (size_t j = 0; j < problem->dimension; j++)
        evaluator->slopes[j * evaluator->width + i] = 0;
      muted = true;
    }
  }
  return muted;
}

bool ifit_jacobian_open(ifit_jacobian *jacobian, const ifit_problem *problem, const double *optimum,
                        double accuracy) {
  *jacobian = (ifit_jacobian){.accuracy = accuracy};
  ifit_evaluator *evaluator = &jacobian->evaluator;
  const bool opened = ifit_evaluator_open(evaluator, problem, NULL);
  const size_t n = problem->dimension;
  /* It also serves as room for the slopes, whose rows include the constraints. */
  jacobian->u = IFIT_NEW(&evaluator->arena, double, (evaluator->width + n) * n);
  jacobian->singular = IFIT_NEW(&evaluator->arena, double, n);
  jacobian->v = IFIT_NEW(&evaluator->arena, double, n *n);
  jacobian->column_noise = IFIT_NEW(&evaluator->arena, double, n);
  jacobian->strength = IFIT_NEW(&evaluator->arena, double, problem->residual_count);
  if (!opened || evaluator->arena.failed)
    return false;
  jacobian->known = isfinite(ifit_move_to(evaluator, optimum).cost);
  if (jacobian->known)
    differentiate(evaluator, optimum, jacobian->u);
  return true;
}

static void weigh(ifit_jacobian *jacobian, const double *variances) {
  const ifit_evaluator *evaluator = &jacobian->evaluator;
  const ifit_problem *problem = evaluator->problem;
  size_t i = 0;
  for (int g = 0; g < problem->group_count; g++) {
    const double factor = variances ? evaluator->noise[g].level /
                                          sqrt(variances[g] * ifit_loss_consistency(problem->loss))
                                    : 1;
    for (const size_t end = i + problem->groups[g].count; i < end; i++)
      jacobian->strength[i] = factor * sqrt(evaluator->weights[i]);
  }
}

/* Copies a column of the weighted Jacobian, but for groups in which it is no larger than the noise
 * of differencing. Returns the noise in what it copied. */
static double fill_column(ifit_jacobian *jacobian, size_t column) {
  const ifit_problem *problem = jacobian->evaluator.problem;
  const size_t n = problem->dimension;
  const double *slopes = jacobian->evaluator.slopes + column * jacobian->evaluator.width;
  const double *strength = jacobian->strength;
  double total = 0;
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    const size_t end = first + problem->groups[g].count;
    const double each = problem->groups[g].scale * jacobian->accuracy / difference_step;
    double signal = 0, noise = 0;
    for (size_t i = first; i < end; i++) {
      signal += pow(strength[i] * slopes[i], 2);
      noise += pow(strength[i] * each, 2);
    }
    for (size_t i = first; i < end && signal > noise; i++)
      jacobian->u[i * n + column] = strength[i] * slopes[i];
    total += signal > noise ? noise : 0;
  }
  return sqrt(total);
}

static void decompose(ifit_jacobian *jacobian) {
  const ifit_problem *problem = jacobian->evaluator.problem;
  const size_t n = problem->dimension, rows = rows_of(problem);
  double *noise = jacobian->column_noise, *v = jacobian->v, *singular = jacobian->singular;
  ifit_zero(v, n * n);
  memset(jacobian->u, 0, rows * n * sizeof *jacobian->u);
  for (size_t j = 0; j < n; j++)
    noise[j] = fill_column(jacobian, j);
  const bool decomposed = ifit_svd(jacobian->u, rows, n, singular, v);
  jacobian->rank = 0;
  for (size_t k = 0; k < n; k++) {
    double along = 0;
    for (size_t j = 0; j < n; j++)
      along = hypot(along, noise[j] * v[j * n + k]);
    const bool real = decomposed && singular[k] > along + 1e-13 * singular[0];
    singular[k] = real ? singular[k] : 0;
    jacobian->rank += real;
    for (size_t i = 0; i < rows && !real; i++)
      jacobian->u[i * n + k] = 0;
  }
}

void ifit_jacobian_decompose(ifit_jacobian *jacobian, const double *variances) {
  weigh(jacobian, variances);
  decompose(jacobian);
  if (mute_spikes(jacobian))
    decompose(jacobian);
}
