/* A table of impacts under the rig: tolerances on what all its rows share, and the gain of its
 * forces. */
#ifndef IFIT_EXPERIMENT_IMPACTS_CONDITIONS_H
#define IFIT_EXPERIMENT_IMPACTS_CONDITIONS_H

#include "experiment/impacts/impacts.h"

void ifit_impacts_offer_rig(ifit_experiment *experiment, const ifit_source *source, impacts *data);

/* By what the rig multiplies each row's conditions, and its peak force. */
typedef struct {
  double mass, acceleration, speed, force;
} impact_factors;

/* For one contact of a request, which may be NULL. */
impact_factors ifit_impacts_factors(const ifit_experiment *experiment, const ifit_request *request,
                                    int contact);

#endif
