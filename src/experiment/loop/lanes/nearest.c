/* A register of neighbouring points searches outwards along the line, until the box round the rest
 * of it is too far from them all. Everything here is in units of the metric. */
#include "experiment/loop/nearest.h"
#include "core/wide.h"

#include <math.h>

/* Segments are looked at in runs of this many, between which the search may end. */
enum { RUN = 4, MOST_RUNS = (LOOP_MOST_SEGMENTS + 2) / RUN + 1, ROOM = MOST_RUNS * RUN + 1 };

/* A segment whose squared length is below this has no sides, and is passed over. */
static const double least_squared_length = 1e-16;

typedef struct {
  int runs;
  double direction;
  double x[ROOM], f[ROOM], dx[ROOM], df[ROOM];
  double inverse[ROOM]; /* of the squared length; 0 passes the segment over */
  /* The forces that the line takes up to the end of each run, and from its start on. */
  ifit_range before[MOST_RUNS], after[MOST_RUNS];
} line;

typedef struct {
  wide x, f;
  wide squared, side, segment; /* of the nearest so far */
} matches;

static ifit_range joined(ifit_range a, ifit_range b) {
  return (ifit_range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

/* The last run is filled up with segments of no length. */
static void lay_out(const loop_branch *branch, line *l) {
  const int segments = (int)branch->segments;
  l->runs = (segments + RUN - 1) / RUN;
  l->direction = branch->direction;
  for (int i = 0; i <= l->runs * RUN; i++) {
    const loop_point p = branch->points[i < segments ? i : segments];
    l->x[i] = p.x * branch->metric.x;
    l->f[i] = p.f * branch->metric.f;
  }
#pragma omp simd
  for (int i = 0; i < l->runs * RUN; i++) {
    const double dx = l->dx[i] = l->x[i + 1] - l->x[i], df = l->df[i] = l->f[i + 1] - l->f[i];
    const double squared = dx * dx + df * df;
    l->inverse[i] = (squared > least_squared_length) / (squared + 1e-300);
  }
  for (int r = 0; r < l->runs; r++) {
    ifit_range own = {INFINITY, -INFINITY};
    for (int i = r * RUN; i <= (r + 1) * RUN; i++)
      own = joined(own, (ifit_range){l->f[i], l->f[i]});
    l->after[r] = own;
    l->before[r] = r > 0 ? joined(l->before[r - 1], own) : own;
  }
  for (int r = l->runs - 2; r >= 0; r--)
    l->after[r] = joined(l->after[r], l->after[r + 1]);
}

WIDE_INLINE void consider_run(const line *l, int run, matches *m) {
#pragma GCC unroll 4
  for (int k = 0; k < RUN; k++) {
    const int i = run * RUN + k;
    if (!(l->inverse[i] > 0))
      continue;
    const wide x = m->x - l->x[i], f = m->f - l->f[i];
    const wide along = (x * l->dx[i] + f * l->df[i]) * l->inverse[i];
    const wide share = wide_min(wide_max(along, wide_all(0)), wide_all(1));
    const wide gap_x = x - share * l->dx[i], gap_f = f - share * l->df[i];
    const wide squared = gap_x * gap_x + gap_f * gap_f;
    const wide_mask nearer = squared < m->squared;
    m->squared = wide_min(squared, m->squared);
    m->side = wide_select(nearer, f * l->dx[i] - x * l->df[i], m->side);
    m->segment = wide_select(nearer, wide_all(i), m->segment);
  }
}

/* Whether a part of the line with these forces, which is `gap` away in x, may be nearer. */
WIDE_INLINE bool may_be_nearer(const matches *m, wide gap, ifit_range forces) {
  const wide along = wide_max(gap, wide_all(0));
  const wide across = wide_max(wide_max(forces.low - m->f, m->f - forces.high), wide_all(0));
  return wide_where(along * along + across * across < m->squared) != 0;
}

WIDE_INLINE void search_from(const line *l, int guess, matches *m) {
  for (int r = guess, start = r * RUN;
       r < l->runs && may_be_nearer(m, l->direction * (l->x[start] - m->x), l->after[r]);
       r++, start += RUN)
    consider_run(l, r, m);
  for (int r = guess - 1, end = guess * RUN;
       r >= 0 && may_be_nearer(m, l->direction * (m->x - l->x[end]), l->before[r]); r--, end -= RUN)
    consider_run(l, r, m);
}

static void find(const loop_branch *branch, const loop_point *points, size_t count,
                 double *distances, unsigned *segments) {
  line l;
  lay_out(branch, &l);
  int guess = 0;
  for (size_t first = 0; first < count; first += WIDTH) {
    const size_t used = count - first < WIDTH ? count - first : WIDTH;
    matches m = {.squared = wide_all(INFINITY)};
#pragma GCC unroll 8
    for (size_t at = 0; at < WIDTH; at++) {
      const loop_point p = points[first + (at < used ? at : 0)];
      m.x[at] = p.x;
      m.f[at] = p.f;
    }
    m.x *= branch->metric.x;
    m.f *= branch->metric.f;
    search_from(&l, guess, &m);
    const wide distance = wide_signed(wide_sqrt(m.squared), m.side);
    for (size_t at = 0; at < used; at++) {
      distances[first + at] = distance[at];
      segments[first + at] = (unsigned)m.segment[at];
    }
    guess = (int)segments[first + used - 1] / RUN;
  }
}

const loop_nearest WIDE_NAME(ifit_loop_nearest) = {find};
