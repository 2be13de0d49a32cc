/* Fitting a simulator's law through its own update, so that the restitution holds at a long step.
 *
 * The damping can only centre the restitutions of all touches. Their spread falls with the steps in
 * a contact, so the contact is stretched in time and depth until that is small.
 *
 * A linear law has a second way. With c = (1 + e) m / h its damper alone turns v into -e v in one
 * step h, wherever the touch fell, and a weak spring adds k h^2 / m times the phase of the touch.
 * That is stable only where all contacts are solved together, for their accelerations. */
#ifndef IFIT_EXPORT_SOFTENING_H
#define IFIT_EXPORT_SOFTENING_H

#include "export/stepping.h"

typedef struct {
  ifit_stepper stepper;   /* with the law as it would be at a short step, and the user's scene */
  const ifit_sweep *goal; /* the impacts whose restitutions it must keep */
  double excused;         /* by how much the law misses those at any step */
  double least_factor;    /* 1 or more */
  double most_damping;    /* of c / sqrt(m k) that the simulator takes; or 0 */
  bool sets_acceleration; /* as in ifit_target */
} ifit_softening_task;

typedef struct {
  ifit_power_law law;
  double factor; /* by which it is deeper; 0 if no law will do */
  double relief; /* as in ifit_stepper */
  bool in_one_step;
} ifit_softened;

/* Finds about the least factor that will do, and the law for it. */
ifit_softened ifit_soften(const ifit_softening_task *task);

#endif
