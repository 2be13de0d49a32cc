/* A pull in the record of an impact, which the fitted law does not give. */
#ifndef IFIT_EXPERIMENT_SIGNAL_PULL_H
#define IFIT_EXPERIMENT_SIGNAL_PULL_H

#include "core/warnings.h"
#include "experiment/description.h"

/* Warns `tension` of the strongest such pull in a description's series of force or acceleration, if
 * it is clear of the noise. `name` is the experiment's. */
void ifit_warn_of_missed_pull(const ifit_description *description, const char *name,
                              ifit_warnings *warnings);

#endif
