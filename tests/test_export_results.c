/* What export takes from a stored result, and how it treats files and titles. */
#include "support/command.h"

#include <expat.h>
#include <impactfit/export.h>
#include <impactfit/law.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STORED IFIT_SOURCE_DIR "/tests/fixtures/result_v1.json"

/* Saves the stored result with `changes` laid over it. */
static void save_changed(const char *name, json_t *changes) {
  json_t *result = json_load_file(STORED, 0, NULL);
  require(json_object_update_recursive(result, changes) == 0, "cannot change the result");
  json_dump_file(result, scratch_path(name), 0);
  json_decref(result);
  json_decref(changes);
}

static json_t *parsed(const char *text) {
  return json_loads(text, 0, NULL);
}

static void check_speeds(const char *flags, double low, double high) {
  json_t *json = run_json("impactfit export %s --to c --json", flags);
  assert_near(number_at(json, "speeds/0"), low, 0.01);
  assert_near(number_at(json, "speeds/1"), high, 0.01);
}

static void speeds_come_from_the_result_or_a_flag(void **state) {
  (void)state;
  check_speeds(STORED, 2, 10);
  check_speeds(STORED " --speed-range '9km/h:18km/h'", 2.5, 5);
  save_changed("stated.json", parsed("{\"inference\": {\"speeds\": [3, 4]}}"));
  check_speeds("--from stated.json", 3, 4);
  save_changed("records.json",
               parsed("{\"experiments\": [{\"speed\": 7}, {\"impacts\": "
                      "[{\"speed\": 5}], \"settings\": {\"diameter\": \"8 cm\"}}]}"));
  check_speeds("records.json", 5, 7);
  assert_near(number_at(run_json("impactfit export records.json --to c --json"), "radius"), 0.04,
              0);
}

static void restitution_alone_needs_a_mass_and_a_stiffness(void **state) {
  (void)state;
  scratch_file("cor.csv", "speed,cor\n1,0.88\n2,0.79\n3,0.715\n4,0.655\n5,0.6\n");
  run_json("impactfit fit cor.csv --model hunt-crossley --fix p=1.5 --json");
#define EXPORT_COR "impactfit export out/cor/result.json --to simbody --radius 0.1 "
  assert_refused(EXPORT_COR, "no mass: supply the body's with --mass. Its stiffness");
  assert_refused(EXPORT_COR "--mass 50g", "--set k=VALUE");
  assert_refused(EXPORT_COR "--set k=3e8", "--mass");
  json_t *json = run_json(EXPORT_COR "--mass 50g --set k=3e8 --speed 3 --json");
  assert_relative(number_at(json, "law/k"), 3e8, 1e-12);
  assert_near(number_at(json, "ours/cor"), 0.715, 0.005);

  run_json("impactfit fit cor.csv --model hunt-crossley --fix p=1.5 --mass 50g --json");
  assert_refused("impactfit export out/cor/result.json --to python", "stiffness is undetermined");
  assert_near(number_at(run_json(EXPORT_COR "--set k=3e8 --speed 3 --json"), "ours/cor"), 0.715,
              0.005);

  /* A drop that lands at 3 m/s keeps that restitution too. */
#define DROP_COR "impactfit bounce --from out/cor/result.json --height 0.4587 --contacts 1 --json "
  assert_true(has_warning(run_json(DROP_COR), "undetermined"));
  const char *const supplies[] = {"--set k=3e8", "--set T_b=1e-5", "--sweep k=3e8,3e9"};
  for (size_t i = 0; i < sizeof supplies / sizeof *supplies; i++) {
    json = run_json(DROP_COR "%s", supplies[i]);
    assert_near(sqrt(number_at(json, "runs/0/contacts/0/apex") / 0.4587), 0.715, 0.005);
    assert_false(has_warning(json, "undetermined"));
  }
}

