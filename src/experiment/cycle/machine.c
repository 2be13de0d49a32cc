#include "experiment/cycle/machine.h"

#include "core/algebra.h"
#include "experiment/cycle/baseline.h"
#include "experiment/cycle/delay.h"
#include "experiment/signal/samples.h"

#include <math.h>

/* A real frame takes up to this share of the travel at the peak force. It cannot take all. A search
 * for it also begins at the second share: at a sharp turn, a slight one acts between two rows. */
static const double real_give_share = 0.35, usual_give_share = 0.07;

/* Less than this cannot be told from the error of the smoothed motion. */
static const double least_give_share = 0.005;

/* A real force lags by up to so many rows, or by this share of a stroke in contact. A force that
 * leads is never looked for: it is the very damping of Kuwabara and Kono, and would hide that. */
static const double real_lag_rows = 3, real_lag_share = 0.04, longest_lag_share = 0.5;

/* Where the noise is below this share of the peak, the law's own steps err by more at a jump of the
 * force, and a lag of under so many rows would only fit that error. */
static const double clean_share = 3e-4, least_lag_rows = 0.4;

/* A real baseline moves by up to this share of the peak force, over the depth or the record. */
static const double real_slope_share = 0.2;

/* Noise that is smoother than this looks just like a law's misfit, and would let any effect pass.
 * Nor does noise below this share of the peak excuse a smooth misfit, which would be far larger. */
static const double most_noise_correlation = 0.8, least_noise_share = 1e-3;

static ifit_rig_offer lag_offer(const cycle_record *record, const cycle *data) {
  const double whole = record->time[record->count - 1] * data->lag_per_time;
  const double row = whole / (double)data->rows;
  const double stroke = row * (double)data->contact_rows / (double)data->strokes;
  const double real = fmax(real_lag_rows * row, real_lag_share * stroke);
  const bool is_clean =
      ifit_sample_noise(record->force, record->count, 1) < clean_share * data->peak;
  const double longest = fmax(real, longest_lag_share * stroke);
  return (ifit_rig_offer){.scale = real,
                          .real = {is_clean ? least_lag_rows * row : 0, real},
                          .range = {-longest, longest},
                          .sought = true,
                          .stride = data->points[IFIT_FINE].jolt_count > 0 ? row : 0,
                          .unit = data->timed ? NULL : "rows"};
}

/* For a baseline that moves over `span` of its axis, and was seen to have the slope `seen`. */
static ifit_rig_offer slope_offer(const cycle *data, double span, double seen) {
  const double real = fmax(real_slope_share * data->peak / span, 2 * fabs(seen));
  const double steepest = real / real_slope_share;
  return (ifit_rig_offer){.scale = real / 2, .real = {-real, real}, .range = {-steepest, steepest}};
}

/* The free travel is not among the residuals, so what it says of a slope becomes a prior. It also
 * tells a slope in time from one along the travel, so the other is not fitted beside it. */
static void heed_free_travel(const cycle *data, ifit_record_rig *rig) {
  const cycle_baseline *baseline = &data->baseline;
  const ifit_rig_quantity seen = baseline->in_time ? IFIT_RIG_DRIFT : IFIT_RIG_TILT;
  const ifit_rig_quantity other = baseline->in_time ? IFIT_RIG_TILT : IFIT_RIG_DRIFT;
  const double slope =
      baseline->slope * data->force_sign * (baseline->in_time ? 1 : data->position_sign);
  ifit_rig_offer *offer = &rig->offers[seen];
  offer->start = slope;
  offer->sd = baseline->slope_sd;
  offer->sought = !ifit_rig_has(rig, other);
  if (rig->terms[seen].mode == IFIT_RIG_FITTED && rig->terms[other].mode == IFIT_RIG_FITTED)
    rig->terms[other] = (ifit_rig_term){IFIT_RIG_ABSENT};
}

void ifit_cycle_offer_rig(const cycle_record *record, const cycle *data, ifit_record_rig *rig) {
  const double yield = data->depth / data->peak;
  ifit_rig_offer *offers = rig->offers;
  offers[IFIT_RIG_COMPLIANCE] =
      (ifit_rig_offer){.scale = 0.1 * yield,
                       .real = {least_give_share * yield, real_give_share * yield},
                       .range = {0, yield},
                       .start = usual_give_share * yield,
                       .sought = true,
                       .percent = 0.01 * yield,
                       .usual = usual_give_share * yield};
  offers[IFIT_RIG_GAIN] =
      (ifit_rig_offer){.scale = 0.1, .real = {0.9, 1.1}, .range = {0.5, 2}, .percent = 0.01};
  offers[IFIT_RIG_LAG] = lag_offer(record, data);
  offers[IFIT_RIG_TILT] = slope_offer(data, data->depth, data->baseline.tilt);
  if (data->timed)
    offers[IFIT_RIG_DRIFT] =
        slope_offer(data, record->time[record->count - 1], data->baseline.drift);
  /* Without free travel, a slope along it is part of the law, but one in time shows from cycle to
   * cycle. */
  if (data->baseline.slope_sd > 0)
    heed_free_travel(data, rig);
  else
    offers[IFIT_RIG_DRIFT].sought = data->timed && data->strokes > 2;

  const double samples = (double)(record->count * data->contact_rows) / (double)data->rows;
  const double each = samples / (double)data->points[IFIT_FINE].motion.points;
  rig->noise_correlation =
      fmin(most_noise_correlation, ifit_cycle_free_correlation(record, (size_t)fmax(1, round(each)),
                                                               least_noise_share * data->peak));
}

double ifit_cycle_baseline_left(const cycle *data, const cycle_points *points,
                                const ifit_rig_values *rig, size_t p) {
  const cycle_baseline *taken = &data->baseline;
  const double drift = data->force_sign * rig->of[IFIT_RIG_DRIFT];
  const double tilt = data->force_sign * data->position_sign * rig->of[IFIT_RIG_TILT];
  return (drift - taken->drift) * (points->time[p] - taken->time) +
         (tilt - taken->tilt) * (points->position[p] - taken->position);
}

void ifit_cycle_record_forces(const cycle *data, const cycle_points *points,
                              const ifit_rig_values *rig, double *forces, double *spare) {
  const size_t count = points->motion.points;
  const double lag = rig->of[IFIT_RIG_LAG] / data->lag_per_time;
  if (lag != 0 && count > 1) {
    ifit_cycle_delay(points, forces, lag, spare);
    ifit_copy(forces, spare, count);
  }
  for (size_t p = 0; p < count; p++)
    forces[p] = rig->of[IFIT_RIG_GAIN] * forces[p] + ifit_cycle_baseline_left(data, points, rig, p);
}
