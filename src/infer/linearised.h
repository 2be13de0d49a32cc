/* A map with deviations, taken to first order about a point as a mixed model. */
#ifndef IFIT_INFER_LINEARISED_H
#define IFIT_INFER_LINEARISED_H

#include "infer/mixed.h"
#include "infer/noise.h"
#include "model/objective.h"

/* The noise within specimens. It starts as {0}. */
typedef struct {
  /* For each experiment, IFIT_MAX_GROUPS in turn. A variance is that of independent noise that
   * would move the specimen's own coordinates as much. */
  ifit_noise_size *sizes;
  double freedom; /* of a typical noise level; 0 if none shows, and infinite if all are stated */
  /* From the caller: what the law misses is much the same in every record, and so is no noise
   * between them. Correlation then takes only so many of a record's points away. */
  bool misfit_is_common;
} ifit_specimen_noise;

/* The objective has the exact data. If `noise` has no sizes, they are found from the residuals at
 * this point, where the deviations should be all but free. If the point cannot be evaluated,
 * `mixed` is left without specimens. False if memory runs out. */
bool ifit_linearise_specimens(ifit_mixed *mixed, const ifit_objective *objective,
                              const double *point, ifit_specimen_noise *noise, ifit_arena *arena);

#endif
