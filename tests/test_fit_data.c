/* Fits to tables and loops. The data are simulated. */
#include "support/fitting.h"
#include "support/random_study.h"

#include <string.h>

#define HUNT_CROSSLEY "--fix alpha=1,beta=0,n=1,p=1.5 "
#define DAMPER "impactfit simulate --model damper --set k=1e4,k3=2e7,c=20 "
#define REFUSED "impactfit fit --out none "

static void one_restitution_gives_the_hunt_crossley_damping(void **state) {
  (void)state;
  scratch_file("one.csv", "speed,cor\n1,0.5\n");
  const char *solvers[] = {"auto", "bobyqa", "cobyla"};
  for (size_t s = 0; s < IFIT_COUNT(solvers); s++) {
    json_t *result = FIT("one.csv " HUNT_CROSSLEY "--solver %s", solvers[s]);
    assert_near(fitted(result, "sigma_b"), 1.432751, 1e-6);
    assert_string_equal(status_of(result, "k"), "undetermined");
    assert_true(has_warning(result, "few-points"));
  }
}

static void units_do_not_change_the_fit(void **state) {
  (void)state;
  run_shell("awk -F, '/^#/ {next} /^d/ {print \"displacement (m),force (N)\"; next} "
            "{printf \"%%.6f,%%.0f\\n\", $1 / 1000, $2 * 1000}' " DATASETS
            "/baseball_25.csv > si.csv");
  json_t *si = FIT("si.csv --mass 0.146 --speed 25");
  json_t *lab = FIT(DATASETS "/baseball_25.csv --mass 146g --speed '90 km/h'");
  const char *names[] = {"k", "c", "alpha", "beta", "gamma", "n", "p"};
  for (size_t i = 0; i < IFIT_COUNT(names); i++)
    assert_relative(fitted(lab, names[i]), fitted(si, names[i]), 1e-4);
}

static void elastic_data_put_the_damping_at_its_bound_and_keep_k(void **state) {
  (void)state;
  run_shell(
      "awk 'BEGIN {print \"speed,cor,duration\"; for (v = 1; v <= 12; v++) printf "
      "\"%%g,1,%%.6g\\n\", v, "
      "3.2180654597 * (0.1 / 1e7) ^ 0.4 * v ^ -0.2 * (1 + 0.004 * cos(4.1 * v))}' > elastic.csv");
  const char *laws[] = {"bw-shc " HUNT_CROSSLEY, "bw-shc", "bw-maxwell --fix p=1.5"};
  for (size_t i = 0; i < IFIT_COUNT(laws); i++) {
    json_t *result = FIT("elastic.csv --mass 0.1 --model %s", laws[i]);
    /* A dashpot in series does nothing when c is infinite, so its interval is open. */
    assert_string_equal(status_of(result, "c"),
                        strstr(laws[i], "maxwell") ? "undetermined" : "at-bound");
    assert_string_equal(status_of(result, "sigma_b"), "at-bound");
    assert_string_equal(status_of(result, "k"), "determined");
    assert_true(covers(result, "k", 1e7));
  }
}

static void too_few_points_run_and_say_what_is_undetermined(void **state) {
  (void)state;
  scratch_file("few.csv", "speed,cor\n1,0.9\n2,0.86\n4,0.8\n");
  json_t *result = FIT("few.csv");
  assert_true(number_at(result, "experiments/0/rmse/cor") < 1e-3);
  assert_true(has_warning(result, "undetermined"));
  assert_string_equal(status_of(result, "alpha"), "undetermined");
  assert_true(json_is_null(at_path(result, "parameters/k/interval/1")));
}

