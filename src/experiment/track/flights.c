/* Fits all flights at once by Gauss-Newton. Each has its own apex, and they share gravity and
 * friction, so the apexes are eliminated flight by flight (a Schur complement). */
#include "experiment/track/flights.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { MOST_BINS = 48, COARSE_BINS = 6, MOST_ROUNDS = 30 };

/* As shares of gravity: how well a held acceleration is known, and the friction to expect where
 * the flights cannot tell it from gravity. */
static const double held_share = 1e-7, friction_share = 0.2;

/* The normal equations of the accelerations, for a noise of 1. */
typedef struct {
  double matrix[2][2], side[2];
  double squares, freedom;
} normal;

static void invert(double m[2][2], double inverse[2][2]) {
  const double determinant = m[0][0] * m[1][1] - m[0][1] * m[1][0];
  inverse[0][0] = m[1][1] / determinant;
  inverse[1][1] = m[0][0] / determinant;
  inverse[0][1] = inverse[1][0] = -m[0][1] / determinant;
}

/* Sums of products of the slopes by apex time, apex position, gravity and friction, and the error.
 */
static void accumulate(const track_series *samples, const ifit_flight *motion,
                       const track_flight *flight, size_t bins, double sums[5][5]) {
  for (size_t b = 0; b < bins; b++) {
    const track_bin bin = ifit_track_bin(samples, flight->first, flight->end, b, bins);
    const double time = bin.time - flight->apex[APEX_TIME], against = time < 0 ? 1 : -1;
    const double acceleration = motion->gravity + against * motion->friction;
    const ifit_flight_point p = ifit_flight_at(motion, time);
    const double curvature = acceleration - motion->drag * p.velocity * fabs(p.velocity);
    const double variance = bin.spread * bin.spread;
    const double by_gravity = (p.velocity * time / acceleration + variance) / 2;
    const double row[5] = {-p.velocity, 1, by_gravity, against * by_gravity,
                           bin.position - flight->apex[APEX_POSITION] - p.drop -
                               curvature * variance / 2};
    for (int i = 0; i < 5; i++)
      for (int j = 0; j < 5; j++)
        sums[i][j] += bin.count * row[i] * row[j];
  }
}

/* Moves the apex to its best place for the present accelerations, and adds the flight's say. */
static void eliminate(const track_series *samples, const ifit_flight *motion, track_flight *flight,
                      size_t most, normal *n) {
  const size_t count = flight->end - flight->first, bins = count < most ? count : most;
  double sums[5][5] = {{0}}, step[2];
  accumulate(samples, motion, flight, bins, sums);
  invert((double[2][2]){{sums[0][0], sums[0][1]}, {sums[1][0], sums[1][1]}}, flight->covariance);
  for (int i = 0; i < 2; i++) {
    const double *inverse = flight->covariance[i];
    step[i] = inverse[0] * sums[0][4] + inverse[1] * sums[1][4];
    flight->apex[i] += step[i];
    for (int j = 0; j < 2; j++)
      flight->shift[i][j] = -(inverse[0] * sums[0][2 + j] + inverse[1] * sums[1][2 + j]);
  }
  for (int i = 0; i < 2; i++) {
    const double *row = sums[2 + i];
    n->side[i] += row[4] - row[0] * step[0] - row[1] * step[1];
    for (int j = 0; j < 2; j++)
      n->matrix[i][j] += row[2 + j] + row[0] * flight->shift[0][j] + row[1] * flight->shift[1][j];
  }
  const double squares = fmax(0, sums[4][4] - sums[4][0] * step[0] - sums[4][1] * step[1]);
  flight->misfit = sqrt(squares / (double)count);
  n->squares += squares;
  n->freedom += (double)bins - 2;
}

static void add_prior(normal *n, int which, double offset, double sd, double noise) {
  const double weight = pow(noise / sd, 2);
  n->matrix[which][which] += weight;
  n->side[which] += weight * offset;
}

