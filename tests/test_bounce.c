/* `bounce`, against the reference, plain integration and its own fits. */
#include "support/bouncing.h"

#include <impactfit/bounce.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BALL "impactfit bounce --model damper --set k=2000,k3=2,c=15 --mass 1 "

/* The number in the next cell, which is NaN if that is empty. */
static double next_cell(const char **at) {
  const double value = **at == ',' || **at == '\n' ? NAN : strtod(*at, NULL);
  *at += strcspn(*at, ",\n") + 1;
  return value;
}

static const char *below_header(const char *csv, const char *header) {
  assert_memory_equal(csv, header, strlen(header));
  return csv + strlen(header);
}

static void the_damper_sweep_matches_the_reference(void **state) {
  (void)state;
  const char *header = "c,contact,touch_down,lift_off,apex\n";
  const run_result run = run_shell(BALL "--height 20 --until 25 --sweep c=0,15,25,50,100");
  const char *ours = below_header(run.out, header);
  for (const char *theirs =
           below_header(read_file(IFIT_SOURCE_DIR "/tests/reference/damper_drop.csv"), header);
       *theirs;) {
    assert_true(*ours);
    const double expected = next_cell(&theirs), actual = next_cell(&ours);
    if (isnan(expected))
      assert_true(isnan(actual));
    else
      assert_relative(actual, expected, 1e-6);
  }
  assert_string_equal(ours, "");
  assert_contains(run.err,
                  "c = 0: 6 bounces in 25 s, and not yet at rest\nc = 15: 6 bounces, then rest");
  json_t *json = run_json(BALL "--height 20 --until 25 --sweep c=0,15,25,50,100 --json");
  const int bounces[] = {6, 6, 4, 1, 0};
  for (size_t i = 0; i < IFIT_COUNT(bounces); i++) {
    assert_near(number_at(json, format("runs/%zu/bounces", i)), bounces[i], 0);
    assert_string_equal(text_at(json, format("runs/%zu/ended", i)), i == 0 ? "time-limit" : "rest");
  }
}

static void trajectories_match_plain_integration(void **state) {
  (void)state;
  enum { ROWS = 501 };
  const double drag = 1.204 * 0.5 * M_PI * 0.1 * 0.1 / 8 / 0.02, slope = 9.81 * sin(M_PI / 6);
  const struct {
    const char *flags;
    bouncer body;
  } cases[] = {
      {"damper --set k=200,c=0.2 --diameter 10cm", {0.02, 200, 1, 0.2, 0, true, 9.81, 0, drag}},
      {"spring-dashpot --set k=200,c=0.4 --incline 30deg --friction 0.2",
       {0.02, 200, 1, 0.4, 0, false, slope, 0.2}},
      {"kuwabara-kono --set k=2000,c=2,p=1.5 --gravity 5", {0.02, 2000, 1.5, 2, 0.5, false, 5}},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    bouncer body = cases[i].body;
    body.height = 0.5, body.step = 1e-5;
    double heights[ROWS];
    assert_true(simulate_bounces(&body, 0.004, ROWS, heights).count >= 3);
    const char *at = below_header(
        run_shell(
            "impactfit bounce --model %s --mass 20g --height 0.5 --until 2 --trace --time-step 4ms",
            cases[i].flags)
            .out,
        "time,position,velocity\n");
    for (int row = 0; row < ROWS; row++, next_cell(&at)) {
      assert_true(*at);
      assert_near(next_cell(&at), 0.004 * row, 1e-9);
      assert_near(next_cell(&at), heights[row], 2e-5);
    }
    assert_string_equal(at, "");
  }
}

static void a_first_speed_may_point_either_way(void **state) {
  (void)state;
  json_t *json = run_json(BALL "--sweep height=0,2 --sweep speed=-3,3 --json");
  for (int run = 0; run < 4; run++) {
    const double height = run < 2 ? 0 : 2, speed = run % 2 ? 3 : -3,
                 landing = sqrt(9 + 2 * 9.81 * height);
    assert_near(number_at(json, format("runs/%d/contacts/0/touch_down", run)),
                (landing - speed) / 9.81, 1e-12);
    assert_near(number_at(json, format("runs/%d/contacts/0/impact_speed", run)), landing, 1e-12);
  }
  assert_string_equal(run_shell(BALL "--height 20 --until 1").out,
                      "contact,touch_down,lift_off,apex\n");
}

