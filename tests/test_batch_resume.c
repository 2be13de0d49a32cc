/* A batch that is killed, stopped, changed or run twice. */
#include "support/specimens.h"

#include <string.h>

#define BATCH "impactfit batch --uncertainty none " SPECIMEN_FLAGS
#define STAMPS "find %s -name result.json -printf '%%p %%i %%T@\\n' | sort"

static int write_inputs(void **state) {
  (void)state;
  write_specimens("lot", 6);
  output_of(BATCH " lot --out whole");
  return 0;
}

/* Runs `action`, with the batch's id in $!, while the batch is held after three specimens: the
 * fourth is missing, and the warning about that waits for room in a full pipe. */
static run_result while_held(const char *folder, const char *action) {
  const run_result result =
      run_shell("rm -rf pipe %s/s4; mkfifo pipe; exec 3<>pipe 4<pipe\n"
                "dd if=/dev/zero of=pipe bs=4096 oflag=nonblock 2>/dev/null\n"
                "mv lot/s4.csv .\n" BATCH " lot/s1.csv lot/s2.csv lot/s3.csv lot/s4.csv lot/s5.csv "
                "lot/s6.csv --threads 1 --out %s 2>pipe &\n"
                "for try in $(seq 3000); do test -e %s/s4/batch.json && break; sleep 0.02; done\n"
                "%s\nexec 3>&-; tr -d '\\0' <&4 >&2; wait $!",
                folder, folder, folder, action);
  output_of("mv s4.csv lot");
  return result;
}

static void a_killed_batch_resumes_to_the_same_files(void **state) {
  (void)state;
  assert_int_equal(while_held("killed", "kill -9 $!").status, 128 + 9);
  const char *stamps = output_of(STAMPS, "killed");
  /* What a kill can leave on a file system without unnamed files. */
  output_of("echo '{' | tee killed/s2/.result.json.77.part killed/.summary.csv.77.part");
  assert_contains(run_shell(BATCH " lot --out killed").err, "3 fitted, 3 reused, 0 failed");
  assert_contains(output_of(STAMPS, "killed"), stamps);
  output_of("diff -r killed whole");
}

static void a_kill_at_any_moment_leaves_whole_results(void **state) {
  (void)state;
  for (int milliseconds = 8; milliseconds <= 50; milliseconds += 3) {
    run_shell("timeout -s KILL 0.%03d " BATCH " lot --out random", milliseconds);
    output_of("cd whole && for file in */result.json; do test ! -e ../random/$file || diff -r "
              "${file%%/*} ../random/${file%%/*} || exit 1; done");
  }
  output_of(BATCH " lot --out random && diff -r random whole");
}

static void a_signal_stops_it_in_good_order(void **state) {
  (void)state;
  static const char *const signals[] = {"INT", "TERM"};
  for (size_t i = 0; i < IFIT_COUNT(signals); i++) {
    const char *folder = signals[i];
    const run_result result = while_held(folder, format("kill -%s $!", folder));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "interrupted; 2 of 6 inputs are not fitted");
    assert_string_equal(summary_field(folder, 2, "status"), "ok");
    assert_string_equal(summary_field(folder, 4, "status"), "pending");
    output_of("test ! -e %s/s5 && " BATCH " lot --out %s && diff -r %s whole", folder, folder,
              folder);
  }
}

static void a_stopped_batch_shows_no_stale_row(void **state) {
  (void)state;
  output_of(BATCH " lot --seed 2 --out stale");
  while_held("stale", "test ! -e stale/summary.csv && kill $!");
  assert_string_equal(summary_field("stale", 5, "status"), "pending");
  assert_string_equal(summary_field("stale", 5, "k"), "");
}

static void a_second_batch_keeps_out(void **state) {
  (void)state;
  const run_result result =
      while_held("shared", BATCH " lot/s1.csv --seed 2 --out shared; echo second $?");
  assert_contains(result.err, "5 fitted");
  assert_contains(result.out, "second 1");
  assert_contains(result.err, "another batch is running in shared");
  output_of("diff -r shared/s1 whole/s1");
}

static void check_refits(const char *change, const char *flags, int count) {
  const run_result result =
      run_shell("cd copy && %s && " BATCH " lot --out whole %s", change, flags);
  assert_contains(result.err, format("%d fitted, %d reused, 0 failed", count, 6 - count));
}

