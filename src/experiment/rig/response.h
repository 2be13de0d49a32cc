/* A signal through the effects of the rig that are linear filters. */
#ifndef IFIT_EXPERIMENT_RIG_RESPONSE_H
#define IFIT_EXPERIMENT_RIG_RESPONSE_H

#include "experiment/rig/effect.h"

/* Whether the rig has any such effect. */
bool ifit_rig_filters(const ifit_rig_values *rig);

/* How much later they make the centroid of a signal. */
double ifit_rig_delay(const ifit_rig_values *rig);

/* Filters in place, from rest. It is exact for straight lines between samples `step` apart. */
void ifit_rig_respond(const ifit_rig_values *rig, double step, double *signal, size_t count);

#endif
