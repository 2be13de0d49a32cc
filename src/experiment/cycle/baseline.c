/* The free travel is averaged into blocks, and fitted by
 *   force = level + slope * (time or position) + drag * (1 on the way back).
 * The drag of a liquid is no part of the baseline, but must not be taken for a slope. */
#include "experiment/cycle/baseline.h"

#include "experiment/clamp.h"
#include "experiment/signal/regression.h"
#include "experiment/signal/samples.h"

#include <math.h>

enum {
  FEWEST_FREE = 8, /* samples, to give a level */
  BLOCKS = 24,     /* and so the fewest samples that give a slope */
};

enum { LEVEL, BY_POSITION, BY_TIME, DRAG, TERMS };

/* A level within this many standard errors of 0 is taken as 0, which is then the better guess. */
static const double level_sds = 3;

/* Student's t passes this in under 1% of flat records, with both kinds of slope tried. */
static const double slope_sds = 3.3;

/* A drag, or a slope in time in place of one along the travel, must gain this many variances. */
static const double drag_price = 9, time_price = 2;

/* Beyond this, the correlation of neighbouring blocks cannot be measured. */
static const double most_correlation = 0.9;

/* A slope over less than this share of the record's travel cannot be carried into the contact. */
static const double least_travel_share = 0.05;

/* In a record without noise, rounding alone gives a slope. So no slope is known better than one
 * that moves the free travel's force by this share of the least force that stands out. */
static const double least_rise_share = 1e-3;

/* n independent values show a correlation of 1 / sqrt(n). One of this many times that is real. */
static const double correlation_sds = 2.5;

typedef struct {
  double terms[BLOCKS][TERMS], force[BLOCKS];
  ifit_sums sums;
  size_t samples, origin; /* positions and times count from the sample `origin` */
} free_travel;

static cycle_baseline flat_baseline(const cycle_record *record, size_t approach) {
  double force = 0, time = 0, position = 0, count = 0;
  for (size_t i = 0; i < approach; i++)
    if (!record->in_contact[i]) {
      force += record->force[i];
      time += record->time[i];
      position += record->position[i];
      count++;
    }
  if (count < FEWEST_FREE)
    return (cycle_baseline){.time = record->time[0], .position = record->position[0]};
  const double error = ifit_sample_noise(record->force, approach, 1) / sqrt(count);
  if (fabs(force / count) <= level_sds * error)
    return (cycle_baseline){.time = time / count, .position = position / count};
  return (cycle_baseline){force / count, count, time / count, position / count};
}

/* False if there is too little of it to show a slope. */
static bool gather(const cycle_record *record, free_travel *free) {
  ifit_range all = {INFINITY, -INFINITY}, out = all;
  for (size_t i = 0; i < record->count; i++) {
    const double x = record->position[i];
    all = (ifit_range){fmin(all.low, x), fmax(all.high, x)};
    if (record->in_contact[i])
      continue;
    out = (ifit_range){fmin(out.low, x), fmax(out.high, x)};
    if (free->samples++ == 0)
      free->origin = i;
  }
  if (free->samples < BLOCKS || out.high - out.low < least_travel_share * (all.high - all.low))
    return false;
  for (size_t b = 0, i = 0; b < BLOCKS; b++) {
    const size_t count = (b + 1) * free->samples / BLOCKS - b * free->samples / BLOCKS;
    double *terms = free->terms[b];
    terms[LEVEL] = 1;
    for (size_t taken = 0; taken < count; i++) {
      if (record->in_contact[i])
        continue;
      terms[BY_POSITION] += (record->position[i] - record->position[free->origin]) / (double)count;
      terms[BY_TIME] += (record->time[i] - record->time[free->origin]) / (double)count;
      terms[DRAG] += (record->speed[i] < 0) / (double)count;
      free->force[b] += record->force[i] / (double)count;
      taken++;
    }
    ifit_add_row(&free->sums, terms, TERMS, free->force[b]);
  }
  return true;
}

