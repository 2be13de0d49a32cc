/* A problem with its noise settled, so that its sum of squares is a calibrated chi-squared. */
#ifndef IFIT_INFER_LIKELIHOOD_H
#define IFIT_INFER_LIKELIHOOD_H

#include "infer/linear.h"

/* The residuals are anchor + (1 + basis stretch basis') strength (inner - centre). */
typedef struct ifit_likelihood {
  const ifit_problem *inner;
  const struct ifit_likelihood *fitted; /* as in the source */
  const double *optimum;
  const double *centre, *strength;
  double *anchor;
  const double *basis; /* column by column; NULL leaves the stretch out */
  double *stretch;
  double least;     /* chi-squared at the optimum */
  double threshold; /* its rise at the edge of the confidence region */
} ifit_likelihood;

/* What a likelihood is made from. */
typedef struct {
  ifit_jacobian *jacobian;   /* of the residuals at a tight tolerance */
  const ifit_problem *quick; /* the same residuals, to a looser tolerance */
  /* If these are a cheaper version of the data, the likelihood of those that were fitted; or NULL.
   * The cheaper residuals at the optimum say nothing, so the law there stands in for the
   * measurements (infer/stand_in.h). */
  const ifit_likelihood *fitted;
  const ifit_linear *linear; /* whose gradient and curvature it is given */
} ifit_likelihood_source;

/* It keeps `optimum`. False if memory runs out. If the optimum cannot be evaluated, `inner` is
 * NULL. */
bool ifit_likelihood_build(ifit_likelihood *likelihood, const ifit_likelihood_source *source,
                           const double *optimum, ifit_arena *arena);

#endif
