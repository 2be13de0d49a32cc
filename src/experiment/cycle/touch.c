#include "experiment/cycle/touch.h"

#include "experiment/cycle/baseline.h"
#include "experiment/cycle/contact.h"
#include "experiment/signal/regression.h"
#include "experiment/signal/samples.h"

#include <math.h>

enum {
  MOST_POINTS = 120,      /* averages of the foot */
  GUESSES = 200,          /* contact points that are tried, */
  EXPONENTS = 9,          /* each with the powers from 1 to 3 */
  MOST_ZOOMS = 4,         /* on the end of a long approach */
  FEWEST_FOR_EXTRAS = 24, /* averages, to show a slope or a jump */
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

/* A slope of the free travel or a jump to a pull is believed if it leaves at most this share of the
 * squares. */
static const double extra_term_gain = 0.5;

/* A slope needs this share of the foot out of contact. It is at most the second share of the
 * contact's own, or it would be a soft toe of the specimen. */
static const double least_sloping_share = 0.3, steepest_share = 0.15;

/* An approach of more than this many times the foot's compression is cut to half of that. */
static const double longest_approach = 6;

/* The foot of the first loading, in averages. */
typedef struct {
  size_t count;
  double position[MOST_POINTS], force[MOST_POINTS];
  double lowest, highest; /* position */
  size_t first, length;   /* in samples */
} foot;

/* force = level + slope x + step + size (x - touch)^exponent, the last two in contact only. */
enum { POWER, LEVEL, SLOPE, STEP, TERMS };
enum { PLAIN, SLOPING, SNAPPING, SHAPES };

typedef struct {
  double touch, squares;
} guess;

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

static foot foot_of(const cycle_record *record, size_t start, size_t end) {
  const size_t length = end - start;
  foot f = {length < MOST_POINTS ? length : MOST_POINTS, .lowest = INFINITY, .highest = -INFINITY,
            .first = start, .length = length};
  for (size_t i = 0; i < f.count; i++) {
    const size_t first = i * length / f.count, count = (i + 1) * length / f.count - first;
    f.position[i] = ifit_average(record->position + start + first, count, false);
    f.force[i] = ifit_average(record->force + start + first, count, true);
    f.lowest = fmin(f.lowest, f.position[i]);
    f.highest = fmax(f.highest, f.position[i]);
  }
  return f;
}

static void keep_better(guess *best, double touch, double squares) {
  if (squares < best->squares)
    *best = (guess){touch, squares};
}

/* Tries a power of the compression in each shape. It may stand on a level of its own only if enough
 * of the foot is out of contact to show that level. */
static void try_touch(const foot *f, double touch, double exponent, guess best[SHAPES]) {
  ifit_sums sums = {0};
  double free = 0;
  for (size_t i = 0; i < f->count; i++) {
    const double x = (f->position[i] - touch) / (f->highest - touch);
    const double terms[] = {
        [POWER] = x > 0 ? pow(x, exponent) : 0, [LEVEL] = 1, [SLOPE] = x, [STEP] = x > 0};
    ifit_add_row(&sums, terms, TERMS, f->force[i]);
    free += (x <= 0) / (double)f->count;
  }
  const bool has_level = free >= least_free_share;
  const unsigned plain = 1U << POWER | (unsigned)has_level << LEVEL;
  keep_better(&best[PLAIN], touch, ifit_regress(&sums, plain).squares);
  if (!has_level || f->count < FEWEST_FOR_EXTRAS)
    return;
  const ifit_regression snapping = ifit_regress(&sums, plain | 1U << STEP);
  if (snapping.coefficient[STEP] < 0)
    keep_better(&best[SNAPPING], touch, snapping.squares);
  if (free < least_sloping_share)
    return;
  const ifit_regression sloping = ifit_regress(&sums, plain | 1U << SLOPE);
  if (fabs(sloping.coefficient[SLOPE]) < steepest_share * sloping.coefficient[POWER])
    keep_better(&best[SLOPING], touch, sloping.squares);
}

static void guess_touch(const foot *f, guess best[SHAPES]) {
  const double span = f->highest - f->lowest;
  /* A record that starts under load touched earlier, by about as far as its slope says. */
  const double first = f->force[0], last = f->force[f->count - 1];
  const double loaded = fmin(first, last) / fabs(last - first);
  const double back = span * fmin(furthest_back, back_margin + back_per_load * fmax(0, loaded));
  for (int shape = 0; shape < SHAPES; shape++)
    best[shape] = (guess){f->lowest, INFINITY};
  for (int i = 0; i < GUESSES && span > 0; i++)
    for (int e = 0; e < EXPONENTS; e++)
      try_touch(f, f->lowest - back + (back + span) * i / GUESSES, 1 + exponent_step * e, best);
  if (best[SLOPING].squares < extra_term_gain * best[PLAIN].squares)
    best[PLAIN] = best[SLOPING];
}

/* The samples on either side of the sharpest fall of the force near `touch`; or NaN, if the force
 * does not fall there by more than noise. */
static ifit_range find_snap(const cycle_record *record, const foot *f, double touch) {
  const size_t end = f->first + f->length, width = 1 + 2 * f->length / f->count;
  size_t near = end - 1, at = 0;
  while (near > f->first && record->position[near - 1] > touch)
    near--;
  double sharpest = record->quiet;
  for (size_t i = near > 2 * width ? near - width : width; i <= near + width && i + width <= end;
       i++) {
    const double fall = ifit_average(record->force + i - width, width, false) -
                        ifit_average(record->force + i, width, false);
    if (fall > sharpest)
      sharpest = fall, at = i;
  }
  if (at == 0 || !(record->position[at - 1] < record->position[at]))
    return (ifit_range){NAN, NAN};
  return (ifit_range){record->position[at - 1], record->position[at]};
}

/* Guesses the contact point, and returns the position before which the travel is surely free. */
static double locate(cycle_record *record, size_t length, cycle *data) {
  foot f = foot_of(record, 0, length);
  guess best[SHAPES];
  guess_touch(&f, best);
  for (int zoom = 0; zoom < MOST_ZOOMS; zoom++) {
    const double touch = best[PLAIN].touch, reach = longest_approach * (f.highest - touch);
    size_t start = length;
    while (start > f.first && record->position[start - 1] > touch - reach / 2)
      start--;
    if (touch - f.lowest <= reach || length - start < FEWEST_FOR_EXTRAS)
      break;
    f = foot_of(record, start, length);
    guess_touch(&f, best);
  }
  data->touch = best[PLAIN].touch;
  ifit_cycle_measure_noise(record, data->touch);
  const bool snaps = best[SNAPPING].squares < extra_term_gain * best[PLAIN].squares;
  data->snap_range = snaps ? find_snap(record, &f, best[SNAPPING].touch) : (ifit_range){NAN, NAN};
  return fmin(data->touch - guess_doubt_share * (f.highest - data->touch), data->snap_range.low);
}

static void add_baseline(cycle_record *record, const cycle_baseline *baseline, double sign) {
  for (size_t i = 0; i < record->count; i++)
    record->force[i] +=
        sign * (baseline->level + baseline->drift * (record->time[i] - baseline->time) +
                baseline->tilt * (record->position[i] - baseline->position));
}

/* Judges the contact on the force less the baseline so far, and puts a better one in its place. */
static void improve_baseline(cycle_record *record, cycle *data) {
  const size_t length = foot_length(record);
  if (data->touch_given)
    ifit_cycle_measure_noise(record, data->touch);
  ifit_cycle_mark_contact(record, data->touch_given ? data->touch : locate(record, length, data));
  add_baseline(record, &data->baseline, 1);
  data->baseline = ifit_cycle_baseline(record, length, data->timed);
  add_baseline(record, &data->baseline, -1);
}

/* An attached specimen was at rest where a straight spring through the whole record would have
 * been. There is no free travel to give a baseline. */
static void find_rest(cycle_record *record, cycle *data) {
  ifit_range x = {INFINITY, -INFINITY}, force = x;
  for (size_t i = 0; i < record->count; i++) {
    x = (ifit_range){fmin(x.low, record->position[i]), fmax(x.high, record->position[i])};
    force = (ifit_range){fmin(force.low, record->force[i]), fmax(force.high, record->force[i])};
  }
  const double stiffness = (force.high - force.low) / (x.high - x.low);
  if (!data->touch_given)
    data->touch = record->position[0] - (stiffness > 0 ? record->force[0] / stiffness : 0);
  data->baseline = (cycle_baseline){.time = record->time[0], .position = record->position[0]};
  ifit_cycle_measure_noise(record, -INFINITY);
}

void ifit_cycle_find_touch(cycle_record *record, cycle *data) {
  data->snap_range = (ifit_range){NAN, NAN};
  if (data->attached) {
    find_rest(record, data);
    return;
  }
  improve_baseline(record, data);
  if (data->baseline.drift != 0 || data->baseline.tilt != 0)
    improve_baseline(record, data);
  ifit_cycle_measure_noise(record, data->touch);
}
