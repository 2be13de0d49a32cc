/* Outputs interpolated from a few impacts, for a table whose rows differ in more than speed. */
#ifndef IFIT_EXPERIMENT_IMPACTS_SURFACE_H
#define IFIT_EXPERIMENT_IMPACTS_SURFACE_H

#include "experiment/impacts/impacts.h"

enum { SURFACE_MOST_NODES = 160 };

/* One through the set's conditions, or one without nodes if that would save too little. */
impact_surface ifit_impacts_surface(const impacts *data, const impact_set *set, ifit_arena *arena);

/* From an output at the nodes, which it overwrites, this gives the output at each of the set's
 * conditions and an estimate of its error there, which is seldom too low. */
void ifit_surface_interpolate(const impact_set *set, ifit_output output, double *at_nodes,
                              double *restrict values, double *restrict errors);

#endif
