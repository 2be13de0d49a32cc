/* Whether a column that the fit did not use explains what the law misses. */
#ifndef IFIT_EXPERIMENT_IMPACTS_UNUSED_H
#define IFIT_EXPERIMENT_IMPACTS_UNUSED_H

#include "experiment/impacts/impacts.h"

/* Keeps those columns, but for the ones that only restate a measurement. A failed allocation shows
 * in the experiment's arena. */
void ifit_impacts_keep_unused(ifit_experiment *experiment, const ifit_table *table, impacts *data);

/* Tests the residuals of the description's series against them, and warns. False without memory. */
bool ifit_impacts_test_unused(const ifit_experiment *experiment,
                              const ifit_description *description, ifit_warnings *warnings);

#endif
