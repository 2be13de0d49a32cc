/* Records as people have them: several impacts, no units, pixels, runs and sheets. All are
 * simulated but the cart's. */
#include "core/text.h"
#include "support/fitting.h"
#include "support/table_workbook.h"

#include <string.h>

#define CASE(name) "'" IFIT_SOURCE_DIR "/tests/cases/files/" name "' "
#define DASHPOT "--model spring-dashpot "

static json_t *pulse_of(json_t *result) {
  return at_path(result, "experiments/0/impacts/0");
}

static void inspect_lists_and_draws_the_impacts(void **state) {
  (void)state;
  json_t *found = at_path(
      run_json("impactfit inspect --json --out shown " CASE("push_then_hit.csv")), "impacts");
  assert_int_equal(json_array_size(found), 2);
  assert_string_equal(text_at(found, "0/note"), "a push");
  assert_near(number_at(found, "1/time"), 1.2, 0.005);
  assert_near(number_at(found, "1/duration"), 0.08, 0.01);
  assert_near(number_at(found, "1/speed_change"), -1.1 * 0.9, 0.01);
  assert_contains(run_shell("cat shown/*.html").out, "impact 2, fitted");
}

static void the_collision_is_fitted_and_not_the_push(void **state) {
  (void)state;
  const char *const flags[] = {"--speed 0.9", "--speed 0.9 --onset 1.2", "--speed 0.9 --impact 2",
                               ""};
  for (size_t i = 0; i < 4; i++) {
    json_t *result = QUICK_FIT(CASE("push_then_hit.csv") "--model thornton %s", flags[i]);
    assert_int_equal(number_at(result, "experiments/0/first_impact"), 2);
    assert_near(number_at(pulse_of(result), "onset"), 1.2, 0.025);
    assert_near(number_at(pulse_of(result), "speed"), 0.9, 0.03);
    assert_int_equal(has_warning(result, "impact-chosen"), i % 3 == 0);
    assert_near(number_at(pulse_of(result), "fitted/cor"), 0.1, 0.02);
  }
  json_t *push = QUICK_FIT(CASE("push_then_hit.csv") DASHPOT "--speed 0.9 --impact 1");
  assert_near(number_at(pulse_of(push), "onset"), 0.3, 0.1);
  assert_refused("impactfit fit --speed 0.9 --impact 3 " CASE("push_then_hit.csv"),
                 "holds 2 impacts");
  assert_refused("impactfit fit --speed 0.9 --onset 1.8 " CASE("push_then_hit.csv"),
                 "no contact begins near");
}

/* Two like pulses, of which only the second changes the speed by 1 to 2 times 3 m/s. */
static void the_speed_chooses_among_like_pulses(void **state) {
  (void)state;
  run_shell("awk 'BEGIN { print \"t (s),acceleration (m/s^2)\"; for (i = 0; i < 600; i++) { j = i "
            "%% 300 - 100; "
            "print i / 1e4 \",\" (j > 0 && j < 50) * (i < 300 ? 500 : 1500) * sin(j * 3.14159 / "
            "50) } }' >two.csv");
  assert_int_equal(
      number_at(QUICK_FIT("two.csv " DASHPOT "--speed 3"), "experiments/0/first_impact"), 2);
  assert_int_equal(
      number_at(QUICK_FIT("two.csv " DASHPOT "--speed 1"), "experiments/0/first_impact"), 1);
}

static void a_phone_on_a_cart_gives_its_collision(void **state) {
  (void)state;
  if (!have_measured_data())
    skip();
  const char *line = format("'%s' --column acceleration=3 " DASHPOT,
                            measured_path("cart/phyphox_push_and_collision.csv"));
  json_t *result = QUICK_FIT("%s", line);
  assert_near(number_at(pulse_of(result), "onset"), 2.2, 0.05);
  assert_true(has_warning(result, "speed-integrated") && has_warning(result, "slides-on"));
  json_t *hit =
      at_path(run_json("impactfit inspect --json %s --mass 1 --mass2 1", line), "impacts/1");
  assert_near(number_at(hit, "time"), 2.2, 0.02);
  assert_near(number_at(hit, "duration"), 0.08, 0.03);
}

static void a_height_gives_a_pulse_its_speed(void **state) {
  (void)state;
  assert_refused("impactfit fit " CASE("one_pulse.csv"), "--height");
  json_t *result = QUICK_FIT(CASE("one_pulse.csv") DASHPOT "--height 46cm");
  assert_relative(number_at(pulse_of(result), "speed"), sqrt(2 * 9.81 * 0.46), 1e-9);
  assert_refused("impactfit fit --height 46cm --speed 3 " CASE("one_pulse.csv"), "give only one");
}

