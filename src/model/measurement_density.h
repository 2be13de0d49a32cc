/* The likelihood of an objective's measurements, with every noise level integrated out.
 *
 * With the loss rho (solve/loss.h), n points that share the noise level sigma have the likelihood
 *
 *   (sigma^-n exp(-sum rho(r / sigma) - n rho(floor / sigma)))^weight,
 *
 * where sigma is 1 if the noise is stated, and otherwise has the prior 1 / sigma. The floor keeps
 * points that a law can match exactly from having no noise. The noise of a record may also be
 * correlated: see model/correlation.h. */
#ifndef IFIT_MODEL_MEASUREMENT_DENSITY_H
#define IFIT_MODEL_MEASUREMENT_DENSITY_H

#include "model/correlation.h"
#include "model/objective.h"
#include "solve/evaluator.h"

/* How one of the problem's groups counts. */
typedef struct {
  size_t first;                        /* residual */
  bool measured;                       /* it is no prior */
  const ifit_correlation *correlation; /* or NULL */
} ifit_noise_source;

/* Changes an objective's groups to those of the likelihood, and returns a source for each, or NULL
 * if memory runs out. `variances` are those of the groups at the optimum, or NULL: they show where
 * stated errors are too small, and then only the errors' ratios count. */
const ifit_noise_source *ifit_noise_sources(ifit_objective *objective, const double *variances,
                                            ifit_arena *arena);

/* The log-likelihood of a row, up to a constant. It overwrites the row, and the evaluator's working
 * memory. */
double ifit_log_likelihood(const ifit_noise_source *sources, ifit_evaluator *evaluator,
                           double *row);

/* Turns an evaluator's row, slopes and weights into those of independent residuals. */
void ifit_decorrelate(const ifit_noise_source *sources, ifit_evaluator *evaluator);

#endif
