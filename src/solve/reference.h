/* The mixture that a sampler starts from. */
#ifndef IFIT_SOLVE_REFERENCE_H
#define IFIT_SOLVE_REFERENCE_H

#include "solve/chains.h"

/* Points in or near every mode that is known, end to end. */
typedef struct {
  const double *points;
  size_t count;
} ifit_starts;

/* A mixture that is wider than the target around each start and along the valleys that lead from
 * it, and has a little weight all over the box. A start that is far worse than the best is left
 * out. The mixture is empty if the target rules them all out. False if memory runs out. */
bool ifit_reference_build(ifit_mixture *reference, const ifit_target *target, ifit_starts starts,
                          gsl_rng *random, ifit_progress *progress, ifit_arena *arena);

/* Finishes a component whose `first_mean` and `first_covariance` hold a target's `approximate`. It
 * is as wide as the reference at the power 0, and as the target at 1. Its weight is 0 if that
 * fails, and else 1. */
void ifit_component_temper(ifit_component *component, const ifit_target *target, double power);

#endif
