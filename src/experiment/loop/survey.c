#include "experiment/loop/survey.h"

#include <math.h>

/* cor^2 is the work given back over the work put in. */
static double restitution(const loop_record *record) {
  double put_in = 0, given_back = 0;
  size_t turn = 0;
  for (size_t i = 0; i < record->count; i++)
    turn = record->points[i].x > record->points[turn].x ? i : turn;
  for (size_t i = 1; i < record->count; i++) {
    const loop_point a = record->points[i - 1], b = record->points[i];
    const double work = (b.x - a.x) * (a.f + b.f) / 2;
    put_in += i <= turn ? work : 0;
    given_back -= i > turn ? work : 0;
  }
  return sqrt(fmax(0, given_back / put_in));
}

void ifit_loop_survey(const ifit_table *table, const loop *data, ifit_survey *survey) {
  ifit_event *event = ifit_survey_add(survey, 0, ifit_table_rows(table) - 1);
  if (!event)
    return;
  const double *time = NULL;
  if (ifit_table_get(table, IFIT_COL_TIME, &time, NULL) && time) {
    event->time = time[0];
    event->duration = time[event->last_row] - time[0];
  }
  survey->peak_unit = "N";
  event->speed = data->speed;
  event->speed_change = -(1 + restitution(&data->measured)) * data->speed;
  event->peak = data->scale.f;
  event->fitted = true;
}