static void a_measured_contact_stands_in_for_the_status_of_k(void **state) {
  (void)state;
#define OPEN                                                                                       \
  "{\"parameters\": {\"k\": {\"status\": \"undetermined\"}}, \"base\": {\"T_b\": {\"status\": "    \
  "\"undetermined\"}}"
#define DURATIONS(kind)                                                                            \
  ", \"experiments\": [{" kind ", \"quantities\": [{\"name\": \"duration\"}]}]}"
  save_changed("timed.json", parsed(OPEN "}"));
  assert_contains(run_shell("impactfit export timed.json --to c").out, ".k = 2004.6078504332");
  save_changed("track.json", parsed(OPEN DURATIONS("\"kind\": \"track\"")));
  assert_refused("impactfit export track.json --to c", "stiffness is undetermined");
  save_changed("unfitted.json", parsed(OPEN DURATIONS("\"role\": \"validate\"")));
  assert_refused("impactfit export unfitted.json --to c", "stiffness is undetermined");
  save_changed("dropped.json",
               parsed("{\"parameters\": {\"k\": {\"status\": \"undetermined\"}}, "
                      "\"experiments\": [{\"quantities\": [{\"name\": \"cor\"}]}]}"));
  assert_refused("impactfit export dropped.json --to c", "stiffness is undetermined");
}

/* With a free exponent, the time scale at 1 m/s is open although that at the data's speeds is not.
 */
static void a_narrow_band_on_the_duration_does_too(void **state) {
  (void)state;
#define TRACK_WITH_EDGE(time)                                                                      \
  OPEN ", \"experiments\": [{\"kind\": \"track\", \"speed\": 2}], \"inference\": {\"axes\": [], "  \
       "\"edge\": [[" time ", 0.01, 0.3]]}}"
  save_changed("narrow.json", parsed(TRACK_WITH_EDGE("0.03")));
  assert_int_equal(run_shell("impactfit export narrow.json --to c").status, 0);
  save_changed("wide.json", parsed(TRACK_WITH_EDGE("0.0003")));
  assert_refused("impactfit export wide.json --to c", "stiffness is undetermined");
}

static void a_cycle_has_forces_but_no_mass_or_speed(void **state) {
  (void)state;
  save_changed("cycle.json",
               parsed("{\"warnings\": [{\"code\": \"nominal-mass\"}], \"experiments\": "
                      "[{\"kind\": \"cycle\"}], \"inference\": {\"speeds\": [1, 1]}}"));
  assert_true(has_warning(run_json("impactfit export cycle.json --to c --json"), "nominal-mass"));
  assert_refused("impactfit export cycle.json --to mujoco", "--mass");
  assert_refused("impactfit export cycle.json --to mujoco --mass 2", "--speed-range");
}

static void a_comparison_gives_its_leader_or_the_law_named(void **state) {
  (void)state;
  json_t *comparison =
      run_json("impactfit compare " IFIT_SOURCE_DIR "/datasets/damper.csv --mass 1 "
               "--models tsuji,damper --uncertainty none --out both --json");
  assert_string_equal(text_at(run_json("impactfit export both/result.json --to c --json"), "model"),
                      text_at(comparison, "ranking/0/model"));
  json_t *second = run_json("impactfit export both/result.json --to c --model '%s' --json",
                            text_at(comparison, "ranking/1/label"));
  assert_string_equal(text_at(second, "model"), text_at(comparison, "ranking/1/model"));
  const char *drop = "impactfit bounce --from both/result.json --height 1 --contacts 1";
  const run_result other =
      run_shell("%s --model '%s'", drop, text_at(comparison, "ranking/1/label"));
  assert_int_equal(other.status, 0);
  assert_string_not_equal(other.out, run_shell("%s", drop).out);
  assert_refused("impactfit export both/result.json --to c --model thornton", "holds no fit of");
  assert_refused("impactfit export " STORED " --to c --model tsuji", "holds the law damper");
}

static void a_file_is_written_whole_and_never_over_the_input(void **state) {
  (void)state;
  const char *before = read_file(STORED);
  scratch_file("kept.json", before);
  assert_string_equal(run_shell("impactfit export kept.json --to c --out new/law.c").out,
                      "wrote new/law.c: the exact law\n");
  const char *written = read_file(scratch_path("new/law.c"));
  assert_string_equal(written, run_shell("impactfit export kept.json --to c").out);
  assert_refused("impactfit export kept.json --to c --out new/../kept.json", "is the input");
  assert_refused("impactfit export --from kept.json --to c --out kept.json", "is the input");
  assert_refused("impactfit export kept.json --to c --out new", "name a plain file");
  assert_refused("mkfifo pipe && impactfit export kept.json --to c --out pipe",
                 "name a plain file");
  assert_refused("impactfit export kept.json --to lammps --speed 3 --out new/law.c", "--radius");
  assert_refused("impactfit export kept.json --from kept.json --to c", "give only one");
  assert_string_equal(read_file(scratch_path("kept.json")), before);
  assert_string_equal(read_file(scratch_path("new/law.c")), written);
}