static void assumed_units_are_marked_and_doubted(void **state) {
  (void)state;
  assert_contains(run_shell("impactfit inspect " CASE("no_units.txt")).out,
                  "292.5 N (unit assumed)");
  const run_result run =
      run_shell("impactfit fit --uncertainty linear --json " DASHPOT CASE("no_units.txt"));
  assert_contains(run.out, "\"assumed-units\"");
  assert_contains(run.out, "displacement in m, force in N");
  json_t *stated =
      QUICK_FIT(CASE("no_units.txt") DASHPOT "--column 'force=1 mN' --column 'displacement=2 um'");
  assert_false(has_warning(stated, "assumed-units"));
}

/* Each record is sound in the units of its flags, and implausible in SI. */
static void every_kind_doubts_its_units(void **state) {
  (void)state;
  const struct {
    const char *header, *rows, *flags, *unit;
  } records[] = {
      {"speed,duration", "i < 6; i++) print 1 + i, 4 - i / 5", "", "duration=2 ms"},
      {"displacement,force", "i < 60; i++) print 8 * sin(i / 19), 125 * sin(i / 19)",
       "--speed 1 --mass 1", "displacement=1 mm"},
      {"time,force", "i < 200; i++) print i / 10, (i > 50 && i < 110) * 900 * sin((i - 50) / 19.1)",
       "--speed 2 --mass 1", "time=1 ms"},
      {"time,position", "i < 200; i++) { t = i % 64 / 100; print i / 100, 314 * t - 490 * t * t }",
       "", "position=2 cm"},
      {"time", "i < 12; i++) print 3000 * (1 - 0.85 ^ i)", "", "time=1 ms"}};
  for (size_t i = 0; i < sizeof records / sizeof *records; i++) {
    run_shell("awk -v OFS=, 'BEGIN { print \"%s\"; for (i = 0; %s }' >bare.csv", records[i].header,
              records[i].rows);
    assert_contains(run_shell("impactfit inspect bare.csv %s 2>&1", records[i].flags).out,
                    "leaves out units");
    const run_result run = run_shell("impactfit inspect bare.csv %s --column '%s' 2>&1",
                                     records[i].flags, records[i].unit);
    require(!strstr(run.out, "implausible") && !strstr(run.out, "not ready"), "%s", run.out);
  }
}

static void even_samples_are_no_bounce_times(void **state) {
  (void)state;
  run_shell("echo 'time (s)' >even.csv; seq 0 0.01 2 >>even.csv; true");
  assert_refused("impactfit fit even.csv", "evenly spaced");
  assert_refused("impactfit fit even.csv --kind bounce-times", "evenly spaced");
}

static void a_video_is_scaled_from_gravity_or_a_length(void **state) {
  (void)state;
  assert_refused("impactfit fit " CASE("pixels.csv"), "--frame-rate");
  const char *const flags[] = {"", "--pixel 30cm/300px"};
  for (size_t i = 0; i < 2; i++) {
    json_t *result = QUICK_FIT(CASE("pixels.csv") DASHPOT "--frame-rate 120 %s", flags[i]);
    json_t *first = at_path(result, "experiments/0/contacts/0");
    assert_relative(number_at(result, "experiments/0/pixel"), 1e-3, 0.003);
    assert_near(number_at(first, "fitted_rebound_speed") / number_at(first, "speed"), 0.8, 0.002);
    assert_int_equal(has_warning(result, "scaled-from-gravity"), i == 0);
    assert_string_equal(text_at(result, "quality"), "close");
  }
}

/* F = k x^1.5 with k = 1000, over a travel of 1 um. The retract is listed either way round. */
static void approach_and_retract_are_joined(void **state) {
  (void)state;
  for (int backwards = 0; backwards < 2; backwards++) {
    run_shell(
        "awk -v OFS=, 'function f(x) { return x > 0 ? 1e12 * (x / 1e9) ^ 1.5 : 0 } BEGIN { print "
        "\"Approach z (nm),Approach force (nN),Retract z (nm),Retract force (nN)\"; for (i = 0; i "
        "< 100; "
        "i++) { x = 10 * i - 300; y = %d ? x - 5 : 685 - 10 * i; print x, f(x), y, f(y) } }' "
        ">afm.csv",
        backwards);
    json_t *result = QUICK_FIT("afm.csv --model hunt-crossley --fix p=1.5,c=0");
    assert_int_equal(number_at(result, "experiments/0/strokes"), 2);
    assert_relative(fitted(result, "k"), 1000, 0.005);
  }
}

