/* The units of a law that a user typed. */
#ifndef IFIT_LAW_TYPED_UNIT_H
#define IFIT_LAW_TYPED_UNIT_H

#include "core/arena.h"
#include "law/law.h"

/* Whether a unit's text says that there is none. It may be NULL. */
bool ifit_is_pure_unit(const char *text);

/* Reads a unit such as "N s^q/m^(p+q)". `exponents` has a name for each slot that may be one, and
 * NULL for the others. */
bool ifit_typed_unit(const char *text, const char *const *exponents, ifit_law_unit *unit,
                     ifit_arena *arena, ifit_error *error);

#endif
