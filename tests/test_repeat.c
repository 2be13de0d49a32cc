/* The command in a report gives its result again, from the folder where the fit was run. The data
 * are simulated. */
#include "io/repeat_command.h"
#include "support/fitting.h"

#include <impactfit/impactfit.h>
#include <string.h>

#define QUICK " --uncertainty none --threads 1"
#define TSUJI " --model tsuji" QUICK
#define LOOPS "data/baseball_15.csv data/baseball_25.csv"

static int copy_inputs(void **state) {
  (void)state;
  return run_shell("cd '" IFIT_SOURCE_DIR "' && cp -r tests/cases/answers/push_study "
                   "tests/compatibility/v1 \"$OLDPWD\" && cp -r datasets \"$OLDPWD/data\"")
      .status;
}

static void check_same_fit(json_t *first, json_t *again) {
  assert_true(json_equal(at_path(first, "parameters"), at_path(again, "parameters")));
  json_t *experiments = at_path(first, "experiments");
  assert_int_equal(json_array_size(experiments), json_array_size(at_path(again, "experiments")));
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const char *path = format("experiments/%zu/quantities", i);
    assert_true(json_equal(at_path(first, path), at_path(again, path)));
  }
}

/* Runs the command that the report in a folder shows. */
static json_t *repeated(const char *folder) {
  const char *script =
      run_shell("sed -n '/How to repeat it<.h2>/,$p' %s/report.html | tr '\\n' '\\1' | "
                "sed 's/<.pre>.*//; s/.*<pre>//' | tr '\\1' '\\n' | sed 's/&lt;/</g; s/&gt;/>/g; "
                "s/&quot;/\"/g; s/&#39;/'\\''/g; s/&amp;/\\&/g'",
                folder)
          .out;
  scratch_file("again.sh", format("%s --json --threads 1", script));
  return run_json("sh again.sh");
}

static void check_repeats(const char *arguments) {
  json_t *first = run_json("impactfit fit --json --out first %s", arguments);
  check_same_fit(first, repeated("first"));
}

static void a_study_with_a_push_table_repeats(void **state) {
  (void)state;
  check_repeats("push_study/s.yaml" QUICK);
  /* From the stored result too. */
  run_shell("impactfit report first --out second");
  assert_int_equal(run_shell("cmp first/report.html second/report.html").status, 0);
}

static void a_study_with_every_key_repeats_and_replaces_no_file(void **state) {
  (void)state;
  scratch_file("repeat.yaml", "mine");
  check_repeats("v1/study.yaml" QUICK);
  check_repeats("v1/book.xlsx --sheet 'Simulated damper'" TSUJI);
  assert_string_equal(read_file(scratch_path("repeat.yaml")), "mine");
}

static void odd_names_repeat(void **state) {
  (void)state;
  static const char *const names[] = {"it's a \"$ball\" <&>;*.csv", "-h", "M\xfcller 100%.csv",
                                      "tab\tline\nback\\101.csv"};
  for (size_t i = 0; i < IFIT_COUNT(names); i++) {
    scratch_file(names[i], read_file(scratch_path("push_study/ball.csv")));
    scratch_file("name", names[i]);
    check_repeats("\"./$(cat name)\" --title=-h" TSUJI);
  }
}

static void a_list_of_speeds_repeats(void **state) {
  (void)state;
  check_repeats(LOOPS " push_study/ball.csv --speed 15,25 --mass 146g" TSUJI);
  scratch_file("data/s.yaml", "experiments: [{file: baseball_15.csv, weight: 2}, "
                              "../push_study/ball.csv, baseball_25.csv]");
  check_repeats("data/s.yaml --speed 15,25 --mass 146g" TSUJI);
}

static void a_comparison_repeats(void **state) {
  (void)state;
  json_t *first = run_json("impactfit compare push_study/s.yaml --json --out first --models "
                           "tsuji,hunt-crossley:p=1.5 --bound p=1:2" QUICK " --fix k=1e8 "
                           "--models hunt-crossley");
  json_t *again = repeated("first");
  assert_int_equal(json_array_size(at_path(first, "ranking")), 3);
  assert_true(json_equal(at_path(first, "verdict"), at_path(again, "verdict")));
  for (int i = 0; i < 3; i++)
    assert_true(json_equal(at_path(first, format("ranking/%d/aicc", i)),
                           at_path(again, format("ranking/%d/aicc", i))));
}

static void an_item_of_a_batch_repeats(void **state) {
  (void)state;
  scratch_file(
      "push_study/lot.yaml",
      "push-table: push.csv\nexperiments: [{file: $file, mass: 1}, {file: ball.csv, mass: 2}]");
  run_shell("impactfit batch v1/impacts.csv --study push_study/lot.yaml --out lot --force" TSUJI);
  check_same_fit(run_json("cat lot/impacts/result.json"), repeated("lot/impacts"));
}

static const char *command_for(const char *input, const ifit_options *flags, const char *model) {
  ifit_study *study = ifit_study_new();
  ifit_arena arena = {0};
  assert_true(ifit_study_add_file(study, scratch_path(input), NULL, NULL));
  const char *command = format("%s", ifit_command_for_law(study, flags, model, &arena));
  ifit_arena_free(&arena);
  ifit_study_free(study);
  assert_null(strchr(command, '\n'));
  return command;
}

static void the_command_for_another_law_drops_the_limits_that_it_lacks(void **state) {
  (void)state;
  ifit_options *flags = ifit_options_new();
  assert_true(ifit_options_set(flags, "fix", "n=1,p=1.5", NULL) &&
              ifit_options_set(flags, "force", "yes", NULL));
  assert_string_equal(command_for("push_study/s.yaml", flags, "hunt-crossley"),
                      format("impactfit fit %s --fix p=1.5 --model hunt-crossley",
                             scratch_path("push_study/s.yaml")));
  ifit_options_free(flags);
  /* The study fixes k3, which no flag can take back. */
  scratch_file("data/k3.yaml", "model: damper\nfix: {k3: 0}\nuncertainty: none\n"
                               "experiments: [cart.csv, {file: cart.csv, weight: 2}]");
  json_t *other = run_json("%s --json", command_for("data/k3.yaml", NULL, "tsuji"));
  assert_string_equal(text_at(other, "model"), "tsuji");
  assert_near(number_at(other, "experiments/1/weight"), 2, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_study_with_a_push_table_repeats),
      cmocka_unit_test(a_study_with_every_key_repeats_and_replaces_no_file),
      cmocka_unit_test(odd_names_repeat),
      cmocka_unit_test(a_list_of_speeds_repeats),
      cmocka_unit_test(a_comparison_repeats),
      cmocka_unit_test(an_item_of_a_batch_repeats),
      cmocka_unit_test(the_command_for_another_law_drops_the_limits_that_it_lacks),
  };
  return cmocka_run_group_tests(tests, copy_inputs, NULL);
}
