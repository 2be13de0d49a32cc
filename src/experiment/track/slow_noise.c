/* A few flights hold too few long averages to show their scatter, and their apexes absorb much of
 * it. So the noise is modelled, as a first-order process plus a white part, which the short lags
 * measure well. A grid of such models is weighed by the restricted likelihood, which allows for the
 * apexes, and their disagreement counts as doubt. */
#include "experiment/track/slow_noise.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { LENGTHS = 14, SHARES = 3, MODELS = LENGTHS * SHARES, SPAN = SLOW_NOISE_BINS / 2 };

/* Correlation lengths in bins, and shares of the variance that have no correlation. */
static const double shortest_length = 0.2, longest_length = 16;
static const double white_shares[SHARES] = {0, 0.25, 0.6};

/* Any noise could hide a slow part under a white one, so that needs some evidence. */
static const double share_priors[SHARES] = {0.8, 0.15, 0.05};

/* However doubtful the variance is, it rests on this many degrees of freedom. */
static const double least_freedom = 3;

typedef struct {
  double kept; /* of the correlated part, from one bin to the next */
  double white;
} noise_model;

typedef struct {
  double squares, log_determinant;
} evidence;

static noise_model model_at(int index) {
  const int step = index / SHARES;
  const double length =
      shortest_length * pow(longest_length / shortest_length, step / (LENGTHS - 1.0));
  /* Means over bins are more alike than samples are, by this factor at every lag. It acts as a
   * white part below 0, for which the filter's algebra still holds. */
  const double x = 1 / length, smoothing = (cosh(x) - 1) / (x + expm1(-x));
  return (noise_model){exp(-x), 1 - smoothing * (1 - white_shares[index % SHARES])};
}

/* Whitens the columns by a Kalman filter, and eliminates the apex from their products. */
static void add_flight(const flight_errors *flight, noise_model model, evidence *sum) {
  const double correlated = 1 - model.white, kept = model.kept;
  double mean[SLOW_COLUMNS] = {0}, products[SLOW_COLUMNS][SLOW_COLUMNS] = {{0}};
  double doubt = correlated, determinant = 1;
  for (size_t b = 0; b < flight->count; b++) {
    const double variance = doubt + model.white, gain = doubt / variance;
    double news[SLOW_COLUMNS];
    for (int i = 0; i < SLOW_COLUMNS; i++) {
      news[i] = flight->bins[b][i] - mean[i];
      mean[i] = kept * (mean[i] + gain * news[i]);
      for (int j = 0; j <= i; j++)
        products[i][j] += news[i] * news[j] / variance;
    }
    determinant *= variance;
    doubt = kept * kept * gain * model.white + (1 - kept * kept) * correlated;
  }
  for (int k = 0; k < SLOW_ERROR; k++) {
    determinant *= products[k][k];
    for (int i = k + 1; i < SLOW_COLUMNS; i++)
      for (int j = k + 1; j <= i; j++)
        products[i][j] -= products[i][k] * products[j][k] / products[k][k];
  }
  sum->squares += products[SLOW_ERROR][SLOW_ERROR];
  sum->log_determinant += log(determinant);
}

/* The variance of a mean over SPAN bins, against that without correlation. */
static double inflation_of(noise_model model) {
  double sum = 1, correlation = 1 - model.white;
  for (int lag = 1; lag < SPAN; lag++) {
    correlation *= model.kept;
    sum += 2 * (1 - (double)lag / SPAN) * correlation;
  }
  return sum;
}

double ifit_track_slow_variance(const flight_errors *flights, size_t count, int shared) {
  double freedom = -shared, log_weight[MODELS], level[MODELS], best = -INFINITY;
  for (size_t f = 0; f < count; f++)
    freedom += (double)flights[f].count - SLOW_ERROR;
  for (int m = 0; m < MODELS; m++) {
    const noise_model model = model_at(m);
    evidence sum = {0};
    for (size_t f = 0; f < count; f++)
      add_flight(&flights[f], model, &sum);
    if (!(sum.squares > 0))
      return 0;
    log_weight[m] =
        log(share_priors[m % SHARES]) - (sum.log_determinant + freedom * log(sum.squares)) / 2;
    level[m] = log(sum.squares / freedom * inflation_of(model));
    best = fmax(best, log_weight[m]);
  }
  double total = 0, mean = 0, square = 0;
  for (int m = 0; m < MODELS; m++) {
    const double weight = exp(log_weight[m] - best);
    total += weight;
    mean += weight * level[m];
    square += weight * level[m] * level[m];
  }
  mean /= total;
  const double doubt = fmax(0, square / total - mean * mean) + 2 / freedom;
  /* It is taken as known from here on, so Student's t goes in now. */
  const double student =
      gsl_cdf_tdist_Pinv(0.975, fmax(least_freedom, 2 / doubt)) / gsl_cdf_ugaussian_Pinv(0.975);
  return exp(mean) * student * student;
}
