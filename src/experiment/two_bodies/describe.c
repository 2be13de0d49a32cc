#include "experiment/two_bodies/describe.h"

#include "experiment/series.h"
#include "experiment/two_bodies/model.h"

#include <math.h>
#include <stdlib.h>

/* Of the law's line: in each coast and in the zone between them, and against the speed. */
enum { STRETCH_POINTS = 24, PASSAGE_POINTS = 3 * STRETCH_POINTS + 1, COR_POINTS = 24 };

/* The line of cor goes on beyond the measured speeds by this factor. */
static const double curve_margin = 1.1;

/* Appends some of a collision's bins, counted from the level of its corner, and the law's line
 * through them. A break follows the line. */
static void add_bins(const passage *p, sample_span bins, ifit_data_series *series) {
  const collision *c = p->collision;
  double times[2 * COLLISION_BINS], values[2 * COLLISION_BINS];
  for (size_t b = bins.first; b < bins.end; b++) {
    const track_bin *bin = &c->bins[b];
    ifit_passage_at(p, (double[]){bin->time - bin->spread, bin->time + bin->spread}, 2, values);
    series->line[series->count] = c->lines[b];
    series->at[series->count] = p->data->start + bin->time;
    series->measured[series->count] = p->scale * (bin->position - c->corner_level);
    series->fitted[series->count++] = p->scale * ((values[0] + values[1]) / 2 - c->corner_level);
  }
  const double ends[] = {c->bins[bins.first].time, c->edges.low, c->edges.high,
                         c->bins[bins.end - 1].time};
  for (int i = 0; i < PASSAGE_POINTS; i++) {
    const int stretch = i < 3 * STRETCH_POINTS ? i / STRETCH_POINTS : 2;
    const double share = (double)i / STRETCH_POINTS - stretch;
    const double from = fmin(ends[stretch], ends[1 + stretch]);
    times[i] = from + share * fabs(ends[1 + stretch] - ends[stretch]);
  }
  ifit_passage_at(p, times, PASSAGE_POINTS, values);
  ifit_law_curve *curve = &series->curve;
  for (int i = 0; i <= PASSAGE_POINTS; i++) {
    curve->at[curve->count] = p->data->start + times[i < PASSAGE_POINTS ? i : i - 1];
    curve->value[curve->count++] =
        i < PASSAGE_POINTS ? p->scale * (values[i] - c->corner_level) : NAN;
  }
}

/* An empty series against time, with room for so many collisions. */
static ifit_data_series *open_series(const char *name, size_t collisions,
                                     ifit_description *description, ifit_arena *arena) {
  ifit_data_series *series = ifit_add_series(
      description, (ifit_data_series){name, "m", "time", "s", collisions * COLLISION_BINS}, arena);
  if (!series || !ifit_reserve_curve(&series->curve, collisions * (PASSAGE_POINTS + 1), arena))
    return NULL;
  series->count = series->curve.count = 0;
  return series;
}

/* The first collision whose contact the samples show, or NULL. */
static const collision *first_resolved(const two_bodies *data) {
  for (const collision *c = data->collisions; c < data->collisions + data->count; c++)
    if (c->resolved)
      return c;
  return NULL;
}

static void add_restitution(const passage *p, size_t index, ifit_data_series *cor,
                            ifit_bounce_details *details) {
  const collision *c = p->collision;
  const measured_collision measured = ifit_passage_measured(p);
  const double speed = p->scale * measured.speed;
  cor->line[index] = c->lines[c->sides[BEFORE].count + c->zone_bins / 2];
  cor->at[index] = speed;
  cor->measured[index] = measured.cor;
  cor->fitted[index] = fmax(0, p->outcome.cor);
  details->bounces[index] =
      (ifit_recorded_bounce){cor->line[index], p->data->start + p->touch, speed,
                             speed * measured.cor, speed * cor->fitted[index]};
}

/* Under the loading of the first collision. The speeds come from the record alone, so that every
 * law's line has the same. */