static void a_noisy_track_is_fitted_back(void **state) {
  (void)state;
  const char *at = below_header(run_shell(BALL "--height 20 --trace --time-step 1kHz").out,
                                "time,position,velocity\n");
  FILE *file = fopen(scratch_path("noisy.csv"), "w");
  assert_non_null(file);
  fputs("# SIMULATED\ntime,position\n", file);
  for (uint64_t seed = 5; *at; next_cell(&at)) {
    const double time = next_cell(&at);
    fprintf(file, "%.9g,%.9g\n", time, next_cell(&at) + 0.01 * seeded_normal(&seed));
  }
  fclose(file);
  json_t *fit = fit_json("noisy.csv --model damper --mass 1 --fix k3=2 --out noisy");
  assert_relative(number_at(fit, "parameters/k/value"), 2000, 0.01);
  assert_relative(number_at(fit, "parameters/c/value"), 15, 0.01);

  json_t *again = run_json("impactfit bounce --from noisy/result.json --sweep height=20,80 --json");
  assert_relative(number_at(again, "runs/0/contacts/0/apex"), 6.72917234, 0.002);
  assert_contains(warning_text(again, "extrapolation"), "faster");
  assert_refused("impactfit bounce --from noisy/result.json --height 1 --out noisy", "holds a fit");
}

static void a_stored_law_meets_a_fixed_surface(void **state) {
  (void)state;
  const char *law =
      "{\"format\": \"impactfit-result\", \"version\": 1, \"model\": \"damper\", \"mass\": 1, "
      "\"parameters\": {\"k\": {\"value\": 2000}, \"k3\": {\"value\": 2}, \"c\": {\"value\": "
      "15}}, ";
  scratch_file("pair.json", format("%s\"mass2\": 3}", law));
  json_t *json = run_json("impactfit bounce --from pair.json --height 20 --json");
  assert_relative(number_at(json, "runs/0/contacts/0/apex"), 6.72917234, 1e-7);
  assert_true(has_warning(json, "two-bodies"));
  scratch_file("massless.json", format("%s\"per_kilogram\": true}", law));
  assert_refused("impactfit bounce --from massless.json --height 1 --diameter 4cm", "add --mass");
}

static void the_report_holds_its_figures_and_a_track(void **state) {
  (void)state;
  assert_int_equal(run_shell(BALL "--height 20 --out one --title '<b>'").status, 0);
  assert_contains(read_file(scratch_path("one/trajectory.csv")), "# SIMULATED");
  assert_contains(read_file(scratch_path("one/report.html")), "<h1>&lt;b&gt;");
  json_t *fit = fit_json("one/trajectory.csv --model damper --mass 1 --fix k3=2");
  assert_string_equal(text_at(fit, "experiments/0/kind"), "track");
  assert_relative(number_at(fit, "parameters/k/value"), 2000, 1e-4);
  assert_relative(number_at(fit, "parameters/c/value"), 15, 1e-4);

  assert_int_equal(run_shell(BALL "--sweep c=25,15,50 --sweep height=5,20 --out grid").status, 0);
  const char *page = read_file(scratch_path("grid/report.html"));
  const char *const parts[] = {"Position against time", "phase portrait", "bounces against c",
                               "bounces against height", "collision number"};
  for (size_t i = 0; i < IFIT_COUNT(parts); i++)
    assert_contains(page, parts[i]);
  assert_contains(read_file(scratch_path("grid/bounces.csv")), "\n25,20,4,rest,4.75155702\n");
}

static void a_grid_is_its_single_runs_on_any_threads(void **state) {
  (void)state;
  const char *law = "impactfit bounce --model hunt-crossley --set T_b=1,c=1e6,p=1.5 --height 5cm";
  const char *grid =
      format("%s --sweep 'k=1 MN/m^1.5:2 MN/m^1.5:12' --sweep mass=100g,200g,0.3kg", law);
  const char *one = run_shell("%s --threads 1", grid).out;
  assert_string_equal(one, run_shell("%s --threads 3", grid).out);
  const char *single = run_shell("impactfit bounce --model hunt-crossley --set k=2e6,c=1e6,p=1.5 "
                                 "--height 0.05 --mass 0.2 | sed '1d; s/^/2000000,0.2,/'")
                           .out;
  assert_true(strlen(single) > 100);
  assert_contains(below_header(one, "k,mass,contact,"), single);
}

