/* Reading --constraint: two sums of terms, joined by <= or >=. */
#ifndef IFIT_IO_CONSTRAINT_SETTINGS_H
#define IFIT_IO_CONSTRAINT_SETTINGS_H

#include "io/options.h"
#include "model/constraint.h"
#include "model/limits.h"

/* Reads the `constraint` settings, and adds the bounds that the search space cannot hold. */
bool ifit_constraints_read(ifit_constraints *constraints, const ifit_limits *limits,
                           const ifit_options *options, ifit_error *error);

/* Whether a constraint names a parameter that `other` has and `law` lacks. */
bool ifit_constraint_is_foreign(const ifit_setting *setting, const ifit_law *law,
                                const ifit_law *other);

#endif
