/* The speed below which a contact's own pull keeps the bodies together. */
#ifndef IFIT_SIM_STICKING_H
#define IFIT_SIM_STICKING_H

#include "law/scaling.h"

/* The least speed within `speeds` at which the bodies part, with no force from outside. It is 0 if
 * they part at the slowest, infinite if they part at none, and NaN if an impact before that cannot
 * be integrated. */
double ifit_sticking_speed(const ifit_contact *contact, ifit_range speeds);

#endif
