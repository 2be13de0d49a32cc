/* The user gives no starting values, so the scales of the search come from the data. */
#ifndef IFIT_MODEL_SCALES_H
#define IFIT_MODEL_SCALES_H

#include "experiment/experiment.h"
#include "model/constraint.h"
#include "model/space.h"

/* From the experiments that are fitted, of which there must be one. */
ifit_scales ifit_scales_of(const ifit_experiment *const *experiments, size_t count,
                           const ifit_limits *limits, const ifit_constraints *constraints);

#endif
