#include "infer/mixed.h"

#include "core/algebra.h"
#include "core/statistics.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { MOST = IFIT_MAX_DEVIATIONS, PAIRS = IFIT_DEVIATION_PAIRS, MOST_ROUNDS = 200 };

/* Variances: of a deviation that is separate, and of none at all. */
static const double separate_variance = 1e4, no_variance = 1e-14;

/* A weak half-normal prior with this variance settles a spread that the data do not show. */
static const double spread_prior = 4;

/* The search for S ends when a round gains less deviance than this. */
static const double least_gain = 1e-4;

/* Eigenvalues of the update are kept within this factor of 1. */
static const double widest_ratio = 1e16;

/* A test with fewer degrees of freedom has compared nothing. */
static const double least_test_freedom = 0.5;

bool ifit_mixed_init(ifit_mixed *mixed, size_t shared, const ifit_population *population,
                     ifit_arena *arena) {
  const size_t p = shared, q = (size_t)population->deviation_count;
  *mixed = (ifit_mixed){p,
                        q,
                        (size_t)population->scattered,
                        population->count,
                        IFIT_NEW(arena, double, p *p),
                        IFIT_NEW(arena, double, p),
                        IFIT_NEW(arena, ifit_mixed_specimen, population->count),
                        IFIT_NEW(arena, double, p),
                        IFIT_NEW(arena, double, p *p),
                        .work = IFIT_NEW(arena, double, p *(p + q + 1))};
  for (size_t g = 0; g < mixed->count && !arena->failed; g++) {
    double *all = IFIT_NEW(arena, double, 2 * q * (q + p + 1)), *solved = all + q * (q + p + 1);
    if (all)
      mixed->specimens[g] = (ifit_mixed_specimen){all,    all + q * q, all + q * (q + p),
                                                  solved, solved + q,  solved + q * (q + 1)};
  }
  return !arena->failed;
}

void ifit_round_covariance(size_t n, double variance, double *covariance) {
  for (size_t i = 0; i < n * n; i++)
    covariance[i] = i % (n + 1) == 0 ? variance : 0;
}

/* product = a b, for a of rows by inner and b of inner by columns. */
static void multiply(const double *a, const double *b, size_t rows, size_t inner, size_t columns,
                     double *product) {
  for (size_t i = 0; i < rows; i++)
    for (size_t j = 0; j < columns; j++) {
      double sum = 0;
      for (size_t k = 0; k < inner; k++)
        sum += a[i * inner + k] * b[k * columns + j];
      product[i * columns + j] = sum;
    }
}

/* result = outer inner outer', or outer' inner outer if `turned`. It may be `inner`. */
static void sandwich(const double *outer, bool turned, const double *inner, size_t n,
                     double *result) {
  double other[PAIRS] = {0}, half[PAIRS] = {0};
  for (size_t i = 0; i < n * n; i++)
    other[i] = outer[i % n * n + i / n];
  multiply(turned ? other : outer, inner, n, n, n, half);
  multiply(half, turned ? outer : other, n, n, n, result);
}

/* L with L L' = S, and zeros above the diagonal. Deviations after those that scatter are free. */
static bool factor_of(const ifit_mixed *mixed, const double *covariance, size_t n, double *factor) {
  const size_t s = mixed->scattered;
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++)
      factor[i * n + j] = i < s && j < s ? covariance[i * s + j] : (i == j) * separate_variance;
  const bool definite = ifit_cholesky(factor, n);
  for (size_t i = 0; i < n; i++)
    ifit_zero(factor + i * n + i + 1, n - i - 1);
  return definite;
}

/* With 1 + L'AL = R R', a specimen's u has the covariance Y'Y given t, where Y = R^-1 L'. This
 * eliminates it from C and c, which are `reduced` and `slope`. */
