/* Fits all flights at once by Gauss-Newton. Each has its own apex, and they share gravity and
 * friction, so the apexes are eliminated flight by flight (a Schur complement). */
#include "experiment/track/flights.h"

#include "experiment/clamp.h"
#include "experiment/track/slow_noise.h"

#include <math.h>

enum {
  MOST_BINS = 48,    /* averages of a flight that are fitted */
  COARSE_BINS = 6,   /* longer ones, which show correlated noise */
  FEWEST_ROUNDS = 4, /* since the test of convergence does not see the apexes */
  MOST_ROUNDS = 30,
  FEWEST_DEGREES = 10, /* of freedom, from which the misfit alone gives the noise */
};

/* The following are shares of gravity. */

/* How well a held acceleration is known. */
static const double held_share = 1e-7;
/* The friction to expect where the flights cannot tell it from gravity. */
static const double friction_share = 0.2;
/* The limit of a friction that is estimated, since the body must come back. */
static const double most_friction_share = 0.9;
/* The longest step, and one that is short enough to stop at. */
static const double longest_step = 0.3, converged_step = 1e-8;

/* Gravity starts at least this factor above the friction. */
static const double least_gravity_ratio = 1.01;

/* As a share of the range. It keeps the weights of a record without noise finite. */
static const double least_noise_share = 1e-7;

/* Noise is correlated if averages scatter more than neighbouring samples suggest by this factor,
 * or if the variance of long averages is too large by this many of its standard errors. */
static const double correlated_ratio = 1.3, correlated_sds = 2;

/* A flight with fewer bins says nothing of the noise. */
enum { FEWEST_BINS = 4 };

/* The columns of a flight's least squares: the slopes in its four unknowns, and the error. */
enum { BY_TIME, BY_POSITION, BY_GRAVITY, BY_FRICTION, ERROR, COLUMNS };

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

/* Fills those columns for one bin of a flight, times the root of its count. */
static void fill_row(const track_bin *bin, const ifit_flight *motion, const track_flight *flight,
                     double *row) {
  const double time = bin->time - flight->apex[APEX_TIME], against = time < 0 ? 1 : -1;
  const double acceleration = motion->gravity + against * motion->friction;
  const ifit_flight_point p = ifit_flight_at(motion, time);
  const double curvature = acceleration - motion->drag * p.velocity * fabs(p.velocity);
  const double variance = bin->spread * bin->spread, weight = sqrt(bin->count);
  row[BY_TIME] = -weight * p.velocity;
  row[BY_POSITION] = weight;
  row[BY_GRAVITY] = weight * (p.velocity * time / acceleration + variance) / 2;
  row[BY_FRICTION] = against * row[BY_GRAVITY];
  row[ERROR] =
      weight * (bin->position - flight->apex[APEX_POSITION] - p.drop - curvature * variance / 2);
}

/* Adds their products, over the bins of a flight. */
static void accumulate(const track_series *samples, const ifit_flight *motion,
                       const track_flight *flight, size_t bins, double sums[COLUMNS][COLUMNS]) {
  for (size_t b = 0; b < bins; b++) {
    const track_bin bin = ifit_track_bin(samples, flight->first, flight->end, b, bins);
    double row[COLUMNS];
    fill_row(&bin, motion, flight, row);
    for (int i = 0; i < COLUMNS; i++)
      for (int j = 0; j < COLUMNS; j++)
        sums[i][j] += row[i] * row[j];
  }
}

/* Moves the apex to its best place for the present accelerations, and adds the flight to the
 * normal equations of those. */
