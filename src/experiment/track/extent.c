/* How far the contacts reach, without a law. Two flights, carried on, meet in a corner, and a
 * contact rounds that corner off over its duration. */
#include "experiment/track/extent.h"

#include "core/statistics.h"

#include <math.h>

enum {
  SIDE_BINS = 12,     /* the most averages on either side of a corner */
  DURATIONS = 90,     /* that are tried */
  MOST_SCANNED = 200, /* corners for each of them */
  CORNER_STEPS = 8,   /* of Newton's method, for where two flights meet */
  FEWEST_SAMPLES = 3, /* that a flight keeps */
};

/* Between neighbouring durations that are tried. Together they span a factor of 250,000. */
static const double duration_ratio = 1.15;

/* In chi-squared. The upper limit of the duration lies 3 standard deviations above the best one,
 * and a contact is resolved if it beats a sharp corner by 4. */
static const double limit_chi_squared = 9, resolved_chi_squared = 16;

/* The least height of a flight, in standard deviations of its apex. */
static const double clear_sds = 5;

/* A rebound that is faster than the landing by this factor was pushed, whatever the noise. */
static const double most_cor = 1.3;

/* A corner further from the surface than this share of the fall before it is no single contact. */
static const double most_offset_share = 0.3;

/* Slow contacts last longer than the typical one, so this multiple of it is kept out of the
 * flights. */
static const double contact_margin = 1.7;
/* At least this share of that comes before the corner, since a weak rebound puts the corner early.
 */
static const double least_lead = 0.3;
/* But a contact takes no more than these shares of the time between corner and apex. */
static const double most_share_if_resolved = 0.65, most_share_if_unresolved = 0.25;

/* Where two flights meet if they are carried on. */
typedef struct {
  track_flight *before, *after;
  double time, position;
  double speed_in, speed_out;
  double lead; /* the share of the contact that comes before the corner */
  double room; /* the longest contact that fits between the apexes */
} corner;

static ifit_flight_point point_of(const track_flights *flights, const track_flight *flight,
                                  double time) {
  ifit_flight_point p = ifit_flight_at(&flights->motion, time - flight->apex[APEX_TIME]);
  p.drop += flight->apex[APEX_POSITION];
  return p;
}

static corner corner_before(const track_flights *flights, track_flight *after) {
  corner c = {after - 1, after};
  const double start = c.before->apex[APEX_TIME], end = after->apex[APEX_TIME];
  c.time = (start + end) / 2;
  for (int round = 0; round < CORNER_STEPS; round++) {
    const ifit_flight_point in = point_of(flights, c.before, c.time);
    const ifit_flight_point out = point_of(flights, after, c.time);
    c.position = in.drop;
    c.speed_in = in.velocity;
    c.speed_out = -out.velocity;
    c.time = fmax(start, fmin(end, c.time + (out.drop - in.drop) / (c.speed_in + c.speed_out)));
  }
  c.lead = c.speed_out / (c.speed_in + c.speed_out);
  c.room = c.time > start && c.time < end
               ? fmin((c.time - start) / c.lead, (end - c.time) / (1 - c.lead))
               : 0;
  return c;
}

/* The corner lies this much beyond the surface for each second of contact. */
static double depth_rate(const corner *c) {
  return c->speed_in * c->speed_out / (c->speed_in + c->speed_out);
}

/* How much shallower than the corner a contact runs, a share s of the way through it and for each
 * second that it lasts. The path has both speeds, and is close to a sine where they are equal. */
static double rounding(const corner *c, double s) {
  const double rest = 1 - s;
  const double path =
      s * rest * (c->speed_in * rest + c->speed_out * s + 2 * depth_rate(c) * s * rest);
  return fmin(c->speed_in * s, c->speed_out * rest) - path;
}

/* The change in the sum of squares if a contact of this duration rounds the corner. */
static double rounding_cost(const track_series *samples, const track_flights *flights,
                            const corner *c, double wanted) {
  const double duration = fmin(wanted, c->room), touch = c->time - c->lead * duration;
  const double edges[] = {touch, c->time, touch + duration};
  double cost = 0;
  for (int side = 0; side < 2; side++) {
    const size_t first = ifit_track_index(samples, edges[side]);
    const size_t end = ifit_track_index(samples, edges[side + 1]);
    const size_t bins = end - first < SIDE_BINS ? end - first : SIDE_BINS;
    for (size_t b = 0; b < bins; b++) {
      const track_bin bin = ifit_track_bin(samples, first, end, b, bins);
      const double cut = duration * rounding(c, (bin.time - touch) / duration);
      const double error = bin.position - point_of(flights, c->before + side, bin.time).drop;
      cost += bin.count * cut * (cut + 2 * error);
    }
  }
  return cost / pow(flights->noise, 2);
}

static void scan_durations(const track_series *samples, const track_flights *flights,
                           const corner *corners, size_t count, track_extent *extent) {
  double widest = 0, costs[DURATIONS] = {0};
  for (size_t i = 0; i < count; i++)
    widest = fmax(widest, corners[i].room);
  int best = DURATIONS - 1, longest = 0;
  for (int k = DURATIONS; k-- > 0;) {
    for (size_t i = 0; i < count; i += 1 + count / MOST_SCANNED)
      costs[k] += rounding_cost(samples, flights, &corners[i], widest / pow(duration_ratio, k));
    best = costs[k] < costs[best] ? k : best;
  }
  while (costs[longest] > costs[best] + limit_chi_squared)
    longest++;
  extent->duration = widest / pow(duration_ratio, best);
  extent->longest = widest / pow(duration_ratio, longest - 1);
  extent->resolved = costs[best] < -resolved_chi_squared;
}