static bool eliminate(ifit_mixed *mixed, ifit_mixed_specimen *own, const double *factor,
                      double *reduced, double *slope) {
  const size_t p = mixed->shared, q = mixed->deviation_count;
  double root[PAIRS], y[PAIRS], pull[MOST], *coupled = mixed->work + p * (p + 1);
  sandwich(factor, true, own->information, q, root);
  for (size_t j = 0; j < q; j++)
    root[j * q + j] += 1;
  if (!ifit_cholesky(root, q))
    return false;
  for (size_t j = 0; j < q; j++) {
    ifit_copy(pull, factor + j * q, q);
    ifit_solve_lower(root, q, pull);
    for (size_t k = 0; k < q; k++)
      y[k * q + j] = pull[k];
    *(j < mixed->scattered ? &mixed->log_determinant : &mixed->deviance) +=
        2 * log(root[j * q + j]);
  }
  multiply(y, own->gradient, q, q, 1, pull);
  multiply(y, own->coupling, q, q, p, coupled);
  mixed->chi_squared -= ifit_dot(pull, pull, q);
  ifit_zero(own->deviations, q * (q + p + 1));
  for (size_t k = 0; k < q; k++) {
    const double *row = coupled + k * p;
    for (size_t i = 0; i < p; i++) {
      slope[i] -= row[i] * pull[k];
      for (size_t j = 0; j < p; j++)
        reduced[i * p + j] -= row[i] * row[j];
    }
    for (size_t i = 0; i < q; i++) {
      own->deviations[i] -= y[k * q + i] * pull[k];
      for (size_t j = 0; j < q; j++)
        own->covariance[i * q + j] += y[k * q + i] * y[k * q + j];
      for (size_t j = 0; j < p; j++)
        own->response[i * p + j] += y[k * q + i] * row[j];
    }
  }
  return true;
}

/* Finds t and its covariance. `reduced` becomes its Cholesky factor. */
static bool solve_shared(ifit_mixed *mixed, double *reduced, const double *slope) {
  const size_t p = mixed->shared;
  if (!ifit_cholesky(reduced, p))
    return false;
  double *inverse = mixed->covariance;
  for (size_t j = 0; j < p; j++) {
    ifit_zero(inverse + j * p, p);
    inverse[j * p + j] = 1;
    ifit_solve_lower(reduced, p, inverse + j * p);
    mixed->deviance += 2 * log(reduced[j * p + j]);
  }
  for (size_t i = 0; i < p; i++)
    for (size_t j = 0; j < p; j++)
      reduced[i * p + j] = ifit_dot(inverse + i * p, inverse + j * p, p);
  ifit_copy(mixed->covariance, reduced, p * p);
  for (size_t j = 0; j < p; j++)
    mixed->move[j] = -ifit_dot(mixed->covariance + j * p, slope, p);
  mixed->chi_squared += ifit_dot(mixed->move, slope, p);
  return true;
}

/* Completes a specimen's u, and adds u u' to `squares` and its whole covariance to `errors`. */
static void complete(ifit_mixed *mixed, ifit_mixed_specimen *own, double *errors) {
  const size_t p = mixed->shared, q = mixed->deviation_count, s = mixed->scattered;
  double *carried = mixed->work;
  multiply(own->response, mixed->covariance, s, p, p, carried);
  for (size_t i = 0; i < q; i++)
    own->deviations[i] -= ifit_dot(own->response + i * p, mixed->move, p);
  for (size_t i = 0; i < s; i++)
    for (size_t j = 0; j < s; j++) {
      mixed->squares[i * s + j] += own->deviations[i] * own->deviations[j];
      errors[i * s + j] +=
          own->covariance[i * q + j] + ifit_dot(carried + i * p, own->response + j * p, p);
    }
}

/* Replaces a symmetric M by L^-1 M L^-T. */
static void whiten(const double *factor, size_t n, double *matrix) {
  double turned[PAIRS];
  for (int pass = 0; pass < 2; pass++) {
    for (size_t i = 0; i < n; i++)
      ifit_solve_lower(factor, n, matrix + i * n);
    for (size_t i = 0; i < n * n; i++)
      turned[i] = matrix[i % n * n + i / n];
    ifit_copy(matrix, turned, n * n);
  }
}

