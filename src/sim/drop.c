#include "sim/drop.h"

#include <math.h>
#include <stdlib.h>

static void free_path(ifit_path *path) {
  free(path->segments);
  *path = (ifit_path){0};
}

static void expect_touch(ifit_drop *drop, double time, double speed) {
  drop->next_touch = time;
  drop->next_speed = speed;
  if (time > drop->until)
    drop->ending = IFIT_DROP_OUT_OF_TIME;
  else if (drop->count == drop->most_contacts)
    drop->ending = IFIT_DROP_OUT_OF_CONTACTS;
}

static void fall_from(ifit_drop *drop, double apex_time, double apex) {
  expect_touch(drop, apex_time + ifit_fall_time(&drop->flight, apex),
               ifit_landing_speed(&drop->flight, apex));
}

void ifit_drop_begin(ifit_drop *drop) {
  const ifit_flight *flight = &drop->flight;
  if (drop->speed > 0)
    expect_touch(drop, ifit_thrown_fall_time(flight, drop->speed, drop->height),
                 ifit_thrown_landing_speed(flight, drop->speed, drop->height));
  else
    fall_from(drop, ifit_climb_time(flight, -drop->speed),
              drop->height + ifit_climb_height(flight, -drop->speed));
}

static ifit_loading loading_of(const ifit_drop *drop) {
  return (ifit_loading){.acceleration = drop->flight.gravity, .friction = drop->flight.friction};
}

/* Repeats a job whose steps did not fit in its path. */
static bool complete_path(const ifit_job *job, double tolerance, ifit_outcome *outcome) {
  ifit_path *path = job->path;
  while (path->count > path->capacity) {
    const size_t capacity = path->count + path->count / 2;
    free_path(path);
    *path = (ifit_path){malloc(capacity * sizeof *path->segments), capacity};
    if (!path->segments)
      return false;
    ifit_integrate(job, 1, &(ifit_accuracy){tolerance}, outcome);
  }
  return true;
}

static bool make_room(ifit_drop *drop) {
  if (drop->count < drop->capacity)
    return true;
  const size_t capacity = 2 * drop->capacity + 4;
  ifit_touch *touches = realloc(drop->touches, capacity * sizeof *touches);
  if (!touches)
    return false;
  drop->touches = touches;
  drop->capacity = capacity;
  return true;
}

static void record_contact(ifit_drop *drop, const ifit_outcome *outcome) {
  ifit_touch touch = {drop->next_touch, drop->next_speed, outcome->duration, NAN, NAN};
  if (outcome->ending == IFIT_GAVE_UP || !isfinite(touch.touch_down + touch.duration)) {
    drop->ending = IFIT_DROP_GAVE_UP;
    return;
  }
  if (!make_room(drop)) {
    drop->ending = IFIT_DROP_NO_MEMORY;
    return;
  }
  /* The body flies from where the law lets go, which may be below the surface or above it. */
  if (outcome->ending == IFIT_ENDED_APART) {
    touch.rebound_speed = outcome->cor * touch.speed;
    touch.apex = ifit_climb_height(&drop->flight, touch.rebound_speed) - outcome->last_compression;
  }
  drop->touches[drop->count++] = touch;
  if (!ifit_touch_bounces(&touch)) {
    drop->ending = IFIT_DROP_AT_REST;
    return;
  }
  drop->delicate |= outcome->delicate;
  const double climb = ifit_climb_time(&drop->flight, touch.rebound_speed);
  fall_from(drop, touch.touch_down + touch.duration + climb, touch.apex);
}

size_t ifit_drops_advance(ifit_drop *drops, size_t count) {
  ifit_drop *going[IFIT_DROPS_TOGETHER];
  ifit_loading loadings[IFIT_DROPS_TOGETHER];
  ifit_job jobs[IFIT_DROPS_TOGETHER];
  ifit_outcome outcomes[IFIT_DROPS_TOGETHER];
  size_t n = 0;
  for (ifit_drop *drop = drops; drop < drops + count; drop++)
    if (drop->ending == IFIT_DROP_GOING) {
      loadings[n] = loading_of(drop);
      jobs[n] = (ifit_job){&drop->contact, &loadings[n], drop->next_speed};
      going[n++] = drop;
    }
  if (n > 0)
    ifit_integrate(jobs, n, &(ifit_accuracy){drops->tolerance}, outcomes);
  for (size_t i = 0; i < n; i++)
    record_contact(going[i], &outcomes[i]);
  return n;
}

