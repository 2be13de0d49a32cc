/* No command loses a user's file, or mixes two outputs in a folder. The data are simulated. */
#include "support/fitting.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#define QUICK " --uncertainty none --threads 1 --model tsuji"
#define FIT_A "impactfit fit $DATA/a.csv" QUICK
#define FIT_B "impactfit fit $DATA/b.csv" QUICK
#define BOUNCE "impactfit bounce --model damper --set k=2000,k3=2,c=25 --height 1 --until 1"
#define SHAKE "impactfit shake --cor 0.8 --control 20,25,30 --tau-corr 2 --flights 50"
#define EXPORT "impactfit export --model damper --set k=2000,k3=2,c=25 --mass 1"
#define BATCH "impactfit batch $DATA/a.csv" QUICK
#define RELEASED "'" IFIT_SOURCE_DIR "/tests/compatibility/v1_kinds'"

static run_result succeed(const char *line) {
  const run_result run = run_shell("%s", line);
  require(run.status == 0, "%s: %s%s", line, run.out, run.err);
  return run;
}

static int make_references(void **state) {
  (void)state;
  scratch_file("a.csv",
               "v,cor,duration\n1,0.90,0.011\n2,0.85,0.0095\n3,0.82,0.009\n4,0.8,0.0084\n");
  scratch_file("b.csv", "v,cor\n1,0.6\n2,0.55\n3,0.52\n4,0.5\n");
  setenv("DATA", scratch_path("."), 1);
  succeed(FIT_A " --out A && " FIT_B " --out B && " BOUNCE " --out bounce");
  return 0;
}

static void a_users_file_is_replaced_only_by_force(void **state) {
  (void)state;
  static const struct {
    const char *line, *files;
  } cases[] = {
      {FIT_A " --out .", "result.json curves.csv report.html parameters.md parameters.tex"},
      {"impactfit compare $DATA/b.csv --models tsuji --uncertainty none --out .", "parameters.md"},
      {"impactfit report $DATA/A --out .", "result.json curves.csv figure-01-cor.svg"},
      {BOUNCE " --out .", "trajectory.csv contacts.csv bounces.csv report.html"},
      {SHAKE " --out .", "runs.csv shake.json"},
      {EXPORT " --to c --out law.c", "law.c"},
      {BATCH " --out .", "index.html summary.csv a/curves.csv a/batch.json"},
      {FIT_A, "out/a/curves.csv"}};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    char *rest = NULL, files[128];
    snprintf(files, sizeof files, "%s", cases[i].files);
    for (char *file = strtok_r(files, " ", &rest); file; file = strtok_r(NULL, " ", &rest)) {
      succeed(format("rm -rf own && mkdir -p own/$(dirname %s) && echo mine >own/%s", file, file));
      assert_refused(format("cd own && %s", cases[i].line), "--force");
      assert_string_equal(succeed("cat $(find own -type f)").out, "mine\n");
    }
    succeed(format("cd own && echo notes >notes && %s --force && ! grep -rxq mine . && "
                   "! grep -rq -e --force -e '\"force\":' . && grep -q notes notes && %s",
                   cases[i].line, cases[i].line));
  }
}

static void an_edited_table_is_the_users(void **state) {
  (void)state;
  succeed("cp -r A edited && echo '% for the paper' >>edited/parameters.tex && " BATCH
          " --out noted && echo note >>noted/a/parameters.md");
  assert_refused(FIT_B " --out edited", "parameters.tex was edited");
  assert_refused(BATCH " --seed 2 --out noted", "parameters.md was edited");
  succeed(FIT_B " --out edited --force && diff -r edited B");
}

static void force_never_replaces_an_input(void **state) {
  (void)state;
  succeed("mkdir input && cp a.csv input/curves.csv && cp -r A source");
  assert_refused("impactfit fit --force input/curves.csv --out input" QUICK, "over the input");
  assert_refused("impactfit bounce --from source --height 1 --out source --force", "an input");
  assert_refused("impactfit export source --to c --out source/result.json --force", "the input");
  succeed("cmp a.csv input/curves.csv && diff -r A source");
}

static void force_is_no_part_of_a_batchs_fingerprint(void **state) {
  (void)state;
  assert_contains(succeed(BATCH " --out lot --force && " BATCH " --out lot").err, "1 reused");
}

static void folders_of_the_release_are_recognised(void **state) {
  (void)state;
  succeed("cp -r " RELEASED "/batch released && chmod -R u+w released && " BATCH
          " --out released && rm released/b/report.html && " FIT_B " --out released/b");
  /* The openings of the release's pages, figures and simulated tables. */
  succeed("mkdir earlier");
  scratch_file("earlier/report.html",
               "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n<meta name="
               "\"impactfit-figures\" content=\"figure-02-phase.svg figure-02-phase.csv \">\n"
               "<pre>impactfit bounce --height 1</pre>");
  scratch_file(
      "earlier/figure-02-phase.svg",
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" "
      "width=\"904\" height=\"381\" viewBox=\"0 0 904 381\" font-family=\"Helvetica, Arial, "
      "sans-serif\" font-size=\"13\" fill=\"#1f2933\" role=\"img\" ");
  scratch_file("earlier/figure-02-phase.csv", "series,quantity,position (m),value\n");
  scratch_file("earlier/trajectory.csv",
               "# SIMULATED, not measured: impactfit bounce --height 1\n");
  succeed(FIT_A " --out earlier && diff -r earlier A");
}

