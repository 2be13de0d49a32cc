/* The kind `track`, on simulated records. */
#include "support/bouncing.h"

#include <string.h>

static const bouncer ball = {1, 2000, 1, 15, 0, true, 9.81, .height = 20, .step = 2e-4};
static const bouncer cart = {0.25, 200, 1, 0.6, 0, true, 0.93, 0.04, .height = 0.3, .step = 2e-4};
static const char ball_flags[] = "--model damper --mass 1";
static const char cart_flags[] = "--model damper --mass 0.25";

static json_t *fit_track(const bouncer *body, recorder how, const char *flags) {
  return fit_json(format("%s %s", simulated_track("track.csv", body, &how), flags));
}

static void check_law(json_t *result, const bouncer *body, double tolerance) {
  assert_string_equal(text_at(result, "experiments/0/kind"), "track");
  assert_string_equal(text_at(result, "parameters/k/status"), "determined");
  assert_string_equal(text_at(result, "parameters/c/status"), "determined");
  assert_relative(number_at(result, "parameters/k/value"), body->k, tolerance);
  assert_relative(number_at(result, "parameters/c/value"), body->c, tolerance);
}

/* The times are from SciPy's DOP853, with a cubic term that moves them by less than this. */
static void the_simulator_matches_a_reference(void **state) {
  (void)state;
  double heights[9];
  const bounce_log log = simulate_bounces(&ball, 1, 9, heights);
  const double touches[] = {2.01927511, 4.43376576, 5.85466496, 6.69352222, 7.19168384};
  for (int i = 0; i < 5; i++)
    assert_near(log.touch[i], touches[i], 3e-4);
}

static void a_clean_track_gives_the_law_on_any_axis(void **state) {
  (void)state;
  for (int sign = -1; sign <= 1; sign += 2) {
    json_t *result = fit_track(&cart, (recorder){50, 10, 0, 1, sign, 7.5}, cart_flags);
    check_law(result, &cart, 1e-3);
    assert_relative(number_at(result, "experiments/0/gravity"), 0.93, 1e-4);
    assert_relative(number_at(result, "experiments/0/friction"), 0.04, 1e-3);
    assert_near(number_at(result, "experiments/0/surface"), 7.5, 1e-5);
    assert_relative(number_at(result, "experiments/0/contacts/0/speed"), sqrt(0.6 * 0.89), 1e-4);
    assert_near(number_at(result, "experiments/0/rmse/position"), 0, 2e-5);
    assert_contains(warning_text(result, "unused-rows"), "lines 2-");
  }
}

/* The rates make 8% four standard deviations of the best possible estimate. */
static void noise_of_one_percent_leaves_the_law_within_eight(void **state) {
  (void)state;
  for (unsigned seed = 1; seed <= 3; seed++) {
    json_t *dropped = fit_track(&ball, (recorder){4000, 12, 0.2, 0, 1, 0, seed}, ball_flags);
    check_law(dropped, &ball, 0.08);
    assert_string_not_equal(text_at(dropped, "parameters/k3/status"), "determined");
    json_t *rolled = fit_track(&cart, (recorder){1000, 13, 0.003, 1, -1, 2, seed}, cart_flags);
    check_law(rolled, &cart, 0.08);
    assert_near(number_at(rolled, "experiments/0/friction"), 0.04, 0.005);
  }
}

/* At 100 Hz no estimate can do better than 10.4% for k and 6.0% for c (the Cramer-Rao bound). */
static void errors_are_near_the_least_possible_and_intervals_hold_them(void **state) {
  (void)state;
  int held = 0;
  double k_squares = 0, c_squares = 0;
  for (unsigned seed = 1; seed <= 30; seed++) {
    json_t *result = fit_track(&ball, (recorder){100, 12, 0.2, 0, 1, 0, seed},
                               "--model damper --mass 1 --fix k3=0");
    held += interval_holds(result, "k", ball.k) + interval_holds(result, "c", ball.c);
    k_squares += pow(number_at(result, "parameters/k/value") / ball.k - 1, 2) / 30;
    c_squares += pow(number_at(result, "parameters/c/value") / ball.c - 1, 2) / 30;
  }
  assert_in_range(held, 52, 60);
  assert_near(sqrt(k_squares), 0, 1.4 * 0.104);
  assert_near(sqrt(c_squares), 0, 1.4 * 0.060);
}

static void slow_sampling_times_the_contacts_by_the_flights(void **state) {
  (void)state;
  const bouncer stiff = {0.25, 5000, 1, 2, 0, true, 0.93, 0.04, .height = 0.3, .step = 1e-4};
  check_law(fit_track(&stiff, (recorder){20, 12, 5e-5, 0, 1, 0, 1}, cart_flags), &stiff, 0.05);
}

