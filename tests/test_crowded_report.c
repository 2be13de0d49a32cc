/* The report of a study with too many experiments to draw each. The data are simulated. */
#include "support/command.h"

#include <string.h>

/* Tables of cor, of which t17.csv is ten times as noisy as the others. */
static int write_tables(void **state) {
  (void)state;
  return run_shell(
             "awk 'BEGIN {srand(1); for (i = 1; i <= 101; i++) {f = sprintf(\"t%%02d.csv\", i); "
             "print \"speed,cor\" > f; for (v = 1; v <= 5; v++) print v \",\" "
             "1 / (1 + 0.05 * v) + (i == 17 ? 0.05 : 0.005) * (rand() - 0.5) > f; close(f)}}'")
      .status;
}

static const char *page_of(const char *command, const char *folder) {
  const run_result run =
      run_shell("impactfit %s --group none --uncertainty linear --out %s", command, folder);
  require(run.status == 0, "%s", run.err);
  return read_file(scratch_path(format("%s/report.html", folder)));
}

static long count_in(const char *text, const char *part) {
  long count = 0;
  for (; (text = strstr(text, part)); text++)
    count++;
  return count;
}

static void a_small_study_draws_every_experiment(void **state) {
  (void)state;
  const char *page = page_of("fit t[01]?.csv t2[0-4].csv --model hunt-crossley --fix p=1.5", "few");
  assert_int_equal(count_in(page, "Restitution against speed, from"), 24);
  assert_null(strstr(page, "<details"));
}

static void a_crowd_is_listed_whole_and_its_worst_are_drawn(void **state) {
  (void)state;
  const char *page = page_of("fit t[0-5]?.csv t60.csv --model hunt-crossley --fix p=1.5", "many");
  assert_int_equal(count_in(page, "Restitution against speed, from"), 5);
  assert_contains(page, "Restitution against speed, from t17.csv");
  assert_ptr_equal(strstr(strstr(page, "largest relative errors"), ".csv"),
                   strstr(strstr(page, "largest relative errors"), "t17.csv") + strlen("t17"));
  for (int i = 1; i <= 60; i++)
    assert_contains(strstr(page, "The errors of every experiment"), format(">t%02d.csv<", i));
  assert_string_equal(run_shell("grep -c ^fitted many/figure-*-errors-cor.csv").out, "60\n");
  assert_string_equal(run_shell("grep -c ',fit,cor,' many/curves.csv").out, "300\n");
  assert_string_equal(
      run_shell("impactfit report many --out again >/dev/null && diff -r many again; echo $?").out,
      "0\n");
}

static void a_comparison_draws_a_crowd_for_its_leader_alone(void **state) {
  (void)state;
  const char *page =
      page_of("compare t[0-2]?.csv --models hunt-crossley:p=1.5,kuwabara-kono", "compared");
  /* Five under all the laws, and the same five under the leader. */
  assert_int_equal(count_in(page, "Restitution against speed, from"), 10);
  assert_int_equal(count_in(page, "largest relative errors"), 2);
  assert_int_equal(count_in(page, "The errors of every experiment"), 1);
}

static void a_very_large_result_keeps_the_ends_of_its_thinned_curves(void **state) {
  (void)state;
  json_t *result = run_json("impactfit fit t*.csv --model hunt-crossley --fix p=1.5 --group none "
                            "--uncertainty linear --out all --json");
  json_t *quantity = at_path(result, "experiments/100/quantities/0");
  assert_int_equal(json_array_size(at_path(quantity, "curve/at")), 41);
  assert_near(number_at(quantity, "curve/at/40"), 5, 1e-12);
  assert_near(number_at(quantity, "curve/value/0"), number_at(quantity, "fitted/0"), 1e-9);
  assert_near(number_at(quantity, "curve/value/40"), number_at(quantity, "fitted/4"), 1e-9);
  assert_near(number_at(quantity, "curve/low/40"), number_at(quantity, "fitted/4"), 1e-3);
}

/* Five points cannot show that the restitution of a linear dashpot fails to fall with speed. */
static void a_pattern_is_found_in_tables_that_are_too_short_to_show_it_alone(void **state) {
  (void)state;
  assert_contains(page_of("fit t[0-2]?.csv --model spring-dashpot", "wrong"), "follow a pattern");
}

/* One table has a wave that is just clear by itself, as one in thirty may have by chance. */
static void one_slight_pattern_among_many_tables_is_no_finding(void **state) {
  (void)state;
  run_shell("mkdir flat && awk 'BEGIN {for (i = 0; i < 30; i++) {f = \"flat/\" i \".csv\"; "
            "print \"speed,cor\" > f; for (v = 1; v <= 40; v++) print v \",\" "
            "0.8 + 0.005 * (sin(v * v * (i + 1.3)) + (i ? 0 : 0.5 * sin(v / 3))) > f; close(f)}}'");
  const char *fit = "--model spring-dashpot --fix k=1e6 --mass 1";
  assert_contains(page_of(format("fit flat/0.csv %s", fit), "alone"), "follow a pattern");
  assert_contains(page_of(format("fit flat/*.csv %s", fit), "calm"),
                  "The residuals show no clear pattern");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_small_study_draws_every_experiment),
      cmocka_unit_test(a_crowd_is_listed_whole_and_its_worst_are_drawn),
      cmocka_unit_test(a_comparison_draws_a_crowd_for_its_leader_alone),
      cmocka_unit_test(a_very_large_result_keeps_the_ends_of_its_thinned_curves),
      cmocka_unit_test(a_pattern_is_found_in_tables_that_are_too_short_to_show_it_alone),
      cmocka_unit_test(one_slight_pattern_among_many_tables_is_no_finding),
  };
  return cmocka_run_group_tests(tests, write_tables, NULL);
}
