/* What the user asks of a law's parameters: --fix, --bound and --start. */
#ifndef IFIT_MODEL_LIMITS_H
#define IFIT_MODEL_LIMITS_H

#include "model/prior.h"

/* An end that is not given, or that says no more than admissibility does, is infinite. */
typedef struct {
  const ifit_setting *setting; /* NULL if there is no bound */
  ifit_range range;
} ifit_bound;

typedef struct {
  ifit_contact blank; /* the law, the bodies, the gauge and the fixed exponents */
  ifit_given fixed[IFIT_MAX_PARAMETERS], start[IFIT_MAX_PARAMETERS];
  ifit_bound bound[IFIT_MAX_PARAMETERS][IFIT_MAX_FORMS];
  ifit_prior priors[IFIT_MAX_PARAMETERS];
} ifit_limits;

/* The form whose limits the search space obeys by construction: that of a fixed value, or else of
 * the first bound. A bound in another form has to become a constraint. */
ifit_form ifit_leading_form(const ifit_limits *limits, int slot);

/* The fixed value or the bound in that form. */
ifit_range ifit_leading_range(const ifit_limits *limits, int slot);

/* Whether anything was asked of a slot, beyond a start. */
bool ifit_is_limited(const ifit_limits *limits, int slot);

#endif
