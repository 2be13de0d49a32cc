/* One raw record by itself, under one law and one guess at its rig. */
#ifndef IFIT_COMMAND_RIG_TRIAL_H
#define IFIT_COMMAND_RIG_TRIAL_H

#include "command/fit/plan.h"
#include "solve/evaluator.h"

/* A rig and a law, and how well they fit the record. */
typedef struct {
  ifit_record_rig rig;
  ifit_rig_values values;
  ifit_contact contact;
  double deviance;    /* twice the cost; infinite if the law could not be integrated */
  double correlation; /* of neighbouring residuals */
  double excess;      /* their mean square over the noise level's, which thinning the rows raises */
  double misfit;      /* their rms, as a share of the signal */
  size_t count;       /* of those residuals */
} ifit_rig_guess;

/* The factor by which the correlation of its residuals, beyond chance, inflates a chi-squared. */
double ifit_rig_correlation_factor(const ifit_rig_guess *guess);

/* What all the trials of one record under one law have in common. */
typedef struct {
  const ifit_plan *plan;
  const ifit_experiment *experiment;
  const ifit_limits *limits;
  const ifit_constraints *constraints;
  bool thorough;  /* a promising rig may get a global search */
  bool no_memory; /* it sticks */
} ifit_rig_case;

/* It must not be moved. */
typedef struct {
  ifit_rig_case *of;
  ifit_experiment experiment;
  const ifit_experiment *only;
  ifit_map map;
  ifit_objective objective;
  ifit_evaluator evaluator;
  double *point;
  ifit_arena arena;
} ifit_rig_trial;

/* Stands at the guess. False if memory runs out. Close it either way. */
bool ifit_rig_trial_open(ifit_rig_trial *trial, ifit_rig_case *of, const ifit_rig_guess *guess);
void ifit_rig_trial_close(ifit_rig_trial *trial);

/* Evaluates the trial's point into its evaluator. */
ifit_rig_guess ifit_rig_trial_judge(ifit_rig_trial *trial);

/* The optimum near a guess, by a few steps of least squares. */
ifit_rig_guess ifit_rig_refined(ifit_rig_case *of, const ifit_rig_guess *guess);

/* The same, with an effect's first number held at a value. */
ifit_rig_guess ifit_rig_held_at(ifit_rig_case *of, const ifit_rig_guess *guess,
                                const ifit_effect *effect, double value);

/* The optimum over all values of the law's parameters, by a global search. */
ifit_rig_guess ifit_rig_searched(ifit_rig_case *of, const ifit_rig_guess *guess);

#endif
