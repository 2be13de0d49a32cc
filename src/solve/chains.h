/* Metropolis-Hastings chains that advance together, so that their points share vector lanes. */
#ifndef IFIT_SOLVE_CHAINS_H
#define IFIT_SOLVE_CHAINS_H

#include "core/progress.h"
#include "solve/mixture.h"
#include "solve/target.h"

#include <gsl/gsl_rng.h>

enum { IFIT_MOVE_COUNT = 7 };

/* What a chain draws from, reference^(1 - power) target^power, and how it proposes. */
typedef struct {
  const ifit_mixture *reference;
  double power;
  ifit_mixture proposal;
  double odds[IFIT_MOVE_COUNT]; /* of each kind of move; they add up to 1 */
  const double *spreads;        /* of each coordinate, in which the length of a move is measured */
} ifit_kernel;

/* The logarithms of the two densities at a point. */
typedef struct {
  double target, reference;
} ifit_densities;

/* Points that lie end to end, and their densities. */
typedef struct {
  double *points;
  ifit_densities *densities;
} ifit_states;

/* What each kind of move has cost and gained. */
typedef struct {
  double evaluations[IFIT_MOVE_COUNT], squared_length[IFIT_MOVE_COUNT];
  double accepted;
} ifit_tally;

typedef struct {
  const ifit_kernel *kernel;
  gsl_rng *random;
  ifit_states now;  /* one */
  ifit_states past; /* that ifit_chains_advance records */
  ifit_tally tally; /* of that call */
} ifit_chain;

/* A chain records its state so many times, with so many steps before each. */
typedef struct {
  size_t records, steps;
} ifit_stretch;

/* Advances up to IFIT_BATCH chains. It ends early if told to stop. False if memory runs out. */
bool ifit_chains_advance(const ifit_target *target, ifit_chain *chains, int count,
                         ifit_stretch stretch, ifit_progress *progress);

/* Draws a point of a mixture. False if it lies outside the target's box. */
bool ifit_mixture_draw(const ifit_mixture *mixture, const ifit_target *target, gsl_rng *random,
                       double *point);

#endif
