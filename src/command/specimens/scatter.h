/* Whether specimens differ, in what and by how much. docs/specimens.md describes the steps. */
#ifndef IFIT_COMMAND_SPECIMENS_SCATTER_H
#define IFIT_COMMAND_SPECIMENS_SCATTER_H

#include "command/specimens/trial.h"
#include "solve/search.h"

/* The trial starts with its plan and progress, and `found` is that plan's optimum. The first trial
 * tests the specimens for all plans that share them. The plan gets any population, its map and its
 * warning, and `found` a point of that map. `changed` says that the problem is no longer the one
 * that was searched. False if memory runs out. */
bool ifit_allow_for_scatter(ifit_specimen_trial *trial, ifit_found *found, bool *changed);

/* A ranking integrates the deviations out, by Laplace's method. */
typedef struct {
  /* What that adds to twice the cost: log |1 + S A| for each specimen, and -N (log(1 - f) + f) for
   * noise levels that are too low because the deviations absorb the share f of the N points. */
  double deviance;
  int deviations; /* coordinates that then count as no parameters */
  int estimates;  /* the variances and covariances that count in their place */
} ifit_scatter_merit;

/* All 0 if the trial left nothing to scatter. */
ifit_scatter_merit ifit_merit_of_scatter(const ifit_specimen_trial *trial, double points);

#endif
