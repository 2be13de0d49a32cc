/* Two bodies' part of a result. */
#ifndef IFIT_EXPERIMENT_TWO_BODIES_DESCRIBE_H
#define IFIT_EXPERIMENT_TWO_BODIES_DESCRIBE_H

#include "experiment/experiment.h"

bool ifit_two_bodies_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                              ifit_description *description, ifit_arena *arena,
                              ifit_warnings *warnings, ifit_error *error);

#endif