static void impossible_values_are_refused_by_name(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"", "--height is missing"},
      {"--height -1", "--height: \"-1\""},
      {"--height 0", "already lies"},
      {"--height 1 --until 0", "--until"},
      {"--height 1 --contacts 2.5", "--contacts"},
      {"--height 1 --gravity -9.81", "--gravity"},
      {"--height 1 --incline 1deg --friction 0.5", "--friction"},
      {"--height 1 --incline 30", "--incline"},
      {"--height 1 --push 3", "--push"},
      {"--height 1 --drag-coefficient 0.4", "--diameter"},
      {"--height 1 --trace --time-step 1ns", "--time-step"},
      {"--height 1 --sweep c=5,-1", "--sweep: c = -1"},
      {"--height 1 --sweep cc=1,2", "\"cc\""},
      {"--height 1 --sweep c=1,2,k=3,4", "repeat --sweep"},
      {"--height 1 --sweep c=1,2 --sweep sigma_b=1,2", "two forms"},
      {"--height 1 --sweep c=0:1:1000 --sweep k=1:2:1000", "more than 100000 points"},
      {"--height 1 --sweep c=0:1:1e12", "--sweep c"},
      {"--sweep height=1,-2", "--sweep height: \"-2\""},
      {"--sweep height=1m,2s", "--sweep height"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_refused(format(BALL "%s", cases[i][0]), cases[i][1]);
  assert_refused("impactfit bounce --height 1 --sweep c=1,2", "--model");
}

static bool stop_at_the_fourth_look(void *context, const char *stage, double fraction) {
  (void)stage, (void)fraction;
  return ++*(int *)context < 4;
}

static void the_library_can_be_stopped(void **state) {
  (void)state;
  ifit_options *options = ifit_options_new();
  assert_true(ifit_options_set(options, "model", "damper", NULL) &&
              ifit_options_set(options, "set", "k=2000,c=0", NULL) &&
              ifit_options_set(options, "height", "2 m", NULL));
  int looks = 0;
  ifit_options_on_progress(options, stop_at_the_fourth_look, &looks);
  ifit_bouncing *bouncing = ifit_bounce(options, NULL);
  ifit_options_free(options);
  assert_non_null(bouncing);
  assert_false(ifit_bouncing_finished(bouncing));
  assert_int_equal(ifit_bouncing_runs(bouncing), 1);
  assert_near(ifit_bouncing_value(bouncing, 0, "bounces"), 3, 0);
  ifit_bounce_contact contact;
  assert_false(ifit_bouncing_contact(bouncing, 0, 3, &contact));
  assert_true(ifit_bouncing_contact(bouncing, 0, 2, &contact));
  const double pace = sqrt(2000), duration = (M_PI + 2 * atan(9.81 / pace / sqrt(4 * 9.81))) / pace;
  assert_relative(contact.lift_off - contact.touch_down, duration, 1e-8);
  assert_true(ifit_bouncing_write(bouncing, scratch_path("stopped"), NULL));
  assert_contains(read_file(scratch_path("stopped/report.html")), "interrupted");
  ifit_bouncing_free(bouncing);
  assert_null(ifit_bounce(NULL, NULL));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_damper_sweep_matches_the_reference),
      cmocka_unit_test(trajectories_match_plain_integration),
      cmocka_unit_test(a_first_speed_may_point_either_way),
      cmocka_unit_test(a_noisy_track_is_fitted_back),
      cmocka_unit_test(a_stored_law_meets_a_fixed_surface),
      cmocka_unit_test(the_report_holds_its_figures_and_a_track),
      cmocka_unit_test(a_grid_is_its_single_runs_on_any_threads),
      cmocka_unit_test(impossible_values_are_refused_by_name),
      cmocka_unit_test(the_library_can_be_stopped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
