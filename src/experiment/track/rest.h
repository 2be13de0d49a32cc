/* Where the body of a track comes to lie. */
#ifndef IFIT_EXPERIMENT_TRACK_REST_H
#define IFIT_EXPERIMENT_TRACK_REST_H

#include "experiment/track/track.h"

/* The mean of the samples at rest, which begin at `*first`. Its count is 0 if they are of no use.
 */
track_bin ifit_track_find_rest(const track *data, const track_series *samples, size_t *first);

#endif
