/* A track and its fit, as a result stores them. */
#include "experiment/track/track.h"

#include "core/escape.h"
#include "io/json.h"

#include <math.h>
#include <stdlib.h>

/* Of the curve, in the fall, the contact and the climb of each passage. */
enum { STRETCH_POINTS = 16 };

typedef struct {
  const track *data;
  const rebound_table *table;
  double surface;
} description;

static rebound_row row_of(const description *d, const track_contact *contact) {
  const ifit_flight *motion = &d->data->flights.motion;
  const double *next = d->data->flights.items[contact->flight + 1].apex;
  track_passage p;
  ifit_track_pass(d->data, d->table, contact, d->surface, false, &p);
  const rebound measured = {d->surface - next[APEX_POSITION], .climb = next[APEX_TIME] - p.touch};
  return (rebound_row){contact->line, d->data->start + p.touch, p.speed,
                       ifit_rebound_exit(&measured, motion), ifit_rebound_exit(&p.rebound, motion)};
}

/* On the file's own axis. */
static double position_at(const description *d, const track_passage *p, double time) {
  return d->data->direction * (d->surface + ifit_track_passage_at(p, time).drop);
}

/* Each passage starts afresh from a measured apex, so the line is broken between them. */
static void extend_curve(const description *d, const track_passage *p, double from, double until,
                         json_t *curve) {
  json_t *times = json_object_get(curve, "at"), *values = json_object_get(curve, "value");
  const double release = p->touch + p->rebound.duration;
  const double ends[] = {fmin(from, p->touch), p->touch, release, fmax(until, release)};
  for (int i = 0; i <= 3 * STRETCH_POINTS; i++) {
    const int stretch = i < 3 * STRETCH_POINTS ? i / STRETCH_POINTS : 2;
    const double share = (double)i / STRETCH_POINTS - stretch;
    const double time = ends[stretch] + share * (ends[stretch + 1] - ends[stretch]);
    json_array_append_new(times, ifit_json_number(d->data->start + time));
    json_array_append_new(values, ifit_json_number(position_at(d, p, time)));
  }
  json_array_append_new(times, ifit_json_number(d->data->start + ends[3]));
  json_array_append_new(values, json_null());
}

static json_t *describe_aside(const track *data) {
  json_t *lines = json_array(), *times = json_array(), *positions = json_array();
  for (const track_sample *s = data->aside; s < data->aside + data->aside_count; s++) {
    json_array_append_new(lines, json_integer((json_int_t)s->line));
    json_array_append_new(times, json_real(data->start + s->time));
    json_array_append_new(positions, json_real(s->position));
  }
  return json_pack("{so so so}", "line", lines, "at", times, "measured", positions);
}

static json_t *describe_positions(const description *d, json_t *rmse) {
  const track *data = d->data;
  json_t *quantity = json_pack("{ss ss ss ss s[] s[] s[] s[] s{s[] s[]}}", "name", "position",
                               "unit", "m", "axis", "time", "axis_unit", "s", "line", "at",
                               "measured", "fitted", "curve", "at", "value");
  const track_sample *end = data->shown + data->shown_count;
  double squares = 0;
  for (const track_sample *s = data->shown, *first = s; first < end; first = s) {
    track_passage p;
    ifit_track_pass(data, d->table, &data->contacts[first->contact], d->surface, true, &p);
    for (; s < end && s->contact == first->contact; s++) {
      const double measured = data->direction * s->position, fitted = position_at(d, &p, s->time);
      squares += pow(measured - fitted, 2) / (double)data->shown_count;
      json_array_append_new(json_object_get(quantity, "line"), json_integer((json_int_t)s->line));
      json_array_append_new(json_object_get(quantity, "at"), json_real(data->start + s->time));
      json_array_append_new(json_object_get(quantity, "measured"), json_real(measured));
      json_array_append_new(json_object_get(quantity, "fitted"), ifit_json_number(fitted));
    }
    const bool goes_on = s < end && data->flights.items[data->contacts[s->contact].flight].joined;
    const bool came_on = data->flights.items[data->contacts[first->contact].flight].joined;
    const double *next = data->flights.items[data->contacts[first->contact].flight + 1].apex;
    extend_curve(d, &p, came_on ? p.from[APEX_TIME] : first->time,
                 goes_on ? next[APEX_TIME] : s[-1].time, json_object_get(quantity, "curve"));
  }
  if (data->aside_count > 0)
    json_object_set_new(quantity, "set_aside", describe_aside(data));
  json_object_set_new(rmse, "position", ifit_json_number(sqrt(squares)));
  return quantity;
}

static json_t *describe_estimates(const description *d) {
  const track *data = d->data;

  return json_pack("{so so so so so}", "gravity_sd",
                   ifit_json_number(ifit_track_acceleration_sd(&data->flights, GRAVITY)),
                   "friction_sd",
                   ifit_json_number(ifit_track_acceleration_sd(&data->flights, FRICTION)),
                   "surface", ifit_json_number(data->direction * d->surface), "noise",
                   ifit_json_number(data->flights.noise), "cor_scatter",
                   ifit_json_number(data->scatter[SCATTER_COR]));
}

static bool describe(const ifit_experiment *experiment, track_workspace *w, rebound_row *rows,
                     json_t *result, ifit_warnings *warnings) {
  const track *data = experiment->data;
  const description d = {data, &w->table,
                         ifit_track_filter(data, IFIT_EXACT, NULL, w, NULL).shared.surface};
  for (size_t i = 0; i < data->contact_count; i++)
    rows[i] = row_of(&d, &data->contacts[i]);
  return json_object_update_new(result, describe_estimates(&d)) == 0 &&
         ifit_rebound_describe(experiment, &w->table, &data->flights.motion, rows,
                               data->contact_count, result, warnings) &&
         json_array_insert_new(json_object_get(result, "quantities"), 0,
                               describe_positions(&d, json_object_get(result, "rmse"))) == 0;
}

bool ifit_track_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                         json_t *result, ifit_warnings *warnings, ifit_error *error) {
  const track *data = experiment->data;
  track_workspace *w = malloc(experiment->layout[IFIT_EXACT].scratch_size);
  rebound_row *rows = calloc(data->contact_count, sizeof *rows);
  const bool done = ((w && rows) || ifit_no_memory(error)) &&
                    (ifit_rebound_tabulate_exactly(&w->table, experiment, contact,
                                                   &data->flights.motion, data->speeds) ||
                     ifit_fail(error, "%s: the fitted law cannot be integrated at these speeds",
                               experiment->name)) &&
                    (describe(experiment, w, rows, result, warnings) || ifit_no_memory(error));
  free(w);
  free(rows);
  return done;
}
