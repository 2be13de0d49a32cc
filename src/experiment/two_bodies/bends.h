/* Where a record of positions bends back sharply, as it does in a collision. */
#ifndef IFIT_EXPERIMENT_TWO_BODIES_BENDS_H
#define IFIT_EXPERIMENT_TWO_BODIES_BENDS_H

#include "core/arena.h"
#include "experiment/track/samples.h"

/* From `first`, and before `end`. */
typedef struct {
  size_t first, end;
} sample_span;

enum { MOST_BENDS = 2000 };

/* Fills `zones` with the stretches, in order, over which the acceleration is negative far beyond
 * the noise and the acceleration elsewhere. Returns how many. A failed allocation shows in `arena`.
 */
size_t ifit_find_bends(const track_series *samples, double noise, ifit_arena *arena,
                       sample_span zones[MOST_BENDS]);

#endif
