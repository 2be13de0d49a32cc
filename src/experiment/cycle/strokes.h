/* The strokes of a machine: the stretches in which it moves one way. */
#ifndef IFIT_EXPERIMENT_CYCLE_STROKES_H
#define IFIT_EXPERIMENT_CYCLE_STROKES_H

#include "experiment/cycle/cycle.h"

/* Lists the ends of up to `most` strokes, after a first 0, where the position goes back by more
 * than `margin`. Returns how many strokes there are in the list. */
size_t ifit_cycle_turns(const double *position, size_t count, double margin, size_t most,
                        size_t *turns);

/* How far noise of this size can take a position back. */
double ifit_cycle_margin(const double *position, size_t count, double noise);

/* Where, at the end of a stroke, the machine reverses sharply between sample i and the next, the
 * time after sample i at which it does so. Otherwise 0. */
double ifit_cycle_reversal(const cycle_record *record, size_t stroke, size_t i);

/* Takes the noise off the positions, and fills in the speeds, corners and turns. False if memory
 * runs out. */
bool ifit_cycle_smooth(cycle_record *record, ifit_arena *arena);

#endif
