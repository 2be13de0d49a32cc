/* Intervals from refits to resampled data. */
#ifndef IFIT_INFER_BOOTSTRAP_H
#define IFIT_INFER_BOOTSTRAP_H

#include "infer/bands.h"
#include "infer/region.h"
#include "infer/sample.h"

#include <stdint.h>

enum { IFIT_FRESH_NOISE = -1, IFIT_AS_IT_IS = -2 };

/* Units, such as impacts or records, are drawn whole, and each from its own stratum. */
typedef struct {
  /* Of each residual. Too few units are given IFIT_FRESH_NOISE in place of the measured noise. */
  const ptrdiff_t *unit;
  size_t stratum_count;
  const size_t *stratum_end; /* units are numbered stratum by stratum */
  size_t replicates;
  uint64_t seed;
  /* Some units have stated errors. Those may be shared, as rounding is, and then no draw shows
   * them. */
  bool stated_errors;
} ifit_resampling;

/* The fewest refits that have percentiles as far out as a level asks. */
size_t ifit_refits_for(double level);

/* Plain percentiles are too narrow for few units. This is the factor that widens them. */
double ifit_bootstrap_widening(const ifit_region *region, const ifit_resampling *resampling);

/* Replaces the region's intervals by percentiles, except where profiles found a parameter free to
 * go: a refit stays where it starts there. It also fills the spread's edge and the sample with
 * refits. The likelihood must be that of the data themselves. False if memory runs out. */
bool ifit_bootstrap(ifit_region *region, const ifit_likelihood *likelihood,
                    const ifit_resampling *resampling, ifit_spread *spread, ifit_sample *sample);

#endif
