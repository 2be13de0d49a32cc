/* What a fit's intervals owe to its priors, and not to its data. */
#ifndef IFIT_INFER_PRIOR_SHARE_H
#define IFIT_INFER_PRIOR_SHARE_H

#include "infer/region.h"

typedef enum {
  IFIT_FROM_DATA,
  IFIT_FROM_DEFAULT_PRIOR, /* the draws of a posterior end where the data do not */
  IFIT_FROM_GIVEN_PRIOR,
} ifit_interval_source;

/* What does most to end a quantity's interval. */
ifit_interval_source ifit_source_of(const ifit_region *region, const ifit_profile *profile);

/* How many standard deviations lie between a slot's prior and what the data alone say of its
 * parameter; 0 if it has no such prior. */
double ifit_prior_conflict(const ifit_region *region, int slot);

#endif
