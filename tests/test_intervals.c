/* Profiles, the bootstrap and bands. The data are simulated. */
#include "support/coverage.h"
#include "support/fitting.h"

#include <math.h>
#include <string.h>

#define CART DATASETS "/cart.csv --mass 506g --incline 2deg --friction 0.02 --fix n=1 "
#define HERTZ "--model hunt-crossley --mass 0.1 "
#define SIMULATE "impactfit simulate " HERTZ "--set k=1e7,c=2e6,p=1.5 "

/* Writes speed, cor and duration with seeded normal noise of 0.004 and 1%. */
static void write_table(const char *name, const char *simulate) {
  run_shell(
      "%s | awk -F, 'function u() {s = (s * 16807) %% 2147483647; return s / 2147483647} "
      "function g() {return sqrt(-2 * log(u())) * cos(6.283185 * u())} "
      "BEGIN {s = 4711; print \"speed,cor,duration\"} "
      "NR > 1 {printf \"%%s,%%.6f,%%.6g\\n\", $1, $3 + 0.004 * g(), $4 * (1 + 0.01 * g())}' > %s",
      simulate, name);
}

static double end_of(json_t *result, const char *name, int side) {
  return number_at(parameter_in(result, name), side ? "interval/1" : "interval/0");
}

static double width_of(json_t *result, const char *name) {
  return end_of(result, name, 1) - end_of(result, name, 0);
}

static bool says(json_t *result, const char *words) {
  json_t *findings = at_path(result, "inference/findings");
  bool found = false;
  for (size_t i = 0; i < json_array_size(findings); i++)
    found |= strstr(text_at(json_array_get(findings, i), "message"), words) != NULL;
  return found;
}

/* With stated errors the cost is half of chi-squared, so a fit with the parameter held at an end
 * of its interval is an independent check of the walk. */
static void a_fit_held_at_the_end_of_a_profile_costs_the_threshold(void **state) {
  (void)state;
  write_table("few.csv", SIMULATE "--speed 0.5:1.5:8");
  run_shell("awk -F, 'NR == 1 {print $0 \",cor_sd,duration_sd\"; next} "
            "{print $0 \",0.02,\" 0.05 * $3}' few.csv > stated.csv");
  json_t *best = FIT("stated.csv " HERTZ "--uncertainty profile");
  const char *names[] = {"k", "c", "p", "sigma_b"};
  for (size_t i = 0; i < 2 * IFIT_COUNT(names); i++) {
    const double end = end_of(best, names[i / 2], (int)(i % 2));
    json_t *held = FIT("stated.csv " HERTZ "--uncertainty none --fix %s=%.17g", names[i / 2], end);
    assert_relative(2 * (number_at(held, "solver/cost") - number_at(best, "solver/cost")), 3.8415,
                    0.04);
  }

  assert_string_equal(text_at(FIT("stated.csv " HERTZ), "uncertainty"), "profile");
  assert_true(has_warning(FIT("stated.csv " HERTZ "--uncertainty linear"), "not-linear"));
}

static void the_methods_agree_where_the_problem_is_linear(void **state) {
  (void)state;
  write_table("many.csv", SIMULATE "--speed 0.1:3:60");
  json_t *linear = FIT("many.csv " HERTZ "--fix p=1.5");
  json_t *profile = FIT("many.csv " HERTZ "--fix p=1.5 --uncertainty profile");
  json_t *bootstrap = FIT("many.csv " HERTZ "--fix p=1.5 --uncertainty bootstrap --replicates 400");
  assert_string_equal(text_at(linear, "uncertainty"), "linear");
  assert_string_equal(text_at(bootstrap, "parameters/k/method"), "bootstrap");
  assert_false(has_warning(bootstrap, "few-to-resample"));
  const char *names[] = {"k", "c", "T_b", "sigma_b"};
  for (size_t i = 0; i < IFIT_COUNT(names); i++) {
    assert_relative(width_of(profile, names[i]), width_of(linear, names[i]), 0.02);
    assert_relative(width_of(bootstrap, names[i]), width_of(linear, names[i]), 0.25);
  }
}

