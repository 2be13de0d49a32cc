/* The contacts of a bouncing body, as a result stores them. */
#include "experiment/track/rebound.h"

#include "core/escape.h"
#include "io/json.h"

#include <math.h>

enum { CURVE_POINTS = 160 };

typedef struct {
  const rebound_table *table;
  const ifit_flight *flight;
  const rebound_row *rows;
  size_t count, every;
} description;

static double value_of(rebound_exit exit, double speed, ifit_output output) {
  return output == IFIT_COR ? exit.speed / speed : exit.time;
}

static json_t *describe_curve(const description *d, ifit_output output) {
  double slowest = INFINITY, fastest = 0, speeds[CURVE_POINTS], values[CURVE_POINTS];
  for (size_t i = 0; i < d->count; i++) {
    slowest = fmin(slowest, d->rows[i].speed / 1.03);
    fastest = fmax(fastest, d->rows[i].speed * 1.03);
  }
  for (int i = 0; i < CURVE_POINTS; i++) {
    speeds[i] = slowest * pow(fastest / slowest, i / (CURVE_POINTS - 1.0));
    const rebound r = ifit_rebound_at(d->table, speeds[i]);
    values[i] = value_of(ifit_rebound_exit(&r, d->flight), speeds[i], output);
  }
  return json_pack("{so so}", "at", ifit_json_numbers(speeds, CURVE_POINTS), "value",
                   ifit_json_numbers(values, CURVE_POINTS));
}

static json_t *describe_output(const description *d, ifit_output output, json_t *rmse) {
  json_t *lines = json_array(), *speeds = json_array(), *values = json_array(),
         *fits = json_array();
  double squares = 0, count = 0;
  for (size_t i = 0; i < d->count; i++) {
    const rebound_row *row = &d->rows[i];
    const double measured = value_of(row->measured, row->speed, output);
    const double fitted = value_of(row->fitted, row->speed, output);
    squares += isnan(measured - fitted) ? 0 : pow(measured - fitted, 2);
    count += !isnan(measured - fitted);
    if (i % d->every != 0 || isnan(measured))
      continue;
    json_array_append_new(lines, json_integer((json_int_t)row->line));
    json_array_append_new(speeds, ifit_json_number(row->speed));
    json_array_append_new(values, ifit_json_number(measured));
    json_array_append_new(fits, ifit_json_number(fitted));
  }
  json_object_set_new(rmse, ifit_output_name(output), ifit_json_number(sqrt(squares / count)));
  return json_pack("{ss ss ss ss so so so so so}", "name", ifit_output_name(output), "unit",
                   ifit_output_unit(output), "axis", "speed", "axis_unit", "m/s", "line", lines,
                   "at", speeds, "measured", values, "fitted", fits, "curve",
                   describe_curve(d, output));
}

static json_t *describe_contacts(const description *d) {
  json_t *contacts = json_array();
  for (size_t i = 0; i < d->count; i += d->every) {
    const rebound_row *row = &d->rows[i];
    json_array_append_new(
        contacts, json_pack("{sI so so so so}", "line", (json_int_t)row->line, "time",
                            ifit_json_number(row->time), "speed", ifit_json_number(row->speed),
                            "rebound_speed", ifit_json_number(row->measured.speed),
                            "fitted_rebound_speed", ifit_json_number(row->fitted.speed)));
  }
  return contacts;
}

bool ifit_rebound_describe(const ifit_experiment *experiment, const rebound_table *table,
                           const ifit_flight *flight, const rebound_row *rows, size_t count,
                           json_t *result, ifit_warnings *warnings) {
  const description d = {table, flight, rows, count, 1 + (count - 1) / REBOUND_MOST_SHOWN};
  size_t stays = 0;
  bool timed = false;
  for (size_t i = 0; i < count; i++) {
    stays += rows[i].fitted.speed == 0;
    timed |= !isnan(rows[i].measured.time);
  }
  if (stays > 0)
    ifit_warn(warnings, "no-separation",
              "%s: the fitted law does not separate in %zu of the contacts. Their cor counts as 0.",
              experiment->name, stays);
  json_t *rmse = json_object(), *quantities = json_array();
  json_array_append_new(quantities, describe_output(&d, IFIT_COR, rmse));
  if (timed)
    json_array_append_new(quantities, describe_output(&d, IFIT_DURATION, rmse));
  return json_object_update_new(
             result, json_pack("{sf sf sf sI so so so}", "gravity", flight->gravity, "friction",
                               fmax(0, flight->friction), "drag", flight->drag, "contact_count",
                               (json_int_t)count, "rmse", rmse, "contacts", describe_contacts(&d),
                               "quantities", quantities)) == 0;
}
