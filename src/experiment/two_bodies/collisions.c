/* The headers tell neither which body is ahead, nor whether two sensors face each other. So each of
 * the four readings is searched. Under the right one, a collision bends the approach back at its
 * highest level, and changes the speeds of both bodies, in opposite directions. A hand or a bumper
 * changes only one. */
#include "experiment/two_bodies/collisions.h"

#include <math.h>

/* Of the range of the approach: the least noise that is believed, for a record that has none. */
static const double least_noise_share = 1e-5;

/* In standard deviations: a speed or a rounding that is certain, and the slack of a limit. */
static const double clear_sds = 5, slack_sds = 3;

/* Bodies that part faster than this were pushed, and those that close on faster were only braked.
 */
static const ifit_range possible_cor = {-0.1, 1.3};

/* Of the range of the approach: how far below its top a contact may lie, beyond its own depth. */
static const double level_share = 0.1;

/* A body with less than this share of the changes of speed stood by. */
static const double least_share = 0.02;

/* Means show slow noise if they scatter this much more than single samples imply. They show the
 * motion itself if that grows by the second factor as they double, where a swing's grows by 11. */
static const double slow_noise_ratio = 1.6, motion_growth = 3.5;

enum { CORNER_STEPS = 4, FEWEST_MEANS = 12 };

/* One reading of the two axes. */
typedef struct {
  const double *positions[2]; /* by row, as the table has them */
  double factors[2];          /* that take them into the approach */
  track_record *record;
  two_bodies *data;
  ifit_arena *arena;
} reading;

static void find_corner(collision *c, double swing) {
  c->corner = (c->edges.low + c->edges.high) / 2;
  for (int step = 0;; step++) {
    c->in = ifit_coast_at(&c->sides[BEFORE], swing, c->corner);
    c->out = ifit_coast_at(&c->sides[AFTER], swing, c->corner);
    if (step == CORNER_STEPS || !(c->in.speed > c->out.speed))
      break;
    c->corner += (c->out.position - c->in.position) / (c->in.speed - c->out.speed);
    c->corner = fmax(c->edges.low, fmin(c->edges.high, c->corner));
  }
  c->corner_level = (c->in.position + c->out.position) / 2;
}

/* How far the samples about the corner lie below it, beyond what the coasts account for. */
static bool is_rounded(const collision *c, const track_series *samples, double noise) {
  const double reach = (c->edges.high - c->edges.low) / 8;
  double deficit = 0, count = 0;
  for (size_t i = c->zone.first; i < c->zone.end; i++) {
    const double t = samples->time[i] - c->corner;
    const coast_point *side = t < 0 ? &c->in : &c->out;
    if (fabs(t) > reach)
      continue;
    deficit +=
        side->position + t * (side->speed + t * side->acceleration / 2) - samples->position[i];
    count++;
  }
  const double variance = 1 / count + (c->in.position_variance + c->out.position_variance) / 4;
  return count > 0 && deficit / count > clear_sds * noise * sqrt(variance);
}

static bool is_collision(const collision *c, const track_record *record, double top) {
  const double speed = c->in.speed, rebound = -c->out.speed;
  const double slack =
      slack_sds * record->noise * sqrt(c->in.speed_variance + c->out.speed_variance);
  const double depth = speed * (c->edges.high - c->edges.low);
  return speed > clear_sds * record->noise * sqrt(c->in.speed_variance) &&
         speed + rebound > slack && rebound > possible_cor.low * speed - slack &&
         rebound < possible_cor.high * speed + slack &&
         c->corner_level > top - depth - level_share * record->range;
}

/* Gives each zone the samples up to halfway to its neighbours. Returns how many have enough. */
static size_t lay_out(const sample_span *zones, size_t count, const track_series *samples,
                      collision *collisions) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    const sample_span zone = zones[i];
    const size_t first = i > 0 ? (zones[i - 1].end + zone.first) / 2 : 0;
    const size_t end = i + 1 < count ? (zone.end + zones[i + 1].first) / 2 : samples->count;
    if (first + FEWEST_COASTING > zone.first || zone.end + FEWEST_COASTING > end)
      continue;
    collisions[kept++] =
        (collision){zone,
                    {samples->time[zone.first - 1], samples->time[zone.end]},
                    {[BEFORE] = {{first, zone.first}, .leads = true}, [AFTER] = {{zone.end, end}}}};
  }
  return kept;
}

