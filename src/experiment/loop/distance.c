#include "experiment/loop/distance.h"

#include "experiment/clamp.h"
#include "experiment/loop/nearest.h"

#include <math.h>

IFIT_DECLARE_VARIANTS(const loop_nearest, ifit_loop_nearest);
static const loop_nearest *const searches[IFIT_ISA_COUNT] = IFIT_VARIANTS(ifit_loop_nearest);

/* Where each point of a record is nearest to one branch. */
typedef struct {
  loop_branch branch;
  double distances[LOOP_MOST_POINTS];
  unsigned segments[LOOP_MOST_POINTS];
} matches;

static loop_point nearest_point(const loop_branch *b, size_t segment, loop_point p) {
  const loop_point from = b->points[segment], to = b->points[segment + 1];
  const double xx = b->metric.x * b->metric.x, ff = b->metric.f * b->metric.f;
  const double dx = to.x - from.x, df = to.f - from.f;
  const double share = ifit_clamp(
      (xx * (p.x - from.x) * dx + ff * (p.f - from.f) * df) / (xx * dx * dx + ff * df * df), 0, 1);
  return (loop_point){from.x + share * dx, from.f + share * df};
}

/* Positive outside the loop, so that it is continuous where a point changes branch. Past the end of
 * a branch, the offset adds only to the part of the distance that lies across it. */
static double with_offset(const matches *m, size_t i, loop_point p, double offset) {
  const loop_branch *b = &m->branch;
  const size_t segment = m->segments[i];
  const double distance = m->distances[i];
  if (offset == 0 || segment != (b->direction > 0 ? b->segments - 1 : 0))
    return distance + offset;
  const loop_point from = b->points[segment], to = b->points[segment + 1];
  const double side = (to.x - from.x) * (p.f - from.f) - (to.f - from.f) * (p.x - from.x);
  const double across = side * b->metric.x * b->metric.f /
                        hypot(b->metric.x * (to.x - from.x), b->metric.f * (to.f - from.f));
  const double sum = across + offset;
  return copysign(sqrt(sum * sum + fmax(0, distance * distance - across * across)), sum);
}

void ifit_loop_distances(const loop_record *record, const loop_curve *curve, loop_point metric,
                         double *distances, loop_point *nearest) {
  const size_t half = curve->segments, end = record->loading_end, start = record->unloading_start;
  matches up, down;
  up.branch = (loop_branch){curve->points, half + 1, 1, metric};
  down.branch = (loop_branch){curve->points + half + 1, half + 2, -1, metric};
  const loop_nearest *search = searches[curve->isa];
  search->find(&up.branch, record->points, end, up.distances, up.segments);
  search->find(&down.branch, record->points + start, record->count - start, down.distances + start,
               down.segments + start);
  for (size_t i = 0; i < record->count; i++) {
    const bool loads = i < start || (i < end && fabs(up.distances[i]) <= fabs(down.distances[i]));
    const matches *m = loads ? &up : &down;
    const double outside =
        with_offset(m, i, record->points[i], record->offsets ? record->offsets[i] : 0);
    distances[i] = 2 * i < end + start ? outside : -outside;
    if (nearest)
      nearest[i] = nearest_point(&m->branch, m->segments[i], record->points[i]);
  }
}
