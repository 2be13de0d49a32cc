/* From the samples of a track to the flights and contacts that a fit needs. */
#ifndef IFIT_EXPERIMENT_TRACK_LOAD_H
#define IFIT_EXPERIMENT_TRACK_LOAD_H

#include "experiment/track/track.h"

/* Fills in all of `data` but the scatter and the unknowns, and the experiment's hints and points.
 */
bool ifit_track_load(ifit_experiment *experiment, const ifit_source *source, track *data,
                     ifit_error *error);

#endif
