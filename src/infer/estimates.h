/* Each parameter's value, 95% interval and status. */
#ifndef IFIT_INFER_ESTIMATES_H
#define IFIT_INFER_ESTIMATES_H

#include "infer/region.h"

typedef enum {
  IFIT_IS_FIXED,
  IFIT_IS_DETERMINED,
  IFIT_IS_AT_BOUND,
  IFIT_IS_UNDETERMINED,
} ifit_standing;

const char *ifit_standing_name(ifit_standing standing);
const char *ifit_method_name(ifit_method method);

typedef struct {
  double value;
  ifit_range interval; /* an open end is infinite */
  ifit_standing standing;
  ifit_method method;
} ifit_estimate;

typedef struct {
  ifit_estimate of[IFIT_MAX_PARAMETERS][IFIT_FORM_COUNT];
} ifit_estimates;

/* Without a region, the interval of every free parameter is open. */
void ifit_estimate_all(ifit_estimates *estimates, const ifit_space *space,
                       const ifit_point *optimum, const ifit_region *region);

/* The same for a combination of parameters. */
ifit_estimate ifit_estimate_combination(const ifit_profile *profile);

#endif
