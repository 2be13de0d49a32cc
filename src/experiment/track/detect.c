/* Finds the flights: stretches around a turning point that follow a parabola of the common
 * curvature. Averaging neighbours uncovers low flights in noise but blurs short ones, so the record
 * is halved again and again, and the version that shows the most flights is taken. */
#include "experiment/track/detect.h"

#include <math.h>
#include <stdlib.h>

enum {
  FEWEST_POINTS = 3, /* that fix a parabola */
  FEWEST_TURNS = 3,  /* an apex, a contact and an apex */
  COARSEST = 24,     /* the fewest blocks into which a record is averaged */
};

/* The following are shares of a swing, which is the way between an apex and a contact. */

/* The top, where the body may be held before its release. */
static const double top_share = 0.03;
/* How far friction and drag may bend a flight from a parabola. */
static const double bend_share = 0.04;
/* The foot, which may be contact. They are tried in turn, as a soft contact takes a larger foot. */
static const double foot_shares[] = {0.12, 0.35, 0.6};
/* Noise widens the foot only this far, so that a low flight keeps most of its samples. */
static const double most_noisy_foot_share = 0.3;
/* The reach either side of a swing's middle over which its pace tells which way is down. */
static const double pace_share = 0.42;

/* The top and the foot also cover these shares of the threshold for a turn, within which noise
 * decides which sample is the extreme one. */
static const double noisy_top_share = 0.6, noisy_foot_share = 0.5;

/* The range of n normal errors is about 2 sqrt(2 ln n) standard deviations. A turn must exceed that
 * by this many more. */
static const double turn_margin_sds = 0.5;
/* It must also exceed this share of the record's range, or in a record without noise every creep
 * of a resting body would be a turn. */
static const double least_turn_share = 0.002;

/* The rms misfit of a parabola that noise may explain, in standard deviations. It is above 1
 * because the noise is itself estimated. */
static const double misfit_sds = 1.5;
/* A curvature, or a difference between two, counts from this many standard deviations. */
static const double curvature_sds = 3;
/* Friction adds to gravity on the way up and takes from it on the way down, so the acceleration of
 * one side of a flight may differ from the median by this share. */
static const double acceleration_tolerance = 0.4;

/* A stretch of samples that may be a flight, and the parabola through it. */
typedef struct {
  size_t first, end;
  size_t turn;       /* its apex, among the turning points */
  bool rises, falls; /* which of the two contacts beside it it reaches */
  double height;
  double time, position, velocity; /* at its middle */
  double acceleration, acceleration_sd;
} candidate;

/* The record, averaged in blocks. */
typedef struct {
  track_series series;
  size_t block;
  double noise;
  double threshold;          /* the way back that makes a turn */
  size_t turn_count, *turns; /* the highest and the lowest points, alternating */
  size_t count;
  candidate *candidates;
  double acceleration;
} level;

/* A turning point counts once the body has moved on from it by more than noise could. */
static void find_turns(level *l) {
  const double *x = l->series.position;
  size_t low = 0, high = 0;
  int trend = 0;
  for (size_t i = 0; i < l->series.count; i++) {
    high = x[i] > x[high] ? i : high;
    low = x[i] < x[low] ? i : low;
    if (trend <= 0 && x[i] - x[low] > l->threshold) {
      l->turns[l->turn_count++] = low;
      trend = 1;
      high = i;
    } else if (trend >= 0 && x[high] - x[i] > l->threshold) {
      l->turns[l->turn_count++] = high;
      trend = -1;
      low = i;
    }
  }
  if (trend != 0)
    l->turns[l->turn_count++] = trend > 0 ? high : low;
}

/* The time spent between positions `low` and `high`, with straight lines between the samples. */
static double time_between(const track_series *s, size_t from, size_t to, double low, double high) {
  double time = 0;
  for (size_t i = from; i < to; i++) {
    const double a = fmin(s->position[i], s->position[i + 1]);
    const double b = fmax(s->position[i], s->position[i + 1]);
    const double share =
        b > a ? fmax(0, fmin(b, high) - fmax(a, low)) / (b - a) : a >= low && a < high;
    time += share * (s->time[i + 1] - s->time[i]);
  }
  return time;
}

/* A body is slow near an apex and fast near the surface. Positive if the surface is at the larger
 * positions. The ends of each swing are ignored, because the body may be held or rest there. */