static void keep_collisions(const reading *r, size_t candidates) {
  two_bodies *data = r->data;
  const track_series *samples = &r->record->samples;
  coast **sides = IFIT_NEW(r->arena, coast *, SIDES * candidates);
  if (!sides)
    return;
  for (size_t i = 0; i < SIDES * candidates; i++)
    sides[i] = &data->collisions[i / SIDES].sides[i % SIDES];
  data->swing = ifit_grow_coasts(sides, SIDES * candidates, samples, data->noise);
  double top = -INFINITY;
  for (size_t i = 0; i < samples->count; i++)
    top = fmax(top, samples->position[i]);
  for (collision *c = data->collisions; c < data->collisions + candidates; c++) {
    find_corner(c, data->swing);
    c->resolved = is_rounded(c, samples, data->noise);
    if (is_collision(c, r->record, top))
      data->collisions[data->found++] = *c;
  }
}

/* Fits each body's part of the approach over the coasts of a collision. */
static void measure_bodies(collision *c, const track_series parts[2], double swing) {
  for (int body = 0; body < 2; body++)
    for (int side = BEFORE; side <= AFTER; side++) {
      coast alone = {0};
      ifit_coast_take(&alone, &parts[body], c->sides[side].span);
      c->bodies[body][side] = ifit_coast_at(&alone, swing, c->corner);
    }
}

/* A cart that is left with a speed below f L, for a friction f, stops within a coast of length L.
 * That can bias its speed by f L / 8 and yet not show in the residuals. */
static bool may_hide_a_stop(const collision *c, const track_series *samples, double noise) {
  const double length = samples->time[c->sides[AFTER].span.end - 1] - c->corner;
  const double friction =
      fmax(fabs(c->bodies[0][BEFORE].acceleration), fabs(c->bodies[1][BEFORE].acceleration));
  const double slower = fmin(fabs(c->bodies[0][AFTER].speed), fabs(c->bodies[1][AFTER].speed));
  return friction > slack_sds * noise * sqrt(c->in.acceleration_variance) &&
         slower < friction * length && friction * length / 8 > noise * sqrt(c->out.speed_variance);
}

static void follow_bodies(const reading *r, const track_series parts[2], collision *c) {
  const two_bodies *data = r->data;
  coast *after = &c->sides[AFTER];
  measure_bodies(c, parts, data->swing);
  while (data->swing == 0 && may_hide_a_stop(c, &r->record->samples, data->noise)) {
    const sample_span span = after->span;
    if (span.end - span.first <= FEWEST_BENDING)
      break;
    ifit_coast_take(after, &r->record->samples,
                    (sample_span){span.first, span.end - 1 - (span.end - span.first) / 8});
    find_corner(c, 0);
    measure_bodies(c, parts, 0);
  }
}

static track_series part_of(const reading *r, int body) {
  const track_series *samples = &r->record->samples;
  double *values = IFIT_NEW(r->arena, double, samples->count);
  for (size_t i = 0; values && i < samples->count; i++)
    values[i] = r->factors[body] * r->positions[body][r->record->row[i]];
  return (track_series){samples->count, samples->time, values};
}

/* The weighted regression of the first body's change on the sum of both. Each position is taken to
 * have the noise of the whole approach, which is the most that it can have. */
static void measure_share(two_bodies *data) {
  double along = 0, squares = 0;
  for (const collision *c = data->collisions; c < data->collisions + data->found; c++) {
    const double total = c->in.speed - c->out.speed;
    const double variance = c->in.speed_variance + c->out.speed_variance;
    along += (c->bodies[0][BEFORE].speed - c->bodies[0][AFTER].speed) * total / variance;
    squares += total * total / variance;
  }
  data->share = along / squares;
  data->share_sd = data->noise / sqrt(squares);
}

static void search(const reading *r) {
  two_bodies *data = r->data;
  const track_series *samples = &r->record->samples;
  sample_span *zones = IFIT_NEW(r->arena, sample_span, MOST_BENDS);
  const track_series parts[] = {part_of(r, 0), part_of(r, 1)};
  if (r->arena->failed)
    return;
  const size_t count = ifit_find_bends(samples, data->noise, r->arena, zones);
  data->collisions = IFIT_NEW(r->arena, collision, count + 1);
  if (!data->collisions)
    return;
  keep_collisions(r, lay_out(zones, count, samples, data->collisions));
  for (size_t i = 0; i < data->found; i++)
    follow_bodies(r, parts, &data->collisions[i]);
  measure_share(data);
}

