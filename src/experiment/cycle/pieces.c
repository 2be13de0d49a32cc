/* Smooths a motion by cutting it into pieces that are polynomials within the noise. Unlike a
 * filter, that keeps corners sharp, ramps straight and holds still. */
#include "experiment/cycle/pieces.h"

#include <math.h>

enum { TERMS = 4, TIDYING_ROUNDS = 3 };

/* What a term or a cut must gain, in variances of the noise. */
static const double term_price = 12;

/* A term within this many standard errors of 0 is dropped. */
static const double term_sds = 3;

/* A piece may miss one sample by this much noise, plus this share of the range for a record without
 * noise. Its mean may miss by a smaller share. */
static const double miss_sds = 5, slack_share = 2e-4, mean_slack_divisor = 20;

/* The least noise that costs are measured in, as a share of the range. */
static const double least_noise_share = 1e-6;

/* Times, scaled to a range of 1, whose squares about their mean are below this give no slope. */
static const double least_spread = 1e-14;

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

/* Terms that the noise could explain are dropped. */
static cubic fit_piece(const cycle_smoothing *s, size_t first, size_t last) {
  const double *time = s->record->time;
  cubic c = {time[first], first < last ? 1 / (time[last] - time[first]) : 0};
  double norms[TERMS] = {0};
  /* A short piece keeps a sample to spare, so that a corner in it shows. */
  const int terms =
      last - first < 2 ? (int)(last - first) + 1 : (int)fmin(TERMS, (double)(last - first));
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
  for (int k = terms - 1; k > 0 && fabs(c.coefficient[k]) * sqrt(norms[k]) <= term_sds * s->noise;
       k--)
    c.coefficient[k] = 0;
  return c;
}

/* The squares that a cubic misses, with a price on each term, in units of the noise. Infinite if
 * what it misses is more than noise, in one sample or in the running sum. */
static double cost_of(const cycle_smoothing *s, const cubic *c, size_t first, size_t last) {
  const double count = (double)(last - first + 1), slack = slack_share * s->range;
  const double most = miss_sds * s->noise + slack;
  const double most_sum = s->noise * sqrt(count) + slack * count / mean_slack_divisor;
  double sum = 0, squares = 0;
  for (size_t i = first; i <= last; i++) {
    const double miss = s->measured[i] - value_at(c, s->record->time[i], NULL);
    sum += miss;
    if (fabs(miss) > most || fabs(sum) > most_sum)
      return INFINITY;
    squares += miss * miss;
  }
  int terms = TERMS;
  while (terms > 1 && c->coefficient[terms - 1] == 0)
    terms--;
  return squares / pow(s->noise + least_noise_share * s->range, 2) + term_price * (terms + 1);
}

static double piece_cost(const cycle_smoothing *s, size_t first, size_t last) {
  const cubic c = fit_piece(s, first, last);
  return cost_of(s, &c, first, last);
}

/* Sums for a straight line through samples. */
typedef struct {
  double count, t, x, tt, tx;
} line_sums;

static void add_sample(line_sums *sums, double t, double x, double weight) {
  *sums = (line_sums){sums->count + weight, sums->t + weight * t, sums->x + weight * x,
                      sums->tt + weight * t * t, sums->tx + weight * t * x};
}

/* The sum of squares that the line accounts for. */
static double explained(const line_sums *sums) {
  const double spread = sums->tt - sums->t * sums->t / sums->count;
  const double product = sums->tx - sums->t * sums->x / sums->count;
  return sums->x * sums->x / sums->count +
         (sums->count > 1 && spread > least_spread ? product * product / spread : 0);
}

/* The sample after which a second straight line does best: before a corner, if there is one. */
static size_t best_cut(const cycle_smoothing *s, size_t first, size_t last) {
  const double *time = s->record->time, origin = s->measured[first];
  const double per_time = 1 / (time[last] - time[first]);
  line_sums before = {0}, after = {0};
  for (size_t i = first; i <= last; i++)
    add_sample(&after, (time[i] - time[first]) * per_time, s->measured[i] - origin, 1);
  size_t cut = first;
  double best = 0;
  for (size_t i = first; i < last; i++) {
    const double t = (time[i] - time[first]) * per_time, x = s->measured[i] - origin;
    add_sample(&before, t, x, 1);
    add_sample(&after, t, x, -1);
    const double gain = explained(&before) + explained(&after);
    if (gain > best)
      best = gain, cut = i;
  }
  return cut;
}

