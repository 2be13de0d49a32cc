/* The rig behind a pulse: what can be modelled of it, and what the quiet parts of the record show.
 */
#ifndef IFIT_EXPERIMENT_PULSE_SENSOR_H
#define IFIT_EXPERIMENT_PULSE_SENSOR_H

#include "experiment/pulse/pulse.h"
#include "experiment/pulse/waveform.h"

void ifit_pulse_offer_rig(ifit_experiment *experiment, const pulse_record *record,
                          const pulse *data, bool robust);

#endif
