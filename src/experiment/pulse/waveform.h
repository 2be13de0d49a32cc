/* The force or the acceleration of a table, against time. */
#ifndef IFIT_EXPERIMENT_PULSE_WAVEFORM_H
#define IFIT_EXPERIMENT_PULSE_WAVEFORM_H

#include "experiment/pulse/pulse.h"
#include "experiment/signal/samples.h"

/* The record while it is loaded. */
typedef struct {
  ifit_samples samples;
  size_t count;
  const double *time, *signal;
  ifit_column column;
} pulse_record;

/* It lasts as long as the table and `arena`. `warnings` and `error` may be NULL. */
bool ifit_pulse_read(const ifit_table *table, ifit_arena *arena, ifit_warnings *warnings,
                     pulse_record *record, ifit_error *error);

/* Where the time that sample i stands for begins; with i = count, where the record ends. */
double ifit_pulse_edge(const pulse_record *record, size_t i);

double ifit_pulse_mean_step(const pulse_record *record, pulse_span window);

#endif