/* The variance that independent blocks would need to mislead as much: s^2 (1 + r) / (1 - r), where
 * neighbours correlate by r. A fit of k terms lowers r by about k (1 + 2 r) / n, which is put back.
 */
static double felt_variance(const free_travel *free, const ifit_regression *fit, int terms) {
  double products = 0, before = 0;
  for (int b = 0; b < BLOCKS; b++) {
    double residual = free->force[b];
    for (int k = 0; k < TERMS; k++)
      residual -= fit->coefficient[k] * free->terms[b][k];
    products += residual * before;
    before = residual;
  }
  const double seen = fit->squares > 0 ? products / fit->squares : 0;
  const double r = ifit_clamp(seen + terms * (1 + 2 * seen) / BLOCKS, 0, most_correlation);
  return fit->squares / (BLOCKS - terms) * (1 + r) / (1 - r);
}

typedef struct {
  int axis;
  bool drags;
  ifit_regression fit;
  double score; /* -2 log likelihood, with the prices */
} slope_model;

static slope_model best_model(const free_travel *free, bool timed) {
  slope_model best = {.score = INFINITY};
  for (int axis = BY_POSITION; axis <= (timed ? BY_TIME : BY_POSITION); axis++)
    for (unsigned drags = 0; drags <= 1; drags++) {
      const ifit_regression fit =
          ifit_regress(&free->sums, 1U << LEVEL | 1U << axis | drags << DRAG);
      const double score =
          BLOCKS * log(fit.squares) + drags * drag_price + (axis == BY_TIME) * time_price;
      if (score < best.score)
        best = (slope_model){axis, drags, fit, score};
    }
  return best;
}

cycle_baseline ifit_cycle_baseline(const cycle_record *record, size_t approach, bool timed) {
  cycle_baseline baseline = flat_baseline(record, approach);
  free_travel free = {0};
  if (!gather(record, &free))
    return baseline;
  const slope_model model = best_model(&free, timed);
  if (model.score == INFINITY)
    return baseline;
  const double slope = baseline.slope = model.fit.coefficient[model.axis];
  const double spread = model.fit.variance[model.axis];
  const double least_slope = least_rise_share * record->quiet * sqrt(BLOCKS * spread);
  baseline.in_time = model.axis == BY_TIME;
  baseline.slope_sd =
      fmax(least_slope, sqrt(felt_variance(&free, &model.fit, 2 + model.drags) * spread));
  if (fabs(slope) <= slope_sds * baseline.slope_sd)
    return baseline;

  /* At the middle of the samples that give the level, its error is independent of the slope's. */
  double middle[TERMS] = {0};
  for (int b = 0; b < BLOCKS; b++)
    for (int k = 0; k < TERMS; k++)
      middle[k] += (model.drags ? 1 - free.terms[b][DRAG] : 1) * free.terms[b][k];
  const double blocks = middle[LEVEL];
  baseline.time = record->time[free.origin] + middle[BY_TIME] / blocks;
  baseline.position = record->position[free.origin] + middle[BY_POSITION] / blocks;
  baseline.level = model.fit.coefficient[LEVEL] + slope * middle[model.axis] / blocks;
  baseline.samples = (double)free.samples * blocks / BLOCKS;
  baseline.drift = baseline.in_time ? slope : 0;
  baseline.tilt = baseline.in_time ? 0 : slope;
  return baseline;
}

double ifit_cycle_free_correlation(const cycle_record *record, size_t length, double floor) {
  double products = 0, squares = 0, pairs = 0, before = NAN, sum = 0;
  for (size_t i = 0, taken = 0; i < record->count; i++) {
    if (record->in_contact[i]) {
      before = NAN, sum = 0, taken = 0;
      continue;
    }
    sum += record->force[i];
    if (++taken < length)
      continue;
    if (!isnan(before)) {
      products += before * sum;
      squares += (before * before + sum * sum) / 2 + pow(floor * (double)length, 2);
      pairs++;
    }
    before = sum, sum = 0, taken = 0;
  }
  return products * sqrt(pairs) > correlation_sds * squares ? products / squares : 0;
}
