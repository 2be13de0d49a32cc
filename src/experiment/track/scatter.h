/* How much the bounces of a track differ from one another. */
#ifndef IFIT_EXPERIMENT_TRACK_SCATTER_H
#define IFIT_EXPERIMENT_TRACK_SCATTER_H

#include "experiment/track/track.h"

/* What a search starts with. */
extern const double ifit_track_first_scatter[SCATTER_COUNT];

/* The kind's `reweigh`: chooses the scatter that suits this law. */
bool ifit_track_reweigh(ifit_experiment *experiment, const ifit_contact *contact,
                        const double *noise);

#endif
