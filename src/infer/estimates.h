/* Each parameter's value, 95% interval and status. */
#ifndef IFIT_INFER_ESTIMATES_H
#define IFIT_INFER_ESTIMATES_H

#include "fit/search.h"
#include "fit/space.h"
#include "infer/linear.h"

typedef enum {
  IFIT_IS_FIXED,
  IFIT_IS_DETERMINED,
  IFIT_IS_AT_BOUND,
  IFIT_IS_UNDETERMINED,
} ifit_standing;

const char *ifit_standing_name(ifit_standing standing);

typedef struct {
  double value;
  ifit_range interval; /* an open end is infinite */
  ifit_standing standing;
} ifit_estimate;

typedef struct {
  ifit_estimate of[IFIT_MAX_PARAMETERS][IFIT_FORM_COUNT];
} ifit_estimates;

/* Without `linear`, the interval of every free parameter is open. Intervals are widened to hold
 * the `rivals`: other points that fit well enough, which a linear view cannot see. */
void ifit_estimate_all(ifit_estimates *estimates, const ifit_space *space,
                       const ifit_point *optimum, const ifit_linear *linear,
                       const ifit_rivals *rivals);

#endif
