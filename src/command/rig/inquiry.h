/* Which effects one record shows under one law. */
#ifndef IFIT_COMMAND_RIG_INQUIRY_H
#define IFIT_COMMAND_RIG_INQUIRY_H

#include "command/rig/screen.h"

/* An account that leaves chi-squared higher than another does by less than this is not ruled out.
 */
#define IFIT_ALIKE 4.0

typedef struct {
  double plain_deviance; /* with nothing added to the rig */
  ifit_rig_guess guess;  /* with all that the record shows */
  int added;             /* the numbers that this has set free */
  bool changed;          /* so too if a fitted effect has a better start */
  bool rests_on_law;     /* something was added that only the law's misfit shows */
  bool explains_all;     /* nothing but noise is left */
  bool pooled;           /* an effect was added that only several records together show */
  size_t lead_count;
  ifit_rig_lead leads[IFIT_EFFECT_COUNT]; /* that were left at the end */
} ifit_rig_finding;

/* `guess` is the law's optimum. */
ifit_rig_finding ifit_rig_inquire(ifit_rig_case *of, const ifit_rig_guess *guess);

/* By how much chi-squared overstates evidence, as if the noise were autoregressive. */
double ifit_rig_inflation(const ifit_rig_guess *guess);

/* Takes back what only the law's misfit shows. */
void ifit_rig_keep_plain_effects(ifit_rig_case *of, ifit_rig_finding *finding);

#endif
