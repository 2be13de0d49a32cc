#include "core/statistics.h"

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
