#include "experiment/loop/distance.h"

#include "experiment/loop/curve.h"

#include <math.h>

/* A segment whose squared length is below this has no sides, and is passed over. */
static const double least_squared_length = 1e-16;

/* A line whose x only rises (direction 1) or only falls (-1). */
typedef struct {
  const loop_point *points;
  ptrdiff_t segments, guess;
  double direction;
  loop_point metric;
  /* The forces that the line takes up to each point, and from it on. */
  ifit_range before[LOOP_MOST_SEGMENTS + 3], after[LOOP_MOST_SEGMENTS + 3];
} branch;

typedef struct {
  double squared;
  ptrdiff_t segment;
  loop_point point;
} match;

static inline void consider(const branch *b, ptrdiff_t segment, loop_point p, match *best) {
  const loop_point from = b->points[segment], to = b->points[segment + 1];
  const double xx = b->metric.x * b->metric.x, ff = b->metric.f * b->metric.f;
  const double dx = to.x - from.x, df = to.f - from.f, length = xx * dx * dx + ff * df * df;
  const double along = xx * (p.x - from.x) * dx + ff * (p.f - from.f) * df;
  const double share = along <= 0 ? 0 : along >= length ? 1 : along / length;
  const loop_point on = {from.x + share * dx, from.f + share * df};
  const double squared = xx * (p.x - on.x) * (p.x - on.x) + ff * (p.f - on.f) * (p.f - on.f);

  if (squared < best->squared && length > least_squared_length)
    *best = (match){squared, segment, on};
}

static ifit_range widened(ifit_range range, double value) {
  return (ifit_range){value < range.low ? value : range.low,
                      value > range.high ? value : range.high};
}

static void set_branch(branch *b, const loop_point *points, ptrdiff_t segments, double direction,
                       loop_point metric) {
  b->points = points;
  b->segments = segments;
  b->guess = 0;
  b->direction = direction;
  b->metric = metric;
  ifit_range before = {INFINITY, -INFINITY}, after = before;
  for (ptrdiff_t i = 0; i <= segments; i++) {
    b->before[i] = before = widened(before, points[i].f);
    b->after[segments - i] = after = widened(after, points[segments - i].f);
  }
}

/* Twice the value if it is above 0, and else 0, without a branch. */
static inline double twice_positive(double value) {
  return value + fabs(value);
}

/* Whether the rest of a line may be nearer to the force `f`, if it is `gap` ahead in x. */
static inline bool may_be_nearer(const branch *b, double gap, ifit_range forces, double f,
                                 const match *best) {
  const double along = twice_positive(gap);
  const double across =
      b->metric.f * (twice_positive(forces.low - f) + twice_positive(f - forces.high));
  return along * along + across * across < 4 * best->squared;
}

/* Searches outwards from the last point's segment, until the box round the rest is too far. */
static match nearest_on(branch *b, loop_point p) {
  const double onwards = b->direction * b->metric.x;
  match best = {INFINITY, b->guess};
  for (ptrdiff_t i = b->guess; i < b->segments && may_be_nearer(b, onwards * (b->points[i].x - p.x),
                                                                b->after[i], p.f, &best);
       i++)
    consider(b, i, p, &best);
  for (ptrdiff_t i = b->guess;
       i > 0 && may_be_nearer(b, onwards * (p.x - b->points[i].x), b->before[i], p.f, &best); i--)
    consider(b, i - 1, p, &best);
  b->guess = best.segment;
  return best;
}

/* Positive outside the loop, so that it is continuous where a point changes branch. Past the end of
 * a branch, the offset adds only to the part of the distance that lies across it. */
static double signed_distance(const branch *b, const match *m, loop_point p, double offset) {
  const loop_point from = b->points[m->segment], to = b->points[m->segment + 1];
  const double side = (to.x - from.x) * (p.f - from.f) - (to.f - from.f) * (p.x - from.x);
  if (offset == 0 || m->segment != (b->direction > 0 ? b->segments - 1 : 0))
    return copysign(sqrt(m->squared), side) + offset;
  const double across = side * b->metric.x * b->metric.f /
                        hypot(b->metric.x * (to.x - from.x), b->metric.f * (to.f - from.f));
  const double sum = across + offset;
  return copysign(sqrt(sum * sum + fmax(0, m->squared - across * across)), sum);
}

void ifit_loop_distances(const loop_record *record, const loop_curve *curve, loop_point metric,
                         double *distances, loop_point *nearest) {
  const ptrdiff_t half = (ptrdiff_t)curve->segments;
  branch loading, unloading;
  set_branch(&loading, curve->points, half + 1, 1, metric);
  set_branch(&unloading, curve->points + half + 1, half + 2, -1, metric);
  for (size_t i = 0; i < record->count; i++) {
    const loop_point p = record->points[i];
    const match none = {INFINITY};
    const match up = i < record->loading_end ? nearest_on(&loading, p) : none;
    const match down = i >= record->unloading_start ? nearest_on(&unloading, p) : none;
    const bool loads = up.squared <= down.squared;
    const double offset = record->offsets ? record->offsets[i] : 0;
    const double outside = loads ? signed_distance(&loading, &up, p, offset)
                                 : signed_distance(&unloading, &down, p, offset);
    distances[i] = 2 * i < record->loading_end + record->unloading_start ? outside : -outside;
    if (nearest)
      nearest[i] = loads ? up.point : down.point;
  }
}
