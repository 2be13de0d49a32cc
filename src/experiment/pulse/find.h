/* Finding the impacts in a record of force or acceleration. */
#ifndef IFIT_EXPERIMENT_PULSE_FIND_H
#define IFIT_EXPERIMENT_PULSE_FIND_H

#include "experiment/pulse/pulse.h"
#include "experiment/pulse/waveform.h"

typedef struct {
  double sign;  /* of compression in the signal */
  double level; /* about what the signal reads without contact */
  size_t count;
  pulse_span *spans;
} pulse_finds;

/* Finds the strongest pulse of this sign, or of either if that is 0, and those like it. What
 * `apart` has found, unless that is NULL, counts as quiet. False if memory runs out. */
bool ifit_pulse_find(const pulse_record *record, double sign, const pulse_finds *apart,
                     ifit_arena *arena, pulse_finds *finds);

#endif
