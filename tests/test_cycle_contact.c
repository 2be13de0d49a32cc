/* A cycle is judged where there is contact. The records are simulated, but for the last test's. */
#include "support/command.h"
#include "support/cycle_record.h"

static const cycle_design plain = {
    .k = 1, .c = 0.2, .alpha = 1, .p = 1.5, .approach = 0.5, .cycles = 1, .rows = 600, .seed = 1};

static json_t *fit(cycle_design design, const char *model) {
  write_cycle("cycle.csv", design);
  return run_json("impactfit fit cycle.csv --model %s --uncertainty linear --json --threads 1",
                  model);
}

static double error_of(json_t *result) {
  return number_at(result, "experiments/0/rmse/force") /
         number_at(result, "experiments/0/peak_force");
}

static double width_of(json_t *result, const char *name) {
  return number_at(result, format("parameters/%s/interval/1", name)) -
         number_at(result, format("parameters/%s/interval/0", name));
}

/* The same contact at the same sampling rate, which a wrong law misses. */
static void free_travel_and_waits_change_no_judgement(void **state) {
  (void)state;
  cycle_design design = plain;
  design.alpha = 0.4, design.beta = 3, design.gamma = -1.5, design.noise = 1e-3;
  json_t *brief = fit(design, "hunt-crossley");
  cycle_design far = design, waiting = design;
  far.approach = 29, far.rows = 12000;
  waiting.wait = 27, waiting.rows = 6000;
  const cycle_design longer[] = {far, waiting};
  for (size_t i = 0; i < 2; i++) {
    json_t *result = fit(longer[i], "hunt-crossley");
    assert_relative(error_of(result), error_of(brief), 0.03);
    assert_relative(width_of(result, "p"), width_of(brief, "p"), 0.25);
    assert_relative(number_at(result, "experiments/0/points"),
                    number_at(brief, "experiments/0/points"), 0.05);
    assert_true(number_at(result, "experiments/0/quantities/0/at/0") > -0.2);
    assert_true(number_at(result, "experiments/0/free_rows") > 0.9 * longer[i].rows);
  }
}

static void a_wait_at_the_surface_does_not_count(void **state) {
  (void)state;
  cycle_design design = plain;
  design.approach = 0, design.wait = 8, design.rows = 2000, design.noise = 2e-3;
  json_t *result = fit(design, "hunt-crossley");
  assert_near(number_at(result, "experiments/0/points"), 400, 10);
  assert_relative(number_at(result, "parameters/k/value"), design.k, 0.01);
}

static void free_travel_still_gives_the_baseline(void **state) {
  (void)state;
  cycle_design design = plain;
  design.approach = 20, design.rows = 8000, design.tare = -0.1, design.noise = 2e-3;
  json_t *result = fit(design, "hunt-crossley");
  assert_near(number_at(result, "experiments/0/baseline"), design.tare, 2e-4);
  assert_near(number_at(result, "experiments/0/contact_point"), 0, 0.01);
  assert_relative(number_at(result, "parameters/k/value"), design.k, 0.01);
}

/* At the top the machine has no speed, which is neither that of the way in nor of the way out. */
static void a_row_at_a_corner_is_not_compared(void **state) {
  (void)state;
  run_shell("awk 'BEGIN {print \"time,displacement,force\"; for (i = 0; i <= 200; i++) {"
            "v = (i < 100) - (i > 100); x = 1 - v * (100 - i) / 100; "
            "print i / 100 \",\" x \",\" x * x * (1 + 0.3 * v)}}' > corner.csv");
  json_t *result = run_json("impactfit fit corner.csv --model hunt-crossley --json --threads 1");
  assert_near(error_of(result), 0, 1e-4);
  assert_relative(number_at(result, "parameters/c/value"), 0.3, 1e-3);
  assert_false(has_warning(result, "rig-effect"));
}

static void a_pull_is_reported_from_the_noise_level_up(void **state) {
  (void)state;
  cycle_design design = plain;
  design.noise = 3e-3;
  for (design.seed = 1; design.seed <= 4; design.seed++) {
    design.noise_length = 3 * (design.seed - 1);
    assert_false(has_warning(fit(design, "hunt-crossley"), "tension"));
  }
  design.noise_length = 0, design.pull = 0.02;
  assert_true(has_warning(fit(design, "hunt-crossley"), "tension"));
}

static void the_tissue_is_judged_in_contact(void **state) {
  (void)state;
  if (!have_measured_data())
    skip();
  json_t *result = run_json("impactfit fit '%s' --model kuwabara-kono --json --threads 1",
                            measured_path("afm/tissue.csv"));
  assert_true(error_of(result) > 0.05);
  assert_string_equal(text_at(result, "parameters/p/status"), "undetermined");
  assert_true(number_at(result, "experiments/0/quantities/0/at/0") > 44e-6);
  const size_t last = (size_t)number_at(result, "experiments/0/points") - 1;
  assert_true(number_at(result, format("experiments/0/quantities/0/at/%zu", last)) > 43e-6);
  assert_true(has_warning(result, "tension"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(free_travel_and_waits_change_no_judgement),
      cmocka_unit_test(a_wait_at_the_surface_does_not_count),
      cmocka_unit_test(free_travel_still_gives_the_baseline),
      cmocka_unit_test(a_row_at_a_corner_is_not_compared),
      cmocka_unit_test(a_pull_is_reported_from_the_noise_level_up),
      cmocka_unit_test(the_tissue_is_judged_in_contact),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
