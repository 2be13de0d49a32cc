/* Looking for the effects of the rig that the user has not named. */
#ifndef IFIT_COMMAND_RIG_LOOK_H
#define IFIT_COMMAND_RIG_LOOK_H

#include "command/fit/plan.h"

/* One law at its optimum. */
typedef struct {
  const ifit_plan *plan;
  const double *point;
  double cost;
  ifit_contact
      suggested; /* the law that goes with the new rigs; without a `law` if there is none */
} ifit_rig_witness;

/* Gives each experiment the effects that it shows, the same for all the witnesses, whose plans
 * share the experiments. If that `changed` any, every plan's map is out of date. */
bool ifit_look_for_rig(ifit_rig_witness *witnesses, size_t count, bool *changed, ifit_error *error);

#endif
