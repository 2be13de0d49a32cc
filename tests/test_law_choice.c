/* --model auto, and the simpler law that a fit names, on simulated data. */
#include "support/command.h"

#include <string.h>

/* A table from a law, with cor and the duration each moved by a fixed pattern of about 0.2%. */
static void write_rows(const char *name, const char *law, int rows) {
  const run_result made = run_shell(
      "impactfit simulate %s --mass 58g --speed 0.5:8:%d | awk -F, 'NR == 1 {print "
      "\"speed,cor,duration\"} NR > 1 {printf \"%%s,%%.6f,%%.6e\\n\", $1, $3 * (1 + 0.003 * "
      "sin(NR * NR)), $4 * (1 + 0.003 * cos(7 * NR * NR))}' > %s",
      law, rows, name);
  assert_int_equal(made.status, 0);
}

static void write_table(const char *name, const char *law) {
  write_rows(name, law, 16);
}

static int write_tables(void **state) {
  (void)state;
  write_table("viscous.csv", "--model hunt-crossley --set k=5e5,c=5e4,p=1.5");
  write_table("plastic.csv", "--model thornton --set k=5e7,x_yield=5e-5");
  write_table("hysteretic.csv",
              "--model bw-shc --set k=2e6,c=3e5,alpha=0.3,beta=900,gamma=-600,n=1.2,p=1.5");
  return 0;
}

static void auto_gives_the_leader_as_an_ordinary_fit(void **state) {
  (void)state;
  json_t *chosen = run_json("impactfit fit plastic.csv --mass 58g --model auto --json --out auto");
  json_t *named =
      run_json("impactfit fit plastic.csv --mass 58g --model thornton --json --out one");
  assert_string_equal(text_at(chosen, "model"), "thornton");
  assert_null(json_object_get(chosen, "ranking"));
  assert_true(json_equal(at_path(chosen, "parameters"), at_path(named, "parameters")));
  assert_string_equal(text_at(chosen, "settings/model"), "thornton");
}

static void auto_obeys_a_study_and_tells_of_ties(void **state) {
  (void)state;
  scratch_file("tie.yaml",
               "model: auto\nmodels: [tsuji, spring-dashpot]\nexperiments: [flat.csv]\n");
  scratch_file("flat.csv",
               "speed,cor\n1,0.8013\n2,0.7991\n3,0.8007\n4,0.7984\n5,0.8002\n6,0.8011\n");
  json_t *fit = run_json("impactfit fit tie.yaml --json --out tie");
  assert_string_equal(text_at(fit, "model"), "spring-dashpot");
  assert_true(has_warning(fit, "tied"));
  assert_refused("impactfit fit flat.csv --model auto --fix nothing=1", "none of the laws");
  assert_refused("impactfit simulate --model auto --speed 1", "unknown model");
}

static void a_needlessly_rich_law_names_the_true_one_and_its_command(void **state) {
  (void)state;
  json_t *fit =
      run_json("impactfit fit viscous.csv --mass 58g --uncertainty linear --json --out rich");
  assert_string_equal(text_at(fit, "simpler/model"), "hunt-crossley");
  json_t *simpler = run_json("%s --json", text_at(fit, "simpler/command"));
  assert_string_equal(text_at(simpler, "model"), "hunt-crossley");
  assert_near(number_at(simpler, "parameters/p/value"), 1.5, 0.02);
  assert_null(json_object_get(simpler, "simpler"));
}

/* GSL cannot invert the F distribution for this many points, and aborts. */
static void a_long_table_names_the_simpler_law_too(void **state) {
  (void)state;
  write_rows("long.csv", "--model hunt-crossley --set k=5e5,c=5e4,p=1.5", 306);
  json_t *fit = run_json("impactfit fit long.csv --mass 58g --json --out long");
  assert_string_equal(text_at(fit, "simpler/model"), "hunt-crossley");
}

static void no_law_is_named_that_fits_worse(void **state) {
  (void)state;
  json_t *fit = run_json("impactfit fit hysteretic.csv --mass 58g --uncertainty linear --json "
                         "--column duration=none --out needed");
  assert_string_equal(text_at(fit, "parameters/k/status"), "undetermined");
  assert_null(json_object_get(fit, "simpler"));
}

static bool ranks(json_t *comparison, const char *model) {
  for (size_t i = 0; i < json_array_size(at_path(comparison, "ranking")); i++)
    if (strcmp(text_at(comparison, format("ranking/%zu/model", i)), model) == 0)
      return true;
  return false;
}

static void a_comparison_takes_the_laws_that_suit_the_data(void **state) {
  (void)state;
  const char *compare = "impactfit compare --uncertainty none --fix n=1,p=1.5 --json --out laws";
  scratch_file("falling.csv", "speed,cor\n1,0.9\n2,0.83\n4,0.74\n8,0.62\n16,0.5\n");
  json_t *plain = run_json("%s falling.csv", compare);
  assert_true(ranks(plain, "bw-shc") && ranks(plain, "hertzdamp"));
  assert_false(ranks(plain, "jkr") || ranks(plain, "luding") || ranks(plain, "zener"));
  const size_t sentences = json_array_size(at_path(plain, "verdict"));
  assert_contains(text_at(plain, format("verdict/%zu", sentences - 1)), "luding, jkr and zener");

  scratch_file("rising.csv", "speed,cor\n1,0.3\n2,0.72\n4,0.85\n8,0.88\n16,0.89\n");
  assert_true(ranks(run_json("%s rising.csv", compare), "jkr"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(auto_gives_the_leader_as_an_ordinary_fit),
      cmocka_unit_test(auto_obeys_a_study_and_tells_of_ties),
      cmocka_unit_test(a_needlessly_rich_law_names_the_true_one_and_its_command),
      cmocka_unit_test(a_comparison_takes_the_laws_that_suit_the_data),
      cmocka_unit_test(a_long_table_names_the_simpler_law_too),
      cmocka_unit_test(no_law_is_named_that_fits_worse),
  };
  return cmocka_run_group_tests(tests, write_tables, NULL);
}