/* The independent noise that would scatter means of so many samples as much as the record's are. */
static double noise_of_means(const track_series *samples, size_t width, track_series means) {
  means.count = samples->count / width;
  for (size_t i = 0; i < means.count; i++) {
    const track_bin bin = ifit_track_bin(samples, i * width, (i + 1) * width, 0, 1);
    means.time[i] = bin.time;
    means.position[i] = bin.position;
  }
  return ifit_track_noise(&means) * sqrt((double)width);
}

/* A sensor that smooths has noise that neighbours share, which only longer means show. */
static double felt_noise(const track_record *record, ifit_arena *arena) {
  const track_series *samples = &record->samples;
  const track_series means = {0, IFIT_NEW(arena, double, samples->count / 2),
                              IFIT_NEW(arena, double, samples->count / 2)};
  double noise = record->noise, last = noise;
  for (size_t width = 2; samples->count / width >= FEWEST_MEANS && !arena->failed; width *= 2) {
    const double wider = noise_of_means(samples, width, means);
    if (wider > motion_growth * last)
      break;
    noise = last > slow_noise_ratio * record->noise ? fmax(noise, last) : noise;
    last = wider;
  }
  return noise;
}

static bool read_and_search(const ifit_source *source, reading *r, ifit_error *error) {
  two_bodies *data = r->data;
  const double size = data->pixel.size > 0 ? data->pixel.size : 1;
  r->factors[0] = data->direction * size;
  r->factors[1] = -data->direction * data->second_axis * size;
  const size_t rows = ifit_table_rows(source->table);
  double *approach = IFIT_NEW(r->arena, double, rows);
  if (!approach)
    return ifit_no_memory(error);
  for (size_t row = 0; row < rows; row++)
    approach[row] = r->factors[0] * r->positions[0][row] + r->factors[1] * r->positions[1][row];
  if (!ifit_track_read_values(source, approach, r->arena, r->record, error))
    return false;
  data->start = r->record->start;
  data->noise = r->record->noise =
      fmax(felt_noise(r->record, r->arena), least_noise_share * r->record->range);
  search(r);
  return !r->arena->failed || ifit_no_memory(error);
}

/* Above 0 for a reading that is possible, and above 1 if both bodies take part. One that is far
 * heavier does not, and then nothing suggests that its axis is reversed. */
static double merit_of(const two_bodies *data) {
  const double smaller = fmin(data->share, 1 - data->share), slack = slack_sds * data->share_sd;
  const bool mutual = smaller > least_share + slack;
  if (data->found == 0 || smaller < -least_share - slack || (!mutual && data->second_axis < 0))
    return 0;
  double total = 0;
  for (const collision *c = data->collisions; c < data->collisions + data->found; c++)
    total += c->in.speed - c->out.speed;
  return mutual + total / (1 + total);
}

bool ifit_find_collisions(const ifit_source *source, ifit_arena *arena, track_record *approach,
                          two_bodies *data, ifit_error *error) {
  reading r = {.record = approach};
  if (!ifit_table_get(source->table, IFIT_COL_POSITION, &r.positions[0], error) ||
      !ifit_table_get(source->table, IFIT_COL_POSITION2, &r.positions[1], error))
    return false;
  if (!r.positions[0])
    return ifit_reject(
        error, "%s: two bodies need the first one's position too; pick it with --column position=N",
        ifit_table_name(source->table));
  const ifit_source quiet = {source->table, source->settings};
  double best = 0;
  for (int signs = 0; signs < 4; signs++) {
    ifit_arena work = {0};
    two_bodies trial = {
        .direction = signs & 1 ? -1 : 1, .second_axis = signs & 2 ? -1 : 1, .pixel = data->pixel};
    r.data = &trial;
    r.arena = &work;
    const bool read = read_and_search(&quiet, &r, error);
    const double merit = read ? merit_of(&trial) : 0;
    ifit_arena_free(&work);
    if (!read)
      return false;
    if (merit > best) {
      best = merit;
      data->direction = trial.direction;
      data->second_axis = trial.second_axis;
    }
  }
  if (best == 0)
    return ifit_reject(error,
                       "%s: no collision was found. Two bodies must close in, and then change "
                       "their speeds by far more than the noise, with %d or more samples of free "
                       "motion on either side; check the two columns of positions",
                       ifit_table_name(source->table), FEWEST_COASTING);
  r.data = data;
  r.arena = arena;
  return read_and_search(source, &r, error);
}
