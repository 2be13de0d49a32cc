/* A table of impacts beside a law: the kind's `describe` and `curves`. */
#ifndef IFIT_EXPERIMENT_IMPACTS_DESCRIBE_H
#define IFIT_EXPERIMENT_IMPACTS_DESCRIBE_H

#include "experiment/experiment.h"

bool ifit_impacts_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                           ifit_description *description, ifit_arena *arena,
                           ifit_warnings *warnings, ifit_error *error);

void ifit_impacts_curves(const ifit_experiment *experiment, const ifit_contact *contact,
                         ifit_description *description, ifit_arena *arena);

#endif
