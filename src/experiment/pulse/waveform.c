#include "experiment/pulse/waveform.h"

enum { FEWEST_ROWS = 5 };

bool ifit_pulse_read(const ifit_table *table, ifit_arena *arena, ifit_warnings *warnings,
                     pulse_record *record, ifit_error *error) {
  record->column = ifit_table_has(table, IFIT_COL_FORCE) ? IFIT_COL_FORCE : IFIT_COL_ACCELERATION;
  const ifit_column columns[] = {IFIT_COL_TIME, record->column};
  if (!ifit_samples_read(&record->samples, table, columns, 2, arena, warnings, error))
    return false;
  record->count = record->samples.count;
  record->time = record->samples.channel[0];
  record->signal = record->samples.channel[1];
  if (record->count < FEWEST_ROWS)
    return ifit_reject(error, "%s: a pulse needs at least %d complete rows, and this has %zu",
                       ifit_table_name(table), FEWEST_ROWS, record->count);
  return ifit_samples_check_time(&record->samples, record->time, false, error);
}

double ifit_pulse_edge(const pulse_record *record, size_t i) {
  return (record->time[i > 0 ? i - 1 : 0] + record->time[i < record->count ? i : i - 1]) / 2;
}

double ifit_pulse_mean_step(const pulse_record *record, pulse_span window) {
  return (record->time[window.end - 1] - record->time[window.first]) /
         (double)(window.end - 1 - window.first);
}