bool ifit_mixed_solve(ifit_mixed *mixed, const double *covariance) {
  const size_t p = mixed->shared, s = mixed->scattered;
  double factor[PAIRS], errors[PAIRS] = {0}, *reduced = mixed->work, *slope = reduced + p * p;
  ifit_copy(reduced, mixed->information, p * p);
  ifit_copy(slope, mixed->gradient, p);
  mixed->chi_squared = mixed->log_determinant = mixed->deviance = 0;
  bool sound = factor_of(mixed, covariance, mixed->deviation_count, factor);
  for (size_t g = 0; g < mixed->count && sound; g++)
    sound = eliminate(mixed, &mixed->specimens[g], factor, reduced, slope);
  if (!sound || !solve_shared(mixed, reduced, slope))
    return false;
  mixed->deviance += mixed->chi_squared + mixed->log_determinant;
  ifit_zero(mixed->squares, s * s);
  for (size_t g = 0; g < mixed->count; g++)
    complete(mixed, &mixed->specimens[g], errors);
  factor_of(mixed, covariance, s, factor);
  whiten(factor, s, mixed->squares);
  whiten(factor, s, errors);
  for (size_t i = 0; i < s * s; i++)
    mixed->expected[i] = (i % (s + 1) == 0 ? (double)mixed->count : 0) - errors[i];
  return isfinite(mixed->deviance);
}

/* `expected`, with the share of the weak prior. */
static void expected_with_prior(const ifit_mixed *mixed, const double *factor, double *expected) {
  const size_t s = mixed->scattered;
  ifit_round_covariance(mixed->scattered, 1 / spread_prior, expected);
  sandwich(factor, true, expected, s, expected);
  for (size_t i = 0; i < s * s; i++)
    expected[i] += mixed->expected[i];
}

/* S becomes L G L', where G T G = W for the expected squares T and the found ones W. That never
 * lowers the likelihood, and nears a spread of 0 geometrically (Zhou, Hu, Zhou and Lange, 2019). */
static bool improve(const ifit_mixed *mixed, double *covariance) {
  const size_t s = mixed->scattered;
  double factor[PAIRS], expected[PAIRS], root[PAIRS], update[PAIRS];
  factor_of(mixed, covariance, s, factor);
  expected_with_prior(mixed, factor, expected);
  if (!ifit_symmetric_power(expected, s, 0.5, widest_ratio, root))
    return false;
  sandwich(root, false, mixed->squares, s, update);
  if (!ifit_symmetric_power(update, s, 0.5, widest_ratio * widest_ratio, update) ||
      !ifit_symmetric_power(expected, s, -0.5, widest_ratio, root))
    return false;
  sandwich(root, false, update, s, update);
  sandwich(factor, false, update, s, covariance);
  /* So that it stays definite in double precision. */
  for (size_t j = 0; j < s; j++)
    covariance[j * s + j] += 1e-7 * covariance[j * s + j] + no_variance;
  return true;
}

/* The number of specimens, less what the shared parameters take of their differences. */
static double freedom_of(const ifit_mixed *solved_free) {
  double most = 1;
  for (size_t j = 0; j < solved_free->scattered; j++)
    most = fmax(most, solved_free->expected[j * (solved_free->scattered + 1)]);
  return most;
}

/* The expected squares are T = freedom L' V^-1 L, where V is the apparent covariance. */
static bool find_apparent(ifit_mixed *mixed, ifit_spread_estimate *estimate) {
  const size_t s = mixed->scattered;
  double factor[PAIRS], *apparent = estimate->apparent;
  if (!ifit_mixed_solve(mixed, estimate->covariance))
    return false;
  factor_of(mixed, estimate->covariance, s, factor);
  expected_with_prior(mixed, factor, apparent);
  if (!ifit_symmetric_power(apparent, s, -1, widest_ratio, apparent))
    return false;
  sandwich(factor, false, apparent, s, apparent);
  for (size_t i = 0; i < s * s; i++)
    apparent[i] *= estimate->freedom;
  return true;
}