static void a_hard_contact_gives_no_stiffness(void **state) {
  (void)state;
  const bouncer hard = {1, 1e8, 1, 1000, 0, true, 9.81, .height = 1, .step = 1e-5};
  json_t *result = fit_track(&hard, (recorder){60, 4, 0.01, 0, 1, 0, 1}, ball_flags);
  assert_string_equal(text_at(result, "parameters/k/status"), "undetermined");
  assert_string_equal(text_at(result, "parameters/c/status"), "undetermined");
  assert_relative(number_at(result, "base/sigma_b/value"), 0.1, 0.08);
}

static void a_heavily_damped_drop_needs_only_one_bounce(void **state) {
  (void)state;
  bouncer dull = ball;
  dull.c = 50;
  json_t *result = fit_track(&dull, (recorder){100, 5, 0, 0, 1, 0}, ball_flags);
  check_law(result, &dull, 1e-3);
  assert_near(number_at(result, "experiments/0/contact_count"), 1, 0);
}

/* A soft cubic spring above the true surface fits such a record as well as the true law. */
static void one_sparse_noisy_bounce_claims_no_false_stiffness(void **state) {
  (void)state;
  bouncer dull = ball;
  dull.c = 25;
  for (unsigned seed = 1; seed <= 8; seed++) {
    json_t *result = fit_track(&dull, (recorder){20, 12, 0.2, 0, 1, 0, seed}, ball_flags);
    assert_true(strcmp(text_at(result, "parameters/k/status"), "undetermined") == 0 ||
                interval_holds(result, "k", dull.k));
  }
}

static void a_law_that_lets_go_early_is_fitted_with_drag(void **state) {
  (void)state;
  const double drag = 1.204 * 0.5 * M_PI * 0.05 * 0.05 / (2 * 0.02);
  const bouncer foam = {0.02, 4000, 1.5, 300, 1.5, false, 9.81, 0, drag, 1.5, 2e-5};
  json_t *result = fit_track(&foam, (recorder){500, 3, 2e-4, 0, 1, 0, 1},
                             "--mass 20g --diameter 10cm --fix alpha=1,beta=0,gamma=0,n=1,p=1.5");
  check_law(result, &foam, 0.02);
  assert_near(number_at(result, "experiments/0/gravity"), 9.81, 0.005);
  assert_near(number_at(result, "experiments/0/friction"), 0, 0.005);
  assert_true(has_warning(fit_json("track.csv --model damper --mass 20g"), "air-drag"));
}

static void spoil(size_t row, double *time, double *position) {
  if (row == 100 || row == 101 || row == 300)
    *position = 5;
  if (row >= 150 && row < 170)
    *position = NAN;
  /* A whole contact, and then a stretch of flight. */
  if ((row >= 335 && row < 365) || (row >= 480 && row < 500))
    *time = NAN;
}

static void dropouts_and_glitches_are_named(void **state) {
  (void)state;
  json_t *result = fit_track(&cart, (recorder){100, 10, 2e-4, 0, 1, 0, 1, spoil}, cart_flags);
  check_law(result, &cart, 0.02);
  assert_contains(warning_text(result, "glitches"), "lines 102, 103, 302.");
  assert_near(number_at(result, "experiments/0/quantities/0/set_aside/line/2"), 302, 0);
  assert_contains(warning_text(result, "unmeasured-rows"), "20 rows");
}

static void hide_a_flight(size_t row, double *time, double *position) {
  if (row >= 215 && row < 375)
    *time = NAN;
  if (row >= 570 && row < 590)
    *position = 0.05;
}

static void lost_and_spoilt_flights_are_stepped_over(void **state) {
  (void)state;
  check_law(fit_track(&cart, (recorder){100, 10, 2e-4, 0, 1, 0, 1, hide_a_flight}, cart_flags),
            &cart, 0.02);
}

static void given_accelerations_are_used(void **state) {
  (void)state;
  json_t *result = fit_track(&cart, (recorder){100, 10, 2e-4, 0, 1, 0, 1},
                             format("%s --gravity 0.93 --friction 0.04", cart_flags));
  check_law(result, &cart, 0.02);
  assert_near(number_at(result, "experiments/0/gravity"), 0.93, 0);
  assert_near(number_at(result, "experiments/0/friction"), 0.04, 0);
  assert_true(has_warning(fit_json("track.csv --model damper --incline 6deg"), "gravity-differs"));
  assert_refused("impactfit fit track.csv --gravity 9.81", "flights accelerate at 0.93");
  assert_refused("impactfit fit track.csv --gravity -0.93", "without a sign");
  assert_refused("impactfit fit track.csv --mass 1 --mass2 1", "fixed surface");
}

