/* The errors of measurements that were rounded coarsely. */
#ifndef IFIT_EXPERIMENT_IMPACTS_ROUNDED_H
#define IFIT_EXPERIMENT_IMPACTS_ROUNDED_H

#include "experiment/impacts/impacts.h"

/* Sets each output's least noise. Where rounding is much of an output's error, it also sets the
 * rows' deviations and what they share. */
void ifit_impacts_allow_for_rounding(ifit_experiment *experiment, impacts *data);

/* Warns in that case, unless the law's errors dwarf the rounding. */
void ifit_impacts_warn_of_rounding(const ifit_experiment *experiment, ifit_output output,
                                   double rms_error, ifit_warnings *warnings);

#endif
