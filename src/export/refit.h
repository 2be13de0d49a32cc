/* Fitting a simulator's law to the impacts of ours. */
#ifndef IFIT_EXPORT_REFIT_H
#define IFIT_EXPORT_REFIT_H

#include "export/power_law.h"
#include "sim/impact.h"

enum { IFIT_SWEEP = 65 };

/* Impacts over a range of speeds, without a pressing force. The speeds crowd towards the ends,
 * which brings least squares close to the least largest error. */
typedef struct {
  double speeds[IFIT_SWEEP];
  ifit_outcome outcomes[IFIT_SWEEP];
} ifit_sweep;

/* One such impact, to the accuracy of a sweep. */
ifit_outcome ifit_free_impact(const ifit_contact *contact, double speed);

void ifit_sweep_run(ifit_sweep *sweep, const ifit_contact *contact, ifit_range speeds);

/* The stride that visits `count` speeds of a sweep, or only the first if all are the same. */
size_t ifit_sweep_stride(const ifit_sweep *sweep, size_t count);

/* Absolute for cor, and relative for the others. */
typedef struct {
  double cor, duration, peak_force;
} ifit_misses;

/* The largest differences between `law` and a sweep; infinite if it does not let go. */
ifit_misses ifit_sweep_misses(const ifit_sweep *sweep, const ifit_power_law *law, double mass);

/* Fits k and c of `law`, whose shape is set, to a sweep in which every contact ends. `cost` ranks
 * shapes: the lower the better. It fails only if memory runs out. */
bool ifit_refit(const ifit_sweep *sweep, double mass, ifit_power_law *law, double *cost,
                ifit_error *error);

#endif