static const char *awkward_export(const char *target) {
  const run_result run =
      run_shell("impactfit export ./--a.json --to %s --speed 3 --radius 1", target);
  require(run.status == 0, "%s", run.err);
  return run.out;
}

static void titles_stay_in_their_comments(void **state) {
  (void)state;
  save_changed("--a.json", json_pack("{ss}", "title", "é ---> <b> \"\"\" \xef\xbf\xbf $x\nquit &"));
  const char *const markup[] = {"mujoco", "drake"};
  for (size_t i = 0; i < IFIT_COUNT(markup); i++) {
    const char *text = awkward_export(markup[i]);
    XML_Parser parser = XML_ParserCreate(NULL);
    const bool well_formed = XML_Parse(parser, text, (int)strlen(text), true) == XML_STATUS_OK;
    XML_ParserFree(parser);
    require(well_formed, "%s", text);
    assert_true(strstr(text, "quit") < strstr(text, "-->"));
  }
  assert_contains(awkward_export("lammps --form hooke"),
                  "\n# Title: \"é ---> <b> ''' � $x quit &\"\n");
  assert_contains(awkward_export("modelica"), "\n// Title: \"é ---> <b> ''' � $x quit &\"\n");
}

static void the_library_exports_as_the_command_does(void **state) {
  (void)state;
  ifit_error error;
  ifit_result *result = ifit_result_read(STORED, &error);
  assert_null(ifit_export(result, NULL, IFIT_TEXT, &error));
  assert_int_equal(error.status, IFIT_BAD_INPUT);
  ifit_options *options = ifit_options_new();
  assert_true(ifit_options_set(options, "to", "mujoco", &error));
  char *text = ifit_export(result, options, IFIT_TEXT, &error);
  require(text, "%s", error.message);
  assert_string_equal(text, run_shell("impactfit export " STORED " --to mujoco").out);
  free(text);
  ifit_options_free(options);
  ifit_result_free(result);
}

static double own_force(void *context, const ifit_law_point *at) {
  (void)context;
  return at->compression * (at->parameters[0] + at->parameters[1] * at->velocity);
}

static char *export_own(const ifit_own_law *law, const char *target, ifit_error *error) {
  const char *const flags[][2] = {
      {"to", target}, {"model", "mine"}, {"set", "k=1e4,d=2e3"}, {"speed-range", "1:4"}};
  ifit_options *options = ifit_options_new();
  assert_true(ifit_options_add_law(options, law, error));
  for (size_t i = 0; i < IFIT_COUNT(flags); i++)
    assert_true(ifit_options_set(options, flags[i][0], flags[i][1], error));
  char *text = ifit_export(NULL, options, IFIT_JSON, error);
  ifit_options_free(options);
  return text;
}

static void a_programs_own_law_can_only_be_refitted(void **state) {
  (void)state;
  const ifit_law_variable parameters[] = {{"k", "N/m"}, {"d", "N s/m^2"}};
  const ifit_law_definition definition = {sizeof definition, "mine", own_force, NULL,
                                          parameters,        2};
  ifit_error error;
  ifit_own_law *law = ifit_own_law_new(&definition, &error);
  assert_null(export_own(law, "python", &error));
  assert_contains(error.message, "\"mine\" is not built in");
  char *text = export_own(law, "drake", &error);
  require(text, "%s", error.message);
  json_t *json = parsed(text);
  assert_relative(number_at(json, "settings/hunt_crossley_dissipation"), 0.2, 1e-4);
  json_decref(json);
  free(text);
  ifit_own_law_free(law);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(speeds_come_from_the_result_or_a_flag),
      cmocka_unit_test(restitution_alone_needs_a_mass_and_a_stiffness),
      cmocka_unit_test(a_measured_contact_stands_in_for_the_status_of_k),
      cmocka_unit_test(a_narrow_band_on_the_duration_does_too),
      cmocka_unit_test(a_cycle_has_forces_but_no_mass_or_speed),
      cmocka_unit_test(a_comparison_gives_its_leader_or_the_law_named),
      cmocka_unit_test(a_file_is_written_whole_and_never_over_the_input),
      cmocka_unit_test(titles_stay_in_their_comments),
      cmocka_unit_test(the_library_exports_as_the_command_does),
      cmocka_unit_test(a_programs_own_law_can_only_be_refitted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
