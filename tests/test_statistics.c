/* Quantiles against closed forms and the distributions that they invert. */
#include "core/statistics.h"
#include "support/check.h"

#include <gsl/gsl_cdf.h>

static const double chances[] = {0.0005, 0.025, 0.25, 0.5, 0.95, 0.9995};
enum { CHANCES = sizeof chances / sizeof *chances };

static void chi_squared_quantiles_match_closed_forms(void **state) {
  (void)state;
  for (const double *p = chances; p < chances + CHANCES; p++) {
    assert_relative(ifit_chi_squared_quantile(*p, 1), pow(gsl_cdf_ugaussian_Pinv((1 + *p) / 2), 2),
                    1e-10);
    assert_relative(ifit_chi_squared_quantile(*p, 2), -2 * log1p(-*p), 1e-10);
  }
}

static void chi_squared_quantiles_exist_for_any_freedom(void **state) {
  (void)state;
  for (int step = -20; step < 140; step++) {
    const double freedom = pow(1.09, step);
    for (const double *p = chances; p < chances + CHANCES; p++) {
      const double quantile = ifit_chi_squared_quantile(*p, freedom);
      assert_true(gsl_cdf_chisq_P(quantile * (1 - 1e-6), freedom) < *p);
      assert_true(gsl_cdf_chisq_P(quantile * (1 + 1e-6), freedom) > *p);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(chi_squared_quantiles_match_closed_forms),
      cmocka_unit_test(chi_squared_quantiles_exist_for_any_freedom),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
