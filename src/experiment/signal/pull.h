/* A pull in a record of force or acceleration. */
#ifndef IFIT_EXPERIMENT_SIGNAL_PULL_H
#define IFIT_EXPERIMENT_SIGNAL_PULL_H

#include "core/warnings.h"
#include "experiment/description.h"

/* The strongest pull in one of a description's series, as a share of its peak; 0 unless it stands
 * out from the noise. It does not depend on the law. */
double ifit_measured_pull(const ifit_description *description, const ifit_data_series *series);

/* Warns `tension` of the strongest such pull that the law does not give. `name` is the
 * experiment's. */
void ifit_warn_of_missed_pull(const ifit_description *description, const char *name,
                              ifit_warnings *warnings);

#endif
