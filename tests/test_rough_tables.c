/* Simulated tables as people write them: heights, rounded values, spare columns, trigger times. */
#include "experiment/track/slow_noise.h"
#include "support/bouncing.h"
#include "support/fitting.h"
#include "table/read.h"
#include "table/rounding.h"

#define ANSWERS "'" IFIT_SOURCE_DIR "/tests/cases/answers'"
#define HUNT_CROSSLEY " --model hunt-crossley --threads 1 --mass "

static const char soft_ball[] = "--model spring-dashpot --mass 1";
static const char *const flights[] = {"", "--diameter 300mm", "--incline 30deg --friction 0.3"};

static void the_apexes_of_bounce_give_its_law(void **state) {
  (void)state;
  json_t *result = FIT(ANSWERS "/soft_heights.csv %s", soft_ball);
  assert_relative(fitted(result, "k"), 2000, 1e-3);
  assert_relative(fitted(result, "c"), 15, 1e-3);
  assert_false(has_warning(result, "rounded"));
  for (size_t f = 1; f < IFIT_COUNT(flights); f++) {
    json_t *drops = run_json("impactfit bounce --json %s --set k=2000,c=15 %s --contacts 1 "
                             "--sweep height=0.2,0.4,0.7,1,2",
                             soft_ball, flights[f]);
    const double heights[] = {0.2, 0.4, 0.7, 1, 2};
    const char *text = "drop height,rebound height\n";
    for (size_t i = 0; i < IFIT_COUNT(heights); i++)
      text = format("%s%g,%.12g\n", text, heights[i],
                    number_at(drops, format("runs/%zu/contacts/0/apex", i)));
    scratch_file("heights.csv", text);
    result = QUICK_FIT("heights.csv %s %s", soft_ball, flights[f]);
    assert_relative(fitted(result, "k"), 2000, 1e-3);
    assert_relative(fitted(result, "c"), 15, 1e-3);
  }
}

static void the_times_and_the_track_of_bounce_give_its_law(void **state) {
  (void)state;
  for (size_t f = 0; f < IFIT_COUNT(flights); f++) {
    const char *drop =
        format("impactfit bounce %s --set k=2000,c=8 --height 1 %s", soft_ball, flights[f]);
    json_t *run = at_path(run_json("%s --json", drop), "runs/0/contacts");
    const char *text = "time\n";
    for (size_t i = 0; i < json_array_size(run); i++)
      text = format("%s%.12g\n", text, number_at(run, format("%zu/touch_down", i)));
    scratch_file("times.csv", text);
    assert_int_equal(
        run_shell("%s --trace --time-step 4ms | cut -d, -f1,2 >track.csv", drop).status, 0);
    for (int track = 0; track < 2; track++) {
      json_t *result = QUICK_FIT("%s.csv %s %s", track ? "track" : "times", soft_ball, flights[f]);
      assert_relative(fitted(result, "k"), 2000, 0.01);
      assert_relative(fitted(result, "c"), 8, 0.01);
      assert_false(has_warning(result, "missed-trigger"));
    }
  }
}

/* Its first touch lies far above where its contacts seem to begin, so its low flights land slowly.
 */
static void a_stiffening_ball_is_followed_to_its_lowest_flights(void **state) {
  (void)state;
  assert_int_equal(run_shell("impactfit bounce --model hunt-crossley --mass 1 --height 1 --set "
                             "k=1e7,c=3e6,p=2.5 --until 2.7 --trace --time-step 1ms | "
                             "awk -F, 'NR == 1 {print \"time,position\"; next} "
                             "{printf \"%%s,%%.3f\\n\", $1, $2}' >low.csv")
                       .status,
                   0);
  assert_near(fitted(QUICK_FIT("low.csv" HUNT_CROSSLEY "1"), "p"), 2.5, 0.03);
}

/* The variance of long means of a first-order process is (1 + r) / (1 - r) times that of white. */
static void slow_noise_is_found_from_a_few_flights(void **state) {
  (void)state;
  enum { TRIALS = 40, FLIGHTS = 4, PER_BIN = 10 };
  const double kept = 0.85, truth = (1 + kept) / (1 - kept);
  uint64_t seed = 7;
  double logs = 0, noise = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    flight_errors errors[FLIGHTS] = {{0}};
    for (flight_errors *f = errors; f < errors + FLIGHTS; f++)
      for (; f->count < SLOW_NOISE_BINS; f->count++) {
        double *bin = f->bins[f->count];
        bin[SLOW_TIME] = (double)f->count;
        bin[SLOW_POSITION] = 1;
        for (int i = 0; i < PER_BIN; i++) {
          noise = kept * noise + sqrt(1 - kept * kept) * seeded_normal(&seed);
          bin[SLOW_ERROR] += noise / sqrt(PER_BIN);
        }
      }
    logs += log(ifit_track_slow_variance(errors, FLIGHTS, 0) / truth) / TRIALS;
  }
  /* It is raised a little for doubt, and never much. */
  require(logs > 0 && logs < log(1.4), "%g times the truth", exp(logs));
}

