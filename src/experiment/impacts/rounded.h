/* The errors of measurements that were rounded coarsely. */
#ifndef IFIT_EXPERIMENT_IMPACTS_ROUNDED_H
#define IFIT_EXPERIMENT_IMPACTS_ROUNDED_H

#include "experiment/impacts/impacts.h"

/* Sets each output's least noise. Where rounding is much of an output's error, it also sets the
 * rows' deviations and what they share, and warns. */
void ifit_impacts_allow_for_rounding(ifit_experiment *experiment, const ifit_source *source,
                                     impacts *data);

#endif