static double vote_on_direction(const level *l) {
  double vote = 0;
  for (size_t k = 0; k + 1 < l->turn_count; k++) {
    const size_t from = l->turns[k], to = l->turns[k + 1];
    const double a = l->series.position[from], b = l->series.position[to];
    const double middle = (a + b) / 2, reach = pace_share * fabs(a - b);
    const double lower = time_between(&l->series, from, to, middle - reach, middle);
    const double upper = time_between(&l->series, from, to, middle, middle + reach);
    vote += reach * (lower - upper) / (lower + upper);
  }
  return vote;
}

/* Least squares by orthogonal polynomials. Returns the root mean square of what is left. */
static double fit_parabola(const level *l, candidate *c) {
  const track_bin all = ifit_track_bin(&l->series, c->first, c->end, 0, 1);
  double t2 = 0, t3 = 0, t4 = 0, xt = 0, xt2 = 0, xx = 0;
  for (size_t i = c->first; i < c->end; i++) {
    const double t = l->series.time[i] - all.time, x = l->series.position[i] - all.position;
    t2 += t * t, t3 += t * t * t, t4 += t * t * t * t;
    xt += x * t, xt2 += x * t * t, xx += x * x;
  }
  const double norm = t4 - t3 * t3 / t2 - t2 * t2 / all.count;
  const double half = (xt2 - xt * t3 / t2) / norm;
  c->time = all.time;
  c->position = all.position - half * t2 / all.count;
  c->velocity = (xt - half * t3) / t2;
  c->acceleration = 2 * half;
  c->acceleration_sd = 2 * l->noise / sqrt(norm);
  return sqrt(fmax(0, xx - xt * xt / t2 - half * half * norm) / all.count);
}

/* Keeps the candidate if it follows a parabola that clearly bends towards the surface. */
static bool try_flight(level *l, candidate c) {
  if (c.end < c.first + FEWEST_POINTS)
    return false;
  const double misfit = fit_parabola(l, &c);
  if (!(misfit <= misfit_sds * l->noise + bend_share * c.height))
    return false;
  if (!(c.acceleration > curvature_sds * c.acceleration_sd))
    return false;
  l->candidates[l->count++] = c;
  return true;
}

/* One side of an apex: the samples nearest to the contact and to the apex that are surely flight.
 */
typedef struct {
  size_t foot, top;
  double height;
} flank;

static flank flank_of(const level *l, size_t apex, size_t contact, double foot_share) {
  const double *x = l->series.position, height = x[contact] - x[apex];
  const double noisy_foot = fmin(noisy_foot_share * l->threshold, most_noisy_foot_share * height);
  const double foot = x[contact] - fmax(foot_share * height, noisy_foot);
  const double top = x[apex] + fmax(top_share * height, noisy_top_share * l->threshold);
  const bool forward = contact > apex;
  flank f = {apex, apex, foot - x[apex]};
  for (size_t i = apex; x[i] < foot; i = forward ? i + 1 : i - 1) {
    f.foot = i;
    if (x[i] < top)
      f.top = forward ? i + 1 : i - 1;
  }
  return f;
}

static bool try_flanks(level *l, size_t turn, bool rises, bool falls) {
  const size_t apex = l->turns[turn];
  for (size_t i = 0; i < IFIT_COUNT(foot_shares); i++) {
    const flank up = rises ? flank_of(l, apex, l->turns[turn - 1], foot_shares[i]) : (flank){0};
    const flank down = falls ? flank_of(l, apex, l->turns[turn + 1], foot_shares[i]) : (flank){0};
    if (try_flight(l, (candidate){rises ? up.foot : down.top, (falls ? down.foot : up.top) + 1,
                                  turn, rises, falls, fmax(up.height, down.height)}))
      return true;
  }
  return false;
}

/* A whole flight or, where the body was held or caught at the top, each side by itself. */
static void try_apex(level *l, size_t turn) {
  const bool rises = turn > 0, falls = turn + 1 < l->turn_count;
  if (rises && falls && try_flanks(l, turn, true, true))
    return;
  if (rises)
    try_flanks(l, turn, true, false);
  if (falls)
    try_flanks(l, turn, false, true);
}

static int by_acceleration(const void *left, const void *right) {
  const candidate *a = left, *b = right;
  return (a->acceleration > b->acceleration) - (a->acceleration < b->acceleration);
}