static void restitution_alone_never_gives_a_stiffness(void **state) {
  (void)state;
  write_table("many.csv", SIMULATE "--speed 0.1:3:12");
  run_shell("cut -d, -f1,2 many.csv > cor.csv");
  const char *ways[] = {"bw-shc",
                        "bw-maxwell",
                        "damper",
                        "spring-dashpot",
                        "hunt-crossley",
                        "kuwabara-kono",
                        "tsuji",
                        "thornton",
                        "hunt-crossley --uncertainty linear",
                        "hunt-crossley --uncertainty bootstrap --replicates 40",
                        "hunt-crossley --fix p=1.5 --bound k=1e7:3e7"};
  for (size_t i = 0; i < IFIT_COUNT(ways); i++) {
    json_t *result = FIT("cor.csv --mass 0.1 --model %s", ways[i]);
    assert_string_equal(status_of(result, "k"), "undetermined");
    assert_string_equal(status_of(result, "T_b"), "undetermined");
    assert_true(says(result, "k cannot be found from restitution alone; add one contact duration"));
  }
  const char *from = "impactfit simulate --from fit/result.json --speed 1 --json";
  assert_near(number_at(run_json("%s --set k=50", from), "impacts/0/cor"),
              number_at(run_json("%s", from), "impacts/0/cor"), 1e-6);
  assert_string_equal(status_of(FIT("many.csv " HERTZ), "k"), "determined");
}

/* A hysteretic spring that yields at once adds next to no force, whatever its stiffness. */
static void a_product_that_is_determined_is_named(void **state) {
  (void)state;
  write_table("soft.csv", "impactfit simulate --mass 0.1 --model bw-shc --speed 0.3:3:10 "
                          "--set k=4e7,c=2e6,alpha=0.25,beta=3e6,gamma=0,n=1,p=1.5");
  json_t *result = FIT("soft.csv --mass 0.1 --model bw-shc --fix n=1,p=1.5,gamma=0,beta=3e6");
  json_t *product = json_object_get(at_path(result, "inference/combinations"), "k*alpha");
  assert_string_equal(status_of(result, "k"), "undetermined");
  assert_string_equal(text_at(product, "status"), "determined");
  assert_true(number_at(product, "interval/0") < 1e7 && 1e7 < number_at(product, "interval/1"));
  assert_true(says(result, "k and alpha are not determined apart, but their product is"));
}

/* The same wobble, sampled ten times as densely, is no more information. */
static void denser_samples_of_slow_noise_do_not_narrow_an_interval(void **state) {
  (void)state;
  double widths[2];
  for (int i = 0; i < 2; i++) {
    run_shell(SIMULATE "--speed 1 --trace | awk -F, 'NR == 1 {print \"displacement,force\"} "
                       "NR > 1 && NR %% %d == 0 {t = NR / 1000; printf \"%%s,%%.9g\\n\", $2, "
                       "$4 + 3 * (sin(23 * t) + sin(41 * t + 1) + sin(67 * t + 2))}' > slow.csv",
              i ? 1 : 10);
    json_t *result = FIT("slow.csv " HERTZ "--speed 1 --fix p=1.5");
    assert_true(has_warning(result, "correlated-residuals"));
    assert_true(covers(result, "k", 1e7) && covers(result, "c", 2e6));
    widths[i] = width_of(result, "c");
  }
  assert_true(widths[1] > 0.7 * widths[0]);
}

static void whole_records_are_resampled(void **state) {
  (void)state;
  /* Six specimens whose stiffnesses have a standard deviation of 3.7%. */
  run_shell("for k in 95 97 99 101 103 105; do impactfit simulate " HERTZ
            "--set k=${k}e5,c=2e6,p=1.5 --speed 1 --trace | awk -F, 'NR == 1 {print "
            "\"displacement,force\"} NR %% 20 == 2 {print $2 \",\" "
            "$4 + 15 * sin(NR * NR)}' "
            "> specimen$k.csv; done");
  json_t *six = FIT("specimen*.csv " HERTZ "--speed 1 --fix p=1.5 --uncertainty bootstrap");
  assert_false(has_warning(six, "few-to-resample"));
  assert_relative(width_of(six, "k"), 2 * 2.571 * 3.74e5 / sqrt(6), 0.25);
  assert_true(has_warning(FIT("specimen9[59].csv " HERTZ
                              "--speed 1 --fix p=1.5 --uncertainty bootstrap --replicates 40"),
                          "few-to-resample"));
  assert_refused("impactfit fit specimen95.csv --replicates 3", "--replicates");
}

static void threads_do_not_change_intervals(void **state) {
  (void)state;
  const char *ways[] = {"profile", "bootstrap --replicates 40"};
  for (size_t i = 0; i < IFIT_COUNT(ways); i++)
    assert_true(json_equal(FIT(CART "--threads 1 --uncertainty %s", ways[i]),
                           FIT(CART "--threads 3 --uncertainty %s", ways[i])));
}

