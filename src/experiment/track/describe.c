#include "experiment/track/describe.h"

#include "experiment/bouncing/describe.h"
#include "experiment/series.h"
#include "experiment/track/filter.h"
#include "experiment/track/passage.h"
#include "experiment/track/scale.h"

#include <math.h>
#include <stdlib.h>

/* Of the curve, in the fall, the contact and the climb of each passage; and with its end and a
 * break. */
enum { STRETCH_POINTS = 16, PASSAGE_POINTS = 3 * STRETCH_POINTS + 2 };

typedef struct {
  const track *data;
  const rebound_table *table;
  double surface;
} comparison;

static rebound_row row_of(const comparison *c, const track_contact *contact) {
  const ifit_flight *motion = &c->data->flights.motion;
  const double *next = c->data->flights.items[contact->flight + 1].apex;
  track_passage p;
  ifit_track_pass(c->data, c->table, contact, c->surface, false, &p);
  const rebound measured = {c->surface - next[APEX_POSITION], .climb = next[APEX_TIME] - p.touch};
  return (rebound_row){contact->line, c->data->start + p.touch, p.speed,
                       ifit_rebound_exit(&measured, motion), ifit_rebound_exit(&p.rebound, motion)};
}

/* On the file's own axis. */
static double position_at(const comparison *c, const track_passage *p, double time) {
  return c->data->direction * (c->surface + ifit_track_passage_at(p, time).drop);
}

/* Each passage starts afresh from a measured apex, so the line is broken between them. */
static void extend_curve(const comparison *c, const track_passage *p, double from, double until,
                         ifit_law_curve *curve) {
  const double release = p->touch + p->rebound.duration;
  const double ends[] = {fmin(from, p->touch), p->touch, release, fmax(until, release)};
  for (int i = 0; i <= 3 * STRETCH_POINTS; i++) {
    const int stretch = i < 3 * STRETCH_POINTS ? i / STRETCH_POINTS : 2;
    const double share = (double)i / STRETCH_POINTS - stretch;
    const double time = ends[stretch] + share * (ends[stretch + 1] - ends[stretch]);
    curve->at[curve->count] = c->data->start + time;
    curve->value[curve->count++] = position_at(c, p, time);
  }
  curve->at[curve->count] = c->data->start + ends[3];
  curve->value[curve->count++] = NAN;
}

static ifit_set_aside *describe_aside(const track *data, ifit_arena *arena) {
  const size_t count = data->aside_count;
  ifit_set_aside *aside = IFIT_NEW(arena, ifit_set_aside, 1);
  const ifit_set_aside columns = {count, IFIT_NEW(arena, size_t, count),
                                  IFIT_NEW(arena, double, count), IFIT_NEW(arena, double, count)};
  if (arena->failed)
    return NULL;
  *aside = columns;
  for (size_t i = 0; i < count; i++) {
    aside->line[i] = data->aside[i].line;
    aside->at[i] = data->start + data->aside[i].time;
    aside->measured[i] = data->aside[i].position;
  }
  return aside;
}

static const track_flight *flight_before(const track *data, const track_sample *sample) {
  return &data->flights.items[data->contacts[sample->contact].flight];
}

/* Fills in the shown samples of one passage, from `first` on, and its curve. Returns their end. */
static size_t describe_passage(const comparison *c, size_t first, ifit_data_series *series) {
  const track *data = c->data;
  const track_sample *shown = data->shown;
  track_passage p;
  ifit_track_pass(data, c->table, &data->contacts[shown[first].contact], c->surface, true, &p);
  size_t end = first;
  for (; end < data->shown_count && shown[end].contact == shown[first].contact; end++) {
    series->line[end] = shown[end].line;
    series->at[end] = data->start + shown[end].time;
    series->measured[end] = data->direction * shown[end].position;
    series->fitted[end] = position_at(c, &p, shown[end].time);
  }
  const track_flight *before = flight_before(data, &shown[first]);
  const bool goes_on = end < data->shown_count && flight_before(data, &shown[end])->joined;
  extend_curve(c, &p, before->joined ? before->apex[APEX_TIME] : shown[first].time,
               goes_on ? before[1].apex[APEX_TIME] : shown[end - 1].time, &series->curve);
  return end;
}

/* Returns the rms error. */
static double describe_positions(const comparison *c, ifit_description *description,
                                 ifit_arena *arena) {
  const track *data = c->data;
  const size_t count = data->shown_count;
  const size_t most_passages = count > 0 ? data->shown[count - 1].contact + 1 : 0;
  ifit_data_series heading = {
      "position", "m",   "time",
      "s",        count, .set_aside = data->aside_count > 0 ? describe_aside(data, arena) : NULL};
  ifit_reserve_curve(&heading.curve, most_passages * PASSAGE_POINTS, arena);
  ifit_data_series *series = ifit_add_series(description, heading, arena);
  if (!series)
    return NAN;
  series->curve.count = 0;
  for (size_t first = 0; first < count;)
    first = describe_passage(c, first, series);
  double squares = 0;
  for (size_t i = 0; i < count; i++)
    squares += pow(series->measured[i] - series->fitted[i], 2) / (double)count;
  return sqrt(squares);
}

static void describe(const ifit_experiment *experiment, track_workspace *w, rebound_row *rows,
                     ifit_description *description, ifit_arena *arena, ifit_warnings *warnings) {
  const track *data = experiment->data;
  const double size = data->pixel.size > 0 ? data->pixel.size : NAN;
  const comparison c = {data, &w->table,
                        ifit_track_filter(data, IFIT_EXACT, NULL, w, NULL).shared.surface};
  *description->track =
      (ifit_track_details){.gravity_sd = ifit_track_acceleration_sd(&data->flights, GRAVITY),
                           .friction_sd = ifit_track_acceleration_sd(&data->flights, FRICTION),
                           .surface = data->direction * c.surface,
                           .noise = data->flights.noise,
                           .cor_scatter = data->scatter[SCATTER_COR],
                           .pixel = size,
                           .pixel_sd = size * ifit_track_scale_doubt(experiment)};
  /* The positions are the first series, and the last of the rms errors. */
  const double rmse = describe_positions(&c, description, arena);
  for (size_t i = 0; i < data->contact_count; i++)
    rows[i] = row_of(&c, &data->contacts[i]);
  ifit_rebound_describe(experiment, &w->table, &data->flights.motion, rows, data->contact_count,
                        description, arena, warnings);
  ifit_add_rmse(description, "position", rmse);
}

bool ifit_track_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                         ifit_description *description, ifit_arena *arena, ifit_warnings *warnings,
                         ifit_error *error) {
  const track *data = experiment->data;
  description->track = IFIT_NEW(arena, ifit_track_details, 1);
  if (!ifit_reserve_series(description, 1 + REBOUND_MOST_SERIES, arena))
    return ifit_no_memory(error);
  track_workspace *w = malloc(experiment->layout[IFIT_EXACT].scratch_size);
  rebound_row *rows = calloc(data->contact_count, sizeof *rows);
  const bool ready =
      w && rows
          ? ifit_rebound_tabulate_exactly(
                &w->table, experiment, contact, &data->flights.motion,
                ifit_range_at_scale(data->speeds, ifit_track_scale(experiment, NULL, 0)), error)
          : ifit_no_memory(error);
  if (ready)
    describe(experiment, w, rows, description, arena, warnings);
  free(w);
  free(rows);
  return ready;
}
