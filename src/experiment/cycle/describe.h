/* A cycle beside a fitted law, as a result shows it. */
#ifndef IFIT_EXPERIMENT_CYCLE_DESCRIBE_H
#define IFIT_EXPERIMENT_CYCLE_DESCRIBE_H

#include "experiment/cycle/cycle.h"

typedef struct {
  double touch;
  ifit_rig_values rig;
  const double *forces;      /* at the exact points, as the machine would record them */
  const double *true_forces; /* of the contact itself; NULL if the rig changes nothing */
} cycle_prediction;

/* A failed allocation shows in `arena`. */
void ifit_cycle_describe(const ifit_experiment *experiment, const cycle_prediction *prediction,
                         ifit_description *description, ifit_arena *arena, ifit_warnings *warnings);

#endif
