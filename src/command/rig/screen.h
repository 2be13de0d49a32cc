/* A score test of each effect: how much it promises, from one evaluation for each of its starts. */
#ifndef IFIT_COMMAND_RIG_SCREEN_H
#define IFIT_COMMAND_RIG_SCREEN_H

#include "command/rig/trial.h"
#include "experiment/rig/catalogue.h"

typedef struct {
  const ifit_effect *effect;
  double promise; /* the fall in chi-squared, to first order in the law's parameters */
  double start;   /* of its first number */
  /* For an effect that is nearly linear: that number's departure from its ideal value, as the
   * record alone gives it, and the standard error of that. Else 0. */
  double shift, sd;
  /* The factor by which the error of the record's baseline, which chi-squared takes as exact,
   * raises what noise alone would promise. */
  double inflation;
} ifit_rig_lead;

/* Whether the user asked to fit the effect, and its cost has many optima. */
bool ifit_rig_needs_start(const ifit_record_rig *rig, const ifit_effect *effect);

/* Whether the record is searched for the effect, or for where a fit of it should start. */
bool ifit_rig_is_sought(const ifit_record_rig *rig, const ifit_effect *effect);

/* The guess with the effect set free, at `start`. */
ifit_rig_guess ifit_rig_with(const ifit_rig_guess *guess, const ifit_effect *effect, double start);

/* Judges the guess, and writes a lead for each effect that is sought. Returns how many. */
size_t ifit_rig_screen(ifit_rig_case *of, ifit_rig_guess *guess,
                       ifit_rig_lead leads[IFIT_EFFECT_COUNT]);

#endif
