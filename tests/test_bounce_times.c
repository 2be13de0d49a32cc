/* The kind `bounce-times`, on simulated records. */
#include "core/statistics.h"
#include "support/bouncing.h"

enum { COUNT = 20 };

static const bouncer ball = {0.1, 4e4, 1, 4, 0, true, 9.81, .height = 1, .step = 5e-5};
static const char known_stiffness[] = "--model damper --mass 0.1 --fix k=4e4,k3=0";

static bounce_log touches_of(const bouncer *body, double seconds) {
  double heights[2];
  return simulate_bounces(body, seconds, 2, heights);
}

static const char *listed(const double *times, int count, double offset, double noise,
                          uint64_t seed) {
  const char *text = "";
  for (int i = 0; i < count; i++)
    text = format("%s%.9f\n", text, offset + times[i] + noise * seeded_normal(&seed));
  return text;
}

static json_t *fit_times(const char *rows, const char *flags) {
  scratch_file("times.csv", format("time (s)\n%s", rows));
  json_t *result = fit_json(format("times.csv %s", flags));
  assert_string_equal(text_at(result, "experiments/0/kind"), "bounce-times");
  return result;
}

static void clean_times_give_the_speeds_and_the_contact_time(void **state) {
  (void)state;
  const bounce_log log = touches_of(&ball, 9);
  json_t *result =
      fit_times(listed(log.touch, COUNT, 0, 0, 0), "--model damper --mass 0.1 --fix k3=0");
  assert_relative(number_at(result, "parameters/k/value"), ball.k, 0.01);
  assert_relative(number_at(result, "parameters/c/value"), ball.c, 0.01);
  for (int i = 0; i < COUNT - 2; i++)
    assert_relative(number_at(result, format("experiments/0/contacts/%d/speed", i)),
                    log.speed[i + 1], 2e-4);
  assert_int_equal(json_array_size(at_path(result, "warnings")), 0);
}

static void noise_of_one_percent_leaves_the_loss_within_three(void **state) {
  (void)state;
  const bounce_log log = touches_of(&ball, 9);
  const double noise = 0.01 * (log.touch[1] - log.touch[0]);
  for (unsigned seed = 1; seed <= 5; seed++) {
    const char *rows = listed(log.touch, COUNT, 0, noise, seed);
    assert_relative(number_at(fit_times(rows, known_stiffness), "parameters/c/value"), ball.c,
                    0.03);
    json_t *result = fit_times(rows, "--model damper --mass 0.1");
    assert_string_equal(text_at(result, "parameters/k/status"), "undetermined");
    assert_relative(number_at(result, "base/sigma_b/value"), ball.c / sqrt(ball.k * ball.mass),
                    0.03);
  }
}

/* The errors of the clock cancel along a run, and those of the bounces add up. Intervals that
 * ignored this would be far too wide for the one, or too narrow for the other. */
static void check_intervals(double clock_noise, double cor_noise) {
  enum { TRIALS = 40 };
  const double z = 0.0316, cor = exp(-M_PI * z / sqrt(1 - z * z)), c = 2 * z * 1e6;
  double squares = 0, widths[TRIALS];
  int held = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    double times[COUNT] = {0}, interval = 0.8;
    uint64_t seed = 1000 + (uint64_t)trial;
    for (int i = 1; i < COUNT; i++) {
      times[i] = times[i - 1] + interval;
      interval *= cor + cor_noise * seeded_normal(&seed);
    }
    json_t *result =
        fit_times(listed(times, COUNT, 1, clock_noise, seed), "--model damper --fix k=1e12,k3=0");
    held += interval_holds(result, "c", c);
    squares += pow(number_at(result, "parameters/c/value") - c, 2) / TRIALS;
    widths[trial] = (number_at(result, "parameters/c/interval/1") -
                     number_at(result, "parameters/c/interval/0"));
  }
  assert_in_range(held, 34, TRIALS);
  /* The median, because some runs of so few bounces cannot rule the other kind of error out. */
  assert_relative(ifit_median(widths, TRIALS) / 4.2, sqrt(squares), 0.35);
}

static void intervals_are_honest_for_clock_noise(void **state) {
  (void)state;
  check_intervals(2e-3, 0);
}

static void intervals_are_honest_for_scatter_between_bounces(void **state) {
  (void)state;
  check_intervals(0, 0.005);
}

static void missed_and_false_triggers_are_named(void **state) {
  (void)state;
  const bounce_log log = touches_of(&ball, 9);
  const double *t = log.touch;
  /* An echo on line 6, a stray sound on line 11, and an impact missing after line 16. */
  json_t *result = fit_times(format("%s%.6f\n%s%.6f\n%s%s", listed(t, 4, 0, 1e-4, 1), t[3] + 0.012,
                                    listed(t + 4, 4, 0, 1e-4, 2), t[7] + 0.2,
                                    listed(t + 8, 5, 0, 1e-4, 3), listed(t + 14, 6, 0, 1e-4, 4)),
                             known_stiffness);
  assert_contains(warning_text(result, "false-trigger"), "lines 6, 11.");
  assert_contains(warning_text(result, "missed-trigger"), "lines 16-17.");
  assert_near(number_at(result, "experiments/0/points"), 15, 0);
  assert_near(number_at(result, "experiments/0/runs"), 1, 0);
  assert_relative(number_at(result, "parameters/c/value"), ball.c, 0.002);
}

