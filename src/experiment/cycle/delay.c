/* The force is smooth between jolts, and is never interpolated across one. */
#include "experiment/cycle/delay.h"

#include "experiment/clamp.h"

#include <math.h>

/* A jolt's time is known to half a sample, and a sample lies wholly on one side of it. So the count
 * of a point's samples that follow it is within this of what the lag gives. */
static const double sample_slack = 1;

/* The measured force settles that count, where one sample moves the point by so many deviations. */
static const double clear_deviations = 4;

/* A bend that is this many times those beside it counts half as a corner. */
static const double corner_ratio = 3;

/* The points from one jolt to the next. */
typedef struct {
  const double *time, *force;
  size_t count;
  size_t from; /* the point before the latest time that was asked for */
} piece;

static piece piece_before(const cycle_points *points, const double *forces, size_t jolt) {
  const size_t first = jolt > 0 ? points->jolts[jolt - 1].next : 0;
  const size_t end = jolt < points->jolt_count ? points->jolts[jolt].next : points->motion.points;
  return (piece){points->time + first, forces + first, end - first};
}

static double slope_after(const piece *s, ptrdiff_t i) {
  return (s->force[i + 1] - s->force[i]) / (s->time[i + 1] - s->time[i]);
}

/* The slope of the chord after point i. Past the ends, the slopes change as they did before. */
static double chord(const piece *s, ptrdiff_t i) {
  const ptrdiff_t last = (ptrdiff_t)s->count - 2, own = i < 0 ? 0 : i > last ? last : i;
  const double slope = slope_after(s, own);
  if (own == i || last == 0)
    return slope;
  return slope + fabs((double)(i - own)) * (slope - slope_after(s, i < 0 ? 1 : last - 1));
}

/* Akima's slope between the middle two of four chords, which leans to the straighter side. */
static double slope_among(const double *chords) {
  const double left = fabs(chords[1] - chords[0]), right = fabs(chords[3] - chords[2]);
  return chords[1] + (chords[2] - chords[1]) * (left + right > 0 ? left / (left + right) : 0.5);
}

/* How far the force lies above the middle of five chords, at the share u of it and over its length.
 * It follows Hermite's cubic; but where it bends far more within the chord than beside it, as on
 * letting go and on touching again, it follows the two tangents into their corner. */
static double bulge(const double *chords, double u) {
  const double first = slope_among(chords) - chords[2],
               second = chords[2] - slope_among(chords + 1);
  const double smooth = u * (1 - u) * ((1 - u) * first + u * second);
  const double corner =
      first * second > 0 ? copysign(fmin(u * fabs(first), (1 - u) * fabs(second)), first) : 0;
  const double within = first + second,
               beside = corner_ratio * (fabs(chords[1] - chords[0]) + fabs(chords[4] - chords[3]));
  return within == 0
             ? smooth
             : smooth + (corner - smooth) * within * within / (within * within + beside * beside);
}

/* It goes straight on past the ends. */
static double force_at(piece *s, double when) {
  if (s->count == 1)
    return *s->force;
  while (s->from > 0 && s->time[s->from] > when)
    s->from--;
  while (s->from + 2 < s->count && s->time[s->from + 1] <= when)
    s->from++;
  const double *time = s->time + s->from, *force = s->force + s->from;
  const double length = time[1] - time[0], rise = force[1] - force[0],
               u = (when - time[0]) / length;
  if (u < 0 || u > 1)
    return force[0] + u * rise;
  double chords[5];
  for (ptrdiff_t k = 0; k < 5; k++)
    chords[k] = chord(s, (ptrdiff_t)s->from + k - 2);
  return force[0] + u * rise + length * bulge(chords, u);
}

/* Point p, whose middle the lag takes back to `when`, between the pieces on each side of a jolt. */
static double force_near(const cycle_points *points, size_t p, double when, double jolt,
                         piece *before, piece *after) {
  const double samples = points->samples[p], span = points->span[p], slack = sample_slack / samples;
  double share = 0.5 + (when - jolt) / span;
  if (share <= -slack || share >= 1 + slack)
    return force_at(share < 0 ? before : after, when);
  const double early = force_at(before, fmin(when, jolt)),
               jump = force_at(after, fmax(when, jolt)) - early;
  if (fabs(jump) > clear_deviations * points->noise * sqrt(samples))
    share = ifit_clamp(round(samples * (points->force[p] - early) / jump) / samples, share - slack,
                       share + slack);
  share = ifit_clamp(share, 0, 1);
  return (1 - share) * force_at(before, when - share * span / 2) +
         share * force_at(after, when + (1 - share) * span / 2);
}

void ifit_cycle_delay(const cycle_points *points, const double *forces, double lag, double *late) {
  const cycle_jolt *jolts = points->jolts;
  const size_t count = points->jolt_count;
  piece before = piece_before(points, forces, 0), after = piece_before(points, forces, count > 0);
  for (size_t p = 0, nearest = 0; p < points->motion.points; p++) {
    const double when = points->time[p] - lag;
    while (nearest + 1 < count && 2 * when > jolts[nearest].time + jolts[nearest + 1].time) {
      before = after;
      after = piece_before(points, forces, ++nearest + 1);
    }
    late[p] = count > 0 ? force_near(points, p, when, jolts[nearest].time, &before, &after)
                        : force_at(&before, when);
  }
}
