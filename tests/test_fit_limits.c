/* --fix, --bound, --start and --constraint. The data are simulated. */
#include "support/fitting.h"

#define CART FITS "/cart.yaml "
#define SPHERE DATASETS "/sphere.csv "
#define REFUSED_CART "impactfit fit --out none " CART

static const char *const solvers[] = {"auto", "bobyqa", "cobyla"};

static void assert_admissible(json_t *result) {
  assert_true(fitted(result, "k") > 0 && fitted(result, "c") >= 0);
  assert_true(fitted(result, "alpha") >= 0 && fitted(result, "alpha") <= 1);
  assert_true(fabs(fitted(result, "gamma")) <= fitted(result, "beta"));
  assert_true(fabs(fitted(result, "Gamma_b")) <= fitted(result, "B_b"));
  assert_true(fitted(result, "n") >= 1 && fitted(result, "p") >= 1);
}

static void fixed_values_come_back_exactly(void **state) {
  (void)state;
  const struct {
    const char *name;
    double value;
  } fixes[] = {{"k", 320.1},    {"c", 45.1},      {"beta", 30.1}, {"gamma", -18.1},
               {"T_b", 0.0471}, {"Gamma_b", 0.3}, {"kappa", 0.7}};
  for (size_t i = 0; i < IFIT_COUNT(fixes); i++) {
    json_t *result = QUICK_FIT(CART "--fix %s=%g", fixes[i].name, fixes[i].value);
    assert_near(fitted(result, fixes[i].name), fixes[i].value, 0);
    assert_string_equal(status_of(result, fixes[i].name), "fixed");
    assert_admissible(result);
    assert_true(number_at(result, "experiments/0/rmse/cor") < 0.02);
  }
}

static void bounds_hold_in_either_form(void **state) {
  (void)state;
  for (size_t s = 0; s < IFIT_COUNT(solvers); s++) {
    json_t *result =
        QUICK_FIT(CART "--solver %s --bound k=100:250,beta=:10 --bound sigma_b=0.01:", solvers[s]);
    assert_near(fitted(result, "k"), 250, 0);
    assert_string_equal(status_of(result, "k"), "at-bound");
    assert_true(fitted(result, "beta") <= 10 && fitted(result, "sigma_b") >= 0.01);
    assert_string_equal(status_of(result, "p"), "determined");
    assert_admissible(result);
  }
  json_t *both = QUICK_FIT(CART "--bound k=280:400,T_b=0.05:0.06,gamma=5:8");
  assert_true(fitted(both, "k") >= 280 && fitted(both, "T_b") >= 0.05 &&
              fitted(both, "gamma") >= 5);
  assert_admissible(both);
}

static void a_fixed_gauge_gives_the_same_law(void **state) {
  (void)state;
  json_t *plain = QUICK_FIT(FITS "/baseball.yaml"),
         *gauged = QUICK_FIT(FITS "/baseball.yaml --fix A=2");
  const double alpha = fitted(gauged, "alpha");
  assert_relative(fitted(gauged, "k") * (alpha + (1 - alpha) * pow(2, fitted(gauged, "p"))),
                  fitted(plain, "k"), 1e-4);
}

static void a_physical_value_ties_down_the_time_scale(void **state) {
  (void)state;
  json_t *result = QUICK_FIT(FITS "/sphere.yaml --fix beta=1.7e5");
  assert_true(number_at(result, "experiments/0/rmse/cor") < 0.003);
  assert_string_equal(status_of(result, "k"), "determined");
}

static void every_solver_meets_constraints_at_much_the_same_cost(void **state) {
  (void)state;
  double best = 0;
  for (size_t s = 0; s < IFIT_COUNT(solvers); s++) {
    json_t *result =
        QUICK_FIT(FITS "/sphere.yaml --solver %s --constraint 'cor(40) >= 0.7' "
                       "--constraint 'B_b + Gamma_b <= 0.25' --constraint 'duration(2) <= 0.02 ms'",
                  solvers[s]);
    json_t *impacts = at_path(
        run_json("impactfit simulate --from fit/result.json --speed 40,2 --json"), "impacts");
    assert_true(number_at(impacts, "0/cor") >= 0.7 && number_at(impacts, "1/duration") <= 2e-5);
    assert_true(fitted(result, "B_b") + fitted(result, "Gamma_b") <= 0.25);
    assert_true(has_warning(result, "constraint-active"));
    assert_admissible(result);
    best = s == 0 ? number_at(result, "experiments/0/rmse/cor") : best;
    assert_relative(number_at(result, "experiments/0/rmse/cor"), best, 0.05);
  }
}

