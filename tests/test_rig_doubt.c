/* What is known of a rig only roughly, or not at all: the incline of a bouncing body, the budget's
 * hints, and effects that a record neither shows nor rules out. All records are simulated. */
#include "support/fitting.h"

#include <stdio.h>
#include <string.h>

#define DATA(name) "'" IFIT_SOURCE_DIR "/" name "' "
#define HERTZ "--model hunt-crossley --mass 1 --threads 1 --uncertainty linear --fix p=1.5"

static const double degree = M_PI / 180, stiffness = 2e4, damping = 5e3;

static double relative_reach(json_t *result, const char *name) {
  json_t *parameter = parameter_in(result, name);
  return log(number_at(parameter, "interval/1") / number_at(parameter, "interval/0")) / 2;
}

/* A cart of 1 kg on a slope of 10 degrees, by Euler's semi-implicit steps. It writes the track, in
 * the given unit, and the times of the bounces. */
static void write_cart(const char *unit, double per_metre) {
  enum { STEPS_PER_ROW = 500, ROWS = 1200 };
  const double step = 1e-5, gravity = 9.81 * sin(10 * degree);
  FILE *track = fopen(scratch_path("track.csv"), "w"),
       *times = fopen(scratch_path("times.csv"), "w");
  require(track && times, "cannot write the records");
  fprintf(track, "time (s),position (%s)\n", unit);
  fputs("time (s)\n", times);
  double x = -0.3, v = 0;
  for (int i = 0; i < ROWS * STEPS_PER_ROW; i++) {
    if (i % STEPS_PER_ROW == 0)
      fprintf(track, "%.6f,%.7g\n", i * step, -per_metre * (x + 3e-5 * sin((double)i * i)));
    v += step * (gravity - (x > 0 ? x * sqrt(x) * (stiffness + damping * v) : 0));
    if (x <= 0 && x + step * v > 0)
      fprintf(times, "%.5f\n", i * step);
    x += step * v;
  }
  fclose(track);
  fclose(times);
}

/* The flights measure the incline far better than it was stated. */
static void a_track_corrects_a_rough_incline(void **state) {
  (void)state;
  write_cart("m", 1);
  json_t *result = FIT("track.csv " HERTZ " --friction 0 --incline 10.6+-0.5deg");
  assert_relative(number_at(result, "experiments/0/rig/incline/value"), 10 * degree, 0.002);
  assert_relative(fitted(result, "k"), stiffness, 0.02);
  assert_relative(fitted(result, "c"), damping, 0.02);
  assert_false(has_warning(result, "gravity-differs"));
  assert_false(has_warning(result, "tolerance-exceeded"));
  result = FIT("track.csv " HERTZ " --friction 0 --incline 10.6+-0.1deg");
  assert_true(has_warning(result, "tolerance-exceeded"));
}

/* Lengths and speeds go as sin(incline), so k goes as its -1/2 power and c as its -3/2 power. */
static void an_incline_that_sets_the_scale_widens_the_intervals(void **state) {
  (void)state;
  write_cart("px", 2000);
  const double reach = 1.96 * 0.3 * degree / tan(10 * degree);
  json_t *result = FIT("track.csv " HERTZ " --friction 0 --incline 10+-0.3deg");
  assert_relative(relative_reach(result, "k"), 0.5 * reach, 0.2);
  assert_relative(relative_reach(result, "c"), 1.5 * reach, 0.2);
  assert_true(covers(result, "k", stiffness) && covers(result, "c", damping));

  json_t *steeper = FIT("times.csv " HERTZ ",k=2e4 --incline 10.3deg");
  result = FIT("times.csv " HERTZ ",k=2e4 --incline 10+-0.3deg");
  const double shift = log(fitted(result, "c") / fitted(steeper, "c"));
  assert_true(covers(result, "c", damping) && !covers(steeper, "c", damping));
  assert_relative(relative_reach(result, "c"), 1.96 * shift, 0.2);
  assert_refused("impactfit fit times.csv " HERTZ " --speed 1+-1%", "does not apply");
}

static void every_hint_of_the_budget_can_be_pasted(void **state) {
  (void)state;
#define LOOPS                                                                                      \
  DATA("datasets/baseball_15.csv")                                                                 \
  DATA("datasets/baseball_25.csv") "--model hunt-crossley --threads 1 --uncertainty linear"
  json_t *budget = at_path(FIT(LOOPS " --mass 146g --speed 15,25 --rig none"), "inference/budget");
  assert_int_equal(json_array_size(budget), 4);
  assert_string_equal(text_at(budget, "3/flag"), "--speed 15+-1%,25+-1%");
  for (size_t i = 0; i < json_array_size(budget); i++) {
    json_t *line = json_array_get(budget, i);
    const char *name = text_at(line, "name");
    json_t *result = FIT(LOOPS " %s %s %s", strcmp(name, "mass") == 0 ? "" : "--mass 146g",
                         strcmp(name, "speed") == 0 ? "" : "--speed 15,25", text_at(line, "flag"));
    assert_string_equal(text_at(result, format("experiments/1/rig/%s/source", name)), "roughly");
  }
}

static void a_doubt_widens_intervals_and_moves_no_estimate(void **state) {
  (void)state;
#define PLATE                                                                                      \
  DATA("datasets/plate.csv") "--mass 58g --gravity 9.81 --threads 1 --uncertainty linear"
  json_t *doubted = FIT(PLATE), *sound = FIT(PLATE " --rig none");
  assert_non_null(strstr(text_at(doubted, "experiments/0/rig_doubt"), "gain"));
  assert_false(has_warning(doubted, "rig-effect"));
  assert_relative(fitted(doubted, "k"), fitted(sound, "k"), 1e-9);
  assert_relative(fitted(doubted, "c"), fitted(sound, "c"), 1e-9);
  assert_true(relative_reach(doubted, "p") > relative_reach(sound, "p"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_track_corrects_a_rough_incline),
      cmocka_unit_test(an_incline_that_sets_the_scale_widens_the_intervals),
      cmocka_unit_test(every_hint_of_the_budget_can_be_pasted),
      cmocka_unit_test(a_doubt_widens_intervals_and_moves_no_estimate)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