static void a_recorder_that_falls_behind_is_not_believed(void **state) {
  (void)state;
  const bounce_log log = touches_of(&ball, 9);
  const char *rows = listed(log.touch, 14, 0, 1e-4, 1);
  for (int i = 15; i < 26; i += 2)
    rows = format("%s%.6f\n", rows, log.touch[i]);
  json_t *result = fit_times(rows, known_stiffness);
  assert_contains(warning_text(result, "missed-trigger"), "lines 16-21.");
  assert_relative(number_at(result, "parameters/c/value"), ball.c, 0.002);
}

static void several_runs_share_a_file(void **state) {
  (void)state;
  const bounce_log log = touches_of(&ball, 9);
  /* The second follows a pause, and for the third the clock starts again. */
  json_t *result =
      fit_times(format("%s%s%s", listed(log.touch, 10, 0, 1e-4, 1),
                       listed(log.touch, 12, 20, 1e-4, 2), listed(log.touch, 8, 0, 1e-4, 3)),
                known_stiffness);
  assert_near(number_at(result, "experiments/0/runs"), 3, 0);
  assert_near(number_at(result, "experiments/0/points"), 24, 0);
  assert_int_equal(json_array_size(at_path(result, "warnings")), 0);
  assert_relative(number_at(result, "parameters/c/value"), ball.c, 0.002);
}

static void drag_is_not_taken_for_loss_in_the_contact(void **state) {
  (void)state;
  const double drag = 1.204 * 0.5 * M_PI * 0.02 * 0.02 / (2 * 0.0027);
  const bouncer light = {0.0027, 3e4, 1, 0.3, 0, true, 9.81, 0, drag, 1, 2e-5};
  const bounce_log log = touches_of(&light, 9);
  const char *rows = listed(log.touch, COUNT, 0, 1e-4, 1);
  const char *flags = "--model damper --mass 2.7g --fix k=3e4,k3=0";
  json_t *corrected = fit_times(rows, format("%s --diameter 40mm", flags));
  assert_relative(number_at(corrected, "parameters/c/value"), light.c, 0.002);
  json_t *plain = fit_times(rows, flags);
  assert_true(number_at(plain, "parameters/c/value") > 1.2 * light.c);
  assert_true(has_warning(plain, "air-drag"));
}

static void a_soft_spring_on_a_slope_shows_in_the_times(void **state) {
  (void)state;
  const bouncer cart = {0.25, 200, 1, 0.6, 0, true, 0.93, 0.04, .height = 0.3, .step = 1e-4};
  const bounce_log log = touches_of(&cart, 10);
  json_t *result =
      fit_times(listed(log.touch, 12, 0, 5e-5, 1),
                "--model damper --mass 0.25 --fix k3=0 --gravity 0.93 --friction 0.04");
  assert_relative(number_at(result, "parameters/k/value"), cart.k, 0.03);
  assert_relative(number_at(result, "parameters/c/value"), cart.c, 0.03);
  assert_true(has_warning(result, "long-contact"));
}

/* Simulated by `bounce`, from a spring-dashpot with k = 4000 that stays down for 50 ms. */
static void too_few_times_to_show_a_long_contact_say_so(void **state) {
  (void)state;
  scratch_file("soft.csv", "time\n0.451523641\n1.20616545\n1.80362166\n2.27708659\n2.65278738\n"
                           "2.95146331\n3.18953989\n");
  assert_true(
      has_warning(fit_json("soft.csv --model spring-dashpot --mass 1"), "short-contact-assumed"));
}

static void other_lists_of_times_are_refused(void **state) {
  (void)state;
  scratch_file("even.csv", "time\n0\n0.1\n0.2\n0.3\n0.4\n0.5\n");
  assert_refused("impactfit fit even.csv", "ever closer together");
  scratch_file("record.csv", "time,volts\n0,1\n0.1,3\n0.2,2\n0.3,7\n0.4,1\n0.5,2\n");
  assert_refused("impactfit fit record.csv", "no usable columns");
  scratch_file("two.csv", "time\n0\n0.5\n");
  assert_refused("impactfit fit two.csv", "3 impacts");
  scratch_file("intervals.csv", "time\n0.5\n0.45\n0.4\n0.36\n0.33\n");
  assert_refused("impactfit fit intervals.csv --kind bounce-times", "not the intervals");
  scratch_file("milliseconds.csv", "time\n0\n500\n950\n1355\n1720\n");
  assert_refused("impactfit fit milliseconds.csv", "time=1 ms");
  assert_refused("impactfit fit milliseconds.csv --mass 2.7g --diameter 40mm", "time=1 ms");
  assert_refused("impactfit fit milliseconds.csv --mass 1 --push 2", "fixed surface");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(clean_times_give_the_speeds_and_the_contact_time),
      cmocka_unit_test(noise_of_one_percent_leaves_the_loss_within_three),
      cmocka_unit_test(intervals_are_honest_for_clock_noise),
      cmocka_unit_test(intervals_are_honest_for_scatter_between_bounces),
      cmocka_unit_test(missed_and_false_triggers_are_named),
      cmocka_unit_test(a_recorder_that_falls_behind_is_not_believed),
      cmocka_unit_test(several_runs_share_a_file),
      cmocka_unit_test(drag_is_not_taken_for_loss_in_the_contact),
      cmocka_unit_test(a_soft_spring_on_a_slope_shows_in_the_times),
      cmocka_unit_test(too_few_times_to_show_a_long_contact_say_so),
      cmocka_unit_test(other_lists_of_times_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
