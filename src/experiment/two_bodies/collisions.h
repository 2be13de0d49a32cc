/* Finding the collisions in two records of position, without a law. */
#ifndef IFIT_EXPERIMENT_TWO_BODIES_COLLISIONS_H
#define IFIT_EXPERIMENT_TWO_BODIES_COLLISIONS_H

#include "experiment/track/positions.h"
#include "experiment/two_bodies/two_bodies.h"

/* Settles the directions of the two axes, and fills in the approach and every collision, up to its
 * bins. Both live in `arena`. `data->pixel` must be known. It is an error to find none. */
bool ifit_find_collisions(const ifit_source *source, ifit_arena *arena, track_record *approach,
                          two_bodies *data, ifit_error *error);

#endif
