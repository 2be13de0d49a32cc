/* What `batch` takes and what it gives. test_batch_resume.c has what happens on a second run. */
#include "support/specimens.h"

#include <impactfit/batch.h>

#include <stdlib.h>
#include <string.h>

#define QUICK_FLAGS "--uncertainty linear " SPECIMEN_FLAGS
#define BATCH "impactfit batch " QUICK_FLAGS
#define QUICK_KEYS "model: damper\nfix: {k3: 0}\nmass: 1\nuncertainty: linear\n"

static int write_inputs(void **state) {
  (void)state;
  write_specimens("lot", 10);
  return 0;
}

static double number_in(const char *folder, size_t row, const char *column) {
  return strtod(summary_field(folder, row, column), NULL);
}

static void a_row_holds_what_fit_gives(void **state) {
  (void)state;
  json_t *all = run_json(BATCH " lot --out all --threads 3 --json");
  assert_near(number_at(all, "ok"), 10, 0);
  for (int i = 0; i < 10; i++) {
    assert_string_equal(summary_field("all", (size_t)i, "input"), format("lot/s%d.csv", i + 1));
    assert_relative(number_in("all", (size_t)i, "k"), specimen_stiffness(i + 1), 1e-3);
  }
  json_t *one = run_json("impactfit fit lot/s2.csv " QUICK_FLAGS " --out one --json");
  output_of("cmp one/result.json all/s2/result.json");
  assert_true(json_equal(at_path(all, "results/1/parameters"), at_path(one, "parameters")));
  static const char *const same[][2] = {{"c", "parameters/c/value"},
                                        {"c_low", "parameters/c/interval/0"},
                                        {"c_high", "parameters/c/interval/1"},
                                        {"T_b", "base/T_b/value"},
                                        {"rmse_cor", "experiments/0/rmse/cor"},
                                        {"mass", "mass"}};
  for (size_t i = 0; i < IFIT_COUNT(same); i++)
    assert_near(number_in("all", 1, same[i][0]), number_at(one, same[i][1]), 0);
  assert_string_equal(summary_field("all", 1, "k3_status"), "fixed");
  assert_string_equal(summary_field("all", 1, "k_unit"), "N/m");
  assert_string_equal(output_of(BATCH " lot --out serial --threads 1 --csv"),
                      read_file(scratch_path("all/summary.csv")));
  output_of("diff -r all serial");
}

static void a_bad_file_fails_alone_and_stays_text(void **state) {
  (void)state;
  scratch_file("=SUM(1) <b>.csv", "speed,cor\n1,\"<script>\n");
  scratch_file("broken.yaml", "modle: damper\n");
  output_of("cp lot/s1.csv './-a\"#%%?.csv'");
  const run_result result =
      run_shell(BATCH " --out mixed -- =SUM* missing.csv lot/s1.csv broken.yaml -a*");
  assert_int_equal(result.status, 2);
  assert_contains(result.err, "3 of 5 inputs failed");
  assert_contains(result.err, "not fitted: missing.csv");
  static const char *const statuses[] = {"failed", "failed", "ok", "failed", "ok"};
  for (size_t i = 0; i < IFIT_COUNT(statuses); i++)
    assert_string_equal(summary_field("mixed", i, "status"), statuses[i]);
  assert_string_equal(summary_field("mixed", 0, "input"), "'=SUM(1) <b>.csv");
  assert_contains(summary_field("mixed", 3, "message"), "broken.yaml, line 1");
  const char *page = read_file(scratch_path("mixed/index.html"));
  assert_contains(page, "=SUM(1) &lt;b&gt;.csv");
  assert_null(strstr(page, "<b>.csv"));
  assert_string_equal(output_of("cd mixed && grep -o 'href=\"[^\"]*' index.html | cut -c7- | grep "
                                "-v ^data: | xargs ls | wc -l"),
                      "7\n");
}

static void namesakes_get_folders_of_their_own(void **state) {
  (void)state;
  output_of("mkdir -p a x/b y/b && cp lot/s1.csv a/s.csv && cp lot/s2.csv x/b/s.csv && cp "
            "lot/s3.csv y/b/S.csv && cp lot/s4.csv summary.csv.csv");
  const run_result result =
      run_shell(BATCH " a/s.csv x/b/s.csv y/b/S.csv a/s.csv summary.csv.csv --out names");
  assert_int_equal(result.status, 0);
  assert_contains(result.err, "a/s.csv is given again");
  assert_string_equal(summary_field("names", 0, "folder"), "a-s");
  for (int i = 0; i < 4; i++) {
    json_t *own = run_json("cat names/%s/result.json", summary_field("names", (size_t)i, "folder"));
    assert_relative(number_at(own, "parameters/k/value"), specimen_stiffness(i + 1), 1e-3);
  }
  assert_contains(run_shell(BATCH " summary.csv.csv y/b/S.csv x/b/s.csv a/s.csv --out names").err,
                  "0 fitted, 4 reused");
}

