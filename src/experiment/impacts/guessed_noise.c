/* Some errors have a factor by which they may differ between rows:
 *
 *   - With cor^2 = h / H, an error in the height h is one of 1 / (2 cor H) times as much in cor. So
 *     a ruler's error counts most in low drops, while scatter between bounces is about even in cor.
 *   - Between sizes or conditions, a duration, depth or force may differ many times over. A clock's
 *     error stays the same, while scatter between impacts goes with the value.
 *
 * The deviation is taken as that factor to a power between 0 and 1: its mean under a prior, given
 * the residuals. */
#include "experiment/impacts/guessed_noise.h"

#include "experiment/impacts/predict.h"

#include <math.h>
#include <stdlib.h>

/* A few rows cannot tell the power. At this one, intervals hold for either sort of noise. */
static const double usual_power = 0.7, power_sd = 0.35;

/* The factor has a pole at a cor of 0, where the rebound is too low to read anyway. */
static const double least_cor = 0.1;

enum { POWERS = 11, USUAL_PARAMETERS = 2 };

/* One output of the table. `outcomes` has one for each of the exact set's conditions, or is NULL
 * before the fit. */
typedef struct {
  impacts *data;
  ifit_output output;
  const ifit_outcome *outcomes;
} guess;

/* Steps through the rows whose deviation is guessed. Starts as {0}. */
typedef struct {
  size_t next, measured;
  impact_row *row;
  double residual, log_factor;
} cursor;

static bool differs_in_contact(const impacts *data) {
  bool differs = false;
  for (int place = 0; place < IFIT_CONDITION_PLACES; place++)
    differs |= data->tallies[place].range.low < data->tallies[place].range.high;
  return differs;
}

static bool has_guesses(const impacts *data, ifit_output output) {
  return !data->has_sd[output] && data->coarse_step[output] == 0 &&
         (output == IFIT_COR || differs_in_contact(data));
}

static bool advance(const guess *g, cursor *c) {
  while (c->next < g->data->row_count) {
    c->row = &g->data->rows[c->next++];
    const impact_conditions *at = &c->row->conditions;
    const double value = c->row->value[g->output];
    c->measured += isnan(value) ? 0 : 1;
    if (isnan(value) || (g->output == IFIT_COR && !at->by_height))
      continue;
    const size_t *place = g->data->sets[IFIT_EXACT].series[g->output].place;
    const double fitted =
        g->outcomes ? fmax(0, ifit_output_value(&g->outcomes[place[c->measured - 1]], g->output))
                    : value;
    c->residual = value - fitted;
    /* Weights from the measured values would favour those that came out low. */
    c->log_factor = g->output == IFIT_COR
                        ? log(at->acceleration / fmax(least_cor, value)) - 2 * log(at->speed)
                        : log(fitted > 0 && isfinite(fitted) ? fitted : value);
    return true;
  }
  return false;
}

/* NaN if no row is guessed. */
static double mean_log_factor(const guess *g) {
  double sum = 0, count = 0;
  for (cursor c = {0}; has_guesses(g->data, g->output) && advance(g, &c); count++)
    sum += c.log_factor;
  return count > 0 ? sum / count : NAN;
}

/* The deviations keep a geometric mean of 1, so likelihoods stay comparable. */
static void set_power(const guess *g, double power) {
  const double mean = mean_log_factor(g);
  for (cursor c = {0}; !isnan(mean) && advance(g, &c);)
    c.row->sd[g->output] = exp(power * (c.log_factor - mean));
}

void ifit_impacts_guess_noise(impacts *data) {
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    set_power(&(guess){data, output}, usual_power);
}

static double power_at(int index) {
  return index / (POWERS - 1.0);
}

static double likely_power(const guess *g) {
  const double mean = mean_log_factor(g);
  double squares[POWERS] = {0}, freedom = -USUAL_PARAMETERS;
  for (cursor c = {0}; !isnan(mean) && advance(g, &c); freedom++)
    for (int i = 0; i < POWERS; i++)
      squares[i] += c.residual * c.residual * exp(-2 * power_at(i) * (c.log_factor - mean));
  double least = INFINITY, total = 0, sum = 0;
  for (int i = 0; i < POWERS; i++)
    least = fmin(least, squares[i]);
  if (!(least > 0 && isfinite(least) && freedom > 0))
    return usual_power;
  for (int i = 0; i < POWERS; i++) {
    const double weight = pow(squares[i] / least, -freedom / 2) *
                          exp(-pow((power_at(i) - usual_power) / power_sd, 2) / 2);
    total += weight;
    sum += weight * power_at(i);
  }
  return sum / total;
}

bool ifit_impacts_learn_noise(const ifit_experiment *experiment, const ifit_contact *contact,
                              impacts *data) {
  bool any = false;
  /* One outlier would set the power, so under a robust loss the guess stands. */
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT && !data->robust; output++)
    any |= !isnan(mean_log_factor(&(guess){data, output}));
  const impact_set *set = &data->sets[IFIT_EXACT];
  ifit_outcome *outcomes = any ? calloc(set->count, sizeof *outcomes) : NULL;
  if (!outcomes)
    return false;
  ifit_impacts_predict(experiment, &ifit_reporting_accuracy, contact, 1, set->conditions,
                       set->count, outcomes);
  for (guess g = {data, 0, outcomes}; g.output < IFIT_OUTPUT_COUNT; g.output++)
    set_power(&g, likely_power(&g));
  free(outcomes);
  return true;
}