static void it_validates_and_joins_other_kinds(void **state) {
  (void)state;
  simulated_track("first.csv", &cart, &(recorder){50, 10, 2e-4, 0, 1, 0, 1});
  bouncer heavy = cart;
  heavy.mass = 0.5;
  simulated_track("second.csv", &heavy, &(recorder){50, 10, 2e-4, 0, -1, 1, 2});
  run_shell("impactfit simulate %s --set k=200,c=0.6 --speed 0.2:1:6 | cut -d, -f1,3 >cor.csv",
            cart_flags);
  scratch_file("study.yaml", "model: damper\nmass: 0.25\nexperiments:\n  - file: first.csv\n"
                             "  - file: cor.csv\n"
                             "  - {file: second.csv, mass: 0.5, role: validate}\n");
  json_t *result = fit_json("study.yaml");
  check_law(result, &cart, 0.02);
  assert_near(number_at(result, "experiments/2/rmse/cor"), 0, 0.01);
}

static void threads_do_not_change_the_numbers(void **state) {
  (void)state;
  json_t *one = fit_track(&cart, (recorder){50, 10, 1e-3, 0, 1, 0, 1}, "--model bw-maxwell");
  assert_true(json_equal(one, run_json("impactfit fit track.csv --model bw-maxwell --threads 3 "
                                       "--uncertainty linear --json")));
}

static void long_records_give_small_results(void **state) {
  (void)state;
  json_t *dense = fit_track(&ball, (recorder){20000, 10, 0.2, 0, 1, 0, 1}, ball_flags);
  check_law(dense, &ball, 0.03);
  assert_in_range(json_array_size(at_path(dense, "experiments/0/quantities/0/at")), 1000, 2040);
  const bouncer lively = {1, 2000, 1, 0.02, 0, true, 9.81, .height = 1, .step = 1e-3};
  json_t *many = fit_track(&lively, (recorder){50, 300, 1e-3, 0, 1, 0, 1}, ball_flags);
  check_law(many, &lively, 0.03);
  assert_true(has_warning(many, "many-contacts"));
}

static void records_without_a_bounce_are_refused(void **state) {
  (void)state;
  simulated_track("fall.csv", &ball, &(recorder){100, 1.9, 0.01, 0, 1, 0, 1});
  assert_refused("impactfit fit fall.csv", "no bounce was found");
  simulated_track("still.csv", &ball, &(recorder){100, 0.02, 0.01, 10, 1, 0, 1});
  assert_refused("impactfit fit still.csv", "no bounce was found");
  run_shell("awk 'BEGIN { print \"time,position\"; for (i = 0; i < 900; i++) "
            "print i \"e-2,\" int(1000 * sin(i / 20)) }' >sine.csv");
  assert_refused("impactfit fit sine.csv", "no bounce was found");
  scratch_file("short.csv", "time,position\n0,1\n1,0\n2,1\n");
  assert_refused("impactfit fit short.csv", "at least 8 positions");
  scratch_file("back.csv", "time,position\n0,1\n1,0\n1,1\n");
  assert_refused("impactfit fit back.csv", "line 4");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_simulator_matches_a_reference),
      cmocka_unit_test(a_clean_track_gives_the_law_on_any_axis),
      cmocka_unit_test(noise_of_one_percent_leaves_the_law_within_eight),
      cmocka_unit_test(errors_are_near_the_least_possible_and_intervals_hold_them),
      cmocka_unit_test(slow_sampling_times_the_contacts_by_the_flights),
      cmocka_unit_test(a_hard_contact_gives_no_stiffness),
      cmocka_unit_test(a_heavily_damped_drop_needs_only_one_bounce),
      cmocka_unit_test(one_sparse_noisy_bounce_claims_no_false_stiffness),
      cmocka_unit_test(a_law_that_lets_go_early_is_fitted_with_drag),
      cmocka_unit_test(dropouts_and_glitches_are_named),
      cmocka_unit_test(lost_and_spoilt_flights_are_stepped_over),
      cmocka_unit_test(given_accelerations_are_used),
      cmocka_unit_test(it_validates_and_joins_other_kinds),
      cmocka_unit_test(threads_do_not_change_the_numbers),
      cmocka_unit_test(long_records_give_small_results),
      cmocka_unit_test(records_without_a_bounce_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
