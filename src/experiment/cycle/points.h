/* Averages a record into points, and lays out the moves that give a law's force at them. */
#ifndef IFIT_EXPERIMENT_CYCLE_POINTS_H
#define IFIT_EXPERIMENT_CYCLE_POINTS_H

#include "experiment/cycle/cycle.h"
#include "experiment/signal/samples.h"

/* Fills in the points of one fidelity. False if memory runs out. */
bool ifit_cycle_points(const cycle_record *record, const ifit_samples *samples, bool robust,
                       ifit_fidelity fidelity, cycle *data, ifit_arena *arena);

#endif
