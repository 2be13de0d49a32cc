/* Constraints such as "beta + gamma <= 50" and "cor(40) >= 0.4". */
#ifndef IFIT_MODEL_CONSTRAINT_H
#define IFIT_MODEL_CONSTRAINT_H

#include "io/options.h"
#include "model/limits.h"
#include "sim/impact.h"
#include "solve/problem.h"

enum { IFIT_MAX_TERMS = 12 };

/* A factor times a parameter or, where `speed` is above 0, times an output of an impact. */
typedef struct {
  double factor, speed;
  ifit_parameter_id parameter;
  ifit_output output;
} ifit_term;

/* The terms plus the constant are at most 0. */
typedef struct {
  const ifit_setting *setting;
  double constant;
  ifit_term terms[IFIT_MAX_TERMS];
  int term_count;
} ifit_constraint;

typedef struct {
  ifit_constraint items[IFIT_MAX_CONSTRAINTS];
  int count;
} ifit_constraints;

/* Reads the `constraint` settings, and adds the bounds that the search space cannot hold. */
bool ifit_constraints_read(ifit_constraints *constraints, const ifit_limits *limits,
                           const ifit_options *options, ifit_error *error);

/* Whether a constraint names a parameter that `other` has and `law` lacks. */
bool ifit_constraint_is_foreign(const ifit_setting *setting, const ifit_law *law,
                                const ifit_law *other);

/* About the relative violation: 0 or below where the constraint is met. NaN if an impact fails. */
double ifit_constraint_value(const ifit_constraint *constraint, const ifit_contact *contact,
                             const ifit_loading *loading, const ifit_accuracy *accuracy);

#endif
