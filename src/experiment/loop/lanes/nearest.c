/* A register of neighbouring points searches outwards along the line, until the box round the rest
 * of it is too far from them all. Everything here is in units of the metric. */
#include "experiment/loop/nearest.h"
#include "core/wide.h"

#include <math.h>

/* Segments are looked at in runs of this many, between which the search may end. */
enum { RUN = 4, MOST_RUNS = (LOOP_MOST_SEGMENTS + 2) / RUN + 1, ROOM = MOST_RUNS * RUN + WIDTH };

/* A segment that is shorter than this has no sides, and is put out of reach. */
static const double least_length = 1e-8;

/* A point beyond a corner is as near to both its segments, and at a sharp one they disagree about
 * the side. With their ends trimmed, the one that it lies more beside wins, and that is right. */
static const double trim = 1e-13;

/* With (ux, uf) a segment's direction, a point (x, f) lies x ux + f uf - start along it, and
 * f ux - x uf - offset to its left. */
typedef struct {
  int runs;
  double direction;
  double x[ROOM], f[ROOM], ux[ROOM], uf[ROOM], start[ROOM], offset[ROOM], length[ROOM];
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
  const int padded = (l->runs * RUN + WIDTH - 1) / WIDTH * WIDTH;
  for (int i = 0; i <= segments; i++) {
    l->x[i] = branch->points[i].x * branch->metric.x;
    l->f[i] = branch->points[i].f * branch->metric.f;
  }
  for (int i = segments + 1; i <= padded; i++) {
    l->x[i] = l->x[segments];
    l->f[i] = l->f[segments];
  }
  for (int i = 0; i < padded; i += WIDTH) {
    const wide x = wide_load(l->x + i), dx = wide_load(l->x + i + 1) - x;
    const wide f = wide_load(l->f + i), df = wide_load(l->f + i + 1) - f;
    const wide length = wide_sqrt(dx * dx + df * df), inverse = 1 / (length + 1e-300);
    const wide ux = dx * inverse, uf = df * inverse;
    wide_store(l->ux + i, ux);
    wide_store(l->uf + i, uf);
    wide_store(l->start + i, x * ux + f * uf + trim);
    wide_store(l->offset + i,
               wide_select(length > least_length, f * ux - x * uf, wide_all(INFINITY)));
    wide_store(l->length + i, length - 2 * trim);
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
    const wide along = m->x * l->ux[i] + (m->f * l->uf[i] - l->start[i]);
    const wide side = m->f * l->ux[i] - (m->x * l->uf[i] + l->offset[i]);
    const wide beyond = wide_min(along, wide_max(along - l->length[i], wide_all(0)));
    const wide squared = side * side + beyond * beyond;
    const wide_mask nearer = squared < m->squared;
    m->squared = wide_min(squared, m->squared);
    m->side = wide_select(nearer, side, m->side);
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

/* Takes a register of points. Returns the run where the search for the next should begin. */
WIDE_INLINE int find_register(const line *l, loop_point metric, int guess, const loop_point *points,
                              double *distances, unsigned *segments) {
  double x[WIDTH], f[WIDTH];
#pragma omp simd
  for (int at = 0; at < WIDTH; at++) {
    x[at] = points[at].x * metric.x;
    f[at] = points[at].f * metric.f;
  }
  matches m = {wide_load(x), wide_load(f), .squared = wide_all(INFINITY)};
  search_from(l, guess, &m);
  wide_store(distances, wide_signed(wide_sqrt(m.squared), m.side));
  typedef int whole_numbers __attribute__((vector_size(sizeof(int) * WIDTH)));
  const whole_numbers nearest = __builtin_convertvector(m.segment, whole_numbers);
  memcpy(segments, &nearest, sizeof nearest);
  return nearest[WIDTH - 1] / RUN;
}

static void find(const loop_branch *branch, const loop_point *points, size_t count,
                 double *distances, unsigned *segments) {
  line l;
  lay_out(branch, &l);
  int guess = 0;
  size_t first = 0;
  for (; first + WIDTH <= count; first += WIDTH)
    guess = find_register(&l, branch->metric, guess, points + first, distances + first,
                          segments + first);
  if (first == count)
    return;
  loop_point rest[WIDTH];
  double rest_distances[WIDTH];
  unsigned rest_segments[WIDTH];
  for (size_t at = 0; at < WIDTH; at++)
    rest[at] = points[first + at < count ? first + at : first];
  find_register(&l, branch->metric, guess, rest, rest_distances, rest_segments);
  for (size_t i = first; i < count; i++) {
    distances[i] = rest_distances[i - first];
    segments[i] = rest_segments[i - first];
  }
}

const loop_nearest WIDE_NAME(ifit_loop_nearest) = {find};
