/* Seeded fits of simulated data, for counting how often a fit is rightly called poor. */
#ifndef IFIT_TESTS_VERDICT_TRIALS_H
#define IFIT_TESTS_VERDICT_TRIALS_H

#include <impactfit/impactfit.h>

typedef enum {
  TRIAL_TABLE, /* cor, duration and peak force at 5 to 60 speeds */
  TRIAL_PULSE, /* these three have 60 to 1,500 samples, whose noise is correlated over up to */
  TRIAL_LOOP,  /* a twentieth of the contact */
  TRIAL_CYCLE,
  TRIAL_DESIGNS
} trial_design;

typedef struct {
  bool poor; /* the result has the warning */
  /* The largest relative miss of the simulated truth, which the fit never saw: the rms of a table's
   * quantity over its mean, or a record's peak force, restitution or measured compression. */
  double miss;
  /* The same, with a table's worst single impact, and the compression that a pulse only implies. */
  double point_miss;
} verdict_trial;

/* Draws a contact of the law `truth`, adds relative noise of that size, and fits the law `model`.
 */
bool run_verdict_trial(unsigned seed, const char *truth, const char *model, trial_design design,
                       double noise, verdict_trial *trial, ifit_error *error);

#endif