static void one_study_serves_many_specimens(void **state) {
  (void)state;
  scratch_file("rig.yaml", "title: Lot 7\n" QUICK_KEYS
                           "experiments: [{file: any.csv, scale: {duration: 2}}]\n");
  scratch_file("names.txt", "\xef\xbb\xbf# two of them\r\nlot/s3.csv\r\n\r\nlot/s1.csv");
  output_of("impactfit batch --study rig.yaml --list names.txt --out rig");
  assert_relative(number_in("rig", 0, "k"), specimen_stiffness(3) / 4, 1e-3);
  assert_string_equal(text_at(run_json("cat rig/s1/result.json"), "title"), "Lot 7: s1");

  scratch_file("settings.yaml", QUICK_KEYS);
  output_of("impactfit batch settings.yaml lot/s5.csv --mass 2 --out settings");
  assert_relative(number_in("settings", 0, "k"), 2 * specimen_stiffness(5), 1e-3);
}

static void placeholders_name_a_specimens_files(void **state) {
  (void)state;
  output_of("mkdir p && cp lot/s1.csv p/one.csv && head -4 lot/s1.csv >p/one_b.txt && cp "
            "lot/s2.csv p/check.csv");
  scratch_file("p/pair.yaml",
               QUICK_KEYS "experiments: [$file, $stem_b.txt, {file: $folder/check.csv, role: "
                          "validate}, {file: ../lot/s9.csv, role: validate}]\n");
  output_of("impactfit batch p/one.csv --study p/pair.yaml --out pair");
  json_t *result = run_json("cat pair/one/result.json");
  assert_string_equal(text_at(result, "experiments/1/file"), "p/one_b.txt");
  assert_string_equal(text_at(result, "experiments/2/file"), "p/check.csv");
  assert_string_equal(text_at(result, "experiments/3/file"), "../lot/s9.csv");
  const double squares = 4 * pow(number_at(result, "experiments/0/rmse/cor"), 2) +
                         3 * pow(number_at(result, "experiments/1/rmse/cor"), 2);
  assert_relative(number_in("pair", 0, "rmse_cor"), sqrt(squares / 7), 1e-12);
  assert_true(number_in("pair", 0, "validation_rmse_duration") >
              10 * number_in("pair", 0, "rmse_duration"));
}

static void a_study_with_models_is_compared(void **state) {
  (void)state;
  output_of("mkdir studies && cp lot/s1.csv studies && echo notes >studies/README");
  scratch_file("studies/both.yaml",
               "models: [hunt-crossley, damper]\nmass: 1\nexperiments: [s1.csv]\n");
  scratch_file("studies/plain.yml", QUICK_KEYS "experiments: [s1.csv]\n");
  json_t *all = run_json("impactfit batch studies/ --uncertainty none --out ranked --json");
  json_t *comparison = run_json("cat ranked/both/result.json");
  assert_int_equal(json_array_size(at_path(all, "results")), 2);
  assert_int_equal(json_array_size(at_path(comparison, "ranking")), 2);
  assert_string_equal(summary_field("ranked", 0, "model"), text_at(comparison, "ranking/0/model"));
  assert_string_equal(summary_field("ranked", 1, "tied"), "");
}

static void wrong_calls_are_refused_before_any_work(void **state) {
  (void)state;
  scratch_file("two.yaml", "experiments: [a.csv, b.csv]\n");
  scratch_file("typo.yaml", "experiments: [$fiel]\n");
  scratch_file("law.yaml", "model: dampre\n");
  output_of("mkdir empty taken && touch taken/s1");
  assert_refused("impactfit batch", "nothing to fit");
  assert_refused("impactfit batch empty", "empty: the folder has no file");
  assert_refused("impactfit batch --list nowhere.txt", "--list: nowhere.txt");
  assert_refused("impactfit batch lot --mass 3furlongs", "--mass");
  assert_refused("impactfit batch missing.csv lot --fix kk=1", "--fix");
  assert_refused("impactfit batch lot --tolerance 1", "does not apply to a batch");
  assert_refused("impactfit batch lot --study lot/s1.csv", "is not a study file");
  assert_refused("impactfit batch lot --study two.yaml", "\"b.csv\" is a second file");
  assert_refused("impactfit batch lot --study typo.yaml", "\"$fiel\" can only start with");
  assert_refused("impactfit batch lot --study law.yaml", "law.yaml, line 1");
  assert_refused("impactfit batch lot --out taken", "taken/s1: cannot write");
  output_of("test ! -e out");
}

