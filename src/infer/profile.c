/* A penalty holds the quantity near a target while least squares moves everything else. Wherever
 * that settles is a point of the profile, so the penalty need not be stiff, and the same walk
 * serves parameters and their combinations. Steps aim at even gains in the root of the rise, which
 * is linear in the quantity where the problem is. */
#include "infer/profile.h"

#include "core/algebra.h"

#include <math.h>

/* Of least squares in a step, and of evaluations in a walk, after which its end is left open. */
enum { MOST_ROUNDS = 12, MOST_EVALUATIONS = 800 };

/* A step this close to the threshold, in the root of the rise, is near enough to interpolate. */
static const double near_enough = 0.1;

typedef struct {
  ifit_spot spot;
  double out;  /* from the optimum, on the scale */
  double root; /* of the rise, over that of the threshold */
} station;

typedef struct {
  ifit_probe *probe;
  ifit_profile *profile;
  ifit_flank *flank;
  double sign;
  double room; /* how far out the quantity's own limit is */
  station inside;
  double *heading; /* the move for each unit further out */
  double *ahead;   /* the point of the station that is being tried */
} walk;

static double sign_of(int side) {
  return side == IFIT_UP ? 1 : -1;
}

static double room_of(const ifit_profile *profile, int side) {
  const ifit_range allowed = profile->quantity.allowed;
  const double limit = side == IFIT_UP ? allowed.high : allowed.low;
  return sign_of(side) * (ifit_quantity_scaled(&profile->quantity, limit) - profile->scaled);
}

static double out_of(const ifit_profile *profile, double sign, const double *point) {
  return sign * (ifit_quantity_measure(&profile->quantity, point) - profile->scaled);
}

static bool is_at_limit(double out, double room) {
  return out >= room - 0.02 * fmin(1, out);
}

static bool is_boundless(double out, double room) {
  return out > IFIT_BOUNDLESS && isinf(room);
}

bool ifit_profile_runs_out(const ifit_profile *profile, int side, double scaled) {
  const double out = sign_of(side) * (scaled - profile->scaled), room = room_of(profile, side);
  return is_at_limit(out, room) || is_boundless(out, room);
}

static station station_at(const walk *w, ifit_spot spot) {
  return (station){spot, out_of(w->profile, w->sign, spot.point),
                   sqrt(fmax(0, spot.rise) / w->probe->likelihood->threshold)};
}

static void note(const walk *w, const station *s) {
  ifit_flank *flank = w->flank;
  if (flank->count == IFIT_MOST_STEPS || !isfinite(s->root))
    return;
  flank->steps[flank->count].scaled = w->profile->scaled + w->sign * s->out;
  flank->steps[flank->count++].rise = fmax(0, s->spot.rise);
}

/* Starts where the last step points, unless the valley turns so much that staying is better. */
static station step_out(const walk *w, double step) {
  ifit_probe *probe = w->probe;
  const double stiffness = 6 / step, threshold = probe->likelihood->threshold;
  probe->penalty = (ifit_penalty){ifit_quantity_measure, &w->profile->quantity,
                                  w->profile->scaled + w->sign * (w->inside.out + step), stiffness};
  ifit_spot spot = {w->ahead};
  for (size_t j = 0; j < probe->problem.dimension; j++)
    spot.point[j] = w->inside.spot.point[j] + step * w->heading[j];
  ifit_probe_spots(probe, &spot, 1);
  if (!(spot.rise < 300 * threshold))
    ifit_spot_copy(&spot, &w->inside.spot, probe->problem.dimension);
  ifit_probe_descend(probe, &spot, MOST_ROUNDS, fmax(0, w->inside.spot.rise) + 0.03 * threshold);
  return station_at(w, spot);
}

static void advance(walk *w, const station *to) {
  const size_t n = w->probe->problem.dimension;
  for (size_t j = 0; j < n; j++)
    w->heading[j] = (to->spot.point[j] - w->inside.spot.point[j]) / (to->out - w->inside.out);
  ifit_spot_copy(&w->inside.spot, &to->spot, n);
  w->inside.out = to->out;
  w->inside.root = to->root;
  note(w, to);
}

/* Where the line through two stations reaches a root. */
static double crossing(const station *a, const station *b, double root) {
  return a->out + (b->out - a->out) * (root - a->root) / (b->root - a->root);
}

static bool touches_default(const ifit_space *space, const double *point) {
  for (int slot = 0; slot < space->limits->blank.law->parameter_count; slot++)
    if (ifit_space_at_default(space, point, slot))
      return true;
  return false;
}

static void finish(const walk *w, ifit_stop stop, double out) {
  w->flank->stop = stop;
  w->flank->end = w->profile->scaled + w->sign * fmin(out, w->room);
  ifit_spot_copy(&w->flank->farthest, &w->inside.spot, w->probe->problem.dimension);
}

void ifit_profile_leave(ifit_profile *profile, int side, const double *point) {
  const double out = out_of(profile, sign_of(side), point), room = room_of(profile, side);
  const bool at_limit = is_at_limit(out, room);
  const bool open =
      !at_limit && (is_boundless(out, room) || touches_default(&profile->quantity.map->law, point));
  profile->flanks[side].stop = open ? IFIT_NONE_STOPS : IFIT_LIMIT_STOPS;
  profile->flanks[side].end = profile->scaled + sign_of(side) * (at_limit || open ? room : out);
}

