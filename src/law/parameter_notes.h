/* What the catalogue says of a law's parameter, in words. */
#ifndef IFIT_LAW_PARAMETER_NOTES_H
#define IFIT_LAW_PARAMETER_NOTES_H

#include "core/arena.h"
#include "law/law.h"

typedef struct {
  const char *unit;       /* with exponents by name, as in "N/m^p" */
  const char *admissible; /* as in "1 or more" */
  const char *bounds_on;  /* the dimensionless quantity that the default bounds limit */
} ifit_parameter_notes;

/* The texts come from `arena`, and are "" if that has failed. */
ifit_parameter_notes ifit_notes_on(const ifit_law *law, int slot, ifit_arena *arena);

/* The unit of the law's constant `index`. */
const char *ifit_constant_unit(const ifit_law *law, int index, ifit_arena *arena);

#endif
