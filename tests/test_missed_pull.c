/* A pull in a pulse or a loop that the law cannot give, on simulated records. */
#include "support/command.h"

/* The trace of a law, as a loop or as a pulse between quiet stretches, with a noise of 0.3 N. */
static void write_records(const char *name, const char *law) {
  const run_result made = run_shell(
      "impactfit simulate %s --mass 1 --speed 2 --trace > trace.csv && "
      "awk -F, 'NR == 1 {print \"displacement,force\"} NR %% 5 == 2 "
      "{print $2 \",\" $4 + 0.4 * sin(NR * NR)}' trace.csv > %s-loop.csv && "
      "awk -F, 'NR == 3 {dt = 5 * $1} NR %% 5 == 2 {f[100 + n++] = $4} END {print \"time,force\"; "
      "for (i = 0; i < 400; i++) print i * dt \",\" f[i] + 0.4 * sin(i * i)}' trace.csv > "
      "%s-pulse.csv",
      law, name, name);
  assert_int_equal(made.status, 0);
}

static bool warns(const char *file, const char *model) {
  return has_warning(run_json("impactfit fit %s --model %s --mass 1 --speed 2 --rig none "
                              "--uncertainty none --json --out fit",
                              file, model),
                     "tension");
}

static void only_a_pull_that_the_law_lacks_is_named(void **state) {
  (void)state;
  /* This damper pulls with 14% of its peak as it lets go. */
  write_records("pulling", "--model damper --set k=2000,c=7");
  write_records("pushing", "--model spring-dashpot --set k=2000,c=7");
  for (int pulse = 0; pulse < 2; pulse++) {
    const char *kind = pulse ? "pulse" : "loop";
    assert_true(warns(format("pulling-%s.csv", kind), "spring-dashpot"));
    assert_false(warns(format("pulling-%s.csv", kind), "damper"));
    assert_false(warns(format("pushing-%s.csv", kind), "spring-dashpot"));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_pull_that_the_law_lacks_is_named)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
