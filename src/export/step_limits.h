/* The time steps that a law needs, and those that it cannot take. */
#ifndef IFIT_EXPORT_STEP_LIMITS_H
#define IFIT_EXPORT_STEP_LIMITS_H

#include "export/stepping.h"

/* To two significant digits. `direction` is ceil or floor. */
double ifit_round_off(double value, double (*direction)(double));

/* The step that leaves an impact's outputs within IFIT_STEP_ALLOWANCE. */
double ifit_resolving_step(const ifit_outcome *outcome);
#define IFIT_STEP_ALLOWANCE ((ifit_misses){0.001, 0.003, 0.003})

/* What the stepper's law gives as its step goes to 0. Its contacts last about `duration`. */
ifit_outcome ifit_resolved_impact(const ifit_stepper *stepper, double speed, double duration);

/* The steps for impacts over these speeds, whose `ends` are those of ifit_resolved_impact at the
 * slowest and the fastest. The stepper's own step is not used. */
ifit_time_steps ifit_find_steps(const ifit_stepper *stepper, ifit_range speeds,
                                const ifit_outcome ends[2]);

/* The shortest step, from the stepper's own upwards, at which an impact gains energy; or 0. Its
 * contacts last about `duration`. */
double ifit_unstable_step(const ifit_stepper *stepper, ifit_range speeds, double duration);

#endif