/* Lists the corners of a stretch. The free end of the list holds the ends that are still to come.
 */
static void cut_stretch(const cycle_smoothing *s, cycle_record *record, size_t first, size_t last) {
  size_t *const bottom = record->corners + record->count, *pending = bottom;
  *--pending = last;
  while (pending < bottom)
    if (*pending - first < 2 || isfinite(piece_cost(s, first, *pending))) {
      record->corners[record->corner_count++] = *pending;
      first = *pending++ + 1;
    } else {
      const size_t cut = best_cut(s, first, *pending);
      *--pending = cut;
    }
}

/* A turn is only the sample that noise put furthest out, so the cut is sought near it. */
static void cut_strokes(const cycle_smoothing *s, cycle_record *record) {
  const size_t *turns = record->turns;
  for (size_t i = 1, first = 0; i <= record->strokes; i++) {
    const size_t before = turns[i] - turns[i - 1];
    const size_t after = i < record->strokes ? turns[i + 1] - turns[i] : 0;
    const size_t reach = (before < after ? before : after) / 4;
    const size_t last = reach > 1 ? best_cut(s, turns[i] - reach, turns[i] + reach) : turns[i];
    cut_stretch(s, record, first, last);
    first = last + 1;
  }
}

/* Where the pieces on either side of a cut cross, as near to it as may be. The machine does not
 * jump, and this places a corner far better than the samples next to it do. */
static size_t crossing_near(const cycle_smoothing *s, size_t first, size_t cut, size_t last) {
  const cubic left = fit_piece(s, first, cut), right = fit_piece(s, cut + 1, last);
  const double *time = s->record->time;
  const double at_cut = value_at(&left, time[cut], NULL) - value_at(&right, time[cut], NULL);
  for (size_t reach = 1; cut >= first + 2 * reach && cut + 2 * reach <= last; reach++)
    for (size_t i = cut - reach; i <= cut + reach; i += 2 * reach)
      if (at_cut * (value_at(&left, time[i], NULL) - value_at(&right, time[i], NULL)) <= 0)
        return i > cut ? i - 1 : i;
  return cut;
}

static double pair_cost(const cycle_smoothing *s, size_t first, size_t cut, size_t last) {
  return piece_cost(s, first, cut) + piece_cost(s, cut + 1, last);
}

/* A better cut between two pieces, or `last` if they do better as one. */
static size_t recut(const cycle_smoothing *s, size_t first, size_t cut, size_t last) {
  const size_t other = best_cut(s, first, last);
  const double kept = pair_cost(s, first, cut, last), moved = pair_cost(s, first, other, last);
  if (piece_cost(s, first, last) < fmin(kept, moved))
    return last;
  cut = moved < kept ? other : cut;
  const size_t crossing = crossing_near(s, first, cut, last);
  return pair_cost(s, first, crossing, last) < fmin(kept, moved) + term_price ? crossing : cut;
}

/* The first cuts were made with other corners still in view, so they are made again in pairs. */
static void tidy(const cycle_smoothing *s, cycle_record *record) {
  size_t *corners = record->corners, kept = 0;
  for (size_t i = 1; i < record->corner_count; i++) {
    const size_t last = corners[i];
    corners[kept] = recut(s, kept > 0 ? corners[kept - 1] + 1 : 0, corners[kept], last);
    if (corners[kept] < last)
      corners[++kept] = last;
  }
  record->corner_count = kept + 1;
}

/* A piece of one or two samples shows no speed, so that comes from the five samples around. */
static void store_piece(const cycle_smoothing *s, cycle_record *record, size_t first, size_t last) {
  const cubic c = fit_piece(s, first, last);
  for (size_t i = first; i <= last; i++) {
    record->position[i] = value_at(&c, record->time[i], &record->speed[i]);
    if (last - first < 2) {
      const size_t centred = i < 2 ? 0 : i - 2;
      const size_t from = i + 2 < record->count ? centred : record->count - 5;
      const cubic around = fit_piece(s, from, from + 4);
      value_at(&around, record->time[i], &record->speed[i]);
    }
  }
}

void ifit_cycle_fit_pieces(const cycle_smoothing *smoothing, cycle_record *record) {
  cut_strokes(smoothing, record);
  for (int round = 0; round < TIDYING_ROUNDS; round++)
    tidy(smoothing, record);
  for (size_t i = 0; i < record->corner_count; i++)
    store_piece(smoothing, record, i > 0 ? record->corners[i - 1] + 1 : 0, record->corners[i]);
}
