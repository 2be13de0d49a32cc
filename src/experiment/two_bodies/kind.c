/* The descriptor of two bodies, and the steps that load them. */
#include "experiment/plausible.h"
#include "experiment/survey.h"
#include "experiment/two_bodies/collisions.h"
#include "experiment/two_bodies/describe.h"
#include "experiment/two_bodies/masses.h"
#include "experiment/two_bodies/model.h"
#include "table/assumed.h"

#include <math.h>
#include <string.h>

/* A body is at rest if its speed is within this many standard deviations of 0. */
static const double resting_sds = 3;

/* An acceleration counts if it moves the speed by this share within the contact. */
static const double felt_share = 2e-4;

/* About this share of the time between two coasts is contact. */
static const double contact_share = 0.65;

/* In m/s. Carts and pendulums that are faster than this have more likely been measured in cm. */
static const ifit_range usual_speeds = {1e-4, 15};

typedef struct {
  ifit_experiment *experiment;
  const ifit_source *source;
  two_bodies *data;
  track_record record;
} loader;

static double contact_time(const collision *c) {
  return contact_share * (c->edges.high - c->edges.low);
}

/* A rebound that is weak puts the corner early in the contact. */
static double touch_of(const collision *c) {
  const double rebound = fmax(0, -c->out.speed);
  return c->corner - (c->resolved ? contact_time(c) * rebound / (c->in.speed + rebound) : 0);
}

static bool read_scale(const loader *l, ifit_error *error) {
  const ifit_table *table = l->source->table;
  if (!ifit_read_pixel(l->source, IFIT_COL_POSITION2, &l->data->pixel, error) ||
      !ifit_read_pixel(l->source, IFIT_COL_POSITION, &l->data->pixel, error))
    return false;
  const bool in_pixels =
      ifit_is_in_pixels(table, IFIT_COL_POSITION) || ifit_is_in_pixels(table, IFIT_COL_POSITION2);
  return !in_pixels || l->data->pixel.size > 0 ||
         ifit_reject(
             error,
             "%s: the positions are in pixels, and no fall gives their size. Give it from a "
             "known length, as in --pixel 30cm/412px",
             l->experiment->name);
}

/* The number, from 1, of the collision that --impact or --onset picks; 0 for all. */
static bool pick(const loader *l, size_t *number, ifit_error *error) {
  const ifit_experiment_settings *settings = l->source->settings;
  const two_bodies *data = l->data;
  double onset = 0;
  if (!ifit_pick_impact(&settings->impact, data->found, l->experiment->name, number, error) ||
      !ifit_use_setting(&settings->onset, &onset, error))
    return false;
  if (*number > 0 || !settings->onset.setting)
    return true;
  for (size_t i = 0; i < data->found; i++) {
    const ifit_range edges = data->collisions[i].edges;
    if (fabs(onset - data->start - (edges.low + edges.high) / 2) <= edges.high - edges.low)
      *number = i + 1;
  }
  return *number > 0 ||
         ifit_reject(
             error, "%s: no collision begins near \"%.80s\" in %s; `impactfit inspect` lists them",
             settings->onset.setting->origin, settings->onset.setting->value, l->experiment->name);
}

static void survey(const loader *l, size_t first) {
  const two_bodies *data = l->data;
  for (size_t i = 0; i < data->found; i++) {
    const collision *c = &data->collisions[i];
    ifit_event *event = ifit_survey_add(l->source->survey, l->record.row[c->zone.first - 1],
                                        l->record.row[c->zone.end]);
    if (!event)
      return;
    event->time = data->start + touch_of(c);
    event->duration = c->resolved ? contact_time(c) : NAN;
    event->speed = c->in.speed;
    event->speed_change = c->out.speed - c->in.speed;
    event->fitted = i >= first && i < first + data->count;
  }
}

static void add_bins(const loader *l, collision *c, sample_span span, size_t count) {
  for (size_t b = 0; b < count; b++) {
    const size_t middle = span.first + (span.end - span.first) * (2 * b + 1) / (2 * count);
    c->lines[c->bin_count] = ifit_table_line(l->source->table, l->record.row[middle]);
    c->bins[c->bin_count++] = ifit_track_bin(&l->record.samples, span.first, span.end, b, count);
  }
}

/* Each body keeps the acceleration of its first coast until its speed passes 0, and has that of its
 * second from then on. That happens once it has had a share v / (v - v') of its impulse. */
static void find_loading(const loader *l, collision *c) {
  const ifit_loading *stated = &l->experiment->setup.loading;
  const double felt = felt_share * c->in.speed / contact_time(c);
  c->feels_friction = fabs(c->in.acceleration) > felt;
  if (l->source->settings->push) {
    c->loading = (ifit_loading){.force = stated->force, .table = stated->table};
    return;
  }
  for (int body = 0; body < 2; body++) {
    const coast_point *before = &c->bodies[body][BEFORE], *after = &c->bodies[body][AFTER];
    const bool rests =
        fabs(before->speed) < resting_sds * l->data->noise * sqrt(before->speed_variance);
    const double share = rests ? 0 : before->speed / (before->speed - after->speed);
    const double change = after->acceleration - before->acceleration;
    c->loading.acceleration += share > 0 ? before->acceleration : after->acceleration;
    if (share > 0 && share < 1 && fabs(change) > felt)
      c->reversals[body] = (reversal){c->in.speed + share * (c->out.speed - c->in.speed), change};
    c->feels_friction |= c->reversals[body].change != 0;
  }
}