/* Returns the size of the step, as a share of gravity. */
static double improve(const track_record *record, track_flights *flights) {
  const bool *held = flights->held;
  ifit_flight *motion = &flights->motion;
  normal n = {.freedom = held[GRAVITY] + held[FRICTION] - 2};
  for (size_t i = 0; i < flights->count; i++)
    eliminate(&record->samples, motion, &flights->items[i], MOST_BINS, &n);
  const double noise = sqrt(n.squares / fmax(1, n.freedom)), gravity = motion->gravity;
  flights->noise = fmax(noise, n.freedom < 10 ? record->noise : 0) + 1e-7 * record->range;
  add_prior(&n, GRAVITY, 0, gravity * (held[GRAVITY] ? held_share : 1), flights->noise);
  add_prior(&n, FRICTION, held[FRICTION] ? 0 : -motion->friction,
            gravity * (held[FRICTION] ? held_share : friction_share), flights->noise);
  double inverse[2][2], step[2];
  invert(n.matrix, inverse);
  for (int i = 0; i < 2; i++) {
    const double wanted = inverse[i][0] * n.side[0] + inverse[i][1] * n.side[1];
    step[i] = held[i] ? 0 : fmax(-0.3 * gravity, fmin(0.3 * gravity, wanted));
    for (int j = 0; j < 2; j++)
      flights->information[i][j] = n.matrix[i][j] / pow(flights->noise, 2);
  }
  motion->gravity += step[GRAVITY];
  motion->friction += step[FRICTION];
  if (held[FRICTION])
    motion->gravity = fmax(motion->gravity, motion->friction * (1 + held_share));
  else
    motion->friction = fmax(-0.9 * motion->gravity, fmin(0.9 * motion->gravity, motion->friction));
  for (track_flight *f = flights->items; f < flights->items + flights->count; f++)
    for (int i = 0; i < 2; i++) {
      f->apex[i] += f->shift[i][GRAVITY] * step[GRAVITY] + f->shift[i][FRICTION] * step[FRICTION];
      for (int j = 0; j < 2; j++)
        f->covariance[i][j] *= pow(flights->noise, 2);
    }
  return hypot(step[GRAVITY], step[FRICTION]) / gravity;
}

/* Noise that is correlated over many samples averages out less than its size suggests. Long bins
 * show that, and the noise then counts as the independent kind that would scatter them as much. */
static void allow_for_correlation(const track_record *record, track_flights *flights) {
  normal coarse = {0};
  size_t longest = 0;
  for (const track_flight *f = flights->items; f < flights->items + flights->count; f++)
    longest = f->end - f->first > longest ? f->end - f->first : longest;
  for (size_t i = 0; i < flights->count; i++) {
    track_flight flight = flights->items[i];
    if (longest >= MOST_BINS && 2 * (flight.end - flight.first) >= longest)
      eliminate(&record->samples, &flights->motion, &flight, COARSE_BINS, &coarse);
  }
  const double measured = coarse.squares / coarse.freedom / pow(flights->noise, 2);
  const bool correlated =
      flights->noise > 1.3 * record->noise || measured > 1 + 2 * sqrt(2 / coarse.freedom);
  if (coarse.freedom == 0 || !correlated)
    return;
  /* For first-order noise, differences between samples give the length of its correlation, and so
   * the share that even these bins miss. */
  const double length = 0.55 * sqrt(measured) * flights->noise / (record->noise + 1e-300);
  const double seen = fmax(0.5, 1 - 2 * length * COARSE_BINS / (double)longest);
  /* It is taken as known from here on, so Student's t for so few bins goes in now. */
  const double student = gsl_cdf_tdist_Pinv(0.975, coarse.freedom) / gsl_cdf_ugaussian_Pinv(0.975);
  const double ratio = fmax(1, measured / seen) * student * student;
  flights->noise *= sqrt(ratio);
  for (int i = 0; i < 4; i++) {
    flights->information[i / 2][i % 2] /= ratio;
    for (track_flight *f = flights->items; f < flights->items + flights->count; f++)
      f->covariance[i / 2][i % 2] *= ratio;
  }
}

void ifit_track_fit_flights(const track_record *record, double gravity, double friction,
                            track_flights *flights) {
  bool *held = flights->held;
  held[GRAVITY] = !isnan(gravity);
  held[FRICTION] = !isnan(friction);
  ifit_flight *motion = &flights->motion;
  motion->friction = held[FRICTION]  ? friction
                     : held[GRAVITY] ? motion->friction * gravity / motion->gravity
                                     : motion->friction;
  motion->gravity = held[GRAVITY] ? gravity : fmax(motion->gravity, 1.01 * motion->friction);
  for (int round = 0; round < MOST_ROUNDS; round++)
    if (improve(record, flights) < 1e-8 && round >= 3)
      break;
  allow_for_correlation(record, flights);
}

double ifit_track_acceleration_sd(const track_flights *flights, int which) {
  const double(*m)[2] = flights->information;
  return 1 / sqrt(m[which][which] - m[0][1] * m[1][0] / m[1 - which][1 - which]);
}

void ifit_track_prune(track_flights *flights) {
  size_t kept = 0;
  bool after_gap = false;
  for (size_t i = 0; i < flights->count; i++) {
    track_flight flight = flights->items[i];
    flight.joined &= !after_gap;
    after_gap = flight.end == flight.first;
    if (!after_gap)
      flights->items[kept++] = flight;
  }
  flights->count = kept;
}
