/* Statistics of plain lists of numbers. */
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

/* The chi-squared that has this chance below it. GSL's inverses of this distribution and of F abort
 * the process where their iteration fails, as it does for many ordinary arguments. */
double ifit_chi_squared_quantile(double below, double freedom);

/* The correlation of neighbours, of values about 0. */
double ifit_neighbour_correlation(const double *values, size_t count);

/* The factor on the variance of a mean, where neighbours correlate by rho as in a first-order
 * process: (1 + rho) / (1 - rho), and never below 1. */
double ifit_correlation_inflation(double rho);

#endif