static void complete(const loader *l, collision *c) {
  ifit_experiment *experiment = l->experiment;
  const size_t inside = c->zone.end - c->zone.first;
  c->zone_bins = inside < ZONE_BINS ? inside : ZONE_BINS;
  add_bins(l, c, c->sides[BEFORE].span, c->sides[BEFORE].count);
  add_bins(l, c, c->zone, c->zone_bins);
  add_bins(l, c, c->sides[AFTER].span, c->sides[AFTER].count);
  find_loading(l, c);
  experiment->points += c->sides[AFTER].span.end - c->sides[BEFORE].span.first;
  ifit_hint_impact(&experiment->hints, c->in.speed, experiment->mass, &c->loading);
  ifit_hint_output(&experiment->hints, IFIT_DURATION, contact_time(c), c->in.speed,
                   experiment->mass);
}

static void lay_out(ifit_experiment *experiment, two_bodies *data) {
  ifit_group group = {.serial = true};
  for (const collision *c = data->collisions; c < data->collisions + data->count; c++) {
    group.count += ifit_collision_residuals(c);
    for (size_t b = 0; b < c->bin_count; b++)
      group.points += pow(bin_trust(c, b), 2);
    group.points = fmax(1, group.points - (double)ifit_collision_unknowns(c));
    group.scale = fmax(group.scale, c->in.speed * contact_time(c));
  }
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT; fidelity++)
    experiment->layout[fidelity] =
        (ifit_layout){1, {group}, group.count, sizeof(passage_workspace)};
  experiment->unknowns = &data->scale;
  experiment->unknown_count = ifit_declare_scale(&data->pixel, 0, &data->scale);
}

static void warn_of_record(const loader *l, bool picked) {
  const two_bodies *data = l->data;
  const char *name = l->experiment->name;
  ifit_warnings *warnings = l->source->warnings;
  const ifit_measure speed = {"a collision at",
                              data->collisions->in.speed,
                              "m/s",
                              usual_speeds,
                              {{IFIT_COL_POSITION, 1}, {IFIT_COL_TIME, -1}}};
  if (data->pixel.size == 0)
    ifit_warn_of_units(l->source->table, l->source->settings, &speed, 1, warnings);
  if (data->second_axis < 0)
    ifit_warn(warnings, "sign-flipped",
              "%s: the two positions grow in opposite directions, as from two sensors that face "
              "each other, so the second was reversed.",
              name);
  bool resolved = false;
  for (size_t i = 0; i < data->count; i++)
    resolved |= data->collisions[i].resolved;
  if (!resolved)
    ifit_warn(
        warnings, "few-samples",
        "%s: no contact lasts long enough to show in the positions. They give the restitution "
        "and a least stiffness, and nothing else. Sample faster to measure the stiffness.",
        name);
  if (data->count < data->found && !picked)
    ifit_warn(warnings, "impacts-left-out",
              "%s: of the %zu collisions found, the first %zu are fitted.", name, data->found,
              data->count);
}

static bool load_collisions(loader *l, ifit_arena *work, ifit_error *error) {
  two_bodies *data = l->data;
  if (!read_scale(l, error) || !ifit_find_collisions(l->source, work, &l->record, data, error))
    return false;
  size_t number = 0;
  const bool picked = pick(l, &number, error);
  const size_t first = number > 0 ? number - 1 : 0;
  data->count = number > 0 ? 1 : data->found < MOST_COLLISIONS ? data->found : MOST_COLLISIONS;
  survey(l, first);
  if (!picked || !ifit_settle_masses(l->experiment, data, l->source->warnings, error))
    return false;
  collision *kept = IFIT_NEW(&l->experiment->arena, collision, data->count);
  if (!kept)
    return ifit_no_memory(error);
  data->collisions = memcpy(kept, data->collisions + first, data->count * sizeof *kept);
  for (size_t i = 0; i < data->count; i++)
    complete(l, &kept[i]);
  lay_out(l->experiment, data);
  warn_of_record(l, number > 0);
  return true;
}

static bool load(ifit_experiment *experiment, const ifit_source *source, ifit_error *error) {
  loader l = {experiment, source, IFIT_NEW(&experiment->arena, two_bodies, 1)};
  if (!l.data)
    return ifit_no_memory(error);
  experiment->data = l.data;
  ifit_arena work = {0};
  const bool loaded = load_collisions(&l, &work, error);
  ifit_arena_free(&work);
  return loaded;
}

const ifit_kind ifit_two_bodies_kind = {
    .name = "two-bodies",
    .title = "The positions of two bodies",
    .infers_durations = true,
    .sees_only_motion = true,
    .picks_impacts = true,
    .needs = "time, position and position2",
    .recognition = {.columns = {IFIT_COLUMN_BIT(IFIT_COL_TIME),
                                IFIT_COLUMN_BIT(IFIT_COL_POSITION2)},
                    .precedence = 25},
    .expects = {.length = IFIT_LENGTH_IS_POSITION, .two_bodies = true, .time_first = true},
    .load = load,
    .residuals = ifit_two_bodies_residuals,
    .reweigh = ifit_two_bodies_reweigh,
    .describe = ifit_two_bodies_describe,
};