static void no_input_is_written_over(void **state) {
  (void)state;
  output_of(
      "mkdir -p kept/s1 && cp lot/s2.csv kept/summary.csv && cp lot/s3.csv kept/s1/curves.csv "
      "&& ln -s kept/s1/curves.csv link.csv && cp -r kept before");
  scratch_file("inside.yaml", "experiments: [kept/s1/curves.csv]\n");
  assert_refused(BATCH " lot --out lot/", "mixed with the inputs");
  assert_refused(BATCH " kept/summary.csv --out kept", "kept/summary.csv lies among the outputs");
  assert_refused(BATCH " lot/s1.csv inside.yaml --out kept", "curves.csv lies among the outputs");
  assert_refused(BATCH " lot/s1.csv link.csv --out kept", "link.csv lies among the outputs");
  assert_refused(BATCH " lot/s1.csv --push-table link.csv --out kept", "link.csv lies among");
  output_of("diff -r kept before");
}

static size_t ask(void *leader) {
  return ifit_batch_next(leader);
}

static ifit_options *library_options(const char *folder) {
  ifit_options *options = ifit_options_new();
  assert_true(ifit_options_set(options, "model", "damper", NULL) &&
              ifit_options_set(options, "uncertainty", "none", NULL) &&
              ifit_options_set(options, "out", scratch_path(folder), NULL));
  return options;
}

static bool count_down(void *calls_left, const char *stage, double fraction) {
  (void)fraction;
  return strcmp(stage, "batch") != 0 || --*(int *)calls_left > 0;
}

static void a_fit_that_is_cut_short_is_not_kept(void **state) {
  (void)state;
  ifit_options *options = library_options("cut");
  int calls_left = 5;
  ifit_options_on_progress(options, count_down, &calls_left);
  ifit_batch *batch = ifit_batch_new(&(const char *){scratch_path("lot/s1.csv")}, 1, options, NULL);
  ifit_options_free(options);
  assert_true(ifit_batch_begin(batch, NULL) && ifit_batch_work(batch, NULL, NULL, NULL) &&
              ifit_batch_finish(batch, NULL));
  assert_int_equal(ifit_batch_count(batch, IFIT_BATCH_PENDING), 1);
  ifit_batch_free(batch);
  assert_string_equal(output_of("ls -A cut"), "index.html\nsummary.csv\n");
}

static void a_second_batch_can_help_the_first(void **state) {
  (void)state;
  const char *const inputs[] = {scratch_path("lot/s1.csv"), scratch_path("lot/s2.csv")};
  ifit_options *options = library_options("helped");
  ifit_error error;
  ifit_batch *leader = ifit_batch_new(inputs, 2, options, NULL);
  ifit_batch *helper = ifit_batch_new(inputs, 2, options, NULL);
  ifit_options_free(options);
  assert_false(ifit_batch_work(leader, NULL, NULL, &error) || ifit_batch_finish(leader, &error));
  assert_true(ifit_batch_begin(leader, &error) && ifit_batch_work(helper, ask, leader, &error) &&
              ifit_batch_finish(leader, &error));
  assert_int_equal(ifit_batch_count(leader, IFIT_BATCH_FITTED), 2);
  assert_string_equal(summary_field("helped", 1, "mass"), "");
  ifit_batch_free(helper);
  ifit_batch_free(leader);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_row_holds_what_fit_gives),
      cmocka_unit_test(a_bad_file_fails_alone_and_stays_text),
      cmocka_unit_test(namesakes_get_folders_of_their_own),
      cmocka_unit_test(one_study_serves_many_specimens),
      cmocka_unit_test(placeholders_name_a_specimens_files),
      cmocka_unit_test(a_study_with_models_is_compared),
      cmocka_unit_test(wrong_calls_are_refused_before_any_work),
      cmocka_unit_test(no_input_is_written_over),
      cmocka_unit_test(a_fit_that_is_cut_short_is_not_kept),
      cmocka_unit_test(a_second_batch_can_help_the_first),
  };
  return cmocka_run_group_tests(tests, write_inputs, NULL);
}