static void whole_milliseconds_do_not_fix_the_exponent(void **state) {
  (void)state;
  const char *const losses[] = {"squares", "huber", "cauchy"};
  for (size_t i = 0; i < IFIT_COUNT(losses); i++) {
    json_t *result =
        FIT(ANSWERS "/whole_milliseconds.csv" HUNT_CROSSLEY "146g --loss %s", losses[i]);
    json_t *interval = at_path(result, "parameters/p/interval");
    assert_true(json_number_value(json_array_get(interval, 0)) < 1.5);
    assert_true(json_is_null(json_array_get(interval, 1)) || number_at(interval, "1") > 1.5);
    assert_contains(warning_text(result, "rounded"), "duration is rounded to steps of 0.001 s");
    assert_true(covers(result, "sigma_b", 0.1));
  }
  const run_result ranking =
      run_shell("impactfit compare " ANSWERS "/whole_milliseconds.csv --mass 146g --out ranks "
                "--uncertainty linear --threads 1");
  assert_contains(ranking.out, " 1  hunt-crossley");
}

static void rounded_repeats_share_their_error(void **state) {
  (void)state;
  json_t *result = FIT(ANSWERS "/rounded_repeats.csv" HUNT_CROSSLEY "58g");
  assert_true(covers(result, "k", 5e5) && covers(result, "c", 5e4) && covers(result, "p", 1.5));
  assert_string_equal(status_of(result, "k"), "determined");
  assert_true(has_warning(result, "rounded"));
}

/* The deviation of one mean of equal readings is the step over the root of 12, however many. */
static void stated_deviations_count_unless_rounding_is_coarser(void **state) {
  (void)state;
  const double stated[] = {0.0001, 0.02}, expected[] = {0.01 / sqrt(12), 0.02 / sqrt(9)};
  double widths[2];
  for (int i = 0; i < 2; i++) {
    const char *text = "speed,cor,cor_sd\n";
    for (int row = 0; row < 9; row++)
      text = format("%s2,0.83,%g\n", text, stated[i]);
    scratch_file("stated.csv", text);
    json_t *result = QUICK_FIT("stated.csv %s --fix k=1e4", soft_ball);
    widths[i] =
        number_at(result, "parameters/c/interval/1") - number_at(result, "parameters/c/interval/0");
    assert_int_equal(has_warning(result, "rounded"), i == 0);
  }
  assert_relative(widths[0] / widths[1], expected[0] / expected[1], 0.05);
}

static double step_in(ifit_table *table, double value) {
  assert_non_null(table);
  const ifit_rounding rounding = ifit_table_rounding(table, IFIT_COL_DURATION);
  ifit_table_free(table);
  return ifit_rounding_step(&rounding, value);
}

static double step_of_text(const char *cells, double milliseconds) {
  const char *path = scratch_file("steps.csv", format("duration (ms)\n%s\n", cells));
  ifit_error error;
  return 1000 * step_in(ifit_table_read(path, NULL, &error), milliseconds / 1000);
}

static void the_step_is_found_as_written(void **state) {
  (void)state;
  assert_relative(step_of_text("2\n2\n2", 2), 1, 1e-9);
  assert_relative(step_of_text("2.000\n2.000\n2.000", 2), 0.001, 1e-9);
  assert_relative(step_of_text("2.100\n2.300\n2.400\n2.700", 2), 0.1, 1e-9);
  assert_relative(step_of_text("15\n25\n30\n45\n50\n65", 20), 5, 1e-9);
  assert_relative(step_of_text("8.3333\n12.5000\n16.6667\n29.1667", 10), 1000.0 / 240, 1e-4);
  assert_relative(step_of_text("0.912\n3.47\n7.21\n12.3\n45.6", 12.3), 0.1, 1e-9);
  assert_true(step_of_text("2\n3", 2) == 0);
}

static void columns_in_memory_show_their_step_in_any_unit(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int trial = 0; trial < 200; trial++) {
    const double step = 1e-3 * exp(seeded_normal(&seed));
    double exact[30], rounded[30];
    for (size_t i = 0; i < IFIT_COUNT(exact); i++) {
      exact[i] = step * (40 + 4 * seeded_normal(&seed));
      rounded[i] = step * round(exact[i] / step);
    }
    for (int is_rounded = 0; is_rounded < 2; is_rounded++) {
      const ifit_arrays arrays = {"simulated", 1, IFIT_COUNT(exact), (const char *[]){"duration"},
                                  (const double *[]){is_rounded ? rounded : exact}};
      ifit_error error;
      const double found = step_in(ifit_table_from_arrays(&arrays, NULL, &error), exact[0]);
      assert_near(found / step, is_rounded, 1e-3);
    }
  }
}

