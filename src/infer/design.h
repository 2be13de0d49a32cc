/* Choosing measurements by what they would add to a fit, to first order. */
#ifndef IFIT_INFER_DESIGN_H
#define IFIT_INFER_DESIGN_H

#include "solve/problem.h"

enum { IFIT_MOST_READINGS = 4, IFIT_MOST_PLANNED = 100 };

/* What is known of a law's coordinates. */
typedef struct {
  int dimension;
  double root[IFIT_MAX_DIMENSION][IFIT_MAX_DIMENSION]; /* the covariance is root' root */
  ifit_point shift;                                    /* of the fit, to follow new readings */
  double chi_squared;                                  /* what following them has cost */
} ifit_belief;

/* From J'WJ, by rows. A move of `room` counts as one standard deviation, so that directions which
 * the data cannot see stay finite. False unless the numbers are. */
bool ifit_belief_init(ifit_belief *belief, int dimension, const double *information,
                      const double *room);

/* The variance of a quantity with these slopes. */
double ifit_belief_variance(const ifit_belief *belief, const ifit_point *slopes);

/* One quantity of one impact, in units of its noise. */
typedef struct {
  ifit_point slopes[2]; /* of each law's prediction */
  double gap;           /* the first law's prediction less the second's */
} ifit_reading;

/* An impact that could be measured. */
typedef struct {
  int count;
  ifit_reading readings[IFIT_MOST_READINGS];
} ifit_offer;

/* With one law, the aim is the least product of the targets' variances. With two, it is the largest
 * rise in chi-squared of each when it is refitted to what the other predicts. */
typedef struct {
  int law_count;
  ifit_belief beliefs[2];
  int target_count;
  const ifit_point *targets; /* the slopes of each */
  size_t offer_count;
  const ifit_offer *offers;
} ifit_design;

/* The beliefs once these offers are measured. */
void ifit_design_apply(const ifit_design *design, const size_t *chosen, int count,
                       ifit_belief *beliefs);

/* Chooses `count` offers, which may repeat. */
void ifit_design_choose(const ifit_design *design, int count, size_t *chosen);

#endif