/* The walk can go no further, although the data would let it. */
static void finish_held(const walk *w) {
  ifit_profile_leave(w->profile, w->sign > 0 ? IFIT_UP : IFIT_DOWN, w->inside.spot.point);
  ifit_spot_copy(&w->flank->farthest, &w->inside.spot, w->probe->problem.dimension);
}

/* Takes a station beyond the edge. Returns the next step, or 0 if the edge is found. */
static double after_overshoot(const walk *w, const station *beyond, double step, int overshoots) {
  const station *inside = &w->inside;
  const bool usable = isfinite(beyond->root) && beyond->out > inside->out;
  /* It got no further, and on a default bound that is not the data's doing. */
  const ifit_quantity *quantity = &w->profile->quantity;
  if (!usable &&
      ifit_space_at_default(&quantity->map->law, inside->spot.point, quantity->id.slot)) {
    finish_held(w);
    return 0;
  }
  const double edge = usable ? crossing(inside, beyond, 1) : inside->out + step / 4;
  const bool shown = beyond->root < 2 && usable;
  if (shown)
    note(w, beyond);
  if (beyond->root > 1 + near_enough && inside->root < 1 - near_enough && overshoots < 5)
    return fmax(edge - inside->out, step / 8);
  if (!shown)
    note(w, &(station){{.rise = w->probe->likelihood->threshold}, edge, 1});
  finish(w, IFIT_DATA_STOP, edge);
  return 0;
}

/* Takes a station within the region. Returns the next step, or 0 if the walk is over. */
static double after_gain(walk *w, const station *reached, double step) {
  const station before = w->inside;
  const double gained = reached->out - before.out;
  if (gained > 0)
    advance(w, reached);
  const bool climbs = gained > 0 && reached->root > before.root + 1e-3;
  const double aim = reached->root < 0.35 ? reached->root + 0.5 : 0.985;
  const double next = climbs ? crossing(&before, reached, aim) - reached->out : INFINITY;
  if (climbs && reached->root > 1 - near_enough / 2 && next < gained / 2) {
    finish(w, IFIT_DATA_STOP, crossing(&before, reached, 1));
    return 0;
  }
  if (gained < 0.02 * step || is_at_limit(reached->out, w->room) ||
      is_boundless(reached->out, w->room)) {
    finish_held(w);
    return 0;
  }
  return fmin(fmin(next, 3), fmax(3 * gained, gained < 0.3 * step ? step : 0));
}

/* From the optimum: about half way to the linear view's end, if it has one, but never far. */
static double first_step(double linear) {
  return linear > 0 ? fmin(0.55 * linear, 0.4) : 0.05;
}

void ifit_profile_walk(ifit_probe *probe, ifit_profile *profile, int side, const ifit_spot *from) {
  walk w = {probe, profile, &profile->flanks[side], sign_of(side), room_of(profile, side)};
  const double linear = side == IFIT_UP ? profile->reach.change.high : -profile->reach.change.low;
  const size_t n = probe->problem.dimension;
  const ifit_spot start = {probe->spare[0], from ? from->rise : 0};
  ifit_copy(start.point, from ? from->point : probe->likelihood->optimum, n);
  w.inside = station_at(&w, start);
  w.heading = probe->spare[1];
  w.ahead = probe->spare[2];
  /* What an earlier walk took for the edge has been passed. */
  int kept = 0;
  while (from && kept < w.flank->count && kept < IFIT_MOST_STEPS / 2 &&
         w.flank->steps[kept].rise < probe->likelihood->threshold)
    kept++;
  w.flank->count = kept;

  for (size_t j = 0; j < n; j++)
    w.heading[j] = !from && linear > 0 ? profile->reach.move[side][j] / linear : 0;
  if (is_at_limit(w.inside.out, w.room) || is_boundless(w.inside.out, w.room)) {
    if (from)
      note(&w, &w.inside);
    finish_held(&w);
    return;
  }
  double step = from ? fmin(1, 0.2 * w.inside.out) : first_step(linear);
  const long last = probe->evaluator.evaluations + MOST_EVALUATIONS;
  for (int overshoots = 0; step > 0;) {
    if (probe->evaluator.evaluations > last || ifit_should_stop(probe->evaluator.progress)) {
      finish(&w, IFIT_NONE_STOPS, w.room);
      return;
    }
    /* A little past a limit, so that the penalty presses the point against it. */
    step = fmin(step, 1.2 * (w.room - w.inside.out));
    const station next = step_out(&w, step);
    step = next.root > 1 ? after_overshoot(&w, &next, step, ++overshoots)
                         : after_gain(&w, &next, step);
  }
}

ifit_range ifit_profile_interval(const ifit_profile *profile) {
  const ifit_quantity *quantity = &profile->quantity;
  double ends[IFIT_SIDES];
  for (int side = 0; side < IFIT_SIDES; side++) {
    const ifit_flank *flank = &profile->flanks[side];
    const double limit = side == IFIT_UP ? quantity->allowed.high : quantity->allowed.low;
    const bool at_limit =
        sign_of(side) * (flank->end - profile->scaled) >= room_of(profile, side) - 1e-12;
    /* A stiffness cannot be 0, so an interval that runs towards 0 is open. */
    const bool never_zero = quantity->knee == 0 || quantity->reciprocal;
    if (at_limit)
      ends[side] = limit == 0 && never_zero ? -INFINITY : limit;
    else
      ends[side] = ifit_quantity_unscaled(quantity, flank->end);
  }
  return (ifit_range){fmin(profile->value, ends[IFIT_DOWN]), fmax(profile->value, ends[IFIT_UP])};
}
