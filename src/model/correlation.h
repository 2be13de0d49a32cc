/* The likelihood of a record whose noise may be correlated.
 *
 * The record is averaged in bins, and those are expanded in cosines. Stationary noise makes the
 * coefficients c_k nearly independent, with variances sigma^2 v_k that follow from its covariance.
 * With the prior 1 / sigma, integrating sigma out of n coefficients leaves
 *
 *   (prod v_k)^(-1/2) (sum c_k^2 / v_k)^(-n/2),
 *
 * which is then summed over a grid of covariances. What varies within a bin is not used: its noise
 * is not known, and a law changes little there. */
#ifndef IFIT_MODEL_CORRELATION_H
#define IFIT_MODEL_CORRELATION_H

#include "core/arena.h"
#include "core/group.h"

/* Model 0 has no correlation. The others fall off exponentially, or smoothly as behind a filter. */
enum { IFIT_NOISE_LENGTHS = 9, IFIT_WHITE_SHARES = 4 };
enum { IFIT_NOISE_MODELS = 1 + 2 * IFIT_NOISE_LENGTHS * IFIT_WHITE_SHARES };

/* A shorter record counts as having no correlation. */
enum { IFIT_FEWEST_BINS = 12 };

/* The covariance of the bins by lag. A baseline was subtracted that is the mean of so many bins. */
void ifit_noise_covariance(int model, size_t bins, double baseline_bins, double *covariance);

/* The logarithm of a model's weight beforehand, up to a constant. */
double ifit_noise_model_log_prior(int model);

typedef struct {
  size_t count, bins; /* of residuals, and of coefficients */
  double weight;      /* the power of the likelihood */
  double floor;       /* is added in quadrature to each coefficient */
  double *cosines;    /* one row a coefficient */
  double *precisions; /* one row a model, of 1 / v_k */
  double log_weights[IFIT_NOISE_MODELS];
} ifit_correlation;

/* NULL if memory runs out. */
const ifit_correlation *ifit_correlation_new(const ifit_group *group, double floor,
                                             ifit_arena *arena);

/* Replaces the first `bins` of a record's residuals by their coefficients, and the rest by 0. */
void ifit_to_coefficients(const ifit_correlation *correlation, double *residuals);

/* The log-likelihood, up to a constant. If `weights` is given, it receives the w_k for which that
 * is about -sum(w_k c_k^2) / 2 nearby. */
double ifit_correlated_log_likelihood(const ifit_correlation *correlation,
                                      const double *coefficients, double *weights);

#endif
