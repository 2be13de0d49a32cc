/* Draws from a density that may be curved, bounded and have several modes, with nothing to tune. */
#ifndef IFIT_SOLVE_SAMPLER_H
#define IFIT_SOLVE_SAMPLER_H

#include "core/arena.h"
#include "core/progress.h"
#include "solve/mixing.h"
#include "solve/target.h"

#include <stdint.h>

enum { IFIT_FEWEST_DRAWS = 2 * IFIT_CHAINS };

typedef struct {
  const ifit_target *target;
  const double *starts; /* end to end: points in or near every mode that is known */
  size_t start_count;
  size_t draws;
  uint64_t seed;
  int threads;
  ifit_progress *progress; /* or NULL */
} ifit_sampling;

typedef struct {
  size_t count;   /* 0 if it was stopped, or found no point that the target allows */
  double *points; /* end to end, in the order that solve/mixing.h expects */
  size_t evaluations;
} ifit_sampled;

/* It goes on until the draws are worth about half as many independent ones, or its budget is
 * spent: ifit_mixing_of tells which. They do not depend on the number of threads. False if memory
 * runs out. */
bool ifit_sample_target(const ifit_sampling *sampling, ifit_sampled *sampled, ifit_arena *arena);

#endif
