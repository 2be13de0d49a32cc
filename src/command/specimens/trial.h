/* A law fitted to specimens with some choice of deviations, beside the plan's own map. */
#ifndef IFIT_COMMAND_SPECIMENS_TRIAL_H
#define IFIT_COMMAND_SPECIMENS_TRIAL_H

#include "command/fit/plan.h"
#include "infer/linearised.h"

/* What it points to lasts as long as the plan. Its functions are false if memory runs out. */
typedef struct {
  ifit_plan *plan;
  ifit_progress *progress;
  ifit_map map;
  ifit_population *population;
  double *point;
  long evaluations;
  ifit_specimen_noise noise;
  ifit_mixed mixed; /* without specimens, if the point could not be evaluated */
  ifit_spread_estimate spread;
  double freedom;                       /* that intervals take for the scatter */
  double working[IFIT_DEVIATION_PAIRS]; /* the covariance that the population was given */
} ifit_specimen_trial;

/* Goes on from the trial's map and point with the deviations of `wanted`, all but free. */
bool ifit_trial_lay_out(ifit_specimen_trial *trial, const ifit_population *wanted);

/* Converges from the trial's point. */
bool ifit_trial_refine(ifit_specimen_trial *trial);

/* Searches afresh, with that point as one more start. */
bool ifit_trial_search(ifit_specimen_trial *trial);

/* For each experiment, the largest rms residual of a record, over its scale; 0 for a table. */
bool ifit_trial_misfits(const ifit_specimen_trial *trial, double *misfits);

/* Sets `mixed` and, the first time, `noise`. */
bool ifit_trial_linearise(ifit_specimen_trial *trial);

#endif
