/* What long runs and long tables do for a script that has no terminal. */
#include "support/command.h"

#include <impactfit/impactfit.h>
#include <stdlib.h>
#include <string.h>

/* The run is held still for most of the wait, which spares the processor. Beside it, a read that
 * reports nothing itself waits for its input. */
static void a_log_gets_a_plain_line_of_progress(void **state) {
  (void)state;
  const run_result run = run_shell(
      "{ until grep -qs progress slow; do sleep 0.1; done; printf 'speed,cor\\n1,0.5\\n'; } | "
      "impactfit inspect - >/dev/null 2>slow & "
      ": >log; impactfit shake --cor 0.8 --lambda 0.55 --tau-corr 2 --flights 1e9 --threads 1 "
      "2>log & "
      "until grep -q progress log || ! kill -STOP $!; do sleep 1; kill -CONT $!; sleep 0.1; done; "
      "kill $!; wait; cat log slow");
  assert_contains(run.out, "progress: inspect, after ");
  assert_contains(run.out, "progress: ");
  assert_contains(run.out, "% after ");
  assert_null(strpbrk(run.out, "\r\033"));
}

static bool note_bootstrap(void *range, const char *stage, double fraction) {
  double *ends = range;
  if (strcmp(stage, "bootstrap") == 0) {
    ends[0] = fmin(ends[0], fraction);
    ends[1] = fmax(ends[1], fraction);
  }
  return true;
}

static void a_bootstrap_has_most_of_the_progress_to_itself(void **state) {
  (void)state;
  double ends[] = {1, 0};
  ifit_options *options = ifit_options_new();
  ifit_options_on_progress(options, note_bootstrap, ends);
  assert_true(ifit_options_set(options, "uncertainty", "bootstrap", NULL));
  ifit_study *study = ifit_study_new();
  assert_true(ifit_study_add_file(study, IFIT_SOURCE_DIR "/fits/damper.yaml", NULL, NULL));
  ifit_result *result = ifit_fit(study, options, NULL);
  assert_non_null(result);
  assert_true(ends[0] < 0.25 && ends[1] > 0.95);
  ifit_result_free(result);
  ifit_study_free(study);
  ifit_options_free(options);
}

static void a_streamed_table_is_the_one_that_is_returned(void **state) {
  (void)state;
  const char *const settings[][2] = {
      {"model", "tsuji"}, {"set", "k=1e6,c=30,p=1.5"}, {"speed", "0.1:6:5000"}};
  ifit_options *options = ifit_options_new();
  for (size_t i = 0; i < IFIT_COUNT(settings); i++)
    assert_true(ifit_options_set(options, settings[i][0], settings[i][1], NULL));
  const ifit_format formats[] = {IFIT_CSV, IFIT_JSON};
  for (size_t i = 0; i < IFIT_COUNT(formats); i++) {
    FILE *file = fopen(scratch_path("table"), "we");
    assert_true(ifit_simulate_to(file, options, formats[i], NULL));
    (void)fclose(file);
    char *whole = ifit_simulate(options, formats[i], NULL);
    assert_string_equal(read_file(scratch_path("table")), whole);
    free(whole);
  }
  ifit_options_free(options);
}

static void a_full_disk_is_reported(void **state) {
  (void)state;
  const run_result run = run_shell(
      "impactfit simulate --model tsuji --set k=1e6,c=30,p=1.5 --speed 1:2:5000 --json >/dev/full");
  assert_int_equal(run.status, 1);
  assert_contains(run.err, "cannot write the output");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_log_gets_a_plain_line_of_progress),
      cmocka_unit_test(a_bootstrap_has_most_of_the_progress_to_itself),
      cmocka_unit_test(a_streamed_table_is_the_one_that_is_returned),
      cmocka_unit_test(a_full_disk_is_reported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
