/* What the machine adds to a cycle: gain, lag and a sloping baseline. Its compliance changes the
 * motion itself, and so belongs to sim/imposed.h. Slopes have the signs of the file. */
#ifndef IFIT_EXPERIMENT_CYCLE_MACHINE_H
#define IFIT_EXPERIMENT_CYCLE_MACHINE_H

#include "experiment/cycle/cycle.h"

/* Says which effects a cycle models and within what bounds, and enters a slope that the free travel
 * shows. `data` must have its points. */
void ifit_cycle_offer_rig(const cycle_record *record, const cycle *data, ifit_record_rig *rig);

/* How far the rig's baseline lies above the one that was taken off the force of point p. */
double ifit_cycle_baseline_left(const cycle *data, const cycle_points *points,
                                const ifit_rig_values *rig, size_t p);

/* Turns a law's forces at the points into those that the machine would record. `spare` has room for
 * as many. */
void ifit_cycle_record_forces(const cycle *data, const cycle_points *points,
                              const ifit_rig_values *rig, double *forces, double *spare);

#endif
