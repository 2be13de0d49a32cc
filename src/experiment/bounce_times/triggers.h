/* The impacts among a list of trigger times. */
#ifndef IFIT_EXPERIMENT_BOUNCE_TIMES_TRIGGERS_H
#define IFIT_EXPERIMENT_BOUNCE_TIMES_TRIGGERS_H

#include "experiment/bounce_times/bounce_times.h"

/* Finds the impacts, and warns of the times that it does not trust. */
bool ifit_bounce_times_read(ifit_experiment *experiment, const ifit_source *source,
                            bounce_times *data, ifit_error *error);

/* Whether most of the intervals between these times are shorter than earlier ones. */
bool ifit_intervals_shrink(const double *time, size_t count);

#endif
