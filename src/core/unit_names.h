/* The table of unit symbols and prefixes. */
#ifndef IFIT_CORE_UNIT_NAMES_H
#define IFIT_CORE_UNIT_NAMES_H

#include "core/dimension.h"
#include "core/error.h"

/* One symbol or name with its prefix, such as "kN" or "millimetres". */
bool ifit_unit_lookup(const char *word, size_t length, bool g_is_gravity, ifit_unit *unit);

#endif
