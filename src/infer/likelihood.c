#include "infer/likelihood.h"

#include <math.h>
#include <string.h>

/* The curvature that is wanted may differ from the problem's own by at most this factor. */
static const double most_stretch = 300;

/* The data hardly see a direction whose singular value is below this. It is left alone, since a
 * ratio of curvatures there is one of two noises. */
static const double faint = 0.3;

/* The wanted quadratic, in the coordinates in which the Jacobian's own is round. `root` starts as
 * 0.
 */
static void find_wanted(const ifit_jacobian *jacobian, const ifit_linear *linear, double *root,
                        double *gradient, double *curvature) {
  const size_t n = linear->dimension;
  const double *singular = jacobian->singular;
  for (size_t m = 0; m < n; m++)
    for (size_t k = 0; k < n && singular[m] > 0; k++)
      for (size_t j = 0; j < n; j++)
        root[m * n + k] += linear->root[k * n + j] * jacobian->v[j * n + m] / singular[m];
  for (size_t m = 0; m < n; m++) {
    gradient[m] = ifit_dot(root + m * n, linear->offset, n);
    for (size_t k = 0; k < n; k++) {
      const bool seen = singular[m] > faint && singular[k] > faint;
      curvature[m * n + k] = seen ? ifit_dot(root + m * n, root + k * n, n) : m == k;
    }
  }
}

/* Sets the stretch and the anchor. False if memory runs out. */
static bool calibrate(ifit_likelihood *likelihood, const ifit_likelihood_source *source,
                      ifit_jacobian *jacobian, double *anchor) {
  const size_t count = source->quick->residual_count, width = source->linear->dimension;
  ifit_arena *arena = &jacobian->evaluator.arena;
  double *gradient = IFIT_NEW(arena, double, width), *shift = IFIT_NEW(arena, double, width);
  double *curvature = IFIT_NEW(arena, double, width *width);
  double *shrink = IFIT_NEW(arena, double, width *width);
  if (arena->failed)
    return false;
  find_wanted(jacobian, source->linear, shrink, gradient, curvature);
  if (!ifit_symmetric_power(curvature, width, -0.5, most_stretch, shrink) ||
      !ifit_symmetric_power(curvature, width, 0.5, most_stretch, likelihood->stretch))
    return false;
  for (size_t k = 0; k < width; k++) {
    likelihood->stretch[k * width + k] -= 1;
    if (!source->fitted || jacobian->singular[k] > faint)
      shift[k] = ifit_dot(shrink + k * width, gradient, width);
  }
  for (size_t i = 0; i < count && !source->fitted; i++) {
    anchor[i] = jacobian->strength[i] * jacobian->evaluator.here[i];
    for (size_t k = 0; k < width; k++)
      shift[k] -= jacobian->u[i * width + k] * anchor[i];
  }
  for (size_t i = 0; i < count; i++)
    anchor[i] += ifit_dot(jacobian->u + i * width, shift, width);
  likelihood->least = ifit_dot(anchor, anchor, count);
  return true;
}

static const double *copy(ifit_arena *arena, const double *values, size_t count) {
  double *own = IFIT_NEW(arena, double, count);
  return own ? memcpy(own, values, count * sizeof *own) : NULL;
}

static const double *transposed(ifit_arena *arena, const double *matrix, size_t rows,
                                size_t columns) {
  double *own = IFIT_NEW(arena, double, rows *columns);
  for (size_t k = 0; k < columns && own; k++)
    for (size_t i = 0; i < rows; i++)
      own[k * rows + i] = matrix[i * columns + k];
  return own;
}

bool ifit_likelihood_build(ifit_likelihood *likelihood, const ifit_likelihood_source *source,
                           const double *optimum, ifit_arena *arena) {
  const size_t count = source->quick->residual_count, n = source->linear->dimension;
  const double quantile = source->linear->quantile;
  *likelihood = (ifit_likelihood){
      .fitted = source->fitted, .optimum = optimum, .threshold = quantile * quantile};
  ifit_jacobian *jacobian = source->jacobian;
  double *anchor = IFIT_NEW(arena, double, count);
  likelihood->stretch = IFIT_NEW(arena, double, n *n);
  bool done = !arena->failed;
  if (done && jacobian->known) {
    ifit_evaluator *evaluator = &jacobian->evaluator;
    ifit_jacobian_decompose(jacobian, source->linear->variances);
    done = calibrate(likelihood, source, jacobian, anchor);
    /* Differences are taken at one tolerance, so that most of its error cancels. */
    source->quick->evaluate(source->quick->context, evaluator->scratch, optimum, 1,
                            evaluator->trial);
    likelihood->inner =
        isfinite(ifit_dot(evaluator->trial, evaluator->trial, count)) ? source->quick : NULL;
    likelihood->centre = copy(arena, evaluator->trial, count);
    likelihood->strength = copy(arena, jacobian->strength, count);
    likelihood->basis = transposed(arena, jacobian->u, count, n);
    likelihood->anchor = anchor;
  }
  return done && !arena->failed;
}
