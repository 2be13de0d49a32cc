/* Where the kinetic energy goes in one impact, for any law.
 *
 * The spring's force is the law's at v = 0, once all that relaxes has done so, and it works
 * through the state that stretches it. The rest of the law's work is viscous. What the spring would
 * give back if it were slowly let go after the contact is left in it, and the rest of its work is
 * hysteresis. */
#ifndef IFIT_SIM_ENERGY_H
#define IFIT_SIM_ENERGY_H

#include "core/arena.h"
#include "sim/impact.h"

/* In joules. Each is integrated on its own, and to the accuracy of the impact
 * lost + pushed = hysteresis + viscous + left + rolling. */
typedef struct {
  double brought, lost; /* the kinetic energy at first touch, and its fall */
  double pushed;        /* the work of pressing forces */
  double hysteresis, viscous, left, rolling;

  /* The motion: `during` moments of the contact. Up to `count`, the spring's slow release follows,
   * which has only a stretch and a spring force. */
  size_t during, count;
  double *compression, *force, *stretch, *spring_force;
} ifit_energy;

/* False if the bodies do not separate, the integration gives up or the arena fails. */
bool ifit_account_energy(const ifit_contact *contact, const ifit_loading *loading, double speed,
                         ifit_energy *energy, ifit_arena *arena);

/* The same from fewer samples, which is close enough for a figure of the shares. */
bool ifit_estimate_energy(const ifit_contact *contact, const ifit_loading *loading, double speed,
                          ifit_energy *e, ifit_arena *arena);

#endif
