/* Specimens as a linear mixed model, about a fitted point (Lindstrom and Bates, 1990).
 *
 * With a move t of the shared coordinates and each specimen's deviations u, chi-squared is
 *
 *   t'Ct + 2 c't + the sum over specimens of (u'Au + 2 u'Bt + 2 a'u)
 *
 * plus a constant. The deviations are normal with a covariance S, which the restricted likelihood
 * estimates (Patterson and Thompson, 1971): it integrates over t as well as u, and so is not biased
 * low by few specimens. Time and memory are linear in their number. */
#ifndef IFIT_INFER_MIXED_H
#define IFIT_INFER_MIXED_H

#include "core/arena.h"
#include "model/population.h"

enum { IFIT_DEVIATION_PAIRS = IFIT_MAX_DEVIATIONS * IFIT_MAX_DEVIATIONS };

/* The variance of a deviation that is all but free. */
#define IFIT_FREE_VARIANCE 1.0

typedef struct {
  double *information, *coupling, *gradient; /* A, B with a row for each deviation, and a */
  /* From ifit_mixed_solve: the best u, and given t its covariance and minus its slope along t. */
  double *deviations, *covariance, *response;
} ifit_mixed_specimen;

typedef struct {
  size_t shared, deviation_count, scattered, count;
  double *information, *gradient; /* C and c */
  ifit_mixed_specimen *specimens;

  /* From ifit_mixed_solve. */
  double *move, *covariance; /* of t */
  double chi_squared;        /* at its least, with u'S^-1 u */
  double log_determinant;    /* the sum of log |1 + S A| over the deviations that scatter */
  double deviance;           /* -2 log of the restricted likelihood */
  /* For the whitened deviations L^-1 u that scatter, with S = L L': the sums of their squares, and
   * what those are expected to be. */
  double squares[IFIT_DEVIATION_PAIRS], expected[IFIT_DEVIATION_PAIRS];
  double *work;
} ifit_mixed;

/* All zeros. False if memory runs out. */
bool ifit_mixed_init(ifit_mixed *mixed, size_t shared, const ifit_population *population,
                     ifit_arena *arena);

/* `covariance` is S, over the deviations that scatter. False if the numbers defeat it. */
bool ifit_mixed_solve(ifit_mixed *mixed, const double *covariance);

/* S = variance times the identity. */
void ifit_round_covariance(size_t n, double variance, double *covariance);

/* What the specimens say of the spread of their deviations. */
typedef struct {
  double covariance[IFIT_DEVIATION_PAIRS]; /* S */
  double apparent[IFIT_DEVIATION_PAIRS];   /* S and the error of a typical specimen's estimate */
  double freedom;
} ifit_spread_estimate;

/* Maximises the restricted likelihood, and leaves the model solved there. */
bool ifit_estimate_spread(ifit_mixed *mixed, ifit_spread_estimate *estimate);

/* The freedom that the fit leaves to the spread, in the direction where it leaves least. Specimens
 * at different speeds, for one, lend theirs to an exponent. The model is solved at `covariance`. */
double ifit_freedom_left(const ifit_mixed *mixed, const double *covariance);

/* The standard deviation of slope . u, and its interval (Williams, 1962). */
double ifit_spread_along(const ifit_spread_estimate *estimate, size_t count, const double *slope,
                         double level, ifit_range *interval);

/* The chance that equal specimens would seem to differ as much, by Fisher's test. The noise levels
 * rest on `noise_freedom`. It leaves the model solved with the deviations all but free. */
double ifit_chance_of_equal(ifit_mixed *mixed, double noise_freedom);

#endif
