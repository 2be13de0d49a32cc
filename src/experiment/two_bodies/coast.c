#include "experiment/two_bodies/coast.h"

#include "experiment/signal/regression.h"

#include <math.h>

enum { LEVEL, SPEED, ACCELERATION, JERK, SNAP, TERMS };

enum { SWING_ROUNDS = 6, MOST_FAILURES = 3 };

/* A coast is not free if two more terms lower its chi-squared by this much, as chance does once in
 * a thousand. It then ends at this share of the last length that passed, where what was just too
 * small to show has faded. */
static const double unfree_chi_squared = 14, retreat_share = 0.8;

/* Noise that neighbours share makes the means of bins scatter more: up to this factor in variance.
 */
static const double most_slow_noise = 4;

/* A swing counts from this many standard deviations, or if it lengthens the coasts by this factor.
 */
static const double swing_sds = 2.5, swing_gain = 1.15;

coast_shape ifit_coast_shape(double swing, double time) {
  if (!(swing > 0))
    return (coast_shape){time, time * time / 2, 1};
  const double w = sqrt(swing), half = sin(w * time / 2) / w;
  return (coast_shape){sin(w * time) / w, 2 * half * half, 1 - 2 * swing * half * half};
}

static size_t length_of(sample_span span) {
  return span.end - span.first;
}

void ifit_coast_take(coast *side, const track_series *samples, sample_span span) {
  side->span = span;
  side->count = length_of(span) < COAST_BINS ? length_of(span) : COAST_BINS;
  for (size_t b = 0; b < side->count; b++)
    side->bins[b] = ifit_track_bin(samples, span.first, span.end, b, side->count);
}

bool ifit_coast_bends(const coast *side) {
  return side->count >= FEWEST_BENDING;
}

/* The mean of a smooth curve over a bin is that of its values one deviation either side. */
static ifit_sums sums_about(const coast *side, double swing, double time) {
  ifit_sums sums = {0};
  for (const track_bin *bin = side->bins; bin < side->bins + side->count; bin++) {
    const double t = bin->time - time, weight = sqrt(bin->count);
    const coast_shape early = ifit_coast_shape(swing, t - bin->spread),
                      late = ifit_coast_shape(swing, t + bin->spread);
    const double terms[TERMS] = {weight, weight * (early.s + late.s) / 2,
                                 weight * (early.c + late.c) / 2, weight * t * t * t / 6,
                                 weight * t * t * t * t / 24};
    ifit_add_row(&sums, terms, TERMS, weight * (bin->position - side->bins->position));
  }
  return sums;
}

static ifit_regression up_to(const ifit_sums *sums, int last_term) {
  return ifit_regress(sums, (2U << last_term) - 1);
}

coast_point ifit_coast_at(const coast *side, double swing, double time) {
  const ifit_sums sums = sums_about(side, swing, time);
  const ifit_regression fit = up_to(&sums, ifit_coast_bends(side) ? ACCELERATION : SPEED);
  return (coast_point){side->bins->position + fit.coefficient[LEVEL],
                       fit.coefficient[SPEED],
                       fit.coefficient[ACCELERATION],
                       fit.variance[LEVEL],
                       fit.variance[SPEED],
                       fit.variance[ACCELERATION]};
}

static double middle_of(const coast *side) {
  return (side->bins[0].time + side->bins[side->count - 1].time) / 2;
}

static bool is_free(const coast *side, double swing, double noise) {
  if (!ifit_coast_bends(side))
    return true;
  const ifit_sums sums = sums_about(side, swing, middle_of(side));
  const double plain = up_to(&sums, ACCELERATION).squares, rich = up_to(&sums, SNAP).squares;
  const double left = side->count > TERMS ? rich / (double)(side->count - TERMS) : 0;
  const double white = noise * noise, variance = fmax(white, fmin(left, most_slow_noise * white));
  return plain - rich <= unfree_chi_squared * variance;
}

static void take_length(coast *side, const track_series *samples, size_t length) {
  const size_t first = side->leads ? side->room.end - length : side->room.first;
  ifit_coast_take(side, samples, (sample_span){first, first + length});
}

/* Chance may fail one length, but a hand or a bumper fails the longer ones too. With `overshoots`,
 * a coast keeps the first length that fails for good. */
static size_t grow(coast *side, const track_series *samples, double swing, double noise,
                   bool overshoots) {
  const size_t room = length_of(side->room), least = room < FEWEST_BENDING ? room : FEWEST_BENDING;
  size_t passed = least, failed = 0;
  for (size_t length = least, failures = 0; failures < MOST_FAILURES; length += 1 + length / 4) {
    length = length < room ? length : room;
    take_length(side, samples, length);
    failures = is_free(side, swing, noise) ? 0 : failures + 1;
    passed = failures == 0 ? length : passed;
    failed = failures == 1 ? length : failed;
    if (length == room)
      break;
  }
  if (passed == room)
    return room;
  const size_t kept = (size_t)(retreat_share * (double)passed);
  take_length(side, samples, overshoots ? failed : kept > least ? kept : least);
  return length_of(side->span);
}

static double grow_all(coast *const *sides, size_t count, const track_series *samples, double swing,
                       double noise, bool overshoots) {
  size_t total = 0;
  for (size_t i = 0; i < count; i++)
    total += grow(sides[i], samples, swing, noise, overshoots);
  return (double)total;
}

/* A Gauss-Newton step. In the middle of a coast the jerk is -w^2 v, so a jerk that is left over
 * corrects the swing. `weight` receives one over the variance of the result. */
static double improve_swing(coast *const *sides, size_t count, double swing, double *weight) {
  double along = 0;
  *weight = 0;
  for (size_t i = 0; i < count; i++) {
    if (!ifit_coast_bends(sides[i]))
      continue;
    const ifit_sums sums = sums_about(sides[i], swing, middle_of(sides[i]));
    const ifit_regression fit = up_to(&sums, JERK);
    if (!isfinite(fit.squares))
      continue;
    along -= fit.coefficient[JERK] * fit.coefficient[SPEED] / fit.variance[JERK];
    *weight += pow(fit.coefficient[SPEED], 2) / fit.variance[JERK];
  }
  return *weight > 0 ? fmax(0, swing + along / *weight) : 0;
}

double ifit_grow_coasts(coast *const *sides, size_t count, const track_series *samples,
                        double noise) {
  const double as_carts = grow_all(sides, count, samples, 0, noise, false);
  grow_all(sides, count, samples, 0, noise, true);
  double swing = 0, weight = 0, as_pendulums = 0;
  for (int round = 0; round < SWING_ROUNDS; round++) {
    swing = improve_swing(sides, count, swing, &weight);
    as_pendulums = grow_all(sides, count, samples, swing, noise, false);
  }
  const bool is_clear = swing * sqrt(weight) > swing_sds * noise;
  if (as_pendulums >= (is_clear ? 1 : swing_gain) * as_carts)
    return swing;
  grow_all(sides, count, samples, 0, noise, false);
  return 0;
}