/* Pulses of 5 ms, whose impulses suit 1, 2 and 3 m/s. */
static void all_runs_are_fitted_at_once(void **state) {
  (void)state;
  run_shell("awk 'BEGIN { for (i = -1; i < 150; i++) for (r = 1; r <= 3; r++) { "
            "if (i < 0) printf \"Time (s) Run #%%d,Force (N) Run #%%d\", r, r; "
            "else printf \"%%g,%%g\", i / 1e4, (i > 50 && i < 100) * r * 628.3 * sin((i - 50) * "
            "3.14159 / 50); "
            "printf r < 3 ? \",\" : \"\\n\" } }' >runs.csv");
  assert_refused("impactfit fit runs.csv --mass 1 --speed 1", "--run all");
  json_t *result = QUICK_FIT("runs.csv --run all --mass 1 --speed 1,2,3 " DASHPOT);
  assert_int_equal(json_array_size(at_path(result, "experiments")), 3);
  assert_string_equal(text_at(result, "experiments/2/settings/run"), "3");
  assert_near(number_at(result, "experiments/2/impacts/0/speed"), 3, 0);
  assert_relative(fitted(result, "k"), pow(M_PI / 5e-3, 2), 0.01);
  assert_contains(read_file(scratch_path("fit/report.html")), "runs.csv, run 2");
  assert_refused("impactfit fit runs.csv --run all --mass 1 --speed 1,2,30", "runs.csv, run 3:");
  assert_near(
      number_at(run_json("impactfit inspect runs.csv --run all --json"), "1/impacts/0/peak"),
      2 * 628.3, 1);
}

static void write_sheets(const char *second_name) {
  ifit_text parts = {0};
  ifit_text_printf(
      &parts,
      "<workbook><sheets><sheet name='Monday' r:id='a'/><sheet name='%s' "
      "r:id='b'/></sheets></workbook>\f"
      "<Relationships><Relationship Id='a' Type='/worksheet' Target='worksheets/sheet1.xml'/>"
      "<Relationship Id='b' Type='/worksheet' "
      "Target='worksheets/sheet2.xml'/></Relationships>\f<sst/>\f<styleSheet/>\f",
      second_name);
  for (int sheet = 0; sheet < 2; sheet++) {
    ifit_text_add(
        &parts,
        "<worksheet><sheetData><row><c t='str'><v>speed</v></c><c t='str'><v>cor</v></c></row>");
    for (int row = 0; row < 4 + sheet; row++)
      ifit_text_printf(&parts, "<row><c><v>%d</v></c><c><v>%.3f</v></c></row>", row + 1,
                       0.801 - 0.002 * (row % 2));
    ifit_text_add(&parts, "</sheetData></worksheet>\f");
  }
  assert_true(write_workbook(scratch_path("book.xlsx"), ifit_text_view(&parts), parts.length));
  ifit_text_free(&parts);
}

static void all_sheets_are_fitted_at_once(void **state) {
  (void)state;
  write_sheets("Tuesday");
  scratch_file("study.yaml", "experiments:\n  - {file: book.xlsx, sheet: all}\n");
  const char *const inputs[] = {"book.xlsx --sheet all", "study.yaml"};
  for (size_t i = 0; i < 2; i++) {
    json_t *result = QUICK_FIT("%s " DASHPOT, inputs[i]);
    assert_int_equal(number_at(result, "experiments/0/points"), 4);
    assert_int_equal(number_at(result, "experiments/1/points"), 5);
    assert_string_equal(text_at(result, "experiments/1/settings/sheet"), "Tuesday");
  }
  write_sheets("All");
  assert_int_equal(
      json_array_size(at_path(QUICK_FIT("book.xlsx --sheet all " DASHPOT), "experiments")), 1);
  assert_int_equal(
      json_array_size(at_path(QUICK_FIT("book.xlsx --sheet '*' " DASHPOT), "experiments")), 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(inspect_lists_and_draws_the_impacts),
      cmocka_unit_test(the_collision_is_fitted_and_not_the_push),
      cmocka_unit_test(the_speed_chooses_among_like_pulses),
      cmocka_unit_test(a_phone_on_a_cart_gives_its_collision),
      cmocka_unit_test(a_height_gives_a_pulse_its_speed),
      cmocka_unit_test(assumed_units_are_marked_and_doubted),
      cmocka_unit_test(every_kind_doubts_its_units),
      cmocka_unit_test(even_samples_are_no_bounce_times),
      cmocka_unit_test(a_video_is_scaled_from_gravity_or_a_length),
      cmocka_unit_test(approach_and_retract_are_joined),
      cmocka_unit_test(all_runs_are_fitted_at_once),
      cmocka_unit_test(all_sheets_are_fitted_at_once),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
