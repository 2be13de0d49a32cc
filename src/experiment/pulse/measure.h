/* What a record shows of each impact without any law: onset, baseline, impulse and clipping. */
#ifndef IFIT_EXPERIMENT_PULSE_MEASURE_H
#define IFIT_EXPERIMENT_PULSE_MEASURE_H

#include "experiment/pulse/candidates.h"

/* Measures candidate `index`. An impact whose onset is given comes with that. */
void ifit_pulse_measure(const pulse_record *record, const pulse_candidates *all, size_t index,
                        pulse_impact *impact);

#endif
