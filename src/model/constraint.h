/* Constraints such as "beta + gamma <= 50" and "cor(40) >= 0.4". */
#ifndef IFIT_MODEL_CONSTRAINT_H
#define IFIT_MODEL_CONSTRAINT_H

#include "law/values.h"
#include "sim/impact.h"

enum { IFIT_MAX_TERMS = 12, IFIT_MAX_CONSTRAINTS = 32 };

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

/* About the relative violation: 0 or below where the constraint is met. NaN if an impact fails. */
double ifit_constraint_value(const ifit_constraint *constraint, const ifit_contact *contact,
                             const ifit_loading *loading, const ifit_accuracy *accuracy);

#endif