static void eliminate(const track_series *samples, const ifit_flight *motion, track_flight *flight,
                      size_t most, normal *n) {
  const size_t count = flight->end - flight->first, bins = count < most ? count : most;
  double sums[COLUMNS][COLUMNS] = {{0}}, step[2];
  accumulate(samples, motion, flight, bins, sums);
  invert((double[2][2]){{sums[0][0], sums[0][1]}, {sums[1][0], sums[1][1]}}, flight->covariance);
  for (int i = 0; i < 2; i++) {
    const double *inverse = flight->covariance[i];
    step[i] = inverse[0] * sums[0][ERROR] + inverse[1] * sums[1][ERROR];
    flight->apex[i] += step[i];
    for (int j = 0; j < 2; j++)
      flight->shift[i][j] =
          -(inverse[0] * sums[0][BY_GRAVITY + j] + inverse[1] * sums[1][BY_GRAVITY + j]);
  }
  for (int i = 0; i < 2; i++) {
    const double *row = sums[BY_GRAVITY + i];
    n->side[i] += row[ERROR] - row[0] * step[0] - row[1] * step[1];
    for (int j = 0; j < 2; j++)
      n->matrix[i][j] +=
          row[BY_GRAVITY + j] + row[0] * flight->shift[0][j] + row[1] * flight->shift[1][j];
  }
  const double squares =
      fmax(0, sums[ERROR][ERROR] - sums[ERROR][0] * step[0] - sums[ERROR][1] * step[1]);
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
  flights->noise = fmax(noise, n.freedom < FEWEST_DEGREES ? record->noise : 0) +
                   least_noise_share * record->range;
  add_prior(&n, GRAVITY, 0, gravity * (held[GRAVITY] ? held_share : 1), flights->noise);
  add_prior(&n, FRICTION, held[FRICTION] ? 0 : -motion->friction,
            gravity * (held[FRICTION] ? held_share : friction_share), flights->noise);
  double inverse[2][2], step[2];
  invert(n.matrix, inverse);
  for (int i = 0; i < 2; i++) {
    const double wanted = inverse[i][0] * n.side[0] + inverse[i][1] * n.side[1];
    step[i] = held[i] ? 0 : ifit_clamp_size(wanted, longest_step * gravity);
    for (int j = 0; j < 2; j++)
      flights->information[i][j] = n.matrix[i][j] / pow(flights->noise, 2);
  }
  motion->gravity += step[GRAVITY];
  motion->friction += step[FRICTION];
  if (held[FRICTION])
    motion->gravity = fmax(motion->gravity, motion->friction * (1 + held_share));
  else
    motion->friction = ifit_clamp_size(motion->friction, most_friction_share * motion->gravity);
  for (track_flight *f = flights->items; f < flights->items + flights->count; f++)
    for (int i = 0; i < 2; i++) {
      f->apex[i] += f->shift[i][GRAVITY] * step[GRAVITY] + f->shift[i][FRICTION] * step[FRICTION];
      for (int j = 0; j < 2; j++)
        f->covariance[i][j] *= pow(flights->noise, 2);
    }
  return hypot(step[GRAVITY], step[FRICTION]) / gravity;
}

/* From the first flights, in bins of which the longest flight has the most. */
static double slow_variance(const track_series *samples, const track_flights *flights,
                            size_t longest) {
  flight_errors errors[SLOW_NOISE_FLIGHTS];
  size_t count = 0;
  for (size_t i = 0; i < flights->count && count < SLOW_NOISE_FLIGHTS; i++) {
    const track_flight *f = &flights->items[i];
    flight_errors *e = &errors[count];
    e->count = (f->end - f->first) * SLOW_NOISE_BINS / longest;
    for (size_t b = 0; b < e->count; b++) {
      const track_bin bin = ifit_track_bin(samples, f->first, f->end, b, e->count);
      double row[COLUMNS];
      fill_row(&bin, &flights->motion, f, row);
      e->bins[b][SLOW_TIME] = row[BY_TIME];
      e->bins[b][SLOW_POSITION] = row[BY_POSITION];
      e->bins[b][SLOW_ERROR] = row[ERROR];
    }
    count += e->count >= FEWEST_BINS;
  }
  return ifit_track_slow_variance(errors, count,
                                  !flights->held[GRAVITY] + !flights->held[FRICTION]);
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
  const bool correlated = flights->noise > correlated_ratio * record->noise ||
                          measured > 1 + correlated_sds * sqrt(2 / coarse.freedom);
  if (longest < MOST_BINS || coarse.freedom == 0 || !correlated)
    return;
  const double ratio =
      fmax(1, slow_variance(&record->samples, flights, longest) / pow(flights->noise, 2));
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
  if (held[FRICTION])
    motion->friction = friction;
  else if (held[GRAVITY])
    motion->friction = motion->friction * gravity / motion->gravity;
  motion->gravity =
      held[GRAVITY] ? gravity : fmax(motion->gravity, least_gravity_ratio * motion->friction);
  for (int round = 0; round < MOST_ROUNDS; round++)
    if (improve(record, flights) < converged_step && round + 1 >= FEWEST_ROUNDS)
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
