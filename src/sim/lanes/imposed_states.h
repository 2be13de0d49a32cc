/* Specimens under an imposed motion, one to a lane, and the step of their internal states. */
#ifndef IFIT_SIM_LANES_IMPOSED_STATES_H
#define IFIT_SIM_LANES_IMPOSED_STATES_H

#include "core/wide.h"
#include "law/law.h"

#define evaluate_specimens WIDE_NAME(ifit_evaluate_specimens)
#define step_internal_states WIDE_NAME(ifit_step_internal_states)

/* All is dimensionless, each lane in its own units. */
typedef struct {
  const ifit_law *law;
  int packs;
  ifit_row parameter[IFIT_MAX_ROWS];
  ifit_row depth; /* about the largest compression */
  ifit_row state[IFIT_MAX_STATES], branch, deepest;
  ifit_row step, travel, next[IFIT_MAX_STATES]; /* of the move in hand */
} specimens;

/* `watch` may be NULL. */
void evaluate_specimens(const specimens *r, const ifit_row *state, ifit_row *force, ifit_row *rate,
                        ifit_row *watch);

/* Fills in the internal states of `next`, after the time `step` and the travel `travel`. */
void step_internal_states(specimens *r);

#endif
