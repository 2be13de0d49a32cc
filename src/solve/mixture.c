#include "solve/mixture.h"

#include "core/algebra.h"

#include <math.h>

/* The tails are those of this many degrees of freedom more than there are dimensions. */
static const double spare_freedom = 3;

/* In deviations: the mean of a normal distribution that a face cuts in half. */
static const double least_clearance = 0.8;

/* A point does not count towards a component that has a smaller share in it. */
static const double least_share = 1e-3;

/* In points: the weight that every component keeps, so that one in a tail is still proposed. */
static const double kept_weight = 1.5;

ifit_mixture ifit_mixture_new(size_t dimension, size_t most, ifit_arena *arena) {
  const size_t n = dimension;
  const ifit_mixture mixture = {n, 0, spare_freedom + (double)n,
                                IFIT_NEW(arena, ifit_component, most)};
  for (size_t k = 0; k < most && !arena->failed; k++)
    mixture.components[k] = (ifit_component){.mean = IFIT_NEW(arena, double, n),
                                             .whitening = IFIT_NEW(arena, double, n *n),
                                             .first_mean = IFIT_NEW(arena, double, n),
                                             .first_covariance = IFIT_NEW(arena, double, n *n)};
  return mixture;
}

/* Replaces the lower triangle of A = L L' by the inverse of L. False unless A is positive definite.
 */
static bool invert_root(double *a, size_t n) {
  if (!ifit_cholesky(a, n))
    return false;
  for (size_t i = 0; i < n; i++) {
    double *row = a + i * n;
    row[i] = 1 / row[i];
    for (size_t j = 0; j < i; j++) {
      double sum = 0;
      for (size_t k = j; k < i; k++)
        sum += row[k] * a[k * n + j];
      row[j] = -sum * row[i];
    }
  }
  return true;
}

/* It overwrites the covariance, and leaves the component as it was if that is singular. */
static bool take_shape(ifit_component *component, size_t n, const double *mean,
                       double *covariance) {
  if (!invert_root(covariance, n))
    return false;
  ifit_copy(component->whitening, covariance, n * n);
  ifit_copy(component->mean, mean, n);
  component->log_height = 0;
  for (size_t j = 0; j < n; j++)
    component->log_height += log(covariance[j * n + j]);
  return isfinite(component->log_height);
}

/* The other coordinates follow by their regression on the one that moves. */
static void move_inwards(double *mean, const double *covariance, size_t n, const double *upper) {
  for (size_t j = 0; j < n; j++) {
    const double *row = covariance + j * n;
    const double clearance = fmin(upper[j] / 2, least_clearance * sqrt(row[j]));
    const double shift = fmax(clearance, fmin(upper[j] - clearance, mean[j])) - mean[j];
    for (size_t k = 0; k < n; k++)
      mean[k] += shift * row[k] / row[j];
  }
}

bool ifit_component_settle(ifit_component *component, size_t dimension, const double *upper) {
  const size_t n = dimension;
  double *root = component->whitening, *covariance = component->first_covariance;
  ifit_copy(root, covariance, n * n);
  if (!invert_root(root, n))
    return false;
  ifit_zero(covariance, n * n);
  for (size_t k = 0; k < n; k++)
    for (size_t i = 0; i <= k; i++)
      for (size_t j = 0; j <= k; j++)
        covariance[i * n + j] += root[k * n + i] * root[k * n + j];
  move_inwards(component->first_mean, covariance, n, upper);
  ifit_copy(root, covariance, n * n);
  return take_shape(component, n, component->first_mean, root);
}

void ifit_mixture_normalise(ifit_mixture *mixture) {
  ifit_component *all = mixture->components;
  double total = 0;
  size_t kept = 0;
  for (size_t k = 0; k < mixture->count; k++) {
    const ifit_component next = all[k];
    if (!(next.weight > 0))
      continue;
    total += next.weight;
    all[k] = all[kept];
    all[kept++] = next;
  }
  mixture->count = kept;
  for (size_t k = 0; k < kept; k++)
    all[k].weight /= total;
}

