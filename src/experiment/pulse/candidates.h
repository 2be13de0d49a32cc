/* Everything in a record that may be an impact, of either sign. */
#ifndef IFIT_EXPERIMENT_PULSE_CANDIDATES_H
#define IFIT_EXPERIMENT_PULSE_CANDIDATES_H

#include "experiment/pulse/waveform.h"

typedef struct {
  pulse_span span;
  double sign;
  double area, peak; /* above the level, with its own sign positive; the area is in samples */
  bool is_usual;     /* it is the strongest, or like it */
  bool is_push;      /* it sets going what a later and taller one of the other sign stops */
  size_t sharp_end;  /* where a sharp hit gives way to a long and steady slide; or 0 */
} pulse_candidate;

typedef struct {
  double level;   /* about what the signal reads without contact */
  double rest;    /* what it reads before the first candidate; NaN if too little of that is there */
  bool may_coast; /* it is an acceleration, with a friction that nobody has stated */
  size_t count;
  pulse_candidate *items; /* in the order of time, and with room for one more */
} pulse_candidates;

/* False if memory runs out. */
bool ifit_pulse_candidates(const pulse_record *record, const ifit_experiment_settings *settings,
                           ifit_arena *arena, pulse_candidates *all);

/* Adds the first pulse from sample `from` on, however weak beside the others, if it lies clear of
 * them. False if memory runs out. */
bool ifit_pulse_look_closer(const pulse_record *record, size_t from, ifit_arena *arena,
                            pulse_candidates *all);

#endif
