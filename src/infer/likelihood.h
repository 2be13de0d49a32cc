/* A problem with its noise settled, so that its sum of squares is a calibrated chi-squared. */
#ifndef IFIT_INFER_LIKELIHOOD_H
#define IFIT_INFER_LIKELIHOOD_H

#include "infer/linear.h"

/* The residuals are anchor + (1 + basis stretch basis') strength (inner - centre). */
typedef struct {
  const ifit_problem *inner;
  ifit_point optimum;
  const double *centre, *strength, *anchor;
  const double *basis; /* NULL leaves the stretch out */
  ifit_square stretch;
  double least;     /* chi-squared at the optimum */
  double threshold; /* its rise at the edge of the 95% region */
} ifit_likelihood;

/* What a likelihood is made from. */
typedef struct {
  const ifit_problem *precise; /* for derivatives, with about this relative `accuracy` */
  double accuracy;
  const ifit_problem *quick; /* the same residuals, to a looser tolerance */
  /* These are a cheaper version of the data than the one that was fitted, so that their residuals
   * at the optimum say nothing. The law there then stands in for the measurements. */
  bool stands_in;
  const double *variances;
  const ifit_linear *linear; /* whose gradient and curvature it is given */
} ifit_likelihood_source;

/* False if memory runs out. If the optimum cannot be evaluated, `inner` is NULL. */
bool ifit_likelihood_build(ifit_likelihood *likelihood, const ifit_likelihood_source *source,
                           const ifit_point *optimum, ifit_arena *arena);

/* One more residual, stiffness * (measure - target), which holds a quantity near a value. */
typedef struct {
  double (*measure)(const void *context, const ifit_point *point);
  const void *context;
  double target, stiffness;
} ifit_spring;

/* One thread's means of evaluating a likelihood. It must not be moved. */
typedef struct {
  const ifit_likelihood *likelihood;
  ifit_spring spring;
  ifit_group group;
  ifit_problem problem;
  ifit_evaluator evaluator;
} ifit_probe;

/* A point, and how far chi-squared there is above the optimum's: infinitely, if it is not allowed.
 */
typedef struct {
  ifit_point point;
  double rise;
} ifit_spot;

/* False if memory runs out. Close its evaluator either way. */
bool ifit_probe_open(ifit_probe *probe, const ifit_likelihood *likelihood, ifit_progress *progress);

/* Fills in the rise of any number of spots, whose points are first brought within the box. */
void ifit_probe_spots(ifit_probe *probe, ifit_spot *spots, int count);

/* The squared distance of a point's residuals from the optimum's. */
double ifit_probe_distance(ifit_probe *probe, const ifit_point *point);

/* Descends for at most `rounds`, with the spring. It stops early once the spring is near its target
 * and the rise is below `enough`. */
void ifit_probe_descend(ifit_probe *probe, ifit_spot *spot, int rounds, double enough);

typedef void ifit_probe_task(ifit_probe *probe, void *context, int index);

/* Runs tasks on threads, each with a probe whose spring is slack. False if memory runs out. */
bool ifit_probe_each(const ifit_likelihood *likelihood, int threads, ifit_progress *progress,
                     ifit_probe_task *task, void *context, int count);

#endif
