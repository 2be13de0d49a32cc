/* A law's forces as a channel that lags would record them. */
#ifndef IFIT_EXPERIMENT_CYCLE_DELAY_H
#define IFIT_EXPERIMENT_CYCLE_DELAY_H

#include "experiment/cycle/cycle.h"

/* late(t) = forces(t - lag), at each of the points. It is continuous in the lag. */
void ifit_cycle_delay(const cycle_points *points, const double *forces, double lag, double *late);

#endif
