/* A baseline that slopes through a whole record, and would hide where its contacts end. */
#ifndef IFIT_EXPERIMENT_PULSE_TREND_H
#define IFIT_EXPERIMENT_PULSE_TREND_H

#include "experiment/pulse/waveform.h"

/* The slope in time of a line that most of the record lies on, from end to end; or 0. */
double ifit_pulse_trend(const pulse_record *record);

#endif
