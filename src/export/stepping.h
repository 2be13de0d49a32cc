/* An impact as a simulator with a fixed step h computes it:
 *
 *   v += h (g - F / m),   then   x += h v.
 *
 * An explicit update takes F from the old x and v. That is MuJoCo's semi-implicit Euler, and also
 * LAMMPS's velocity Verlet, whose forces see the velocity of the half step. An implicit one takes F
 * from the new x and v, as Drake's discrete contact does. Neither sees a contact until x > 0. */
#ifndef IFIT_EXPORT_STEPPING_H
#define IFIT_EXPORT_STEPPING_H

#include "export/refit.h"

/* An exported law keeps its restitution at a step if every touch tried comes this close. That is
 * stated as IFIT_COR_PROMISE, which leaves room for the touches and speeds in between. */
#define IFIT_COR_TOLERANCE 0.0175
#define IFIT_COR_PROMISE 0.02

typedef struct {
  const ifit_contact *contact; /* gives the mass, and the equations if there is no `law` */
  const ifit_power_law *law;   /* or NULL */
  bool implicit;               /* only for p = q = 1 */
  double step;
  double gravity; /* presses on the contact; cor is then the root of the ratio of heights */
  double relief;  /* the share of gravity that the contact takes up on top of its law */
} ifit_stepper;

/* The first step ends `phase` of the way past the touch, from above 0 to 1. `duration` is about
 * that of the contact, and only limits the work. Bodies that stay together have a cor of 0, and an
 * update that blows up has an infinite one. */
ifit_outcome ifit_stepped_impact(const ifit_stepper *stepper, double speed, double duration,
                                 double phase);

/* The outputs' ranges over the moments within a step at which the touch can fall. */
typedef struct {
  ifit_range cor, duration, peak_force;
  double max_compression;
} ifit_envelope;

/* It tries up to `phases` touches; fewer where the step is so short that they hardly differ. */
ifit_envelope ifit_stepped_envelope(const ifit_stepper *stepper, double speed, double duration,
                                    int phases);

/* The largest distance from a value to one in the range. */
double ifit_range_miss(ifit_range range, double value);

/* The largest differences from a sweep, by a law whose contacts are about `stretch` times as long.
 * Where bodies stick, only the restitutions are compared. */
ifit_misses ifit_stepped_misses(const ifit_stepper *stepper, const ifit_sweep *sweep,
                                double stretch);

#endif