static void only_what_changed_is_fitted_again(void **state) {
  (void)state;
  output_of("mkdir copy && cp -r lot whole copy");
  check_refits("touch lot/*", "--threads 5", 0);
  check_refits("cp -p lot/s1.csv old && sed -i 's/^4,/5,/' lot/s1.csv && touch -r old lot/s1.csv",
               "", 1);
  check_refits("truncate -s 200 whole/s2/result.json && rm whole/s3/report.html", "", 2);
  check_refits("echo '[1' >whole/s4/batch.json && rm -r whole/s5", "", 2);
  check_refits("printf 'time,u\\n0,0.1\\n1,0.1\\n' >u.csv", "--push-table u.csv --seed 3", 6);
  check_refits("true", "--seed 3 --push-table u.csv", 0);
  check_refits("echo 2,0.2 >>u.csv", "--push-table u.csv --seed 3", 6);
}

static void another_release_fits_again(void **state) {
  (void)state;
  output_of("cp -r whole released && mkdir newer && LC_ALL=C sed 's/%s\\x00/%.*sx\\x00/g' "
            "\"$(command -v impactfit)\" >newer/impactfit && chmod +x newer/impactfit",
            ifit_version(), (int)strlen(ifit_version()) - 1, ifit_version());
  assert_contains(run_shell("newer/" BATCH " lot/s1.csv --out released").err, "1 fitted");
}

static void a_study_and_its_data_both_count(void **state) {
  (void)state;
  output_of("cp lot/s1.csv data.csv && echo 'experiments: [data.csv]' >study.yaml");
  static const char *const calls[] = {"study.yaml", "data.csv --study study.yaml"};
  for (size_t i = 0; i < IFIT_COUNT(calls); i++) {
    const char *line = format(BATCH " %s --out studied", calls[i]);
    assert_contains(run_shell("%s >/dev/null 2>&1; %s", line, line).err, "0 fitted");
    assert_contains(run_shell("echo '# more' >>data.csv; %s", line).err, "1 fitted");
    assert_contains(
        run_shell("sed -i '/seed/d' study.yaml; echo 'seed: 1%zu' >>study.yaml; %s", i, line).err,
        "1 fitted");
  }
}

static void a_failure_replaces_the_result_and_is_tried_again(void **state) {
  (void)state;
  output_of("cp -r whole failing && mv lot/s2.csv s2.csv && echo junk >lot/s2.csv");
  assert_int_equal(run_shell(BATCH " lot --out failing").status, 2);
  assert_string_equal(output_of("mv s2.csv lot && ls failing/s2"), "batch.json\n");
  assert_contains(run_shell(BATCH " lot --out failing").err, "1 fitted, 5 reused");
  assert_refused(BATCH " lot --out failing --loss hubre", "--loss");
  output_of("diff -r failing whole");
}

static void a_full_disk_ends_the_batch(void **state) {
  (void)state;
  const run_result result = run_shell("trap '' XFSZ; ulimit -f 8; " BATCH " lot --out full");
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "cannot write");
  assert_string_equal(output_of("find full -type f"), "");
}

static void few_descriptors_are_enough(void **state) {
  (void)state;
  output_of("(ulimit -n 16 && " BATCH " lot/s1.csv --out few) && diff -r few/s1 whole/s1");
}

/* A build with MPI shares the work, and one without must not do it twice. */
static void two_ranks_share_the_batch_or_refuse_it(void **state) {
  (void)state;
  if (!strstr(output_of("nm -D \"$(command -v impactfit)\""), "MPI_Init")) {
    assert_refused("OMPI_COMM_WORLD_SIZE=2 " BATCH " lot", "built without MPI");
    return;
  }
  if (!strstr(run_shell("mpirun --version").out, "Open MPI"))
    skip();
  /* Open MPI itself leaks. */
  assert_string_equal(
      output_of("ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe "
                "-n 2 " BATCH " lot --threads 1 --out ranks --csv"),
      read_file(scratch_path("whole/summary.csv")));
  output_of("diff -r ranks whole");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_killed_batch_resumes_to_the_same_files),
      cmocka_unit_test(a_kill_at_any_moment_leaves_whole_results),
      cmocka_unit_test(a_signal_stops_it_in_good_order),
      cmocka_unit_test(a_stopped_batch_shows_no_stale_row),
      cmocka_unit_test(a_second_batch_keeps_out),
      cmocka_unit_test(only_what_changed_is_fitted_again),
      cmocka_unit_test(another_release_fits_again),
      cmocka_unit_test(a_study_and_its_data_both_count),
      cmocka_unit_test(a_failure_replaces_the_result_and_is_tried_again),
      cmocka_unit_test(a_full_disk_ends_the_batch),
      cmocka_unit_test(few_descriptors_are_enough),
      cmocka_unit_test(two_ranks_share_the_batch_or_refuse_it),
  };
  return cmocka_run_group_tests(tests, write_inputs, NULL);
}
