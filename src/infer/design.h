/* Optimal design of experiments: choosing measurements by what they would add to a fit, in the
 * linear view of it. */
#ifndef IFIT_INFER_DESIGN_H
#define IFIT_INFER_DESIGN_H

#include "core/arena.h"

enum { IFIT_MOST_READINGS = 4, IFIT_MOST_PLANNED = 100 };

/* A normal distribution over a law's coordinates, whose covariance is R'R. */
typedef struct {
  size_t dimension;
  double *root;       /* R, by rows */
  double *shift;      /* of the mean from the fit, to follow new readings */
  double chi_squared; /* the rise that those readings have caused */
  double *scratch;
} ifit_posterior;

/* From Fisher's information J'WJ, by rows. A normal prior with the standard deviations `room`
 * keeps the variance finite along directions that the data cannot see. False if a number is not
 * finite, or if the arena fails. */
bool ifit_posterior_init(ifit_posterior *posterior, size_t dimension, const double *information,
                         const double *room, ifit_arena *arena);

/* The variance |R g|^2 of a quantity whose gradient is g. */
double ifit_posterior_variance(const ifit_posterior *posterior, const double *gradient);

/* One quantity of one impact, in units of its noise. */
typedef struct {
  const double *gradient[2]; /* of each law's prediction */
  double gap;                /* the first law's prediction less the second's */
} ifit_reading;

/* An impact that could be measured. */
typedef struct {
  int count;
  ifit_reading readings[IFIT_MOST_READINGS];
} ifit_design_point;

/* With one law, the aim is the least product of the targets' variances. With two, it is the largest
 * rise in chi-squared of each when it is refitted to what the other predicts (T-optimality). */
typedef struct {
  int law_count;
  ifit_posterior before[2];
  int target_count;
  const double *const *targets; /* the gradient of each, in the first law's coordinates */
  size_t candidate_count;
  const ifit_design_point *candidates;
} ifit_design;

/* Gives each law's posterior once the chosen candidates are measured. False if the arena fails. */
bool ifit_design_apply(const ifit_design *design, const size_t *chosen, int count,
                       ifit_posterior *after, ifit_arena *arena);

/* Chooses `count` candidates, which may repeat. False if memory runs out. */
bool ifit_design_choose(const ifit_design *design, int count, size_t *chosen);

#endif