static void two_constraints_can_pin_an_output(void **state) {
  (void)state;
  QUICK_FIT(FITS "/damper.yaml --constraint 'cor(3) >= 0.6' --constraint '1.2 >= 2 * cor(3 m/s)'");
  assert_near(number_at(run_json("impactfit simulate --from fit/result.json --speed 3 --json"),
                        "impacts/0/cor"),
              0.6, 1e-6);
}

static void a_start_is_one_more_start(void **state) {
  (void)state;
  assert_true(number_at(QUICK_FIT(CART "--start k=1e9,beta=0"), "experiments/0/rmse/cor") < 0.002);
  assert_relative(fitted(QUICK_FIT(FITS "/sphere.yaml --start k=5e9"), "k"), 5e9, 1e-6);
}

static void contradictions_are_refused_by_name(void **state) {
  (void)state;
  const char *cases[][2] = {
      {REFUSED_CART "--bound p=2:1", "--bound p: the bounds \"2:1\" are reversed"},
      {REFUSED_CART "--bound p=2", "LOW:HIGH"},
      {REFUSED_CART "--bound alpha=2:3", "alpha = 2 is not admissible"},
      {REFUSED_CART "--bound k=-2:0", "above 0"},
      {REFUSED_CART "--bound 'k=1 N/mm:2 N/mm'", "depends on p"},
      {REFUSED_CART "--bound A=1:2", "never fitted"},
      {REFUSED_CART "--fix q=1", "unknown parameter \"q\""},
      {REFUSED_CART "--fix p", "not of the form"},
      {REFUSED_CART "--fix p=3 --bound p=1:2", "outside the bounds"},
      {REFUSED_CART "--start p=3 --bound p=1:2", "outside the bounds"},
      {REFUSED_CART "--fix beta=1,gamma=-2", "|gamma| at least 2 and beta at most 1"},
      {REFUSED_CART "--constraint 'beta < 3'", "expected +, -, <= or >="},
      {REFUSED_CART "--constraint 'beta * gamma <= 3'", "\"* gamma <= 3\""},
      {REFUSED_CART "--constraint 'betta <= 3'", "did you mean beta?"},
      {REFUSED_CART "--constraint 'cor(-1) <= 3'", "above 0"},
      {REFUSED_CART "--constraint 'duration(1) <= 3 kg'", "kg"},
      {REFUSED_CART "--constraint '1 <= 2'", "no parameter"},
      {REFUSED_CART "--constraint 'n >= 2'", "\"n >= 2\""},
      {"impactfit fit --out none " SPHERE "--model damper --constraint 'cor(1) >= 1.2'",
       "cannot be met"},
      {"impactfit fit --out none " FITS
       "/damper.yaml --constraint 'k >= 100' --constraint 'c <= 900' --constraint 'k <= 50'",
       "with --constraint \"k >= 100\" and --constraint \"k <= 50\""},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_refused(cases[i][0], cases[i][1]);
  assert_int_not_equal(run_shell("ls none").status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(fixed_values_come_back_exactly),
      cmocka_unit_test(bounds_hold_in_either_form),
      cmocka_unit_test(a_fixed_gauge_gives_the_same_law),
      cmocka_unit_test(a_physical_value_ties_down_the_time_scale),
      cmocka_unit_test(every_solver_meets_constraints_at_much_the_same_cost),
      cmocka_unit_test(two_constraints_can_pin_an_output),
      cmocka_unit_test(a_start_is_one_more_start),
      cmocka_unit_test(contradictions_are_refused_by_name),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
