/* Where the energy goes under a fitted law: in one impact, and against speed. sim/energy.h defines
 * the parts. */
#ifndef IFIT_RESULT_ENERGY_BUDGET_H
#define IFIT_RESULT_ENERGY_BUDGET_H

#include "result/representative_impact.h"
#include "sim/energy.h"

typedef enum {
  IFIT_TO_HYSTERESIS,
  IFIT_TO_VISCOSITY,
  IFIT_LEFT_IN_SPRING,
  IFIT_TO_ROLLING,
  IFIT_ENERGY_PARTS
} ifit_energy_part;

enum { IFIT_BUDGET_SPEEDS = 17 };

/* Percentages of the kinetic energy; NaN at a speed without a rebound. */
typedef struct {
  size_t count;      /* 0 if the impacts take too many steps to repeat */
  bool extrapolated; /* the measured speeds lie too close together, so these go beyond them */
  bool pushed;       /* a pressing force does enough work to show */
  bool shows[IFIT_ENERGY_PARTS];
  double speed[IFIT_BUDGET_SPEEDS], lost[IFIT_BUDGET_SPEEDS];
  double part[IFIT_ENERGY_PARTS][IFIT_BUDGET_SPEEDS];
} ifit_energy_shares;

typedef enum {
  IFIT_BUDGET_NO_IMPACT,  /* the law is not built in, or there is no speed */
  IFIT_BUDGET_NO_REBOUND, /* even at the fastest speed, which is then the impact's */
  IFIT_BUDGET_FOUND,
} ifit_budget_status;

typedef struct {
  ifit_budget_status status;
  ifit_representative_impact impact;
  double cor;
  /* If the impact is scale-free, its motion is in units of the largest compression and force. */
  ifit_energy energy;
  /* In joules, with 0 for an amount that is too small to show. */
  double part[IFIT_ENERGY_PARTS], pushed, lost;
  bool ambiguous; /* an undetermined parameter may share out the loss differently */
  ifit_energy_shares shares;
} ifit_energy_budget;

/* It lasts as long as `fit` and `arena`. */
ifit_energy_budget ifit_energy_budget_of(const ifit_fit_result *fit, ifit_arena *arena);

#endif