static void every_output_and_every_rows_own_conditions_are_used(void **state) {
  (void)state;
  run_shell("echo speed,cor,duration,max_compression,peak_force,mass,incline > rows.csv; "
            "for m in 0.5 2; do for a in 0.1 0.6; do " DAMPER
            "--mass $m --incline $a --speed 1,2,3 | "
            "awk -F, -v m=$m -v a=$a 'NR > 1 {$(NR + 1) = \"\"; print $1 \",\" $3 \",\" $4 \",\" "
            "$5 \",\" $6 \",\" m \",\" a}'; "
            "done; done >> rows.csv");
  json_t *result = FIT("rows.csv --model damper");
  assert_relative(fitted(result, "k"), 1e4, 1e-5);
  assert_relative(fitted(result, "k3"), 2e7, 1e-4);
  assert_relative(fitted(result, "c"), 20, 1e-5);
  assert_int_equal(json_object_size(at_path(result, "experiments/0/rmse")), 4);
}

static void heights_imply_gravity_and_friction_acts_in_flight(void **state) {
  (void)state;
  run_shell(
      DAMPER
      "--gravity 9.81 --friction 0.5 --speed 0.5:3:8 | awk -F, 'NR == 1 {print "
      "\"drop_height,rebound_height,duration\"; next} "
      "{printf \"%%.9g,%%.9g,%%s\\n\", $1 * $1 / 18.62, ($1 * $3) ^ 2 / 20.62, $4}' > heights.csv");
  json_t *result = FIT("heights.csv --model damper --friction 0.5");
  assert_relative(fitted(result, "k"), 1e4, 1e-5);
  assert_relative(fitted(result, "c"), 20, 1e-5);
}

/* A linear damper has one cor at all speeds, so its fit is a weighted mean. */
static double mean_cor(const char *arguments) {
  return number_at(FIT("--model damper --fix k3=0 %s", arguments),
                   "experiments/0/quantities/0/fitted/0");
}

static void standard_deviations_weights_and_roles_set_the_balance(void **state) {
  (void)state;
  scratch_file("a.csv", "speed,cor,cor_sd\n1,0.5,0.01\n2,0.6,0.02\n");
  scratch_file("b.csv", "speed,cor,cor_sd\n1,0.7,0.01\n");
  scratch_file("weighted.yaml", "experiments: [a.csv, {file: b.csv, weight: 3}]");
  scratch_file("held.yaml", "experiments: [a.csv, {file: b.csv, role: validate}]");
  assert_near(mean_cor("a.csv"), (4 * 0.5 + 0.6) / 5, 1e-6);
  assert_near(mean_cor("a.csv b.csv"), (4 * 0.5 + 0.6 + 4 * 0.7) / 9, 1e-6);
  assert_near(mean_cor("weighted.yaml"), (4 * 0.5 + 0.6 + 12 * 0.7) / 17, 1e-6);
  assert_near(mean_cor("held.yaml"), 0.52, 1e-6);
  json_t *held = FIT("held.yaml --model damper --fix k3=0");
  assert_near(number_at(held, "experiments/1/rmse/cor"), 0.18, 1e-6);
  assert_true(has_warning(held, "sd-too-small"));
}

static void an_uncertain_speed_counts_for_less(void **state) {
  (void)state;
  scratch_file("sure.csv", "speed,cor,cor_sd\n1,0.5,0.002\n3,0.5,0.002\n");
  scratch_file("unsure.csv", "speed,speed_sd,cor,cor_sd\n1,0,0.5,0.002\n3,2,0.5,0.002\n");
  assert_true(fitted(FIT("sure.csv " HUNT_CROSSLEY), "sigma_b") < 1);
  assert_relative(fitted(FIT("unsure.csv " HUNT_CROSSLEY), "sigma_b"), 1.432751, 1e-3);
}

