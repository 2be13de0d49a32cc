#include "experiment/bouncing/describe.h"

#include "experiment/series.h"

#include <math.h>

enum { CURVE_POINTS = 160 };

/* The curve goes on beyond the measured speeds by this factor. */
static const double curve_margin = 1.03;

typedef struct {
  const rebound_table *table;
  const ifit_flight *flight;
  const rebound_row *rows;
  size_t count;
  size_t every, shown; /* the stride between the rows that are kept, and how many those are */
} bounces;

static double value_of(rebound_exit exit, double speed, ifit_output output) {
  return output == IFIT_COR ? exit.speed / speed : exit.time;
}

static void fill_curve(const bounces *b, ifit_output output, ifit_law_curve *curve,
                       ifit_arena *arena) {
  if (!ifit_reserve_curve(curve, CURVE_POINTS, arena))
    return;
  double slowest = INFINITY, fastest = 0;
  for (size_t i = 0; i < b->count; i++) {
    slowest = fmin(slowest, b->rows[i].speed / curve_margin);
    fastest = fmax(fastest, b->rows[i].speed * curve_margin);
  }
  for (int i = 0; i < CURVE_POINTS; i++) {
    const double speed = slowest * pow(fastest / slowest, i / (CURVE_POINTS - 1.0));
    const rebound r = ifit_rebound_at(b->table, speed);
    curve->at[i] = speed;
    curve->value[i] = value_of(ifit_rebound_exit(&r, b->flight), speed, output);
  }
}

/* The rms error is over all the rows, whether they are kept or not. */
static void describe_output(const bounces *b, ifit_output output, ifit_description *description,
                            ifit_arena *arena) {
  ifit_data_series *series =
      ifit_add_series(description, ifit_output_heading(output, b->shown), arena);
  if (!series)
    return;
  double squares = 0, compared = 0;
  size_t kept = 0;
  for (size_t i = 0; i < b->count; i++) {
    const rebound_row *row = &b->rows[i];
    const double measured = value_of(row->measured, row->speed, output);
    const double fitted = value_of(row->fitted, row->speed, output);
    squares += isnan(measured - fitted) ? 0 : pow(measured - fitted, 2);
    compared += !isnan(measured - fitted);
    if (i % b->every != 0 || isnan(measured))
      continue;
    series->line[kept] = row->line;
    series->at[kept] = row->speed;
    series->measured[kept] = measured;
    series->fitted[kept++] = fitted;
  }
  series->count = kept;
  fill_curve(b, output, &series->curve, arena);
  ifit_add_rmse(description, series->name, sqrt(squares / compared));
}

static ifit_bounce_details *describe_contacts(const bounces *b, ifit_arena *arena) {
  ifit_bounce_details *details = IFIT_NEW(arena, ifit_bounce_details, 1);
  ifit_recorded_bounce *listed = IFIT_NEW(arena, ifit_recorded_bounce, b->shown);
  if (arena->failed)
    return NULL;
  for (size_t i = 0; i < b->shown; i++) {
    const rebound_row *row = &b->rows[i * b->every];
    listed[i] = (ifit_recorded_bounce){row->line, row->time, row->speed, row->measured.speed,
                                       row->fitted.speed};
  }
  *details = (ifit_bounce_details){b->flight->drag, b->count, b->shown, listed};
  return details;
}

void ifit_rebound_describe(const ifit_experiment *experiment, const rebound_table *table,
                           const ifit_flight *flight, const rebound_row *rows, size_t count,
                           ifit_description *description, ifit_arena *arena,
                           ifit_warnings *warnings) {
  const size_t every = 1 + (count - 1) / REBOUND_MOST_SHOWN;
  const bounces b = {table, flight, rows, count, every, (count + every - 1) / every};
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
  description->gravity = flight->gravity;
  description->friction = fmax(0, flight->friction);
  description->bounces = describe_contacts(&b, arena);
  describe_output(&b, IFIT_COR, description, arena);
  if (timed)
    describe_output(&b, IFIT_DURATION, description, arena);
}
