/* Order statistics. */
#ifndef IFIT_CORE_STATISTICS_H
#define IFIT_CORE_STATISTICS_H

#include <stddef.h>

/* The median of at least one value. It reorders them. */
double ifit_median(double *values, size_t count);

/* The standard deviation that normal errors with this median size would have. It overwrites them.
 */
double ifit_robust_deviation(double *errors, size_t count);

/* The chi-squared beyond which residuals are clearly larger than their stated errors. */
double ifit_chi_squared_limit(double freedom);

#endif
