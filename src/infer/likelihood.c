#include "infer/likelihood.h"

#include "infer/jacobian.h"

#include <math.h>
#include <string.h>

/* The curvature that is wanted may differ from the problem's own by at most this factor. */
static const double most_stretch = 300;

/* The wanted quadratic, in the coordinates in which the Jacobian's own is round. */
static ifit_square wanted_curvature(const ifit_jacobian *jacobian, const ifit_linear *linear,
                                    double *gradient) {
  const int n = linear->dimension;
  ifit_square root = {{{0}}}, curvature = {{{0}}};
  for (int m = 0; m < n; m++)
    for (int k = 0; k < n && jacobian->singular[m] > 0; k++)
      for (int j = 0; j < n; j++)
        root.at[m][k] += linear->root[k][j] * jacobian->v.at[j][m] / jacobian->singular[m];
  for (int m = 0; m < n; m++) {
    /* A direction that the data hardly see is left alone: a ratio there is one of two noises. */
    const bool seen = jacobian->singular[m] > 0.3;
    gradient[m] = ifit_dot(root.at[m], linear->offset, (size_t)n);
    for (int k = 0; k < n; k++)
      curvature.at[m][k] = seen && jacobian->singular[k] > 0.3
                               ? ifit_dot(root.at[m], root.at[k], (size_t)n)
                               : m == k;
  }
  return curvature;
}

static void calibrate(ifit_likelihood *likelihood, const ifit_likelihood_source *source,
                      const ifit_jacobian *jacobian, double *anchor) {
  const int n = source->linear->dimension;
  const size_t count = source->precise->residual_count, width = (size_t)n;
  double gradient[IFIT_MAX_DIMENSION], shift[IFIT_MAX_DIMENSION];
  const ifit_square curvature = wanted_curvature(jacobian, source->linear, gradient);
  const ifit_square shrink = ifit_matrix_power(&curvature, n, -0.5, most_stretch);
  likelihood->stretch = ifit_matrix_power(&curvature, n, 0.5, most_stretch);
  for (int k = 0; k < n; k++) {
    likelihood->stretch.at[k][k] -= 1;
    shift[k] = source->stands_in && jacobian->singular[k] <= 0.3
                   ? 0
                   : ifit_dot(shrink.at[k], gradient, width);
  }
  for (size_t i = 0; i < count && !source->stands_in; i++) {
    anchor[i] = jacobian->strength[i] * jacobian->evaluator.here[i];
    for (size_t k = 0; k < width; k++)
      shift[k] -= jacobian->u[i * width + k] * anchor[i];
  }
  for (size_t i = 0; i < count; i++)
    anchor[i] += ifit_dot(jacobian->u + i * width, shift, width);
  likelihood->least = ifit_dot(anchor, anchor, count);
}

static const double *copy(ifit_arena *arena, const double *values, size_t count) {
  double *own = IFIT_NEW(arena, double, count);
  return own ? memcpy(own, values, count * sizeof *own) : NULL;
}

bool ifit_likelihood_build(ifit_likelihood *likelihood, const ifit_likelihood_source *source,
                           const ifit_point *optimum, ifit_arena *arena) {
  const size_t count = source->precise->residual_count;
  const double quantile = source->linear->quantile;
  *likelihood = (ifit_likelihood){.optimum = *optimum, .threshold = quantile * quantile};
  ifit_jacobian jacobian;
  double *anchor = IFIT_NEW(arena, double, count);
  const bool opened =
      ifit_jacobian_open(&jacobian, source->precise, optimum, source->accuracy) && anchor;
  if (opened && jacobian.known) {
    ifit_evaluator *evaluator = &jacobian.evaluator;
    ifit_jacobian_decompose(&jacobian, source->variances);
    calibrate(likelihood, source, &jacobian, anchor);
    /* Differences are taken at one tolerance, so that most of its error cancels. */
    source->quick->evaluate(source->quick->context, evaluator->scratch, optimum, 1,
                            evaluator->trial);
    likelihood->inner =
        isfinite(ifit_dot(evaluator->trial, evaluator->trial, count)) ? source->quick : NULL;
    likelihood->centre = copy(arena, evaluator->trial, count);
    likelihood->strength = copy(arena, jacobian.strength, count);
    likelihood->basis = copy(arena, jacobian.u, count * (size_t)source->linear->dimension);
    likelihood->anchor = anchor;
  }
  ifit_evaluator_close(&jacobian.evaluator);
  return opened && !arena->failed;
}