static void a_resumed_batch_of_the_release_gains_its_verdicts(void **state) {
  (void)state;
  succeed("mkdir resumed && cd resumed && cp -r " RELEASED "/batch " RELEASED
          "/lot* . && chmod -R u+w . && "
          "impactfit batch lot/a.csv lot/b.csv --study lot.yaml --seed 2 --uncertainty linear "
          "--out batch");
  assert_true(*text_at(run_json("cat resumed/batch/b/batch.json"), "row/quality"));
}

static void every_export_is_recognised(void **state) {
  (void)state;
  succeed("for to in c python lammps mujoco simbody c; do " EXPORT
          " --radius 0.1 --speed-range 1:2 --to $to --out law || exit 1; done");
}

static void it_says_when_another_input_is_replaced(void **state) {
  (void)state;
  assert_null(strstr(succeed("cp -r A told && " FIT_A " --seed 2 --out told").err, "replaced"));
  assert_contains(succeed(FIT_B " --out told").err, "another input");
  assert_contains(succeed("impactfit report A --out told").err, "b.csv");
  succeed("mkdir other && cp b.csv other/a.csv && " BATCH " --out told");
  assert_contains(succeed("impactfit batch other/a.csv --out told" QUICK).err, "another input");
}

static void one_output_takes_the_whole_place_of_another(void **state) {
  (void)state;
  succeed("cp -r bounce turns && " FIT_A " --out turns && diff -r turns A");
  assert_refused(BOUNCE " --out turns", "--force");
  succeed(BOUNCE " --out turns --force && diff -r turns bounce");
  /* A table that came from elsewhere is no part of the fit beside it. */
  succeed("cp -r A copied && cp bounce/trajectory.csv copied && " FIT_B
          " --out copied && cmp bounce/trajectory.csv copied/trajectory.csv");
}

/* Runs a line in a folder, and signals it once so many files have come or gone there. */
static void signal_while_writing(const char *folder, const char *line, int changes, int number) {
  const int watch = inotify_init1(IN_CLOEXEC);
  assert_true(inotify_add_watch(watch, folder, IN_CREATE | IN_DELETE | IN_MOVED_TO) >= 0);
  const char *command = format("cd '%s' && PATH='" IFIT_BINARY_DIR "':$PATH exec nice %s --out . "
                               ">/dev/null 2>&1",
                               folder, line);
  const pid_t child = fork();
  if (child == 0) {
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(1);
  }
  enum { PATIENCE_IN_MILLISECONDS = 100000 };
  for (int seen = 0; seen < changes;) {
    _Alignas(struct inotify_event) char events[4096];
    assert_int_equal(poll(&(struct pollfd){watch, POLLIN}, 1, PATIENCE_IN_MILLISECONDS), 1);
    const ssize_t length = read(watch, events, sizeof events);
    for (ssize_t at = 0; at < length; seen++)
      at += (ssize_t)(sizeof(struct inotify_event) + ((struct inotify_event *)&events[at])->len);
  }
  kill(child, number);
  waitpid(child, NULL, 0);
  close(watch);
}

static bool is_part_of(const char *folder, const char *whole) {
  return run_shell("cd %s && for f in *; do test $f = notes || cmp $f ../%s/$f || exit 1; done",
                   folder, whole)
             .status == 0;
}

static void a_killed_run_leaves_part_of_one_output(void **state) {
  (void)state;
  static const char *const olds[] = {"A", "bounce"};
  for (int changes = 1; changes <= 16; changes += 3)
    for (size_t i = 0; i < IFIT_COUNT(olds); i++) {
      succeed(format("rm -rf hit && cp -r %s hit && echo mine >hit/notes", olds[i]));
      signal_while_writing(scratch_path("hit"), FIT_B, changes, SIGKILL);
      assert_true(is_part_of("hit", olds[i]) || is_part_of("hit", "B"));
      succeed(i == 0 ? "test -s hit/result.json" : "true");
      succeed(FIT_A " --out hit && rm hit/notes && diff -r -x '.*' hit A");
    }
}

static void a_terminated_run_leaves_one_whole_output(void **state) {
  (void)state;
  for (int changes = 1; changes <= 16; changes += 5) {
    succeed("rm -rf hit && cp -r A hit && echo mine >hit/notes");
    signal_while_writing(scratch_path("hit"), FIT_B, changes, SIGTERM);
    succeed("rm hit/notes && diff -r hit B");
  }
}

static void runs_at_the_same_time_leave_one_whole_output(void **state) {
  (void)state;
  for (int round = 0; round < 4; round++)
    succeed(
        "for from in A B A B A B; do impactfit report $from --out race || touch failed & done; "
        "impactfit report race & wait; test ! -e failed && { diff -r race A || diff -r race B; }");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_users_file_is_replaced_only_by_force),
      cmocka_unit_test(an_edited_table_is_the_users),
      cmocka_unit_test(force_never_replaces_an_input),
      cmocka_unit_test(force_is_no_part_of_a_batchs_fingerprint),
      cmocka_unit_test(folders_of_the_release_are_recognised),
      cmocka_unit_test(a_resumed_batch_of_the_release_gains_its_verdicts),
      cmocka_unit_test(every_export_is_recognised),
      cmocka_unit_test(it_says_when_another_input_is_replaced),
      cmocka_unit_test(one_output_takes_the_whole_place_of_another),
      cmocka_unit_test(a_killed_run_leaves_part_of_one_output),
      cmocka_unit_test(a_terminated_run_leaves_one_whole_output),
      cmocka_unit_test(runs_at_the_same_time_leave_one_whole_output),
  };
  return cmocka_run_group_tests(tests, make_references, NULL);
}