static void robust_losses_shrug_off_gross_outliers(void **state) {
  (void)state;
  run_shell("impactfit simulate --model bw-shc --set "
            "k=1e6,sigma_b=0.2,alpha=1,beta=0,gamma=0,n=1,p=1.5 --speed 0.5:3:90 | "
            "awk -F, 'NR == 1 {print \"speed,cor\"; next} {print $1 \",\" (NR %% 9 ? $3 + 0.002 * "
            "sin(NR * NR) : 1.9)}' > wild.csv");
  assert_true(fitted(FIT("wild.csv " HUNT_CROSSLEY), "sigma_b") < 0.15);
  assert_relative(fitted(FIT("wild.csv --loss huber " HUNT_CROSSLEY), "sigma_b"), 0.2, 0.01);
  assert_relative(fitted(FIT("wild.csv --loss cauchy --solver bobyqa " HUNT_CROSSLEY), "sigma_b"),
                  0.2, 0.01);
  /* A flexible law must not bend to an outlier that has no neighbours. */
  run_shell("echo 6,0.2 >> wild.csv");
  assert_true(has_warning(FIT("wild.csv --loss cauchy --fix n=1"), "lone-rows"));
}

static void a_long_table_is_fitted_to_its_own_rows(void **state) {
  (void)state;
  run_shell(DAMPER "--speed 0.3:5:3000 | cut -d, -f1,3,4 > long.csv");
  run_shell("awk -F, 'NR == 1 {print $0 \",gravity\"; next} {print $0 \",\" NR * 1e-12}' long.csv "
            "| head -1400 > varied.csv");
  const char *files[] = {"long.csv", "varied.csv"};
  for (size_t i = 0; i < IFIT_COUNT(files); i++) {
    json_t *result = FIT("%s --model damper", files[i]);
    assert_relative(fitted(result, "k3"), 2e7, 1e-5);
    assert_true(number_at(result, "experiments/0/rmse/cor") < 2e-7);
  }
}

static void loops_give_back_their_law_in_either_sign(void **state) {
  (void)state;
  const char *law = "--model bw-maxwell --mass 0.1";
  run_shell("for v in 3 9; do impactfit simulate %s --set "
            "k=1e6,c=900,alpha=0.4,beta=200,gamma=-50,n=1,p=1.5 --speed $v --trace | "
            "awk -F, -v s=$((6 - v)) 'NR == 1 {print \"displacement,force\"} NR %% 12 == 2 {printf "
            "\"%%.9g,%%.9g\\n\", $2 * s / 3, $4 * s / 3}' "
            "> loop$v.csv; done",
            law);
  json_t *result = FIT("loop3.csv loop9.csv --speed 3,9 %s", law);
  assert_true(has_warning(result, "sign-flipped"));
  assert_relative(fitted(result, "k"), 1e6, 1e-3);
  assert_relative(fitted(result, "c"), 900, 1e-3);
  assert_relative(fitted(result, "gamma"), -50, 1e-2);
  assert_true(has_warning(FIT("loop3.csv --speed 6 %s", law), "energy-mismatch"));
}

static void a_long_loop_is_averaged_without_bias(void **state) {
  (void)state;
  run_shell("awk 'BEGIN {print \"displacement,force\"; for (i = 0; i < 50000; i++) {t = i * 0.0315 "
            "/ 50000; "
            "x = exp(-8 * t) * sin(99.679486 * t) / 99.679486; "
            "printf \"%%.9g,%%.9g\\n\", x, 1e4 * x + 16 * (exp(-8 * t) * cos(99.679486 * t) - 8 * "
            "x)}}' > dense.csv");
  json_t *result = FIT("dense.csv --model damper --mass 1 --speed 1");
  assert_true(has_warning(result, "averaged") && number_at(result, "experiments/0/points") <= 8000);
  assert_relative(fitted(result, "k"), 1e4, 1e-4);
  assert_relative(fitted(result, "c"), 16, 1e-4);
}

/* Every point lies on the line of the true spring, but at twice the speed it goes twice as far. */
static void a_loop_that_overshoots_is_punished(void **state) {
  (void)state;
  run_shell(
      "impactfit simulate --model damper --set k=1e4,c=0 --speed 1 --trace | awk -F, 'NR == 1 "
      "{print \"displacement,force\"} NR %% 20 == 2 {print $2 \",\" $4}' > spring.csv");
  json_t *result = FIT("spring.csv --model damper --fix c=0,k3=0,k=1e4 --mass 1 --speed 2");
  json_t *right = FIT("spring.csv --model damper --fix c=0,k3=0,k=1e4 --mass 1 --speed 1");
  assert_true(number_at(result, "experiments/0/rmse/distance") < 1e-6);
  assert_true(number_at(result, "solver/cost") > number_at(right, "solver/cost") + 100);
}