static void predictions_have_bands_and_warn_outside_the_data(void **state) {
  (void)state;
  write_table("many.csv", SIMULATE "--speed 0.5:2:30");
  json_t *result = FIT("many.csv " HERTZ "--fix p=1.5");
  json_t *rows = at_path(
      run_json("impactfit simulate --from fit/result.json --speed 1:2:301 --json"), "impacts");
  /* This law's cor depends on sigma_b alone, so its band is that parameter's interval. */
  json_t *most =
      run_json("impactfit simulate " HERTZ "--set T_b=1,p=1.5,sigma_b=%.17g --speed 1 --json",
               end_of(result, "sigma_b", 1));
  const double cor = number_at(rows, "0/cor");
  assert_relative(cor - number_at(rows, "0/band/cor/0"), cor - number_at(most, "impacts/0/cor"),
                  0.03);
  assert_true(number_at(rows, "150/band/duration/0") < number_at(rows, "150/duration"));
  json_t *curve = at_path(result, "experiments/0/quantities/0/curve");
  assert_relative(number_at(curve, "high/159") - number_at(curve, "low/159"),
                  number_at(rows, "300/band/cor/1") - number_at(rows, "300/band/cor/0"), 0.03);

  run_result inside = run_shell("impactfit simulate --from fit/result.json --speed 0.5,2");
  assert_non_null(strstr(inside.out, "peak_force,cor_low,cor_high,duration_low,"));
  assert_null(strstr(inside.err, "extrapolation"));
  run_result outside = run_shell("impactfit simulate --from fit/result.json --speed 9 --bands no");
  assert_non_null(strstr(outside.out, "peak_force\n"));
  assert_non_null(strstr(outside.err, "9 m/s is outside the measured speeds, 0.5 to 2 m/s"));
  assert_refused("impactfit simulate --from fit/result.json --speed 1 --set c=0 --bands yes",
                 "unchanged by --set");
}

/* bench/coverage.c does this on 400 studies a design. These limits are 3 deviations for so few. */
static void intervals_hold_the_truth_about_95_times_in_100(void **state) {
  (void)state;
  const char *laws[] = {"hunt-crossley", "kuwabara-kono", "thornton"};
  coverage tables = {0}, traces = {0};
  for (unsigned seed = 1; seed <= 36; seed++) {
    assert_true(cover_random_study(seed, laws[seed % 3], TABLE_DESIGN, "auto", &tables, NULL));
    assert_true(cover_random_study(seed, laws[seed % 3], seed % 2 ? PULSE_DESIGN : LOOP_DESIGN,
                                   "auto", &traces, NULL));
  }
  assert_true(tables.determined > 80 && tables.covered > 0.85 * tables.determined);
  assert_true(traces.determined > 80 && traces.covered > 0.85 * traces.determined);
  assert_true(tables.points > 300 && tables.points_covered > 0.85 * tables.points);
}

/* The record is of an impact, which has slowed to about 0.8 v0 on average over its loading. */
static void a_cycle_takes_v0_from_first_touch(void **state) {
  (void)state;
  coverage cycles = {0};
  for (unsigned seed = 1; seed <= 8; seed++)
    assert_true(cover_random_study(seed, "hertzdamp", CYCLE_DESIGN, "linear", &cycles, NULL));
  assert_true(cycles.determined > 20 && cycles.covered > 0.85 * cycles.determined);
}

/* Each true law has a faint hysteresis with a small alpha. The noise favours a strong one with
 * alpha near 1, in a valley of its own, but by too little to rule the truth out. */
static void a_valley_of_faint_hysteresis_leaves_alpha_undetermined(void **state) {
  (void)state;
  static const unsigned seeds[] = {8401, 8403, 8458, 8471, 8632};
  for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) {
    enum { ALPHA = 2 };
    coverage loop = {0};
    assert_true(cover_random_study(seeds[i], "bw-shc", WHITE_LOOP_DESIGN, "auto", &loop, NULL));
    require(loop.determined > 0 && loop.widths[ALPHA] == 0, "seed %u determines alpha", seeds[i]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_fit_held_at_the_end_of_a_profile_costs_the_threshold),
      cmocka_unit_test(a_cycle_takes_v0_from_first_touch),
      cmocka_unit_test(a_valley_of_faint_hysteresis_leaves_alpha_undetermined),
      cmocka_unit_test(the_methods_agree_where_the_problem_is_linear),
      cmocka_unit_test(restitution_alone_never_gives_a_stiffness),
      cmocka_unit_test(a_product_that_is_determined_is_named),
      cmocka_unit_test(denser_samples_of_slow_noise_do_not_narrow_an_interval),
      cmocka_unit_test(whole_records_are_resampled),
      cmocka_unit_test(threads_do_not_change_intervals),
      cmocka_unit_test(predictions_have_bands_and_warn_outside_the_data),
      cmocka_unit_test(intervals_hold_the_truth_about_95_times_in_100),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
