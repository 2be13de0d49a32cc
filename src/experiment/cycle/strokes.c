/* The machine's strokes without the sensor's noise. To a law, each wiggle would be a small cycle
 * and a burst of speed. So the motion is smoothed, and then each stroke is made to go one way. */
#include "experiment/cycle/strokes.h"

#include "experiment/cycle/pieces.h"
#include "experiment/signal/samples.h"

#include <math.h>

/* A turn goes back by more than this much noise, which is above the range of a million errors. */
static const double turn_sds = 12;

/* That margin is kept between these shares of the range. */
static const double least_turn_share = 0.005, most_turn_share = 0.5;

/* Smoothing leaves less noise by at least this factor, so smaller turns can be trusted after it. */
static const double smoothing_gain = 3;

/* To estimate the noise, strokes are counted that go back by this share of the range. */
static const double large_stroke_share = 0.2;

/* A reversal is sharp if the speed changes by this share of its mean between two samples. */
static const double sharp_share = 0.5;

/* One that is within this share of their distance from a sample is taken to be at it. */
static const double least_step_share = 1e-3;

enum {
  FEWEST_PER_STROKE = 10, /* samples; with fewer, noise cannot be told from motion */
  LAGS_PER_STROKE = 50,   /* the lag of the differences is this fraction of a stroke, */
  LONGEST_LAG = 30,       /* or at most this many samples */
};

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
  return fmin(most_turn_share * range, fmax(turn_sds * noise, least_turn_share * range));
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
  const size_t strokes = ifit_cycle_turns(
      measured, count, large_stroke_share * range_of(measured, count), count, record->turns);

  if (strokes == 0 || count < FEWEST_PER_STROKE * strokes)
    return 0;
  const size_t lag = count / strokes / LAGS_PER_STROKE;
  if (lag <= 1)
    return near;
  return fmax(near, ifit_sample_noise(measured, count, lag < LONGEST_LAG ? lag : LONGEST_LAG));
}

/* The tangents at the two samples cross there. */
double ifit_cycle_reversal(const cycle_record *record, size_t stroke, size_t i) {
  const double *time = record->time, *x = record->position, *v = record->speed;
  const size_t first = record->turns[stroke];
  if (i <= first || i + 1 >= record->count || v[i] * v[i + 1] >= 0)
    return 0;
  if (fabs(v[i] - v[i + 1]) < sharp_share * fabs(x[i] - x[first]) / (time[i] - time[first]))
    return 0;
  const double step = time[i + 1] - time[i];
  const double after = (x[i + 1] - x[i] - v[i + 1] * step) / (v[i] - v[i + 1]);
  return after > least_step_share * step && after < (1 - least_step_share) * step ? after : 0;
}

bool ifit_cycle_smooth(cycle_record *record, ifit_arena *arena) {
  const size_t count = record->count;
  const double *measured = record->position;

  record->position = IFIT_NEW(arena, double, count);
  record->speed = IFIT_NEW(arena, double, count);
  record->turns = IFIT_NEW(arena, size_t, count + 1);
  record->corners = IFIT_NEW(arena, size_t, count);
  if (arena->failed)
    return false;
  const cycle_smoothing s = {record, measured, position_noise(record, measured),
                             range_of(measured, count)};
  size_t *turns = record->turns;
  record->strokes =
      ifit_cycle_turns(measured, count, ifit_cycle_margin(measured, count, s.noise), count, turns);
  ifit_cycle_fit_pieces(&s, record);

  record->strokes =
      ifit_cycle_turns(record->position, count,
                       ifit_cycle_margin(measured, count, s.noise / smoothing_gain), count, turns);
  for (size_t i = 0; i < record->strokes; i++)
    straighten_stroke(record, turns[i], turns[i + 1]);
  /* The furthest sample may be on the way back already. */
  for (size_t i = 1; i < record->strokes; i++)
    turns[i] -= ifit_cycle_reversal(record, i - 1, turns[i] - 1) > 0;
  return true;
}
