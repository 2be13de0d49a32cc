/* A law by its outcome: the values at which one impact, with nothing pressing, turns out as asked.
 */
#ifndef IFIT_SIM_TUNING_H
#define IFIT_SIM_TUNING_H

#include "law/values.h"
#include "sim/output.h"

/* Starts as {0}, which asks for nothing. */
typedef struct {
  /* By output. `cor` gives the parameter `loss_slot`, and one of the others gives the stiffness. */
  ifit_stated outputs[IFIT_OUTPUT_COUNT];
  int loss_slot;
  double speed; /* 0 if nothing is asked */
} ifit_wanted_impact;

/* The output that gives the stiffness, or IFIT_COR if none does. */
ifit_output ifit_sizing_output(const ifit_wanted_impact *wanted);

/* The setting of the output that gives a slot its value, or NULL. */
const ifit_setting *ifit_tuned_by(const ifit_wanted_impact *wanted, const ifit_law *law, int slot);

/* Rejects a value that no impact can have. */
bool ifit_check_wanted(ifit_output output, double value, ifit_error *error);

/* ifit_complete_contact, with the slots that the outcome gives left out of `given`. Where several
 * values of the loss would do, it takes the least. */
bool ifit_tune_contact(ifit_contact *contact, const ifit_given *given,
                       const ifit_wanted_impact *wanted, ifit_error *error);

#endif
