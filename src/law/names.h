/* What the laws of users share, be they equations or C: their names, and their defaults. */
#ifndef IFIT_LAW_NAMES_H
#define IFIT_LAW_NAMES_H

#include "core/arena.h"
#include "law/law.h"

/* Names go into flags, constraints and headers, so they hold nothing that those would split at. */
bool ifit_check_law_name(const char *name, ifit_error *error);
bool ifit_check_symbol(const char *name, ifit_error *error);

/* A parameter or a state must not have the name of an output, or of a base parameter, either. */
bool ifit_check_variable_name(const char *name, ifit_error *error);

/* A parameter without its unit: the stiffness, a pure number in `range`, or if that is zeros an
 * amount. */
ifit_parameter ifit_default_parameter(const char *name, bool is_stiffness, ifit_range range,
                                      ifit_arena *arena);

#endif
