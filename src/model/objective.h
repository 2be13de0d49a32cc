/* A parameter map, its experiments and its constraints, as one problem for the solvers. */
#ifndef IFIT_MODEL_OBJECTIVE_H
#define IFIT_MODEL_OBJECTIVE_H

#include "model/map.h"
#include "solve/problem.h"

typedef struct {
  ifit_fidelity fidelity;
  double tolerance; /* of the integrator */
  ifit_loss loss;
  /* How many points the shared coordinates can match exactly, which sets the floors of the noise.
   */
  size_t matchable;
} ifit_objective_settings;

/* Where an experiment's measurements lie in the problem; both counts are 0 if it only validates. If
 * it has unknowns with normal priors, one more group follows, with a residual for each. If it
 * leads a specimen whose deviations scatter, a last group has a residual for each of those. */
typedef struct {
  int first_group, group_count;
  size_t first_residual, residual_count;
  size_t prior_count; /* the residuals in those further groups */
} ifit_span;

/* It must not be moved. */
typedef struct {
  ifit_problem problem;
  const ifit_map *map;
  ifit_fidelity fidelity;
  ifit_accuracy accuracy;
  ifit_span *spans;     /* one for each experiment */
  size_t most_unknowns; /* that an experiment declares */
  size_t prior_count;   /* the last residuals, and the last group, are those of the law's priors */
} ifit_objective;

/* False if memory runs out. */
bool ifit_objective_init(ifit_objective *objective, const ifit_map *map,
                         ifit_objective_settings settings, ifit_arena *arena);

/* The problem's `evaluate`. If `log_deviations` is given, it also adds to each point's entry what
 * the experiments report under that name (experiment/experiment.h), times their weights. */
void ifit_objective_evaluate(const ifit_objective *objective, void *scratch, const double *points,
                             int count, double *rows, double *log_deviations);

#endif
