/* Seeded studies on simulated data, for checking that a fit finds the law that made them. */
#ifndef IFIT_TESTS_RANDOM_STUDY_H
#define IFIT_TESTS_RANDOM_STUDY_H

#include <impactfit/impactfit.h>

typedef struct {
  const char *model, *design;
  double cost_excess; /* the cost that the fit minimised, less the true law's */
  double worst_ratio; /* the largest ratio of its rms error to the true law's, in any quantity */
} recovery;

/* Draws a law, a design and noise from the seed, and fits with no starting values. */
bool recover_random_study(unsigned seed, const char *solver, recovery *found, ifit_error *error);

#endif