/* cor falls with speed, in a way that the fitted law misses, and by these with heat and wetness. */
static json_t *fit_spare_columns(double per_degree, double when_wet, uint64_t seed,
                                 const char *flags) {
  const char *text = "speed,cor,temperature,surface,We,mid,loss,heat,trial\n";
  for (int i = 0; i < 48; i++) {
    const double speed = 1 + i / 8.0, warmer = 5 * seeded_normal(&seed);
    const bool wet = seeded_normal(&seed) > 0;
    const double cor =
        0.9 - 0.02 * speed + per_degree * warmer + when_wet * wet + 0.005 * seeded_normal(&seed);
    text = format("%s%g,%.4f,%.1f,%s,%.3g,%.3g,%.3f,%.4g,%d\n", text, speed, cor, 20 + warmer,
                  wet ? "wet" : "dry", 30 * speed * speed, pow(speed - 4, 2), 1 - cor * cor,
                  (1 - cor * cor) * speed * speed, i + 1);
  }
  scratch_file("spare.csv", text);
  return QUICK_FIT("spare.csv %s --fix k=1e4 %s", soft_ball, flags);
}

static void a_column_that_matters_is_named(void **state) {
  (void)state;
  const char code[] = "unused-column-matters";
  assert_contains(warning_text(fit_spare_columns(-0.003, 0, 1, ""), code),
                  "(\"temperature\"), with a rank correlation of -0.");
  assert_contains(warning_text(fit_spare_columns(0, -0.03, 2, "--rows speed=2:"), code),
                  "(\"surface\") being");
  for (uint64_t seed = 3; seed < 9; seed++)
    assert_false(has_warning(fit_spare_columns(0, 0, seed, ""), code));
}

static void viscosity_matters_to_measured_drops(void **state) {
  (void)state;
  if (!have_measured_data())
    skip();
  json_t *result =
      QUICK_FIT("'%s' --model spring-dashpot", measured_path("drops/all_viscosities.csv"));
  assert_contains(warning_text(result, "unused-column-matters"),
                  "(\"Oh\"), with a rank correlation of -0.9");
}

static void a_falling_cor_is_no_missed_trigger(void **state) {
  (void)state;
  json_t *result = QUICK_FIT(ANSWERS "/clean_times.csv" HUNT_CROSSLEY "58g");
  assert_false(has_warning(result, "missed-trigger"));
  assert_int_equal(json_array_size(at_path(result, "experiments/0/contacts")), 14);
  for (int line = 3; line <= 16; line++) {
    result =
        run_json("sed %dd " ANSWERS "/clean_times.csv >gap.csv && impactfit fit gap.csv --json "
                 "--out fit --uncertainty linear --fix p=1.5,k=5e5" HUNT_CROSSLEY "58g",
                 line);
    assert_true(has_warning(result, "missed-trigger"));
    assert_relative(fitted(result, "c"), 5e4, 0.02);
  }
  for (int c = 1; c <= 4; c++) {
    result = run_json("(echo time; impactfit bounce --set k=5e5,c=%de5,p=1.5 --height 2 "
                      "--contacts 12 --json" HUNT_CROSSLEY "58g | sed -n 's/.*touch_down\": "
                      "\\(.*\\),/\\1/p') >steep.csv && impactfit fit steep.csv --json --out fit "
                      "--uncertainty linear --fix p=1.5,k=5e5" HUNT_CROSSLEY "58g",
                      c);
    require(!has_warning(result, "missed-trigger"), "c = %de5", c);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_apexes_of_bounce_give_its_law),
      cmocka_unit_test(the_times_and_the_track_of_bounce_give_its_law),
      cmocka_unit_test(a_stiffening_ball_is_followed_to_its_lowest_flights),
      cmocka_unit_test(slow_noise_is_found_from_a_few_flights),
      cmocka_unit_test(whole_milliseconds_do_not_fix_the_exponent),
      cmocka_unit_test(rounded_repeats_share_their_error),
      cmocka_unit_test(stated_deviations_count_unless_rounding_is_coarser),
      cmocka_unit_test(the_step_is_found_as_written),
      cmocka_unit_test(columns_in_memory_show_their_step_in_any_unit),
      cmocka_unit_test(a_column_that_matters_is_named),
      cmocka_unit_test(viscosity_matters_to_measured_drops),
      cmocka_unit_test(a_falling_cor_is_no_missed_trigger),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
