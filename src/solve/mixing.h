/* How well a sampler's draws of one quantity are mixed. */
#ifndef IFIT_SOLVE_MIXING_H
#define IFIT_SOLVE_MIXING_H

#include <stdbool.h>
#include <stddef.h>

/* Draw i comes from chain i mod IFIT_CHAINS, which belongs to run i mod IFIT_RUNS. */
enum { IFIT_CHAINS = 100, IFIT_RUNS = 4 };

/* Runs that are each worth 100 draws of one distribution exceed this twice in 1,000. */
#define IFIT_WORST_R_HAT 1.025

typedef struct {
  double effective; /* the number of independent draws that would give as good a mean rank */
  double r_hat;     /* the deviation of all draws over that within a run */
} ifit_mixing;

/* For `count` values that lie `stride` apart, at least two of each chain. Both figures are NaN for
 * a constant. False if memory runs out. */
bool ifit_mixing_of(const double *values, size_t stride, size_t count, ifit_mixing *mixing);

#endif
