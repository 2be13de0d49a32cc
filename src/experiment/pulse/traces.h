/* Averages the samples around each impact into a bounded number of bins. */
#ifndef IFIT_EXPERIMENT_PULSE_TRACES_H
#define IFIT_EXPERIMENT_PULSE_TRACES_H

#include "experiment/pulse/pulse.h"
#include "experiment/pulse/waveform.h"

/* Fills in the traces, and the experiment's layouts. */
bool ifit_pulse_traces(ifit_experiment *experiment, const pulse_record *record,
                       const ifit_source *source, pulse *data, ifit_error *error);

/* Gives a filtered pulse its raw record, once it is loaded. False if memory runs out. */
bool ifit_pulse_keep_raw(ifit_experiment *experiment, const pulse_record *record, bool robust);

#endif