/* Keeps the candidates near the median acceleration, in which high flights count most. */
static void keep_alike(level *l, candidate *sorted) {
  double weight = 0;
  for (size_t i = 0; i < l->count; i++) {
    sorted[i] = l->candidates[i];
    weight += sorted[i].height / 2;
  }
  qsort(sorted, l->count, sizeof *sorted, by_acceleration);
  for (size_t i = 0; i < l->count && weight >= 0; i++) {
    l->acceleration = sorted[i].acceleration;
    weight -= sorted[i].height;
  }
  size_t kept = 0;
  for (const candidate *c = l->candidates; c < l->candidates + l->count; c++)
    if (fabs(c->acceleration - l->acceleration) <=
        acceleration_tolerance * l->acceleration + curvature_sds * c->acceleration_sd)
      l->candidates[kept++] = *c;
  l->count = kept;
}

/* Whether one contact lies between candidate i and the one before. */
static bool is_joined(const level *l, size_t i) {
  const candidate *c = &l->candidates[i];
  return i > 0 && c[-1].falls && c->rises && c[-1].turn + 2 == c->turn;
}

static void turn_over(track_series *series) {
  for (size_t i = 0; i < series->count; i++)
    series->position[i] = -series->position[i];
}

/* Finds the flights of one level. The first level with a bounce also settles the direction of the
 * record. Returns the number of contacts. */
static size_t examine(level *l, track_record *record, ifit_arena *work) {
  const double count = (double)l->series.count;
  l->noise = ifit_track_noise(&l->series);
  l->threshold = fmax((2 * sqrt(2 * log(count)) + turn_margin_sds) * l->noise,
                      least_turn_share * record->range);
  l->turn_count = l->count = 0;
  l->turns = IFIT_NEW(work, size_t, l->series.count + 1);
  if (l->turns)
    find_turns(l);
  if (l->turn_count < FEWEST_TURNS)
    return 0;
  if (record->direction == 0) {
    record->direction = vote_on_direction(l) < 0 ? -1 : 1;
    if (record->direction < 0)
      turn_over(&record->samples);
    if (record->direction < 0 && l->block > 1)
      turn_over(&l->series);
  }
  l->candidates = IFIT_NEW(work, candidate, l->turn_count + 1);
  const double *x = l->series.position;
  for (size_t turn = x[l->turns[0]] > x[l->turns[1]]; l->candidates && turn < l->turn_count;
       turn += 2)
    try_apex(l, turn);
  candidate *sorted = IFIT_NEW(work, candidate, l->count);
  if (work->failed)
    return 0;
  keep_alike(l, sorted);
  size_t contacts = 0;
  for (size_t i = 0; i < l->count; i++)
    contacts += is_joined(l, i);
  return contacts;
}

/* Makes the flights those of this level. */
static void adopt(const level *l, ifit_arena *arena, track_flights *flights) {
  track_flight *items = IFIT_NEW(arena, track_flight, l->count);
  if (!items)
    return;
  for (size_t i = 0; i < l->count; i++) {
    const candidate *c = &l->candidates[i];
    const double since_apex = c->velocity / l->acceleration;
    items[i] = (track_flight){c->first * l->block,
                              c->end * l->block,
                              is_joined(l, i),
                              {c->time - since_apex, c->position - c->velocity * since_apex / 2}};
  }
  flights->count = l->count;
  flights->items = items;
  flights->motion.gravity = l->acceleration;
}

/* `half` may be `whole` itself. */
static void halve(const track_series *whole, track_series *half) {
  const size_t count = whole->count / 2;
  for (size_t i = 0; i < count; i++) {
    half->time[i] = (whole->time[2 * i] + whole->time[2 * i + 1]) / 2;
    half->position[i] = (whole->position[2 * i] + whole->position[2 * i + 1]) / 2;
  }
  half->count = count;
}

void ifit_track_detect(track_record *record, ifit_arena *arena, track_flights *flights) {
  ifit_arena copies = {0};
  track_series half = {0, IFIT_NEW(&copies, double, record->samples.count / 2),
                       IFIT_NEW(&copies, double, record->samples.count / 2)};
  arena->failed |= copies.failed;
  size_t most = 0;
  for (level l = {record->samples, 1}; !arena->failed; l.block *= 2) {
    ifit_arena work = {0};
    const size_t contacts = examine(&l, record, &work);
    if (contacts > most)
      adopt(&l, arena, flights);
    most = contacts > most ? contacts : most;
    arena->failed |= work.failed;
    ifit_arena_free(&work);
    if (l.series.count / 2 < COARSEST)
      break;
    halve(&l.series, &half);
    l.series = half;
  }
  ifit_arena_free(&copies);
}
