/* The force of a user's law, as the integrator asks for it. */
#ifndef IFIT_LAW_OWN_FORCE_H
#define IFIT_LAW_OWN_FORCE_H

#include "law/law.h"

/* The `evaluate` of every such law, on the portable path. */
void ifit_own_evaluate(const ifit_law_lanes *lanes);

#endif
