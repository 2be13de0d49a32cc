/* Averages the samples around each impact into a bounded number of bins. */
#ifndef IFIT_EXPERIMENT_PULSE_TRACES_H
#define IFIT_EXPERIMENT_PULSE_TRACES_H

#include "experiment/pulse/pulse.h"
#include "experiment/pulse/waveform.h"

/* Fills in the traces, and the experiment's layouts. */
bool ifit_pulse_traces(ifit_experiment *experiment, const pulse_record *record,
                       const ifit_source *source, pulse *data, ifit_error *error);

#endif
