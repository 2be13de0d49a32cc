/* The machine's motion without the sensor's noise. To a law, each wiggle would be a small cycle
 * and a burst of speed. So the motion is cut into pieces that are cubics within the noise, which
 * keeps corners sharp, and then each stroke is made to go one way. */
#include "experiment/cycle/cycle.h"

#include <math.h>

enum { TERMS = 4 };

size_t ifit_cycle_turns(const double *position, size_t count, double margin, size_t most,
                        size_t *turns) {
  size_t strokes = 0, furthest = 0;
  double direction = 0;
  turns[0] = 0;
  for (size_t i = 1; i < count && strokes < most; i++) {
    const double gain = position[i] - position[furthest];
    if (direction == 0 ? fabs(gain) > margin : direction * gain < -margin) {
      if (direction != 0)
        turns[++strokes] = furthest;
      direction = copysign(1, gain);
      furthest = i;
    } else if (direction * gain > 0) {
      furthest = i;
    }
  }
  if (strokes < most)
    turns[++strokes] = count - 1;
  return strokes;
}

static double range_of(const double *values, size_t count) {
  double low = values[0], high = values[0];
  for (size_t i = 1; i < count; i++) {
    low = values[i] < low ? values[i] : low;
    high = values[i] > high ? values[i] : high;
  }
  return high - low;
}

double ifit_cycle_margin(const double *position, size_t count, double noise) {
  const double range = range_of(position, count);
  return fmin(0.5 * range, fmax(12 * noise, 0.005 * range));
}

/* A sum of polynomials that are orthogonal on a piece's own times (Forsythe's recurrence). */
typedef struct {
  double start, per_time;
  double shift[TERMS], drop[TERMS], coefficient[TERMS];
} cubic;

typedef struct {
  double value[TERMS], slope[TERMS];
} basis;

static basis basis_at(const cubic *c, double time, int terms) {
  const double s = (time - c->start) * c->per_time;
  basis b = {{1}};
  for (int k = 1; k < terms; k++) {
    const double along = s - c->shift[k - 1], drop = c->drop[k - 1];
    b.value[k] = along * b.value[k - 1] - (k > 1 ? drop * b.value[k - 2] : 0);
    b.slope[k] = b.value[k - 1] + along * b.slope[k - 1] - (k > 1 ? drop * b.slope[k - 2] : 0);
  }
  return b;
}

static double value_at(const cubic *c, double time, double *speed) {
  const basis b = basis_at(c, time, TERMS);
  double value = 0, slope = 0;
  for (int k = 0; k < TERMS; k++) {
    value += c->coefficient[k] * b.value[k];
    slope += c->coefficient[k] * b.slope[k];
  }
  if (speed)
    *speed = slope * c->per_time;
  return value;
}

typedef struct {
  const cycle_record *record;
  const double *measured;
  double noise, range;
} smoothing;

/* Terms that the noise could explain are dropped, so that a ramp is straight and a hold is still.
 */
static cubic fit_piece(const smoothing *s, size_t first, size_t last) {
  const double *time = s->record->time;
  cubic c = {time[first], 1 / (time[last] - time[first])};
  double norms[TERMS] = {0};
  /* A short piece keeps a sample to spare, so that a corner in it shows. */
  const int terms = last - first < 3 ? 2 : last - first < 4 ? 3 : TERMS;
  for (int k = 0; k < terms; k++) {
    double moment = 0, product = 0;
    for (size_t i = first; i <= last; i++) {
      const double term = basis_at(&c, time[i], k + 1).value[k];
      norms[k] += term * term;
      moment += term * term * (time[i] - c.start) * c.per_time;
      product += term * s->measured[i];
    }
    c.shift[k] = moment / norms[k];
    c.drop[k] = k > 0 ? norms[k] / norms[k - 1] : 0;
    c.coefficient[k] = product / norms[k];
  }
  for (int k = terms - 1; k > 0 && fabs(c.coefficient[k]) * sqrt(norms[k]) <= 3 * s->noise; k--)
    c.coefficient[k] = 0;
  return c;
}

/* Whether what the cubic misses is noise, sample by sample and in its running sum. */
static bool is_within_noise(const smoothing *s, const cubic *c, size_t first, size_t last) {
  const double count = (double)(last - first + 1), slack = 2e-4 * s->range;
  const double most = 5 * s->noise + slack, most_sum = s->noise * sqrt(count) + slack * count / 20;
  double sum = 0;
  for (size_t i = first; i <= last; i++) {
    const double miss = s->measured[i] - value_at(c, s->record->time[i], NULL);
    sum += miss;
    if (fabs(miss) > most || fabs(sum) > most_sum)
      return false;
  }
  return true;
}

/* Sums for a straight line through samples. */
typedef struct {
  double count, t, x, tt, tx;
} line_sums;

