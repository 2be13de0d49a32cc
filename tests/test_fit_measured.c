/* Both Bouc-Wen laws on measured data, with no starting values. */
#include "support/fitting.h"

static const char *const laws[] = {"bw-shc", "bw-maxwell"};

static json_t *curve_of_last_fit(void) {
  return at_path(run_json("impactfit simulate --json --from fit/result.json --speed 0.6:2.2:17"),
                 "impacts");
}

static void ping_pong_with_and_without_its_false_triggers(void **state) {
  (void)state;
  for (size_t l = 0; l < 2; l++) {
    json_t *clean =
        QUICK_FIT("'%s' --model %s", measured_path("pingpong/cor_vs_speed.csv"), laws[l]);
    assert_true(number_at(clean, "experiments/0/rmse/cor") <= 0.0055);
    assert_string_equal(status_of(clean, "T_b"), "undetermined");
    json_t *expected = curve_of_last_fit();
    FIT("'%s' --model %s --loss cauchy", measured_path("pingpong/cor_vs_speed_all.csv"), laws[l]);
    json_t *robust = curve_of_last_fit();
    for (size_t i = 0; i < json_array_size(expected); i++)
      assert_near(number_at(json_array_get(robust, i), "cor"),
                  number_at(json_array_get(expected, i), "cor"), 0.005);
  }
}

static void drops_with_their_durations(void **state) {
  (void)state;
  const double limits[] = {0.0069, 0.0075};
  for (size_t l = 0; l < 2; l++) {
    json_t *rmse =
        at_path(QUICK_FIT("'%s' --model %s", measured_path("drops/cor_and_duration.csv"), laws[l]),
                "experiments/0/rmse");
    assert_true(number_at(rmse, "cor") * number_at(rmse, "duration") <= limits[l]);
  }
}

/* The spring is held near its optimum, since searching it takes most of the time. */
static void one_law_fits_drops_of_every_viscosity(void **state) {
  (void)state;
  json_t *result =
      run_json("mkdir -p fits && cp " FITS "/viscosities.yaml fits && ln -sfn '%s' data "
               "&& impactfit fit --json fits/viscosities.yaml --fix "
               "n=5,p=2,k=9,alpha=0.11,beta=5.6,gamma=5.5 "
               "--uncertainty none",
               measured_path("."));
  assert_near(number_at(result, "experiments/0/points"), 935, 0);
  assert_true(number_at(result, "experiments/0/rmse/cor") <= 0.060);
}

static void the_loop_of_a_crash(void **state) {
  (void)state;
  for (size_t l = 0; l < 2; l++) {
    json_t *result = FIT("'%s' --model %s --mass 1719 --speed '57.09 km/h'",
                         measured_path("crash/loop.csv"), laws[l]);
    assert_true(number_at(result, "experiments/0/rmse/distance") <= 0.097);
    assert_true(has_warning(result, "correlated-residuals"));
    json_t *impact =
        run_json("impactfit simulate --json --from fit/result.json --speed '57.09 km/h'");
    assert_relative(number_at(impact, "impacts/0/max_compression"), 0.746, 0.05);
  }
}

/* Most starts end in one flat valley, whose errors are 0.0902 and 0.005419. */
static void the_better_of_two_basins_is_found_from_any_seed(void **state) {
  (void)state;
  for (int seed = 4; seed <= 6; seed++) {
    json_t *crash = QUICK_FIT("'%s' --mass 1719 --speed '57.09 km/h' --rig none --seed %d",
                              measured_path("crash/loop.csv"), seed);
    assert_true(number_at(crash, "experiments/0/rmse/distance") < 0.085);
  }
  json_t *ball = QUICK_FIT("'%s' --model bw-maxwell", measured_path("pingpong/cor_vs_speed.csv"));
  assert_true(number_at(ball, "experiments/0/rmse/cor") < 0.005412);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ping_pong_with_and_without_its_false_triggers),
      cmocka_unit_test(drops_with_their_durations),
      cmocka_unit_test(one_law_fits_drops_of_every_viscosity),
      cmocka_unit_test(the_loop_of_a_crash),
      cmocka_unit_test(the_better_of_two_basins_is_found_from_any_seed),
  };
  return have_measured_data() ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
