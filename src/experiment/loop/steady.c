#include "experiment/loop/steady.h"

#include "core/statistics.h"

#include <math.h>

enum { FEWEST_POINTS = 50, MOST_TRIED = 300 };

/* How many rows on each side may be neighbours. */
static const size_t reaches[] = {3, 5, 8, 13, 21, 34, 55};

/* A point that is further from its place than so many deviations of the noise across the loop is
 * not there by noise: the rows are uneven, or the force jumps. */
static const double most_deviations = 4;

/* An axis with this many times less noise than the other says by itself where a point belongs. */
static const double pinning_ratio = 8;

/* The body may be turning while its speed is within so many standard errors of 0. */
static const double turning_errors = 1.5;

typedef struct {
  loop_point place, pace; /* a row */
} motion;

/* At row i, by the least-squares parabola through its neighbours. The row itself is left out, so
 * that its noise does not choose its place. */
static motion motion_at(const loop_record *record, size_t i, size_t reach) {
  const size_t first = i < reach                   ? 0
                       : i + reach < record->count ? i - reach
                                                   : record->count - 1 - 2 * reach;
  double s[5] = {0};
  loop_point b[3] = {0};
  for (size_t j = first; j <= first + 2 * reach; j++) {
    const double t = (double)j - (double)i, powers[] = {j != i, t, t * t, t * t * t, t * t * t * t};
    for (size_t k = 0; k < IFIT_COUNT(s); k++)
      s[k] += powers[k];
    for (size_t k = 0; k < IFIT_COUNT(b); k++)
      b[k] = (loop_point){b[k].x + powers[k] * record->points[j].x,
                          b[k].f + powers[k] * record->points[j].f};
  }
  /* The first two rows of the normal matrix's adjugate. */
  const double level[] = {s[2] * s[4] - s[3] * s[3], s[2] * s[3] - s[1] * s[4],
                          s[1] * s[3] - s[2] * s[2]};
  const double slope[] = {level[1], s[0] * s[4] - s[2] * s[2], s[1] * s[2] - s[0] * s[3]};
  const double determinant = s[0] * level[0] + s[1] * level[1] + s[2] * level[2];
  motion m = {0};
  for (size_t k = 0; k < IFIT_COUNT(b); k++) {
    const loop_point sum = {b[k].x / determinant, b[k].f / determinant};
    m = (motion){{m.place.x + level[k] * sum.x, m.place.f + level[k] * sum.f},
                 {m.pace.x + slope[k] * sum.x, m.pace.f + slope[k] * sum.f}};
  }
  return m;
}

/* How far a point lies from its place, in the metric. */
typedef struct {
  double along, across;
} offset;

static offset offset_of(loop_point point, motion m, loop_point metric) {
  const loop_point pace = {m.pace.x * metric.x, m.pace.f * metric.f},
                   miss = {(point.x - m.place.x) * metric.x, (point.f - m.place.f) * metric.f};
  const double speed = hypot(pace.x, pace.f);
  if (speed == 0)
    return (offset){hypot(miss.x, miss.f)};
  return (offset){(miss.x * pace.x + miss.f * pace.f) / speed,
                  (miss.f * pace.x - miss.x * pace.f) / speed};
}

typedef struct {
  size_t reach;
  double squares;
  double across, in_x; /* deviations of the offsets */
} window;

static window try_window(const loop_record *record, loop_point metric, size_t reach) {
  const size_t count = record->count < MOST_TRIED ? record->count : MOST_TRIED;
  double across[MOST_TRIED], in_x[MOST_TRIED], squares = 0;
  for (size_t k = 0; k < count; k++) {
    const size_t i = (2 * k + 1) * record->count / (2 * count);
    const motion m = motion_at(record, i, reach);
    const offset o = offset_of(record->points[i], m, metric);
    across[k] = o.across;
    in_x[k] = record->points[i].x - m.place.x;
    squares += o.along * o.along + o.across * o.across;
  }
  return (window){reach, squares, ifit_robust_deviation(across, count),
                  ifit_robust_deviation(in_x, count)};
}

/* The one whose neighbours predict a row best. */
static window best_window(const loop_record *record, loop_point metric) {
  window best = try_window(record, metric, reaches[0]);
  for (size_t r = 1; r < IFIT_COUNT(reaches) && 2 * reaches[r] < record->count; r++) {
    const window wider = try_window(record, metric, reaches[r]);
    best = wider.squares < best.squares ? wider : best;
  }
  return best;
}

/* Of the rows in doubt, those at each end that clearly move one way belong to that branch. */
static void narrow_turn(const loop_record *record, window w, loop_record *steadied) {
  const double reach = (double)w.reach;
  const double clear = turning_errors * w.in_x / sqrt(reach * (reach + 1) * (2 * reach + 1) / 3);
  while (steadied->unloading_start + 1 < steadied->loading_end &&
         motion_at(record, steadied->unloading_start + 1, w.reach).pace.x > clear)
    steadied->unloading_start++;
  while (steadied->unloading_start + 1 < steadied->loading_end &&
         motion_at(record, steadied->loading_end - 2, w.reach).pace.x < -clear)
    steadied->loading_end--;
}

loop_record ifit_loop_steadied(const loop_record *record, loop_point metric, ifit_arena *arena) {
  loop_record steadied = *record;
  if (record->count < FEWEST_POINTS)
    return steadied;
  const window w = best_window(record, metric);
  narrow_turn(record, w, &steadied);
  if (fmax(metric.x, metric.f) > pinning_ratio)
    return steadied;
  steadied.points = IFIT_NEW(arena, loop_point, record->count);
  steadied.offsets = IFIT_NEW(arena, double, record->count);
  for (size_t i = 0; i < record->count && !arena->failed; i++) {
    const loop_point p = record->points[i];
    const motion m = motion_at(record, i, w.reach);
    const offset o = offset_of(p, m, metric);
    const bool is_placed = fmax(fabs(o.along), fabs(o.across)) < most_deviations * w.across;
    /* Left and right depend on the branch, so the few rows without one keep only their place. */
    const bool has_branch = i < steadied.unloading_start || i >= steadied.loading_end;
    steadied.points[i] = is_placed ? m.place : p;
    steadied.offsets[i] = is_placed && has_branch ? o.across : 0;
  }
  return steadied;
}