static void add_sample(line_sums *sums, double t, double x, double weight) {
  *sums = (line_sums){sums->count + weight, sums->t + weight * t, sums->x + weight * x,
                      sums->tt + weight * t * t, sums->tx + weight * t * x};
}

static double explained(const line_sums *sums) {
  const double spread = sums->tt - sums->t * sums->t / sums->count;
  const double product = sums->tx - sums->t * sums->x / sums->count;
  return sums->x * sums->x / sums->count + (spread > 1e-14 ? product * product / spread : 0);
}

/* The sample at which two straight lines do best: at a corner, if there is one. */
static size_t best_cut(const smoothing *s, const cubic *c, size_t first, size_t last) {
  const double *time = s->record->time, origin = s->measured[first];
  line_sums before = {0}, after = {0};
  for (size_t i = first; i <= last; i++)
    add_sample(&after, (time[i] - c->start) * c->per_time, s->measured[i] - origin, 1);
  size_t cut = first + 1;
  double best = 0;
  for (size_t i = first; i < last; i++) {
    const double t = (time[i] - c->start) * c->per_time, x = s->measured[i] - origin;
    add_sample(&before, t, x, 1);
    /* The cut belongs to both sides, and counts once. */
    const double gain = explained(&before) + explained(&after) - x * x;
    if (i > first && gain > best)
      best = gain, cut = i;
    add_sample(&after, t, x, -1);
  }
  return cut;
}

/* Where two pieces meet, the longer one knows the position better. */
static void store_piece(cycle_record *record, const cubic *c, size_t first, size_t last) {
  const size_t count = record->corner_count;
  const double before =
      count > 0 ? (double)(first - (count > 1 ? record->corners[count - 2] : 0)) : 0;
  const double share = before / (before + (double)(last - first));
  const double position = record->position[first], speed = record->speed[first];
  for (size_t i = first; i <= last; i++)
    record->position[i] = value_at(c, record->time[i], &record->speed[i]);
  record->position[first] += share * (position - record->position[first]);
  if (count > 0)
    record->speed[first] = (speed + record->speed[first]) / 2;
  record->corners[record->corner_count++] = last;
}

/* `pending` has room for a stack of the ends of pieces. */
static void smooth_stroke(const smoothing *s, cycle_record *record, size_t first, size_t last,
                          size_t *pending) {
  size_t depth = 0;
  pending[depth++] = last;
  while (depth > 0) {
    last = pending[depth - 1];
    const cubic c = fit_piece(s, first, last);
    if (last - first < 2 || is_within_noise(s, &c, first, last)) {
      store_piece(record, &c, first, last);
      first = pending[--depth];
    } else {
      pending[depth++] = best_cut(s, &c, first, last);
    }
  }
}

static void straighten_stroke(cycle_record *record, size_t first, size_t last) {
  double *position = record->position;
  const double direction = copysign(1, position[last] - position[first]);
  for (size_t i = first + 1; i <= last; i++) {
    if (direction * (position[i] - position[i - 1]) < 0)
      position[i] = position[i - 1];
    if (i < last && direction * record->speed[i] < 0)
      record->speed[i] = 0;
  }
}

/* Sensors are often filtered or coarsely rounded, which hides their noise from neighbours. */
static double position_noise(cycle_record *record, const double *measured) {
  const size_t count = record->count;
  const double near = ifit_sample_noise(measured, count, 1);
  const size_t strokes =
      ifit_cycle_turns(measured, count, 0.2 * range_of(measured, count), count, record->turns);
  const size_t lag = count / strokes / 50;
  return lag > 1 ? fmax(near, ifit_sample_noise(measured, count, lag < 30 ? lag : 30)) : near;
}

bool ifit_cycle_smooth(cycle_record *record, ifit_arena *arena) {
  const size_t count = record->count;
  const double *measured = record->position;
  size_t *pending = IFIT_NEW(arena, size_t, count);
  record->position = IFIT_NEW(arena, double, count);
  record->speed = IFIT_NEW(arena, double, count);
  record->turns = IFIT_NEW(arena, size_t, count + 1);
  record->corners = IFIT_NEW(arena, size_t, count);
  if (arena->failed)
    return false;
  const smoothing s = {record, measured, position_noise(record, measured),
                       range_of(measured, count)};
  size_t *turns = record->turns;
  const size_t plain =
      ifit_cycle_turns(measured, count, ifit_cycle_margin(measured, count, s.noise), count, turns);
  for (size_t i = 0; i < plain; i++)
    smooth_stroke(&s, record, turns[i], turns[i + 1], pending);
  /* With the noise gone, smaller turns can be trusted. */
  record->strokes = ifit_cycle_turns(record->position, count,
                                     ifit_cycle_margin(measured, count, s.noise / 3), count, turns);
  for (size_t i = 0; i < record->strokes; i++)
    straighten_stroke(record, turns[i], turns[i + 1]);
  return true;
}
