/* A track beside a law: the kind's `describe`. */
#ifndef IFIT_EXPERIMENT_TRACK_DESCRIBE_H
#define IFIT_EXPERIMENT_TRACK_DESCRIBE_H

#include "experiment/experiment.h"

bool ifit_track_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                         ifit_description *description, ifit_arena *arena, ifit_warnings *warnings,
                         ifit_error *error);

#endif
