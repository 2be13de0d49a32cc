/* What a law's impacts look like where the rebound is measured by its height. */
#ifndef IFIT_EXPERIMENT_IMPACTS_HEIGHTS_H
#define IFIT_EXPERIMENT_IMPACTS_HEIGHTS_H

#include "experiment/experiment.h"

/* As ifit_integrate, but where `by_height` is set, `cor` is that of the speed at which the body
 * passes the level of first touch. It is below 0 for a body that does not get there. */
void ifit_integrate_to_apex(const ifit_setup *setup, const ifit_job *jobs, const bool *by_height,
                            size_t count, const ifit_accuracy *accuracy, ifit_outcome *outcomes);

#endif