size_t ifit_drop_bounces(const ifit_drop *drop) {
  return drop->count - (drop->ending == IFIT_DROP_AT_REST);
}

double ifit_drop_end(const ifit_drop *drop) {
  if (drop->ending != IFIT_DROP_AT_REST)
    return fmin(drop->until, drop->next_touch);
  const ifit_touch *last = &drop->touches[drop->count - 1];
  const double climb =
      isnan(last->rebound_speed) ? 0 : ifit_climb_time(&drop->flight, last->rebound_speed);
  return fmin(drop->until, last->touch_down + last->duration + climb);
}

typedef struct {
  const double *times;
  double *positions, *velocities;
} samples;

/* Subtracting from 0 keeps a velocity of 0 from printing with a sign. */
static void store_sample(const samples *s, size_t at, double top, ifit_flight_point below) {
  s->positions[at] = top - below.drop;
  s->velocities[at] = 0 - below.velocity;
}

static void sample_first_flight(const ifit_drop *drop, const samples *s, size_t at) {
  const ifit_flight *flight = &drop->flight;
  if (drop->speed > 0)
    store_sample(s, at, drop->height, ifit_thrown_at(flight, drop->speed, s->times[at]));
  else
    store_sample(s, at, drop->height + ifit_climb_height(flight, -drop->speed),
                 ifit_flight_at(flight, s->times[at] - ifit_climb_time(flight, -drop->speed)));
}

/* Contacts are not stored, so one that holds samples is integrated again. */
static bool sample_contact(const ifit_drop *drop, const ifit_touch *touch, ifit_path *path,
                           const samples *s, size_t first, size_t end) {
  enum { BATCH = 256 };
  const ifit_loading loading = loading_of(drop);
  const ifit_job job = {&drop->contact, &loading, touch->speed, path};
  ifit_outcome outcome;
  ifit_integrate(&job, 1, &(ifit_accuracy){drop->tolerance}, &outcome);
  if (!complete_path(&job, drop->tolerance, &outcome))
    return false;
  for (; first < end; first += BATCH) {
    const size_t batch = end - first < BATCH ? end - first : BATCH;
    double since[BATCH];
    ifit_moment moments[BATCH];
    for (size_t i = 0; i < batch; i++)
      since[i] = s->times[first + i] - touch->touch_down;
    ifit_sample_path(&job, since, batch, moments);
    for (size_t i = 0; i < batch; i++)
      store_sample(s, first + i, 0,
                   (ifit_flight_point){moments[i].state[IFIT_X], moments[i].state[IFIT_V]});
  }
  return true;
}

bool ifit_drop_sample(const ifit_drop *drop, const double *times, size_t count, double *positions,
                      double *velocities) {
  samples s = {times};
  s.positions = positions;
  s.velocities = velocities;
  size_t at = 0;
  for (; at < count && (drop->count == 0 || times[at] <= drop->touches[0].touch_down); at++)
    sample_first_flight(drop, &s, at);
  ifit_path path = {0};
  bool sampled = true;
  for (size_t i = 0; i < drop->count && at < count && sampled; i++) {
    const ifit_touch *touch = &drop->touches[i];
    const double lift_off = touch->touch_down + touch->duration;
    const double next = i + 1 < drop->count ? touch[1].touch_down : INFINITY;
    const size_t first = at;
    while (at < count && (times[at] < lift_off || isnan(touch->rebound_speed)))
      at++;
    sampled = at == first || sample_contact(drop, touch, &path, &s, first, at);
    const double apex_time = lift_off + ifit_climb_time(&drop->flight, touch->rebound_speed);
    for (; at < count && times[at] <= next; at++)
      store_sample(&s, at, touch->apex, ifit_flight_at(&drop->flight, times[at] - apex_time));
  }
  free_path(&path);
  return sampled;
}

void ifit_drop_free(ifit_drop *drop) {
  free(drop->touches);
}