/* The filter is linear in the errors of an apex, so they must be small beside the flight. */
static bool is_clear(const track_flight *flight, double surface) {
  return surface - flight->apex[APEX_POSITION] >
         clear_sds * sqrt(flight->covariance[APEX_POSITION][APEX_POSITION]);
}

/* False where the flights cannot be two sides of one contact with the surface: a dropout hid a
 * whole flight, a hand pushed the body, or it never left the spring. */
static bool is_contact(const corner *c, const track_extent *extent) {
  if (!is_clear(c->before, extent->surface) || !is_clear(c->after, extent->surface))
    return false;
  if (!(c->speed_out < most_cor * c->speed_in))
    return false;
  const double height = extent->surface - c->before->apex[APEX_POSITION];
  const double offset = c->position - depth_rate(c) * extent->duration - extent->surface;
  if (!(fabs(offset) < most_offset_share * height + depth_rate(c) * extent->longest))
    return false;
  return c->room > (extent->resolved ? 2 * extent->duration : 0);
}

static void move_ends(track_flight *flight, size_t first, size_t end) {
  if (end >= first + FEWEST_SAMPLES) {
    flight->first = first;
    flight->end = end;
  }
}

/* Moves the ends of the two flights to either side of the contact. */
static void clear_corner(const track_series *samples, const corner *c, double duration,
                         bool resolved) {
  const double reach = contact_margin * duration;
  const double most = resolved ? most_share_if_resolved : most_share_if_unresolved;
  const double start = c->time - fmin(reach * fmax(least_lead, c->lead),
                                      most * (c->time - c->before->apex[APEX_TIME]));
  const double stop =
      c->time + fmin(reach * (1 - c->lead), most * (c->after->apex[APEX_TIME] - c->time));
  const size_t end = ifit_track_index(samples, start), first = ifit_track_index(samples, stop);
  move_ends(c->after, first > c->before->end ? first : c->before->end, c->after->end);
  if (end <= c->after->first)
    move_ends(c->before, c->before->first, end);
}

/* An end of a flight that meets no other stays above the surface too. */
static void clear_loose_ends(const track_series *samples, track_flights *flights,
                             const track_extent *extent) {
  const ifit_flight *motion = &flights->motion;
  for (size_t i = 0; i < flights->count; i++) {
    track_flight *f = &flights->items[i];
    const double height = fmax(0, extent->surface - f->apex[APEX_POSITION]);
    const double climb = ifit_climb_time(motion, ifit_launch_speed(motion, height));
    const size_t first = ifit_track_index(samples, f->apex[APEX_TIME] - climb);
    const size_t end =
        ifit_track_index(samples, f->apex[APEX_TIME] + ifit_fall_time(motion, height));
    if (!f->joined && first > f->first)
      move_ends(f, first, f->end);
    if ((i + 1 == flights->count || !f[1].joined) && end < f->end)
      move_ends(f, f->first, end);
  }
}

/* Finds the extent, and fits the ends of the flights to it. Returns the number of contacts. */
static size_t apply_extent(const track_series *samples, track_flights *flights,
                           const corner *corners, size_t count, double *surfaces, bool final,
                           track_extent *extent) {
  scan_durations(samples, flights, corners, count, extent);
  for (size_t i = 0; i < count; i++)
    surfaces[i] = corners[i].position - depth_rate(&corners[i]) * extent->duration;
  extent->surface = ifit_median(surfaces, count);
  size_t contacts = 0;
  for (const corner *c = corners; c < corners + count; c++) {
    c->after->joined = is_contact(c, extent);
    contacts += c->after->joined;
    if (c->after->joined)
      clear_corner(samples, c, final ? extent->longest : extent->duration, extent->resolved);
  }
  clear_loose_ends(samples, flights, extent);
  return contacts;
}

bool ifit_track_check_contacts(track_flights *flights, const track_extent *extent) {
  bool found = false;
  for (size_t i = 1; i < flights->count; i++)
    if (flights->items[i].joined) {
      const corner c = corner_before(flights, &flights->items[i]);
      c.after->joined = is_contact(&c, extent);
      found |= c.after->joined;
    }
  return found;
}

bool ifit_track_find_extent(const track_record *record, track_flights *flights, bool final,
                            track_extent *extent, ifit_arena *arena) {
  ifit_arena work = {0};
  corner *corners = IFIT_NEW(&work, corner, flights->count);
  double *surfaces = IFIT_NEW(&work, double, flights->count);
  size_t count = 0;
  for (size_t i = 1; i < flights->count && !work.failed; i++)
    if (flights->items[i].joined) {
      corners[count] = corner_before(flights, &flights->items[i]);
      flights->items[i].joined = corners[count].room > 0;
      count += flights->items[i].joined;
    }
  const bool found = count > 0 && apply_extent(&record->samples, flights, corners, count, surfaces,
                                               final, extent) > 0;
  arena->failed |= work.failed;
  ifit_arena_free(&work);
  return found;
}
