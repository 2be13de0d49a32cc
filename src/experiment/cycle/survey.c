#include "experiment/cycle/survey.h"

#include <math.h>

static double mean_speed(const cycle_record *record, size_t from, size_t to) {
  return to > from ? (record->position[to] - record->position[from]) /
                         (record->time[to] - record->time[from])
                   : 0;
}

void ifit_cycle_survey(const ifit_samples *samples, const cycle_record *record, const cycle *data,
                       ifit_survey *survey) {
  const double *time = NULL;
  if (!survey || !ifit_table_get(samples->table, IFIT_COL_TIME, &time, NULL))
    return;
  survey->of_cycles = true;
  survey->peak_unit = "N";
  const size_t *turns = record->turns;
  const bool starts_outwards =
      record->strokes > 1 && !data->attached && mean_speed(record, turns[0], turns[1]) < 0;
  for (size_t stroke = starts_outwards; stroke < record->strokes; stroke += 2) {
    const size_t first = turns[stroke], turn = turns[stroke + 1];
    const size_t last = stroke + 1 < record->strokes ? turns[stroke + 2] : turn;
    double peak = 0;
    for (size_t i = first; i <= last; i++)
      peak = fabs(record->force[i]) > fabs(peak) ? record->force[i] : peak;
    if (fabs(peak) <= record->quiet)
      continue;
    ifit_event *event = ifit_survey_add(survey, ifit_samples_row(samples, record->first_row[first]),
                                        ifit_samples_row(samples, record->first_row[last + 1] - 1));
    if (!event)
      continue;
    event->peak = data->force_sign * peak;
    event->fitted = true;
    if (!time)
      continue;
    const double inwards = mean_speed(record, first, turn);
    event->time = time[event->first_row];
    event->duration = time[event->last_row] - event->time;
    event->speed = fabs(inwards);
    event->speed_change = data->position_sign * (mean_speed(record, turn, last) - inwards);
  }
}
