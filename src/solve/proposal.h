/* Building the mixture that a sampler proposes from. */
#ifndef IFIT_SOLVE_PROPOSAL_H
#define IFIT_SOLVE_PROPOSAL_H

#include "solve/chains.h"

/* Gives a kernel a proposal of up to `components` that resembles the points, and their spreads. It
 * lives in `arena`, and holds the reference too, so that every start stays within reach. False if
 * memory runs out. */
bool ifit_proposal_build(ifit_kernel *kernel, const ifit_target *target,
                         ifit_weighted_points points, size_t components, gsl_rng *random,
                         ifit_arena *arena);

/* Sets the odds of the moves by what they have gained so far. */
void ifit_favour_moves(ifit_kernel *kernel, const ifit_tally *tally);

/* Systematic resampling: `count` indices, each as often as its weight asks. */
void ifit_resample(ifit_weighted_points points, gsl_rng *random, size_t *chosen, size_t count);

#endif
