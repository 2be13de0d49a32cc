/* With cor^2 = h / H, an error in the height h is one of 1 / (2 cor H) times as much in cor. So a
 * ruler's error counts most in low drops, which also say most about the stiffness, while scatter
 * between bounces is about even in cor. The deviation is taken as that factor to a power between 0
 * and 1: its mean under a prior, given the residuals. */
#include "experiment/impacts/height_noise.h"

#include "experiment/impacts/predict.h"

#include <math.h>
#include <stdlib.h>

/* A few rows cannot tell the power. At this one, intervals hold for either sort of noise. */
static const double usual_power = 0.7, power_sd = 0.35;

/* The factor has a pole at a cor of 0, where the rebound is too low to read anyway. */
static const double least_cor = 0.1;

enum { POWERS = 11, USUAL_PARAMETERS = 2 };

static bool is_guessed(const impacts *data, const impact_row *row) {
  return row->conditions.by_height && !data->has_sd[IFIT_COR] && data->coarse_step[IFIT_COR] == 0;
}

static double log_factor(const impact_row *row) {
  const impact_conditions *c = &row->conditions;
  return log(c->acceleration / fmax(least_cor, row->value[IFIT_COR])) - 2 * log(c->speed);
}

/* Over the rows that are guessed; NaN if there are none. */
static double mean_log_factor(const impacts *data) {
  double sum = 0, count = 0;
  for (const impact_row *row = data->rows; row < data->rows + data->row_count; row++)
    if (is_guessed(data, row)) {
      sum += log_factor(row);
      count++;
    }
  return count > 0 ? sum / count : NAN;
}

/* The deviations keep a geometric mean of 1, so likelihoods stay comparable. */
static void set_power(impacts *data, double power) {
  const double mean = mean_log_factor(data);
  for (impact_row *row = data->rows; row < data->rows + data->row_count; row++)
    if (is_guessed(data, row))
      row->sd[IFIT_COR] = exp(power * (log_factor(row) - mean));
}

void ifit_impacts_guess_height_noise(impacts *data) {
  set_power(data, usual_power);
}

static double power_at(int index) {
  return index / (POWERS - 1.0);
}

/* `outcomes` has one for each of the exact set's conditions. */
static double likely_power(const impacts *data, const ifit_outcome *outcomes) {
  const size_t *place = data->sets[IFIT_EXACT].series[IFIT_COR].place;
  const double mean = mean_log_factor(data);
  double squares[POWERS] = {0}, freedom = -USUAL_PARAMETERS;
  for (const impact_row *row = data->rows; row < data->rows + data->row_count; row++) {
    if (isnan(row->value[IFIT_COR]))
      continue;
    const double residual = row->value[IFIT_COR] - fmax(0, outcomes[*place++].cor);
    if (!is_guessed(data, row))
      continue;
    const double offset = log_factor(row) - mean;
    for (int i = 0; i < POWERS; i++)
      squares[i] += residual * residual * exp(-2 * power_at(i) * offset);
    freedom++;
  }
  double least = INFINITY, total = 0, sum = 0;
  for (int i = 0; i < POWERS; i++)
    least = fmin(least, squares[i]);
  if (!(least > 0 && freedom > 0))
    return usual_power;
  for (int i = 0; i < POWERS; i++) {
    const double weight = pow(squares[i] / least, -freedom / 2) *
                          exp(-pow((power_at(i) - usual_power) / power_sd, 2) / 2);
    total += weight;
    sum += weight * power_at(i);
  }
  return sum / total;
}

bool ifit_impacts_learn_height_noise(const ifit_experiment *experiment, const ifit_contact *contact,
                                     impacts *data) {
  /* One outlier would set the power, so under a robust loss the guess stands. */
  if (data->robust)
    return false;
  const impact_set *set = &data->sets[IFIT_EXACT];
  ifit_outcome *outcomes =
      isnan(mean_log_factor(data)) ? NULL : calloc(set->count, sizeof *outcomes);
  if (!outcomes)
    return false;
  ifit_impacts_predict(experiment, &ifit_reporting_accuracy, contact, 1, set->conditions,
                       set->count, outcomes);
  set_power(data, likely_power(data, outcomes));
  free(outcomes);
  return true;
}
