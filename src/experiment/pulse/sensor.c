#include "experiment/pulse/sensor.h"

#include "core/algebra.h"
#include "core/statistics.h"
#include "experiment/rig/impact.h"
#include "experiment/signal/spectrum.h"

#include <math.h>

/* A quiet stretch is cut into blocks, whose means are nearly independent even in filtered noise. */
enum { BLOCKS = 8, FEWEST_IN_BLOCK = 2, MOST_MEANS = 400, FEWEST_MEANS = 24 };

/* The most that a baseline moves during one contact, as a share of the peak: in a real rig, and at
 * all. */
static const double real_drift = 0.15, widest_drift = 2;

/* A drift that moves the baseline by less than this share of the peak in a contact is rounding. */
static const double least_drift = 1e-4;

/* The two stretches lie on different lines if a step between them is this many deviations. */
static const double step_deviations = 3.5;

/* Ringing after the contact has this many cycles, this many times the power that noise gives a
 * frequency, and leaves the record this many times more restless than before. */
static const double fewest_cycles = 3, clear_power = 12, least_unrest = 1.5;

static size_t length_of(pulse_span span) {
  return span.end - span.first;
}

/* Sums about the means, over the blocks of one stretch. */
typedef struct {
  double time, level, tt, tl, ll;
} moments;

static moments moments_of(const pulse_record *record, pulse_span quiet, bool robust) {
  double time[BLOCKS], level[BLOCKS];
  moments m = {0};
  for (size_t b = 0; b < BLOCKS; b++) {
    const size_t first = quiet.first + b * length_of(quiet) / BLOCKS;
    const size_t count = quiet.first + (b + 1) * length_of(quiet) / BLOCKS - first;
    m.time += (time[b] = ifit_average(record->time + first, count, false)) / BLOCKS;
    m.level += (level[b] = ifit_average(record->signal + first, count, robust)) / BLOCKS;
  }
  for (size_t b = 0; b < BLOCKS; b++) {
    m.tt += pow(time[b] - m.time, 2);
    m.tl += (time[b] - m.time) * (level[b] - m.level);
    m.ll += pow(level[b] - m.level, 2);
  }
  return m;
}

/* One line through the stretches before and after the contacts. If the baseline steps between them
 * instead, as where a body stays on the sensor, it does not drift. */
static void measure_drift(const pulse_record *record, const pulse *data, bool robust,
                          ifit_rig_offer *offer) {
  const pulse_span before = data->impacts[0].quiet_before,
                   after = data->impacts[data->count - 1].quiet_after;
  if (length_of(before) / BLOCKS < FEWEST_IN_BLOCK || length_of(after) / BLOCKS < FEWEST_IN_BLOCK)
    return;
  const moments a = moments_of(record, before, robust), b = moments_of(record, after, robust);
  const double apart = b.time - a.time, rise = b.level - a.level, pairs = BLOCKS / 2.0;
  const double tt = a.tt + b.tt + pairs * apart * apart, tl = a.tl + b.tl + pairs * apart * rise;
  const double on_one_line = fmax(0, a.ll + b.ll + pairs * rise * rise - tl * tl / tt);
  const double with_step = a.ll + b.ll - pow(a.tl + b.tl, 2) / (a.tt + b.tt);
  const double least = least_drift * offer->real.high / real_drift, freedom = 2 * BLOCKS - 2;
  if (on_one_line - with_step >
      pow(step_deviations, 2) * with_step / (freedom - 1) + least * least * (a.tt + b.tt))
    return;
  offer->start = data->unit * tl / tt;
  offer->sd = fmax(least, data->unit * sqrt(on_one_line / freedom / tt));
  offer->sought = true;
}

static void offer_drift(ifit_experiment *experiment, const pulse_record *record, const pulse *data,
                        bool robust) {
  const double steep = data->impacts->peak * data->unit / data->impacts->duration;
  ifit_rig_offer *offer = &experiment->rig.offers[IFIT_RIG_DRIFT];
  *offer = (ifit_rig_offer){real_drift * steep,
                            {-real_drift * steep, real_drift * steep},
                            {-widest_drift * steep, widest_drift * steep},
                            .unit = data->is_force ? NULL : "m/s^3"};
  /* An accelerometer rightly reads otherwise after friction has turned round or a push has changed.
   */
  const ifit_loading *loading = &experiment->setup.loading;
  if (data->is_force || (loading->friction == 0 && !loading->table))
    measure_drift(record, data, robust, offer);
}

/* Means of `each` samples, less the line through their two halves. Returns how many. */
static size_t level_means(const pulse_record *record, pulse_span quiet, size_t each,
                          double *means) {
  const size_t count = length_of(quiet) / each < MOST_MEANS ? length_of(quiet) / each : MOST_MEANS;
  if (count < FEWEST_MEANS)
    return 0;
  for (size_t i = 0; i < count; i++)
    means[i] = ifit_average(record->signal + quiet.first + i * each, each, false);
  const size_t half = count / 2;
  const double mean = ifit_average(means, count, false);
  const double slope =
      (ifit_average(means + count - half, half, false) - ifit_average(means, half, false)) /
      (double)(count - half);
  for (size_t i = 0; i < count; i++)
    means[i] -= mean + slope * ((double)i - (double)(count - 1) / 2);
  return count;
}

/* What follows the contact owes nothing to the law. Before it, the noise shows by itself. */
static void listen_to_quiet(ifit_record_rig *rig, const pulse_record *record,
                            const pulse_impact *impact, double step) {
  const size_t bins = impact->traces[IFIT_FINE].count,
               each = (length_of(impact->window) + bins - 1) / bins;
  double before[MOST_MEANS], after[MOST_MEANS];
  const size_t calm = level_means(record, impact->quiet_before, each, before);
  const size_t count =
      level_means(record, (pulse_span){impact->span.end, impact->quiet_after.end}, each, after);
  if (calm > 0)
    rig->noise_correlation = fmax(0, ifit_neighbour_correlation(before, calm));
  if (count == 0)
    return;
  ifit_rig_offer *ring = &rig->offers[IFIT_RIG_RING_FREQUENCY];
  const double apart = (double)each * step;
  const ifit_range band = {fmax(ring->real.low * apart, fewest_cycles / (double)count),
                           fmin(0.5, ring->real.high * apart)};
  const ifit_tone tone = ifit_strongest_tone(after, count, band);
  const double unrest = ifit_dot(after, after, count) / (double)count;
  ring->plain_to_see =
      tone.share * (double)count / 2 > clear_power &&
      (calm == 0 || unrest > least_unrest * ifit_dot(before, before, calm) / (double)calm);
  ring->start = ring->plain_to_see ? tone.frequency / apart : ring->start;
}

void ifit_pulse_offer_rig(ifit_experiment *experiment, const pulse_record *record,
                          const pulse *data, bool robust) {
  ifit_record_rig *rig = &experiment->rig;
  const pulse_impact *first = data->impacts;
  const double step = ifit_pulse_mean_step(record, first->window);
  ifit_offer_filters(rig, first->duration, step);
  /* Only the whole of a pulse shows that its impulse does not suit its shape. */
  ifit_offer_gain(rig, first->complete);
  ifit_offer_setup(rig, &experiment->setup);
  if (data->speed_given)
    ifit_offer_speed(rig, first->speed);
  offer_drift(experiment, record, data, robust);
  listen_to_quiet(rig, record, first, step);
}
