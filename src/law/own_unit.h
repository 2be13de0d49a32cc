/* The units of a user's law, written as `models` writes them. */
#ifndef IFIT_LAW_OWN_UNIT_H
#define IFIT_LAW_OWN_UNIT_H

#include "law/law.h"

/* Reads a unit, whose power of metres may name a parameter of `law` that has a range. */
bool ifit_own_unit(const ifit_law *law, const char *text, ifit_law_unit *unit, ifit_error *error);

#endif
