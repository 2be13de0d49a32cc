/* The acceleration is the second divided difference of the means of three neighbouring boxes of
 * samples. Narrow boxes find a sharp bend, and wider ones a soft or a noisy one. */
#include "experiment/two_bodies/bends.h"

#include "core/statistics.h"

#include <math.h>
#include <stdlib.h>

/* In deviations of the usual acceleration: a bend rises above the first, and lasts while it stays
 * above the second and above a share of its own peak. */
static const double rise_sds = 5.5, end_sds = 1.5, end_share = 0.1;

/* A force that starts flatly is under way before it shows, by this share of the bend's length. */
static const double foot_share = 0.2;

/* A bend of this many deviations is measured well. One that keeps this share of its height in
 * boxes of twice the width is longer than they are. */
static const double clean_sds = 30, outlasting_share = 0.7;

/* The lower quartile of the size of a normal error, in deviations. */
static const double normal_quartile = 0.3186;

enum {
  USUAL_PLACES = 512, /* at which the usual acceleration is read */
  FEWEST_BOXES = 8,   /* in the record */
};

typedef struct {
  size_t count;
  double *times, *positions; /* running sums */
  double noise;
} sums;

/* Boxes of one width, and the deviation of the acceleration that they show without a collision. */
typedef struct {
  size_t width;
  double usual;
} boxes;

static size_t first_place(size_t width) {
  return width + width / 2;
}

static size_t end_of_places(const sums *s, size_t width) {
  return s->count + 1 + width / 2 - 2 * width;
}

/* Minus the acceleration about sample i. `white` receives its deviation from independent noise. */
static double bend_at(const sums *s, size_t i, size_t width, double *white) {
  double t[3], x[3];
  for (size_t box = 0; box < 3; box++) {
    const size_t first = i - first_place(width) + box * width;
    t[box] = (s->times[first + width] - s->times[first]) / (double)width;
    x[box] = (s->positions[first + width] - s->positions[first]) / (double)width;
  }
  const double early = 1 / (t[1] - t[0]), late = 1 / (t[2] - t[1]), over = 2 / (t[2] - t[0]);
  if (white)
    *white =
        over * s->noise * sqrt(2 * (early * early + early * late + late * late) / (double)width);
  return over * (early * (x[1] - x[0]) - late * (x[2] - x[1]));
}

/* The lower quartile stays out of the contacts even where they fill half of the record. */
static boxes boxes_of(const sums *s, size_t width) {
  double sizes[USUAL_PLACES];
  const size_t places = end_of_places(s, width) - first_place(width);
  const size_t taken = places < USUAL_PLACES ? places : USUAL_PLACES;
  for (size_t i = 0; i < taken; i++)
    sizes[i] = fabs(bend_at(s, first_place(width) + i * places / taken, width, NULL));
  const double median = ifit_median(sizes, taken);
  size_t lower = 0;
  for (size_t i = 0; i < taken; i++)
    if (sizes[i] <= median)
      sizes[lower++] = sizes[i];
  return (boxes){width, lower > 0 ? ifit_median(sizes, lower) / normal_quartile : 0};
}

static bool exceeds(const sums *s, boxes b, size_t i, double sds, double least) {
  double white = 0;
  const double bend = bend_at(s, i, b.width, &white);
  return bend > least && bend > sds * fmax(white, b.usual);
}

static sample_span spread_from(const sums *s, boxes b, size_t i, double least) {
  sample_span span = {i, i + 1};
  while (span.first > first_place(b.width) && exceeds(s, b, span.first - 1, end_sds, least))
    span.first--;
  while (span.end < end_of_places(s, b.width) && exceeds(s, b, span.end, end_sds, least))
    span.end++;
  return span;
}

/* The bend that sample i lies in or leads to. `top` receives the place of its peak. */
static sample_span bend_around(const sums *s, boxes b, size_t i, size_t *top) {
  const sample_span whole = spread_from(s, b, i, end_share * bend_at(s, i, b.width, NULL));
  double peak = 0;
  for (size_t j = whole.first; j < whole.end; j++) {
    const double bend = bend_at(s, j, b.width, NULL);
    *top = bend > peak ? j : *top;
    peak = fmax(peak, bend);
  }
  return spread_from(s, b, *top, end_share * peak);
}

static bool has_room(const sums *s, size_t i, size_t width) {
  return width * FEWEST_BOXES <= s->count && i >= first_place(width) && i < end_of_places(s, width);
}

/* A corner's bend halves as the boxes double, and a long one's hardly falls. */
static bool outlasts(const sums *s, size_t top, size_t width) {
  return has_room(s, top, 2 * width) &&
         bend_at(s, top, 2 * width, NULL) > outlasting_share * bend_at(s, top, width, NULL);
}

/* Noise cuts a long bend short in narrow boxes, so it is measured again in wider ones. */
static sample_span zone_around(const sums *s, boxes b, size_t i) {
  size_t top = i;
  sample_span span = bend_around(s, b, i, &top);
  while (!exceeds(s, b, top, clean_sds, 0) && outlasts(s, top, 2 * b.width)) {
    b = boxes_of(s, 2 * b.width);
    const sample_span again = bend_around(s, b, top, &top);
    span = (sample_span){again.first < span.first ? again.first : span.first,
                         again.end > span.end ? again.end : span.end};
  }
  const size_t foot = b.width / 2 + (size_t)(foot_share * (double)(span.end - span.first));
  return (sample_span){span.first > foot ? span.first - foot : 1,
                       span.end + foot < s->count ? span.end + foot : s->count - 1};
}

/* The zone that comes within `reach` of a span, or NULL. */
static const sample_span *zone_near(const sample_span *zones, size_t count, sample_span span,
                                    size_t reach) {
  for (const sample_span *zone = zones; zone < zones + count; zone++)
    if (span.first < zone->end + reach && zone->first < span.end + reach)
      return zone;
  return NULL;
}

static size_t add_zones(const sums *s, boxes b, sample_span *zones, size_t count) {
  const size_t stride = 1 + b.width / 4, reach = first_place(b.width) + 1;
  for (size_t i = first_place(b.width); i < end_of_places(s, b.width) && count < MOST_BENDS;
       i += stride) {
    if (!exceeds(s, b, i, rise_sds, 0))
      continue;
    const sample_span *known = zone_near(zones, count, (sample_span){i, i + 1}, reach);
    const sample_span zone = known ? *known : zone_around(s, b, i);
    if (!zone_near(zones, count, zone, 1))
      zones[count++] = zone;
    i = zone.end > i ? zone.end : i;
  }
  return count;
}

static int by_time(const void *left, const void *right) {
  const sample_span *a = left, *b = right;
  return (a->first > b->first) - (a->first < b->first);
}

size_t ifit_find_bends(const track_series *samples, double noise, ifit_arena *arena,
                       sample_span zones[MOST_BENDS]) {
  ifit_arena work = {0};
  const sums s = {samples->count, IFIT_NEW(&work, double, samples->count + 1),
                  IFIT_NEW(&work, double, samples->count + 1), noise};
  size_t count = 0;
  for (size_t i = 0; i < s.count && !work.failed; i++) {
    s.times[i + 1] = s.times[i] + samples->time[i];
    s.positions[i + 1] = s.positions[i] + (samples->position[i] - samples->position[0]);
  }
  for (size_t width = 1; width * FEWEST_BOXES <= s.count && !work.failed; width += 1 + width / 3)
    count = add_zones(&s, boxes_of(&s, width), zones, count);
  qsort(zones, count, sizeof *zones, by_time);
  arena->failed |= work.failed;
  ifit_arena_free(&work);
  return count;
}
