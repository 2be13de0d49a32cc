/* Which effects one record shows under one law. */
#ifndef IFIT_COMMAND_RIG_INQUIRY_H
#define IFIT_COMMAND_RIG_INQUIRY_H

#include "command/rig/trial.h"

typedef struct {
  double plain_deviance; /* with nothing added to the rig */
  ifit_rig_guess guess;  /* with all that the record shows */
  int added;             /* the numbers that this has set free */
  bool changed;          /* so too if a fitted effect has a better start */
  bool rests_on_law;     /* something was added that only the law's misfit shows */
  bool explains_all;     /* nothing but noise is left */
} ifit_rig_finding;

/* `guess` is the law's optimum. With `thorough`, a promising rig may get a global search. */
ifit_rig_finding ifit_rig_inquire(ifit_rig_case *of, const ifit_rig_guess *guess, bool thorough);

/* Takes back what only the law's misfit shows. */
void ifit_rig_keep_plain_effects(ifit_rig_case *of, ifit_rig_finding *finding);

#endif
