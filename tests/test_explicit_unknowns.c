/* Whole fits in which onsets and contact points are coordinates of the solver, against the same
 * fits with those eliminated by their kinds. */
#include "command/fit/fitting.h"
#include "support/bouncing.h"
#include "support/table_check.h"

#include <stdio.h>
#include <stdlib.h>

enum { RECORDS = 5 };

static double hunt_crossley(double x, double v) {
  return x > 0 ? pow(x, 1.5) * (1e5 + 2e4 * v) : 0;
}

/* 1 kg strikes that law at 2 m/s, by the leapfrog method. */
static void write_pulse(FILE *file, int index, uint64_t *seed) {
  enum { SUBSTEPS = 250 };
  const double interval = 2.5e-4, step = interval / SUBSTEPS;
  double v = 2, x = -v * (0.03 + 0.00311 * index);
  fputs("time,force\n", file);
  for (int row = 0; row < 400; row++) {
    fprintf(file, "%.9g,%.9g\n", row * interval, hunt_crossley(x, v) + 2 * seeded_normal(seed));
    for (int i = 0; i < SUBSTEPS; i++) {
      x += v * step / 2;
      v -= hunt_crossley(x, v) * step;
      x += v * step / 2;
    }
  }
}

/* The same law is pressed in and let out. */
static void write_cycle(FILE *file, int index, uint64_t *seed) {
  fputs("time,displacement,force\n", file);
  for (int row = 0; row <= 200; row++) {
    const double phase = M_PI * row / 200, position = 0.01 * sin(phase), speed = cos(phase);
    const double x = fmax(0, position - 0.002 - 0.0003 * index);
    fprintf(file, "%.9g,%.9g,%.9g\n", phase / 100, position,
            hunt_crossley(x, speed) + 0.3 * seeded_normal(seed));
  }
}

typedef void writer(FILE *file, int index, uint64_t *seed);

static ifit_study *study_of(writer *write) {
  ifit_study *study = ifit_study_new();
  uint64_t seed = 1;
  for (int i = 0; i < RECORDS; i++) {
    const char *path = scratch_path(format("record%d.csv", i));
    FILE *file = fopen(path, "w");
    require(file, "cannot write %s", path);
    write(file, i, &seed);
    fclose(file);
    assert_true(ifit_study_add_file(study, path, NULL, NULL));
  }
  return study;
}

static void forbid_elimination(ifit_experiment *experiment) {
  ifit_unknown *unknown = IFIT_NEW(&experiment->arena, ifit_unknown, 1);
  require(unknown && experiment->unknown_count == 1, "a record has one unknown");
  *unknown = *experiment->unknowns;
  unknown->eliminable = false;
  experiment->unknowns = unknown;
}

static ifit_fit_result fit(const ifit_study *study, const char *flags, bool explicit,
                           ifit_arena *arena) {
  ifit_options *options = options_from(flags);
  /* The two ways must be given the same model, and a borderline doubt of the rig can tip either
   * way. */
  assert_true(ifit_options_set(options, "rig", "none", NULL));
  ifit_fitting *f = IFIT_NEW(arena, ifit_fitting, 1);
  ifit_plan *plan = &f->plan;
  ifit_law_choice law;
  ifit_fit_result result;
  ifit_error error;
  require(
      ifit_plan_load(plan, study, options, false, &error) &&
          ifit_law_choice_read(&law, plan->settings.options, plan->mass, &plan->settings, &error),
      "%s", error.message);
  for (size_t i = 0; i < plan->part_count && explicit; i++)
    forbid_elimination(&plan->parts[i].experiment);
  require(ifit_plan_take_law(plan, &law, &error) && ifit_fitting_run(f, &result, arena, &error),
          "%s", error.message);
  assert_int_equal(plan->map.dimension - plan->map.shared, explicit ? RECORDS : 0);
  ifit_plan_free(plan);
  ifit_options_free(options);
  return result;
}

static void check_agreement(writer *write, const char *flags) {
  static const char *const methods[] = {"linear", "profile", "bootstrap --replicates 40"};
  ifit_study *study = study_of(write);
  ifit_arena arena = {0};
  for (size_t m = 0; m < IFIT_COUNT(methods); m++) {
    const char *all = format("%s --uncertainty %s", flags, methods[m]);
    const ifit_fit_result eliminated = fit(study, all, false, &arena),
                          explicit = fit(study, all, true, &arena);
    assert_near(explicit.search.cost, eliminated.search.cost, 0.02);
    for (size_t p = 0; p < eliminated.parameters[IFIT_PHYSICAL].count; p++) {
      const ifit_estimate a = explicit.parameters[IFIT_PHYSICAL].items[p].estimate;
      const ifit_estimate b = eliminated.parameters[IFIT_PHYSICAL].items[p].estimate;
      const double width = b.interval.high - b.interval.low;
      assert_int_equal(a.standing, IFIT_IS_DETERMINED);
      assert_near(a.value, b.value, 0.02 * width);
      assert_near(a.interval.low, b.interval.low, 0.05 * width);
      assert_near(a.interval.high, b.interval.high, 0.05 * width);
    }
  }
  ifit_arena_free(&arena);
  ifit_study_free(study);
}

static void explicit_onsets_give_the_same_fit(void **state) {
  (void)state;
  check_agreement(write_pulse, "--model hunt-crossley --mass 1 --speed 2");
}

static void explicit_contact_points_give_the_same_fit(void **state) {
  (void)state;
  check_agreement(write_cycle, "--model hunt-crossley --kind cycle");
}

/* For a well determined fit, the linear interval is Student's t times the deviation. */
static void the_covariance_matches_the_intervals_and_the_correlation(void **state) {
  (void)state;
  ifit_study *study = study_of(write_pulse);
  ifit_arena arena = {0};
  const ifit_fit_result result =
      fit(study, "--model hunt-crossley --mass 1 --speed 2 --uncertainty linear", false, &arena);
  const ifit_region_result *region = result.inference.region;
  const ifit_list *rows = region->covariance->rows;
  for (size_t p = 0; p < 2; p++) {
    const ifit_range interval =
        ifit_fit_parameter(&result, region->covariance->names[p])->estimate.interval;
    assert_relative(sqrt(region->threshold * rows[p].values[p]), (interval.high - interval.low) / 2,
                    0.01);
  }
  assert_near(rows[0].values[1] / sqrt(rows[0].values[0] * rows[1].values[1]),
              region->correlation->rows[0].values[1], 1e-4);
  ifit_arena_free(&arena);
  ifit_study_free(study);
}

static void restitution_alone_gives_a_stiffness_no_covariance(void **state) {
  (void)state;
  ifit_study *study = ifit_study_new();
  const char *path = scratch_file("cor.csv", "speed,cor\n1,0.9\n2,0.83\n3,0.76\n4,0.71\n5,0.66\n");
  assert_true(ifit_study_add_file(study, path, NULL, NULL));
  ifit_arena arena = {0};
  const ifit_parameter_matrix *covariance =
      fit(study, "--model hunt-crossley --fix p=1.5", false, &arena).inference.region->covariance;
  assert_string_equal(covariance->names[0], "k");
  assert_true(isnan(covariance->rows[0].values[0]));
  ifit_arena_free(&arena);
  ifit_study_free(study);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(explicit_onsets_give_the_same_fit),
      cmocka_unit_test(explicit_contact_points_give_the_same_fit),
      cmocka_unit_test(the_covariance_matches_the_intervals_and_the_correlation),
      cmocka_unit_test(restitution_alone_gives_a_stiffness_no_covariance),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
