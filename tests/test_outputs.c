/* What a fit writes and prints. The data are simulated. */
#include "support/fitting.h"

#include <impactfit/impactfit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define QUICK " --uncertainty none"
#define DAMPER FITS "/damper.yaml "

static void the_result_reproduces_its_fit(void **state) {
  (void)state;
  json_t *result = FIT(FITS "/cart.yaml" QUICK);
  assert_string_equal(text_at(result, "format"), "impactfit-result");
  assert_string_equal(text_at(result, "experiments/0/sha256"),
                      run_shell("sha256sum < " DATASETS "/cart.csv | head -c 64").out);
  json_t *quantities = at_path(result, "experiments/0/quantities");
  json_t *again = run_json("impactfit simulate --json --from fit/result.json --incline 2deg "
                           "--friction 0.02 --speed %.17g",
                           number_at(quantities, "0/at/5"));
  assert_near(number_at(again, "impacts/0/cor"), number_at(quantities, "0/fitted/5"), 1e-6);
  assert_relative(number_at(again, "impacts/0/duration"), number_at(quantities, "1/fitted/5"),
                  1e-6);
  assert_contains(read_file(scratch_path("fit/curves.csv")),
                  format("../datasets/cart.csv,fit,cor,speed,0.05,0.8936,%.9g,",
                         number_at(quantities, "0/fitted/0")));
}

/* Every later release must keep reading this file. */
static void a_stored_result_of_version_1_still_simulates(void **state) {
  (void)state;
  const char *path = IFIT_SOURCE_DIR "/tests/fixtures/result_v1.json";
  json_t *quantity = at_path(run_json("cat '%s'", path), "experiments/0/quantities/0");
  json_t *again = run_json("impactfit simulate --json --from '%s' --gravity 9.81 --speed %.17g",
                           path, number_at(quantity, "at/3"));
  assert_near(number_at(again, "impacts/0/cor"), number_at(quantity, "fitted/3"), 1e-6);
}

static void a_result_without_a_mass_holds_for_any(void **state) {
  (void)state;
  FIT(DATASETS "/cart.csv --model damper");
  const char *line = "impactfit simulate --json --from fit/result.json --speed 1";
  json_t *light = run_json("%s", line), *heavy = run_json("%s --mass 7", line);
  assert_relative(number_at(heavy, "impacts/0/duration"), number_at(light, "impacts/0/duration"),
                  1e-9);
  assert_relative(number_at(heavy, "parameters/k"), 7 * number_at(light, "parameters/k"), 1e-12);
}

static void the_numbers_do_not_depend_on_the_threads(void **state) {
  (void)state;
  const char *studies[] = {"baseball.yaml", "cart.yaml --solver cobyla --uncertainty linear",
                           "sphere.yaml --loss huber --uncertainty linear"};
  for (size_t i = 0; i < IFIT_COUNT(studies); i++)
    assert_true(json_equal(FIT(FITS "/%s --threads 1", studies[i]),
                           FIT(FITS "/%s --threads 5", studies[i])));
}

static void the_default_folder_gets_the_files_and_the_terminal_a_table(void **state) {
  (void)state;
  const run_result run = run_shell("impactfit fit " DAMPER);
  assert_contains(run.out, "95% interval");
  assert_null(strchr(run.err, '\r'));
  assert_string_equal(run_shell("ls -A out/damper | grep -v '^figure-'").out,
                      "curves.csv\nparameters.md\nparameters.tex\nreport.html\nresult.json\n");
  assert_contains(read_file(scratch_path("out/damper/report.html")), ">duration (ms)</text>");
  assert_contains(run_shell("script -qec \"impactfit fit %s\" /dev/null", DAMPER).out,
                  "\rscreening");
}

static void an_input_is_never_written_over(void **state) {
  (void)state;
  run_shell("mkdir -p own out/curves && cp " DATASETS
            "/damper.csv own/curves.csv && ln -s own/curves.csv link.csv && "
            "cp own/curves.csv out/curves/");
  assert_refused("impactfit fit link.csv --model damper --out own", "over the input link.csv");
  assert_refused("impactfit fit out/curves/curves.csv --model damper >/dev/null", "over the input");
  assert_refused("impactfit fit " DAMPER "--out link.csv/below", "cannot write there");
  assert_int_equal(run_shell("cmp own/curves.csv " DATASETS
                             "/damper.csv && cmp own/curves.csv out/curves/curves.csv")
                       .status,
                   0);
}

static void a_failed_write_leaves_the_old_outputs_whole(void **state) {
  (void)state;
  run_shell("impactfit fit " DAMPER "--out kept && cp -r kept before");
  const run_result full = run_shell("(trap '' XFSZ; ulimit -f 8; impactfit fit " FITS
                                    "/sphere.yaml" QUICK " --out kept)");
  assert_int_equal(full.status, 1);
  assert_contains(full.err, "cannot write");
  assert_int_equal(run_shell("diff -r kept before").status, 0);
}

