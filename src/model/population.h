/* Specimens that differ: each has the typical law, moved by deviations u of its own.
 *
 * A stiffness or an amount is the typical physical value times exp(u). Any other parameter is the
 * typical one plus u, and for a balance that holds of its ratio to its amount. Deviations that
 * scatter are normal about 0. Separate ones are free, and are 0 for the first specimen.
 *
 * Data seldom show which of a law's terms dissipates. If only the fitted one could scatter, that
 * alone would rule the others out. So one amount may lead: every other's dimensionless value then
 * changes by the same factor as its own does, before any deviation that it has itself. */
#ifndef IFIT_MODEL_POPULATION_H
#define IFIT_MODEL_POPULATION_H

#include "model/space.h"

#include <stdint.h>

enum { IFIT_MAX_DEVIATIONS = 8 };

/* Of an experiment that validates, if no specimen like its own was fitted. */
#define IFIT_NO_SPECIMEN SIZE_MAX

/* No deviation is larger than this. */
#define IFIT_DEVIATION_REACH 12.0

typedef struct {
  size_t count;
  const size_t *specimen;         /* of each experiment; those of one specimen are adjacent */
  int deviation_count, scattered; /* the first so many scatter, and the rest are separate */
  int slot[IFIT_MAX_DEVIATIONS];
  int leader; /* 1 + the slot of the amount that leads, or 0 */
  /* Of those that scatter: their standard deviations, and L with L L' their covariance. */
  double spread[IFIT_MAX_DEVIATIONS], factor[IFIT_MAX_DEVIATIONS * IFIT_MAX_DEVIATIONS];
  /* For each specimen, the covariance of its deviations' errors given the shared coordinates. */
  const double **errors;
  double widening; /* see core/group.h */
  /* Files that disagree may still be fitted by one contact, without deviations. This is then the
   * covariance of its error over the law's coordinates, and else NULL. */
  const double *disagreement;
} ifit_population;

/* Takes the covariance of the deviations that scatter, which must be positive definite. */
void ifit_population_set(ifit_population *population, const double *covariance);

/* The number of deviations that a specimen has. */
int ifit_deviation_count(const ifit_population *population, size_t specimen);

/* Whether the deviation of a slot is the logarithm of a factor. */
bool ifit_deviates_by_factor(const ifit_law *law, int slot);

/* Whether a slot is a free amount, and there are others to follow it. */
bool ifit_can_lead(const ifit_space *space, int slot);
bool ifit_follows_leader(const ifit_population *population, const ifit_space *space, int slot);

/* Turns the typical law into a specimen's, within the limits. `u` has `deviation_count` values. */
void ifit_deviate(const ifit_population *population, const ifit_space *space, const double *u,
                  ifit_contact *contact);

/* Turns the deviations that scatter into L^-1 u, which are independent and of unit variance. */
void ifit_whiten_deviations(const ifit_population *population, double *u);

#endif
