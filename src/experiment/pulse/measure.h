/* What a record shows of each impact without any law: onset, baseline, impulse and clipping. */
#ifndef IFIT_EXPERIMENT_PULSE_MEASURE_H
#define IFIT_EXPERIMENT_PULSE_MEASURE_H

#include "experiment/pulse/pulse.h"
#include "experiment/pulse/waveform.h"

/* Finds the impacts and measures them. It fails if there is none. */
bool ifit_pulse_measure(const pulse_record *record, const ifit_source *source, pulse *data,
                        ifit_error *error);

#endif