static void add_cor_curve(const passage *p, ifit_law_curve *curve, ifit_arena *arena) {
  if (!ifit_reserve_curve(curve, COR_POINTS, arena))
    return;
  double slowest = INFINITY, fastest = 0;
  for (const collision *c = p->data->collisions; c < p->data->collisions + p->data->count; c++) {
    slowest = fmin(slowest, c->in.speed / curve_margin);
    fastest = fmax(fastest, c->in.speed * curve_margin);
  }
  ifit_job jobs[COR_POINTS];
  ifit_outcome outcomes[COR_POINTS];
  for (int i = 0; i < COR_POINTS; i++) {
    curve->at[i] = slowest * pow(fastest / slowest, i / (COR_POINTS - 1.0));
    jobs[i] = (ifit_job){&p->contact, &p->loading, curve->at[i]};
  }
  ifit_integrate(jobs, COR_POINTS, &(ifit_accuracy){1e-6, .searching = true}, outcomes);
  for (int i = 0; i < COR_POINTS; i++)
    curve->value[i] = outcomes[i].ending == IFIT_GAVE_UP ? NAN : fmax(0, outcomes[i].cor);
}

static void add_rms_errors(ifit_description *description) {
  for (size_t s = 0; s < description->series_count; s++) {
    const ifit_data_series *series = &description->series[s];
    double squares = 0;
    for (size_t i = 0; i < series->count; i++)
      squares += pow(series->measured[i] - series->fitted[i], 2);
    ifit_add_rmse(description, series->name, sqrt(squares / (double)series->count));
  }
}

static bool add_details(const two_bodies *data, ifit_description *description, ifit_arena *arena) {
  description->bodies = IFIT_NEW(arena, ifit_body_details, 1);
  description->bounces = IFIT_NEW(arena, ifit_bounce_details, 1);
  ifit_recorded_bounce *bounces = IFIT_NEW(arena, ifit_recorded_bounce, data->count);
  if (arena->failed)
    return false;
  const double rest = 1 - data->share;
  *description->bodies = (ifit_body_details){
      .mass_ratio = rest > data->share_sd ? data->share / rest : NAN,
      .mass_ratio_sd = rest > data->share_sd ? data->share_sd / (rest * rest) : NAN,
      .second_axis = data->second_axis,
      .period = data->swing > 0 ? 2 * M_PI / sqrt(data->swing) : NAN,
      .scatter = data->scatter,
      .resolved = first_resolved(data) != NULL};
  *description->bounces = (ifit_bounce_details){0, data->count, data->count, bounces};
  description->gravity = description->friction = 0;
  return true;
}

static bool describe(const ifit_experiment *experiment, const ifit_contact *contact,
                     passage_workspace *w, ifit_description *description, ifit_arena *arena,
                     ifit_error *error) {
  const two_bodies *data = experiment->data;
  const collision *shown = first_resolved(data);
  if (!add_details(data, description, arena) || !ifit_reserve_series(description, 3, arena))
    return ifit_no_memory(error);
  ifit_data_series *whole = open_series("approach", data->count, description, arena);
  ifit_data_series *close = shown ? open_series("close_approach", 1, description, arena) : NULL;
  ifit_data_series *cor =
      ifit_add_series(description, ifit_output_heading(IFIT_COR, data->count), arena);
  if (!whole || !cor || (shown && !close))
    return ifit_no_memory(error);
  for (size_t i = 0; i < data->count; i++) {
    const collision *c = &data->collisions[i];
    const passage *p = ifit_pass_exactly(experiment, c, contact, w);
    if (!p)
      return ifit_fail(error, "%s: the fitted law cannot be integrated at %.6g m/s",
                       experiment->name, c->in.speed);
    const size_t zone = c->sides[BEFORE].count;
    add_bins(p, (sample_span){0, c->bin_count}, whole);
    if (c == shown)
      add_bins(p, (sample_span){zone - 1, zone + c->zone_bins + 1}, close);
    add_restitution(p, i, cor, description->bounces);
    if (i == 0)
      add_cor_curve(p, &cor->curve, arena);
  }
  add_rms_errors(description);
  return true;
}

bool ifit_two_bodies_describe(const ifit_experiment *experiment, const ifit_contact *contact,
                              ifit_description *description, ifit_arena *arena,
                              ifit_warnings *warnings, ifit_error *error) {
  (void)warnings;
  passage_workspace *w = malloc(sizeof *w);
  const bool done =
      w ? describe(experiment, contact, w, description, arena, error) : ifit_no_memory(error);
  free(w);
  return done;
}
