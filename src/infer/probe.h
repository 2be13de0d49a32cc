/* Evaluating a likelihood, and descending it with one quantity held near a value. */
#ifndef IFIT_INFER_PROBE_H
#define IFIT_INFER_PROBE_H

#include "infer/likelihood.h"
#include "solve/evaluator.h"

/* One more residual, stiffness * (measure - target), which holds a quantity near a value. */
typedef struct {
  double (*measure)(const void *context, const double *point);
  const void *context;
  double target, stiffness;
} ifit_penalty;

/* One thread's means of evaluating a likelihood. It must not be moved. */
typedef struct {
  const ifit_likelihood *likelihood;
  ifit_penalty penalty;
  ifit_group group;
  ifit_problem problem;
  ifit_evaluator evaluator;
  double *batch;
  double *spare[3]; /* points for the caller's use */
} ifit_probe;

/* A point, and how far chi-squared there is above the optimum's: infinitely, if it is not allowed.
 */
typedef struct {
  double *point;
  double rise;
} ifit_spot;

/* Spots with memory for their points, or NULL. */
ifit_spot *ifit_spots_new(size_t count, size_t dimension, ifit_arena *arena);

void ifit_spot_copy(ifit_spot *to, const ifit_spot *from, size_t dimension);

/* False if memory runs out. Close its evaluator either way. */
bool ifit_probe_open(ifit_probe *probe, const ifit_likelihood *likelihood, ifit_progress *progress);

/* Fills in the rise of any number of spots, whose points are first brought within the box. */
void ifit_probe_spots(ifit_probe *probe, ifit_spot *spots, size_t count);

/* The squared distance of a point's residuals from the optimum's. */
double ifit_probe_distance(ifit_probe *probe, const double *point);

/* Descends for at most `rounds`, with the penalty. It stops early once the penalty is near its
 * target and the rise is below `enough`. */
void ifit_probe_descend(ifit_probe *probe, ifit_spot *spot, int rounds, double enough);

typedef void ifit_probe_task(ifit_probe *probe, void *context, int index);

/* Runs tasks on threads, each with a probe that has no penalty. False if memory runs out. */
bool ifit_probe_each(const ifit_likelihood *likelihood, int threads, ifit_progress *progress,
                     ifit_probe_task *task, void *context, int count);

#endif
