/* A user's law as the library holds it. */
#ifndef IFIT_LAW_OWN_H
#define IFIT_LAW_OWN_H

#include "core/arena.h"
#include "law/law.h"

#include <impactfit/law.h>

struct ifit_own_law {
  ifit_law law; /* first, so that a pointer to it is one to the whole */
  ifit_parameter parameters[IFIT_MAX_PARAMETERS];
  ifit_law_force *force;
  void *context;
  ifit_arena arena;
};

/* The `evaluate` of every such law, on the portable path. */
void ifit_own_evaluate(const ifit_law_lanes *lanes);

/* Reads a unit, whose power of metres may name a parameter of `law` that has a range. */
bool ifit_own_unit(const ifit_law *law, const char *text, ifit_law_unit *unit, ifit_error *error);

#endif
