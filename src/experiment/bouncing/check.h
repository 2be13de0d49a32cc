/* The setups under which a body can bounce again and again. */
#ifndef IFIT_EXPERIMENT_BOUNCING_CHECK_H
#define IFIT_EXPERIMENT_BOUNCING_CHECK_H

#include "experiment/experiment.h"

/* It must be one body on a fixed surface, which gravity alone brings back. */
bool ifit_check_bouncing(const ifit_experiment *experiment,
                         const ifit_experiment_settings *settings, ifit_error *error);

#endif
