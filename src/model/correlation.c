#include "model/correlation.h"

#include "core/algebra.h"

#include <math.h>

enum { MOST_BINS = 128, LENGTHS = IFIT_NOISE_LENGTHS, SHARES = IFIT_WHITE_SHARES };

/* Correlation lengths in bins, and shares of the variance that have no correlation. */
static const double shortest_length = 0.3, white_shares[SHARES] = {0.003, 0.1, 0.5, 0.85};

/* The error of a baseline is shared by all bins. */
static void add_baseline(size_t bins, double span, double *covariance) {
  double sum = covariance[0];
  for (size_t lag = 1; lag < bins && (double)lag < span; lag++)
    sum += 2 * (1 - (double)lag / span) * covariance[lag];
  for (size_t lag = 0; lag < bins && span > 0; lag++)
    covariance[lag] += sum / span;
}

void ifit_noise_covariance(int model, size_t bins, double baseline_bins, double *covariance) {
  const int place = model > 0 ? model - 1 : 0;
  const double longest = (double)bins / 5, step = place / SHARES % LENGTHS / (LENGTHS - 1.0);
  const double length = shortest_length * pow(longest / shortest_length, step);
  const double correlated = model > 0 ? 1 - white_shares[place % SHARES] : 0;
  const bool smooth = place >= LENGTHS * SHARES;
  covariance[0] = 1;
  for (size_t lag = 1; lag < bins; lag++) {
    const double distance = (smooth ? 2.0 : 1.0) * (double)lag / length;
    covariance[lag] = correlated * (smooth ? 1 + distance : 1) * exp(-distance);
  }
  add_baseline(bins, baseline_bins, covariance);
}

/* Plain noise is as likely as all the other models together. */
double ifit_noise_model_log_prior(int model) {
  return model == 0 ? log(IFIT_NOISE_MODELS - 1) : 0;
}

/* v_k is the sum over lags of the covariance times cosine k's own product at that lag. */
static void find_precisions(ifit_correlation *c, double baseline_bins, double *products) {
  const size_t n = c->bins;
  for (size_t k = 0; k < n; k++)
    for (size_t lag = 0; lag < n; lag++)
      products[k * n + lag] =
          (lag > 0 ? 2 : 1) * ifit_quick_dot(c->cosines + k * n, c->cosines + k * n + lag, n - lag);
  for (int m = 0; m < IFIT_NOISE_MODELS; m++) {
    double covariance[MOST_BINS], *precisions = c->precisions + (size_t)m * n;
    ifit_noise_covariance(m, n, baseline_bins, covariance);
    c->log_weights[m] = ifit_noise_model_log_prior(m);
    for (size_t k = 0; k < n; k++) {
      precisions[k] = 1 / ifit_quick_dot(covariance, products + k * n, n);
      c->log_weights[m] += c->weight * log(precisions[k]) / 2;
    }
  }
}

const ifit_correlation *ifit_correlation_new(const ifit_group *group, double floor,
                                             ifit_arena *arena) {
  const size_t n = group->count < MOST_BINS ? group->count : MOST_BINS;
  ifit_correlation *c = IFIT_NEW(arena, ifit_correlation, 1);
  double *products = IFIT_NEW(arena, double, n *n), *cosines = IFIT_NEW(arena, double, n *n);
  double *precisions = IFIT_NEW(arena, double, IFIT_NOISE_MODELS *n);
  if (arena->failed)
    return NULL;
  *c = (ifit_correlation){group->count, n, group->weight, floor, cosines, precisions};
  for (size_t k = 0; k < n; k++)
    for (size_t b = 0; b < n; b++)
      cosines[k * n + b] =
          sqrt((k > 0 ? 2 : 1) / (double)n) * cos(M_PI * (double)k * ((double)b + 0.5) / (double)n);
  find_precisions(c, group->baseline_points * (double)n / group->points, products);
  return c;
}

void ifit_to_coefficients(const ifit_correlation *correlation, double *residuals) {
  const size_t n = correlation->bins, count = correlation->count;
  double bins[MOST_BINS] = {0};
  for (size_t b = 0, i = 0; b < n; b++) {
    const size_t first = i, end = (b + 1) * count / n;
    for (; i < end; i++)
      bins[b] += residuals[i];
    bins[b] /= sqrt((double)(end - first));
  }
  ifit_zero(residuals, count);
  for (size_t k = 0; k < n; k++)
    residuals[k] = ifit_quick_dot(correlation->cosines + k * n, bins, n);
}

double ifit_correlated_log_likelihood(const ifit_correlation *correlation,
                                      const double *coefficients, double *weights) {
  const size_t n = correlation->bins;
  const double points = correlation->weight * (double)n;
  double squares[MOST_BINS], sums[IFIT_NOISE_MODELS], terms[IFIT_NOISE_MODELS];
  double highest = -INFINITY, total = 0;
  for (size_t k = 0; k < n; k++)
    squares[k] = coefficients[k] * coefficients[k] + correlation->floor * correlation->floor;
  for (size_t m = 0; m < IFIT_NOISE_MODELS; m++) {
    sums[m] = ifit_quick_dot(squares, correlation->precisions + m * n, n);
    terms[m] = correlation->log_weights[m] - points / 2 * log(sums[m]);
    highest = fmax(highest, terms[m]);
  }
  for (size_t m = 0; m < IFIT_NOISE_MODELS; m++)
    total += terms[m] = exp(terms[m] - highest);
  for (size_t k = 0; weights && k < n; k++) {
    weights[k] = 0;
    for (size_t m = 0; m < IFIT_NOISE_MODELS; m++)
      weights[k] += terms[m] / total * points / sums[m] * correlation->precisions[m * n + k];
  }
  return highest + log(total);
}
