/* The unknown part of r is noise of unit variance, and each true rise measures r'd. So the anchor
 * takes a Kalman step. With P the projection on what is still unknown, and s the error of that
 * measurement, it moves by P d (true rise - own rise) / 2 (d'P d + s^2). */
#include "infer/stand_in.h"

#include "core/algebra.h"

#include <math.h>

/* The cheaper data's d errs by about this share of its length, or of 1 if that is more. */
static const double coarseness = 0.1;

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
static void learn(ifit_likelihood *likelihood, ifit_probe *probe, const ifit_spot *spot,
                  double *learnt, size_t m) {
  const size_t rows = likelihood->inner->residual_count;
  double *change = probe->evaluator.trial;
  ifit_evaluate(&probe->evaluator, spot->point, 1, change);
  const double excess = ifit_dot(change, change, rows) - likelihood->least - spot->rise;
  /* The spot was chosen to suit the cheaper data. A true rise that is higher there may be as low
   * close by, so it is no reason to close the valley. */
  if (!(excess > 0 && isfinite(excess)))
    return;
  for (size_t i = 0; i < rows; i++)
    change[i] -= likelihood->anchor[i];
  double *unknown = learnt + m * rows;
  ifit_copy(unknown, change, rows);
  project_out(likelihood->basis, likelihood->inner->dimension, change, rows, unknown);
  project_out(learnt, m, change, rows, unknown);
  const double error = coarseness * coarseness * fmax(1, ifit_dot(change, change, rows));
  const double deviation = sqrt(ifit_dot(change, unknown, rows) + error);
  for (size_t i = 0; i < rows; i++) {
    unknown[i] /= deviation;
    likelihood->anchor[i] -= excess / 2 / deviation * unknown[i];
  }
  likelihood->least = ifit_dot(likelihood->anchor, likelihood->anchor, rows);
}

bool ifit_stand_in_learn(ifit_likelihood *likelihood, ifit_probe *probe, ifit_spot *spots,
                         size_t count) {
  ifit_probe fitted;
  const bool opened = ifit_probe_open(&fitted, likelihood->fitted, NULL);
  double *learnt =
      IFIT_NEW(&fitted.evaluator.arena, double, count * likelihood->inner->residual_count);
  const bool ready = opened && learnt;
  if (ready)
    ifit_probe_spots(&fitted, spots, count);
  for (size_t m = 0; m < count && ready; m++)
    learn(likelihood, probe, &spots[m], learnt, m);
  ifit_evaluator_close(&fitted.evaluator);
  return ready;
}