static void random_studies_end_at_or_below_the_true_cost(void **state) {
  (void)state;
  for (unsigned seed = 1; seed <= 6; seed++) {
    recovery found;
    ifit_error error;
    require(recover_random_study(seed, "auto", &found, &error), "%s", error.message);
    assert_true(found.cost_excess <= 0);
    require(recover_random_study(seed, seed % 2 ? "bobyqa" : "cobyla", &found, &error), "%s",
            error.message);
    assert_true(found.worst_ratio <= 1.25);
  }
}

static void bad_data_are_refused_with_place_and_cause(void **state) {
  (void)state;
  const char *cases[][3] = {
      {"", "", "empty"},
      {"speed,cor\n1,0.9\n2,high\n3,0.8\n", "", "bad.csv, line 3, column 2"},
      {"speed,cor\n1,0.9\n-2,0.8\n", "", "line 3, column 1 (\"speed\"): speed is -2"},
      {"speed,cor\n1,0.9\n,0.8\n", "", "needs its speed"},
      {"speed,cor\n1,0.9\n\"2,0.8\n3,0.7\n", "", "line 3"},
      {"speed,cor,cor_sd\n1,0.9,0\n", "", "cor_sd is 0"},
      {"speed,cor\n1,92\n2,88\n", "", "cor (%)"},
      {"apples,pears\n1,2\n3,4\n", "", "no usable columns"},
      {"cor\n0.9\n0.8\n", "", "speed or drop_height"},
      {"speed (kg),cor\n1,0.9\n", "", "kg"},
      {"speed,peak_force\n1,90\n", "", "add --mass"},
      {"speed,cor\n1,0.9\n", "--push 3", "add --mass"},
      {"speed,cor\n1,0.9\n", "--role validate", "nothing to fit"},
      {"speed,cor\n1,0.9\n", "--loss l1", "squares, huber, cauchy"},
      {"speed,cor\n1,0.9\n", "--speed 1,2", "one for each loop"},
      {"displacement,force\n0,0\n1,1\n0,0\n", "--speed 1", "add --mass"},
      {"displacement,force\n0,0\n1,0\n", "--speed 1 --mass 1", "force is 0 throughout"},
      {"displacement,force\n0,0\n1,1\n0,0\n1,1\n0,0\n", "--speed 1 --mass 1",
       "line 5: the displacement falls"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    scratch_file("bad.csv", cases[i][0]);
    assert_refused(format(REFUSED "bad.csv %s", cases[i][1]), cases[i][2]);
  }
  assert_refused(REFUSED "absent.csv", "absent.csv");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_restitution_gives_the_hunt_crossley_damping),
      cmocka_unit_test(units_do_not_change_the_fit),
      cmocka_unit_test(elastic_data_put_the_damping_at_its_bound_and_keep_k),
      cmocka_unit_test(too_few_points_run_and_say_what_is_undetermined),
      cmocka_unit_test(every_output_and_every_rows_own_conditions_are_used),
      cmocka_unit_test(heights_imply_gravity_and_friction_acts_in_flight),
      cmocka_unit_test(standard_deviations_weights_and_roles_set_the_balance),
      cmocka_unit_test(an_uncertain_speed_counts_for_less),
      cmocka_unit_test(robust_losses_shrug_off_gross_outliers),
      cmocka_unit_test(a_long_table_is_fitted_to_its_own_rows),
      cmocka_unit_test(loops_give_back_their_law_in_either_sign),
      cmocka_unit_test(a_long_loop_is_averaged_without_bias),
      cmocka_unit_test(a_loop_that_overshoots_is_punished),
      cmocka_unit_test(random_studies_end_at_or_below_the_true_cost),
      cmocka_unit_test(bad_data_are_refused_with_place_and_cause),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
