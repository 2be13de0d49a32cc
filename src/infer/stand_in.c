/* The unknown part of r is noise of unit variance, and each point measures r'd. So the anchor takes
 * a Kalman step: with P the projection on what is still unknown and s the error of that
 * measurement, it moves by P d (r'd - anchor'd) / (d'P d + s^2). */
#include "infer/stand_in.h"

#include "core/algebra.h"

#include <math.h>

/* The cheaper data's d errs by about this share of its length, or of 1 if that is more. */
static const double coarseness = 0.1;

/* r'd on the fitted data, for each point. False if memory runs out. */
static bool measure(const ifit_likelihood *likelihood, const double *variances,
                    const double *const *points, size_t count, double *products) {
  const size_t rows = likelihood->fitted->residual_count;
  ifit_evaluator evaluator;
  const bool opened = ifit_evaluator_open(&evaluator, likelihood->fitted, NULL);
  double *strength = opened ? IFIT_NEW(&evaluator.arena, double, rows) : NULL;
  if (strength) {
    ifit_move_to(&evaluator, likelihood->optimum);
    ifit_find_strengths(&evaluator, variances, strength);
  }
  for (size_t m = 0; m < count && strength; m++) {
    const double *here = evaluator.here, *there = evaluator.trial;
    ifit_evaluate(&evaluator, points[m], 1, evaluator.trial);
    for (size_t i = 0; i < rows; i++)
      products[m] += strength[i] * strength[i] * here[i] * (there[i] - here[i]);
  }
  ifit_evaluator_close(&evaluator);
  return strength != NULL;
}

/* Takes q q'change from `rest`, for each of `count` vectors q that lie end to end. */
static void project_out(const double *vectors, size_t count, const double *change, size_t rows,
                        double *rest) {
  for (const double *q = vectors; q < vectors + count * rows; q += rows) {
    const double along = ifit_dot(q, change, rows);
    for (size_t i = 0; i < rows; i++)
      rest[i] -= along * q[i];
  }
}

/* P is 1 - q q', summed over the basis and the first `m` of `learnt`. This writes the next. */
static void learn(ifit_likelihood *likelihood, ifit_probe *probe, const double *point,
                  double product, double *learnt, size_t m) {
  const size_t rows = likelihood->inner->residual_count;
  double *change = probe->evaluator.trial, *unknown = learnt + m * rows;
  ifit_evaluate(&probe->evaluator, point, 1, change);
  for (size_t i = 0; i < rows; i++)
    unknown[i] = change[i] -= likelihood->anchor[i];
  project_out(likelihood->basis, likelihood->inner->dimension, change, rows, unknown);
  project_out(learnt, m, change, rows, unknown);
  const double error = coarseness * coarseness * fmax(1, ifit_dot(change, change, rows));
  const double deviation = sqrt(ifit_dot(change, unknown, rows) + error);
  const double surprise = (product - ifit_dot(likelihood->anchor, change, rows)) / deviation;
  if (!isfinite(surprise)) {
    ifit_zero(unknown, rows);
    return;
  }
  for (size_t i = 0; i < rows; i++) {
    unknown[i] /= deviation;
    likelihood->anchor[i] += surprise * unknown[i];
  }
  likelihood->least = ifit_dot(likelihood->anchor, likelihood->anchor, rows);
}

bool ifit_stand_in_learn(ifit_likelihood *likelihood, ifit_probe *probe, const double *variances,
                         const double *const *points, size_t count) {
  ifit_arena arena = {0};
  double *products = IFIT_NEW(&arena, double, count);
  double *learnt = IFIT_NEW(&arena, double, count * likelihood->inner->residual_count);
  const bool done = !arena.failed && measure(likelihood, variances, points, count, products);
  for (size_t m = 0; m < count && done; m++)
    learn(likelihood, probe, points[m], products[m], learnt, m);
  ifit_arena_free(&arena);
  return done;
}
