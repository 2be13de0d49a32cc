/* Finding the impacts in a record of force or acceleration. */
#ifndef IFIT_EXPERIMENT_PULSE_FIND_H
#define IFIT_EXPERIMENT_PULSE_FIND_H

#include "experiment/pulse/pulse.h"
#include "experiment/pulse/waveform.h"

typedef struct {
  double sign;  /* of compression in the signal */
  double level; /* about what the signal reads without contact */
  size_t count; /* of all that were found; only the first ones are listed */
  pulse_span spans[PULSE_MOST_IMPACTS + 1];
} pulse_finds;

/* Finds those that end after sample `from`. False if memory runs out. */
bool ifit_pulse_find(const pulse_record *record, size_t from, pulse_finds *finds);

#endif
