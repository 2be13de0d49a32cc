/* A mixture of multivariate Student's t distributions, which a sampler proposes from. Many small
 * components follow a curved valley, and components far apart join separate modes. */
#ifndef IFIT_SOLVE_MIXTURE_H
#define IFIT_SOLVE_MIXTURE_H

#include "core/arena.h"

/* With u = whitening (x - mean), its density is a constant times
 * exp(log_height) (1 + u'u / freedom)^(-(freedom + dimension) / 2). */
typedef struct {
  double weight, log_height;
  double *mean;
  double *whitening; /* lower triangular */
  /* What was expected of it before any points were seen. */
  double *first_mean, *first_covariance;
} ifit_component;

typedef struct {
  size_t dimension, count;
  double freedom;
  ifit_component *components; /* their weights add up to 1 */
} ifit_mixture;

/* An empty mixture, with room for `most` components. A failure shows in the arena. */
ifit_mixture ifit_mixture_new(size_t dimension, size_t most, ifit_arena *arena);

/* Sets a component from its `first_mean` and the inverse of its covariance, which it finds in
 * `first_covariance`. A mean near a face of the box from 0 to `upper` moves inwards. False unless
 * that matrix is positive definite. */
bool ifit_component_settle(ifit_component *component, size_t dimension, const double *upper);

/* Scales the weights to add up to 1, and drops the components that have none. */
void ifit_mixture_normalise(ifit_mixture *mixture);

/* Writes u for a point, and returns u'u. */
double ifit_component_whiten(const ifit_component *component, size_t dimension, const double *point,
                             double *u);

/* The logarithm of the density, up to a constant that all mixtures of one dimension share.
 * `shares` receives each component's part in it, and `work` has room for a point. */
double ifit_mixture_log_density(const ifit_mixture *mixture, const double *point, double *shares,
                                double *work);

/* Points that lie end to end. Each weight is the number of independent points that it is worth. */
typedef struct {
  size_t count;
  const double *points, *weights;
} ifit_weighted_points;

/* Fits the components to the points by expectation-maximisation. One that gets few points stays
 * near what was expected of it. False if memory runs out. */
bool ifit_mixture_fit(ifit_mixture *mixture, ifit_weighted_points points, int rounds);

#endif
