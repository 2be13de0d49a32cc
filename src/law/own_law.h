/* A user's law as the library holds it. */
#ifndef IFIT_LAW_OWN_LAW_H
#define IFIT_LAW_OWN_LAW_H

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

#endif
