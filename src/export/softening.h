/* Fitting a simulator's law through its own update, so that the restitution holds at a long step.
 *
 * The damping can only centre the restitutions of all touches. Their spread falls with the steps in
 * a contact, so the contact is stretched in time and depth until that is small. */
#ifndef IFIT_EXPORT_SOFTENING_H
#define IFIT_EXPORT_SOFTENING_H

#include "export/stepping.h"

typedef struct {
  ifit_stepper stepper;   /* with the law as it would be at a short step, and the user's step */
  const ifit_sweep *goal; /* the impacts whose restitutions it must keep */
  double excused;         /* by how much the law misses those at any step */
  double least_factor;    /* 1 or more */
  double most_damping;    /* of c / sqrt(m k) that the simulator takes; or 0 */
} ifit_softening_task;

/* Finds about the least factor that will do, and the law for it. It is 0 if there is none. */
double ifit_soften(const ifit_softening_task *task, ifit_power_law *law);

#endif
