#include "core/statistics.h"

#include "core/algebra.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

double ifit_median(double *values, size_t count) {
  return gsl_stats_median(values, 1, count);
}

double ifit_robust_deviation(double *errors, size_t count) {
  for (size_t i = 0; i < count; i++)
    errors[i] = fabs(errors[i]);
  return 1.482602218505602 * ifit_median(errors, count);
}

double ifit_chi_squared_limit(double freedom) {
  return freedom + 3 * sqrt(2 * freedom) + 3;
}

double ifit_chi_squared_quantile(double below, double freedom) {
  /* Beyond this, Wilson and Hilferty's cube of a normal variable is right to six digits. */
  const double many = 1e4, spread = 2 / (9 * freedom);
  if (freedom > many)
    return freedom * pow(1 - spread + gsl_cdf_ugaussian_Pinv(below) * sqrt(spread), 3);
  double low = log(DBL_MIN), high = log(2 * many);
  for (int i = 0; i < DBL_MANT_DIG; i++) {
    const double middle = (low + high) / 2;
    *(gsl_cdf_chisq_P(exp(middle), freedom) < below ? &low : &high) = middle;
  }
  return exp(high);
}

double ifit_neighbour_correlation(const double *values, size_t count) {
  const double squares = ifit_dot(values, values, count);
  return squares > 0 ? ifit_dot(values, values + 1, count - 1) / squares : 0;
}

double ifit_correlation_inflation(double rho) {
  return rho > 0 ? (1 + rho) / (1 - rho) : 1;
}
