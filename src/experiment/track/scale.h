/* A track's true lengths and gravity, where the size of a pixel or the incline is in doubt. Each is
 * for one contact of a request; without a request, as fitted. */
#ifndef IFIT_EXPERIMENT_TRACK_SCALE_H
#define IFIT_EXPERIMENT_TRACK_SCALE_H

#include "experiment/experiment.h"

/* NaN unless it was stated. */
double ifit_track_gravity(const ifit_experiment *experiment, const ifit_request *request,
                          int contact);

/* True lengths over the record's. */
double ifit_track_scale(const ifit_experiment *experiment, const ifit_request *request,
                        int contact);

/* Standard deviations, as shares: of the stated gravity, and of the size of a pixel. */
double ifit_track_gravity_doubt(const ifit_experiment *experiment);
double ifit_track_scale_doubt(const ifit_experiment *experiment);

#endif