/* The study comes through a pipe, so the signal is sure to arrive while the command runs. */
static void an_interrupt_writes_the_best_so_far(void **state) {
  (void)state;
  const run_result run = run_shell(
      "mkfifo slow.yaml; impactfit fit slow.yaml --out cut & exec 3> slow.yaml; kill -INT $!; "
      "echo \"experiments: [" IFIT_SOURCE_DIR "/datasets/cart.csv]\" >&3; exec 3>&-; wait $!");
  assert_int_equal(run.status, 1);
  json_t *result = run_json("cat cut/result.json");
  assert_true(json_is_true(at_path(result, "unfinished")) && has_warning(result, "unfinished"));
  assert_true(json_is_false(at_path(result, "solver/converged")));
  assert_true(fitted(result, "k") > 0);
  assert_contains(read_file(scratch_path("cut/report.html")), "unfinished");
}

static char *fit_through_the_library(void) {
  ifit_error error;
  ifit_study *study = ifit_study_new();
  require(ifit_study_add_file(study, IFIT_SOURCE_DIR "/fits/damper.yaml", NULL, &error), "%s",
          error.message);
  ifit_result *result = ifit_fit(study, NULL, &error);
  require(result && ifit_result_write(result, scratch_path("local"), &error), "%s", error.message);
  ifit_result_free(result);
  ifit_study_free(study);
  return strdup(run_shell("cat local/*").out);
}

static void a_callers_locale_changes_nothing(void **state) {
  (void)state;
  if (run_shell("localedef -i de_DE -f ISO-8859-1 ./comma").status != 0)
    skip();
  char *plain = fit_through_the_library();
  setenv("LOCPATH", scratch_path(""), 1);
  assert_non_null(setlocale(LC_NUMERIC, "comma"));
  unsetenv("LOCPATH");
  char *german = fit_through_the_library();
  setlocale(LC_NUMERIC, "C");
  assert_true(strcmp(german, plain) == 0);
  free(plain);
  free(german);
}

static void the_example_data_are_what_their_script_makes(void **state) {
  (void)state;
  const run_result run = run_shell(
      "mkdir made && { IMPACTFIT=impactfit " DATASETS "/regenerate made 2>log || cat log; } && "
      "diff -r -x README.md -x regenerate made " DATASETS " && grep -L SIMULATED made/*");
  assert_string_equal(run.out, "");
  assert_string_equal(run.err, "");
}

static void the_example_studies_reach_their_noise(void **state) {
  (void)state;
  assert_true(number_at(FIT(FITS "/sphere.yaml" QUICK), "experiments/0/rmse/cor") < 0.003);
  assert_true(number_at(FIT(FITS "/cart.yaml" QUICK), "experiments/0/rmse/cor") < 0.002);
  assert_true(number_at(FIT(FITS "/baseball.yaml" QUICK), "experiments/2/rmse/distance") < 0.006);
  json_t *damper = FIT(DAMPER);
  assert_true(covers(damper, "k", 2000) && covers(damper, "k3", 5e4) && covers(damper, "c", 15));
}

static void the_c_example_runs(void **state) {
  (void)state;
  const run_result run = run_shell("example_fit");
  assert_int_equal(run.status, 0);
  assert_contains(run.out, "k = 100");
  assert_contains(run.out, "at 5 m/s: cor 0.638");
}

static void inspect_names_the_kind_and_converts(void **state) {
  (void)state;
  assert_contains(run_shell("impactfit inspect " DATASETS "/cart.csv").out, "kind: impacts");
  assert_string_equal(
      text_at(run_json("impactfit inspect --json --speed 15 " DATASETS "/baseball_15.csv"), "kind"),
      "loop");
  assert_contains(run_shell("impactfit inspect --csv " DATASETS "/cart.csv").out,
                  "speed,cor,duration\n0.05,0.8936,0.204\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_result_reproduces_its_fit),
      cmocka_unit_test(a_stored_result_of_version_1_still_simulates),
      cmocka_unit_test(a_result_without_a_mass_holds_for_any),
      cmocka_unit_test(the_numbers_do_not_depend_on_the_threads),
      cmocka_unit_test(the_default_folder_gets_the_files_and_the_terminal_a_table),
      cmocka_unit_test(an_input_is_never_written_over),
      cmocka_unit_test(a_failed_write_leaves_the_old_outputs_whole),
      cmocka_unit_test(an_interrupt_writes_the_best_so_far),
      cmocka_unit_test(a_callers_locale_changes_nothing),
      cmocka_unit_test(the_example_data_are_what_their_script_makes),
      cmocka_unit_test(the_example_studies_reach_their_noise),
      cmocka_unit_test(the_c_example_runs),
      cmocka_unit_test(inspect_names_the_kind_and_converts),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
