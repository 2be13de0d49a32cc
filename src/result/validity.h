/* Where a use of a fitted law goes beyond its measurements. Every command that predicts from a fit
 * warns through this module. */
#ifndef IFIT_RESULT_VALIDITY_H
#define IFIT_RESULT_VALIDITY_H

#include "result/fit.h"

/* What is asked of a fitted law. A member that is 0 is not known, or does not apply. */
typedef struct {
  ifit_range speeds;   /* of the slowest and the fastest impact */
  double slow, fast;   /* in a motion: the shares of its impacts outside ifit_measured_speeds */
  double mass;         /* effective */
  double depth, force; /* the largest that are predicted */
} ifit_use;

/* Whether a speed lies outside a measured range by more than rounding. */
bool ifit_is_outside(ifit_range measured, double speed);

/* Gives at most one `extrapolation` warning, which names each way in which the use leaves the
 * measurements: speed, rate of loading, depth, force and mass. `fit` is NULL for a typed law. */
void ifit_warn_if_extrapolated(ifit_warnings *warnings, const ifit_fit_result *fit,
                               const ifit_use *use);

/* Whether an output of an impact was among the fitted measurements, or follows from them. */
bool ifit_was_measured(const ifit_fit_result *fit, ifit_output output);

/* Gives at most one `not-measured` warning. `predicted` has the bit 1 << output for each output
 * that the user is given. `fit` is NULL for a typed law. */
void ifit_warn_if_unmeasured(ifit_warnings *warnings, const ifit_fit_result *fit,
                             unsigned predicted);

enum { IFIT_EVERY_OUTPUT = (1 << IFIT_OUTPUT_COUNT) - 1 };

#endif
