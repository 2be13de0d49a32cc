#include "experiment/cycle/touch.h"

#include "experiment/signal/samples.h"

#include <math.h>

enum {
  MOST_POINTS = 120, /* averages of the foot */
  GUESSES = 200,     /* contact points that are tried, */
  EXPONENTS = 9,     /* each with the powers from 1 to 3 */
  FEWEST_FREE = 8,   /* samples out of contact, to give a baseline */
};

static const double exponent_step = 0.25;

/* The foot ends at this share of the force's rise, or at a turn beyond the second share. */
static const double foot_share = 0.4, foot_share_at_turn = 0.1;

/* The foot shows a level of its own if this share of it is out of contact. */
static const double least_free_share = 0.1;

/* How far before the foot the guesses begin, in its spans: a margin, more for a record that starts
 * under load (a power of 3 begins 3 times as far back as its tangent), and a limit. */
static const double back_margin = 0.1, back_per_load = 3, furthest_back = 10;

/* The baseline keeps this share of the foot's compression away from a guessed contact point. */
static const double guess_doubt_share = 0.1;

/* A baseline within this many standard errors of 0 is taken as 0, which is then the better guess.
 */
static const double baseline_sds = 3;

/* The foot of the first loading, in averages. */
typedef struct {
  size_t count;
  double position[MOST_POINTS], force[MOST_POINTS];
  double lowest, highest; /* position */
} foot;

/* In samples. A record that starts above half its peak force has only its first stroke to go by. */
static size_t foot_length(const cycle_record *record) {
  const double *force = record->force;
  double top = force[0], bottom = force[0];
  for (size_t i = 0; i < record->count; i++) {
    top = fmax(top, force[i]);
    bottom = fmin(bottom, force[i]);
  }
  const double rise = top - force[0];
  if (rise < 0.5 * (top - bottom) && force[0] > 0.5 * top)
    return record->turns[1] + 1;
  size_t end = 0;
  for (size_t turn = 1; end + 1 < record->count; end++) {
    const bool turns = end == record->turns[turn];
    turn += turns;
    if (end >= 3 && force[end] - force[0] >= (turns ? foot_share_at_turn : foot_share) * rise)
      break;
  }
  return end + 1;
}

static foot foot_of(const cycle_record *record, size_t length) {
  foot f = {length < MOST_POINTS ? length : MOST_POINTS, .lowest = INFINITY, .highest = -INFINITY};
  for (size_t i = 0; i < f.count; i++) {
    const size_t first = i * length / f.count, count = (i + 1) * length / f.count - first;
    f.position[i] = ifit_average(record->position + first, count, false);
    f.force[i] = ifit_average(record->force + first, count, true);
    f.lowest = fmin(f.lowest, f.position[i]);
    f.highest = fmax(f.highest, f.position[i]);
  }
  return f;
}

/* The squares that a power of the compression leaves. It may stand on a level of its own only if
 * enough of the foot is out of contact to show that level. */
static double misfit(const foot *f, double touch, double exponent) {
  double free = 0, s = 0, ss = 0, y = 0, yy = 0, sy = 0;
  for (size_t i = 0; i < f->count; i++) {
    const double shape = pow(fmax(0, f->position[i] - touch) / (f->highest - touch), exponent);
    free += shape == 0;
    s += shape, ss += shape * shape;
    y += f->force[i], yy += f->force[i] * f->force[i];
    sy += shape * f->force[i];
  }
  const double level = free >= least_free_share * (double)f->count ? 1 / (double)f->count : 0;
  return yy - level * y * y - pow(sy - level * s * y, 2) / (ss - level * s * s);
}

static double guess_touch(const foot *f) {
  const double span = f->highest - f->lowest;
  /* A record that starts under load touched earlier, by about as far as its slope says. */
  const double first = f->force[0], last = f->force[f->count - 1];
  const double loaded = fmin(first, last) / fabs(last - first);
  const double back = span * fmin(furthest_back, back_margin + back_per_load * fmax(0, loaded));
  double touch = f->lowest, least = INFINITY;
  for (int i = 0; i < GUESSES && span > 0; i++)
    for (int e = 0; e < EXPONENTS; e++) {
      const double tried = f->lowest - back + (back + span) * i / GUESSES;
      const double squares = misfit(f, tried, 1 + exponent_step * e);
      if (squares < least)
        least = squares, touch = tried;
    }
  return touch;
}

/* The mean force well before first touch, or 0 if the record has too little of that. */
static double find_baseline(const cycle_record *record, size_t length, double clear) {
  double sum = 0, count = 0;
  for (size_t i = 0; i < length; i++)
    if (record->position[i] < clear) {
      sum += record->force[i];
      count++;
    }
  if (count < FEWEST_FREE)
    return 0;

  const double doubt = baseline_sds * ifit_sample_noise(record->force, length, 1) / sqrt(count);
  return fabs(sum / count) > doubt ? sum / count : 0;
}

void ifit_cycle_find_touch(cycle_record *record, cycle *data) {
  const size_t length = foot_length(record);
  const foot f = foot_of(record, length);
  if (!data->touch_given)
    data->touch = guess_touch(&f);
  const double doubt = data->touch_given ? 0 : guess_doubt_share * (f.highest - data->touch);
  data->baseline = find_baseline(record, length, data->touch - doubt);
  for (size_t i = 0; i < record->count; i++)
    record->force[i] -= data->baseline;
}