double ifit_component_whiten(const ifit_component *component, size_t dimension, const double *point,
                             double *u) {
  double squares = 0;
  for (size_t j = 0; j < dimension; j++)
    u[j] = point[j] - component->mean[j];
  for (size_t j = dimension; j-- > 0;) {
    u[j] = ifit_dot(component->whitening + j * dimension, u, j + 1);
    squares += u[j] * u[j];
  }
  return squares;
}

double ifit_mixture_log_density(const ifit_mixture *mixture, const double *point, double *shares,
                                double *work) {
  const double power = (mixture->freedom + (double)mixture->dimension) / 2;
  double highest = -INFINITY, total = 0;
  for (size_t k = 0; k < mixture->count; k++) {
    const ifit_component *component = &mixture->components[k];
    const double squares = ifit_component_whiten(component, mixture->dimension, point, work);
    shares[k] = component->log_height - power * log(1 + squares / mixture->freedom);
    highest = shares[k] > highest ? shares[k] : highest;
  }
  for (size_t k = 0; k < mixture->count; k++)
    total += shares[k] = mixture->components[k].weight * exp(shares[k] - highest);
  for (size_t k = 0; k < mixture->count; k++)
    shares[k] /= total;
  return highest + log(total);
}

/* Weighted sums over a component's points, of 1, d and d d', where d is the point less its mean. */
typedef struct {
  double weight;
  double *first, *second;
} moments;

static void add_point(moments *sums, const double *d, size_t n, double weight) {
  sums->weight += weight;
  for (size_t i = 0; i < n; i++) {
    sums->first[i] += weight * d[i];
    for (size_t j = 0; j <= i; j++)
      sums->second[i * n + j] += weight * d[i] * d[j];
  }
}

/* What was expected counts as n^2 / 4 points: a covariance from fewer is further from the truth
 * than 1 in Kullback and Leibler's divergence. */
static void update(ifit_component *component, size_t n, moments *sums, double *d) {
  const double expected = 2 + (double)(n * n) / 4;
  component->weight = sums->weight + kept_weight;
  for (size_t j = 0; j < n; j++)
    d[j] = component->first_mean[j] - component->mean[j];
  add_point(sums, d, n, expected);
  for (size_t i = 0; i < n; i++) {
    d[i] = sums->first[i] / sums->weight;
    for (size_t j = 0; j <= i; j++)
      sums->second[i * n + j] =
          (sums->second[i * n + j] + expected * component->first_covariance[i * n + j]) /
              sums->weight -
          d[i] * d[j];
  }
  for (size_t j = 0; j < n; j++)
    d[j] += component->mean[j];
  take_shape(component, n, d, sums->second);
}

static bool fit_once(ifit_mixture *mixture, ifit_weighted_points points, ifit_arena *arena) {
  const size_t n = mixture->dimension;
  double *shares = IFIT_NEW(arena, double, mixture->count), *d = IFIT_NEW(arena, double, n);
  moments *sums = IFIT_NEW(arena, moments, mixture->count);
  for (size_t k = 0; k < mixture->count && !arena->failed; k++)
    sums[k] = (moments){0, IFIT_NEW(arena, double, n), IFIT_NEW(arena, double, n *n)};
  if (arena->failed)
    return false;
  for (size_t i = 0; i < points.count; i++) {
    const double *point = points.points + i * n;
    if (points.weights[i] == 0)
      continue;
    ifit_mixture_log_density(mixture, point, shares, d);
    for (size_t k = 0; k < mixture->count; k++) {
      if (shares[k] < least_share)
        continue;
      for (size_t j = 0; j < n; j++)
        d[j] = point[j] - mixture->components[k].mean[j];
      add_point(&sums[k], d, n, points.weights[i] * shares[k]);
    }
  }
  for (size_t k = 0; k < mixture->count; k++)
    update(&mixture->components[k], n, &sums[k], d);
  ifit_mixture_normalise(mixture);
  return true;
}

bool ifit_mixture_fit(ifit_mixture *mixture, ifit_weighted_points points, int rounds) {
  bool done = true;
  for (int round = 0; round < rounds && done; round++) {
    ifit_arena arena = {0};
    done = fit_once(mixture, points, &arena);
    ifit_arena_free(&arena);
  }
  return done;
}