bool ifit_estimate_spread(ifit_mixed *mixed, ifit_spread_estimate *estimate) {
  ifit_round_covariance(mixed->scattered, IFIT_FREE_VARIANCE, estimate->covariance);
  double before = INFINITY;
  for (int round = 0; round < MOST_ROUNDS; round++) {
    if (!ifit_mixed_solve(mixed, estimate->covariance))
      return false;
    if (round == 0)
      estimate->freedom = freedom_of(mixed);
    if (fabs(before - mixed->deviance) < least_gain || mixed->scattered == 0)
      break;
    before = mixed->deviance;
    if (!improve(mixed, estimate->covariance))
      return false;
  }
  return mixed->scattered == 0 || find_apparent(mixed, estimate);
}

/* It is the count of specimens times the least eigenvalue of T0^-1 T, where T are the expected
 * squares, and T0 what those would be if the shared coordinates were known. */
double ifit_freedom_left(const ifit_mixed *mixed, const double *covariance) {
  const size_t s = mixed->scattered, q = mixed->deviation_count;
  double factor[PAIRS], known[PAIRS] = {0}, vectors[PAIRS], values[MOST];
  for (size_t g = 0; g < mixed->count; g++)
    for (size_t i = 0; i < s * s; i++)
      known[i] += covariance[i] - mixed->specimens[g].covariance[i / s * q + i % s];
  factor_of(mixed, covariance, s, factor);
  whiten(factor, s, known);
  double least = 1;
  if (s == 0 || !ifit_symmetric_power(known, s, -0.5, widest_ratio, factor))
    return (double)mixed->count;
  sandwich(factor, false, mixed->expected, s, known);
  ifit_symmetric_eigen(known, s, values, vectors);
  for (size_t j = 0; j < s; j++)
    least = fmin(least, values[j]);
  return (double)mixed->count * least;
}

static double along(const double *matrix, size_t count, const double *slope) {
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += slope[i] * ifit_dot(matrix + i * count, slope, count);
  return fmax(0, sum);
}

double ifit_spread_along(const ifit_spread_estimate *estimate, size_t count, const double *slope,
                         double level, ifit_range *interval) {
  const double variance = along(estimate->covariance, count, slope), freedom = estimate->freedom;
  const double apparent = fmax(variance, along(estimate->apparent, count, slope));
  const double error = apparent - variance, tail = (1 - level) / 2;
  *interval = (ifit_range){
      sqrt(fmax(0, apparent * freedom / ifit_chi_squared_quantile(1 - tail, freedom) - error)),
      sqrt(apparent * freedom / ifit_chi_squared_quantile(tail, freedom) - error)};
  return sqrt(variance);
}

double ifit_chance_of_equal(ifit_mixed *mixed, double noise_freedom) {
  double covariance[PAIRS] = {0}, freedom = 0;
  ifit_round_covariance(mixed->scattered, no_variance, covariance);
  if (!ifit_mixed_solve(mixed, covariance))
    return 1;
  const double equal = mixed->chi_squared;
  ifit_round_covariance(mixed->scattered, IFIT_FREE_VARIANCE, covariance);
  if (!ifit_mixed_solve(mixed, covariance))
    return 1;
  for (size_t j = 0; j < mixed->scattered; j++)
    freedom += mixed->expected[j * (mixed->scattered + 1)];
  if (!(freedom > least_test_freedom && noise_freedom > 0))
    return 1;
  return gsl_cdf_fdist_Q(fmax(0, equal - mixed->chi_squared) / freedom, freedom, noise_freedom);
}
