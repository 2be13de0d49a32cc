/* A problem with its noise settled, so that its sum of squares is a calibrated chi-squared. */
#ifndef IFIT_INFER_LIKELIHOOD_H
#define IFIT_INFER_LIKELIHOOD_H

#include "infer/linear.h"

/* The residuals are anchor + (1 + basis stretch basis') strength (inner - centre). */
typedef struct {
  const ifit_problem *inner;
  const ifit_problem *fitted; /* as in the source */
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
  /* NULL, or the data that were fitted if these are a cheaper version, whose residuals at the
   * optimum say nothing. The law there then stands in for the measurements (infer/stand_in.h). */
  const ifit_problem *fitted;
  const ifit_linear *linear; /* whose gradient and curvature it is given */
} ifit_likelihood_source;

/* It keeps `optimum`. False if memory runs out. If the optimum cannot be evaluated, `inner` is
 * NULL. */
bool ifit_likelihood_build(ifit_likelihood *likelihood, const ifit_likelihood_source *source,
                           const double *optimum, ifit_arena *arena);

#endif
