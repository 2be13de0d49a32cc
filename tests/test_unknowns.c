/* The unknowns that belong to one experiment: eliminated by its kind, or given in the request. */
#include "io/study_load.h"
#include "support/bouncing.h"
#include "support/contacts.h"
#include "support/table_check.h"

#include <stdio.h>

enum { MOST_UNKNOWNS = 3 };

static ifit_arena arena;

typedef struct {
  ifit_study *study;
  ifit_loaded_study loaded;
  const ifit_experiment *experiment;
  ifit_contact contact;
  double *log_deviations; /* receives them, if not NULL */
} subject;

static subject load(const char *name, const char *flags, const char *law) {
  subject s = {ifit_study_new(), .contact = contact_of("damper", 1, law)};
  s.loaded = (ifit_loaded_study){.study = s.study, .arena = &arena};
  ifit_options *options = options_from(flags);
  ifit_error error;
  require(ifit_study_add_file(s.study, scratch_path(name), NULL, &error) &&
              ifit_load_parts(&s.loaded, options, &error),
          "%s", error.message);
  ifit_options_free(options);
  s.experiment = &s.loaded.parts->experiment;
  return s;
}

static void release(subject *s) {
  ifit_parts_free(s->loaded.parts, s->loaded.part_count);
  ifit_study_free(s->study);
  ifit_arena_free(&arena);
}

/* The exact residuals of `count` copies of the law, one after another. */
static const double *residuals_of(const subject *s, int count, const double *unknowns,
                                  double *used) {
  const ifit_layout *layout = &s->experiment->layout[IFIT_EXACT];
  const ifit_contact contacts[] = {s->contact, s->contact};
  ifit_request request = {IFIT_EXACT,
                          {1e-7},
                          contacts,
                          count,
                          IFIT_NEW(&arena, double, 2 * layout->residual_count),
                          layout->residual_count,
                          ifit_arena_alloc(&arena, 1, layout->scratch_size),
                          unknowns};
  request.eliminated = used;
  request.log_deviations = s->log_deviations;
  s->experiment->kind->residuals(s->experiment, &request);
  return request.rows;
}

/* Of `a`, or of its difference from `b`. */
static double squares(const subject *s, const double *a, const double *b) {
  double sum = 0;
  for (size_t i = 0; i < s->experiment->layout[IFIT_EXACT].residual_count; i++)
    sum += pow(a[i] - (b ? b[i] : 0), 2);
  return sum;
}

/* `tolerance` bounds the change in the residuals, as a share of their norm. */
static void check_unknowns(const subject *s, int count, double *best, double tolerance) {
  const ifit_experiment *experiment = s->experiment;
  assert_int_equal(experiment->unknown_count, count);
  const double *eliminated = residuals_of(s, 1, NULL, best);
  const double least = squares(s, eliminated, NULL);
  assert_near(sqrt(squares(s, residuals_of(s, 1, best, NULL), eliminated) / least), 0, tolerance);
  for (int u = 0; u < count; u++) {
    const ifit_unknown *unknown = &experiment->unknowns[u];
    assert_true(unknown->eliminable && best[u] > unknown->range.low &&
                best[u] < unknown->range.high);
    for (int side = -1; side <= 1; side += 2) {
      /* The first contact is given this unknown alone, and the second none. */
      double given[2 * MOST_UNKNOWNS] = {NAN, NAN, NAN, NAN, NAN, NAN}, used[2 * MOST_UNKNOWNS];
      given[u] = best[u] + side * unknown->scale / 20;
      const double *rows = residuals_of(s, 2, given, used);
      require(squares(s, rows, NULL) > least + 1e-3 * least, "another %s is no worse",
              unknown->name);
      assert_near(used[u], given[u], 0);
      assert_near(used[count + u], best[u], 0);
      assert_near(squares(s, rows + experiment->layout[IFIT_EXACT].residual_count, eliminated), 0,
                  0);
    }
  }
}

/* 1 kg bounces on 1e4 N/m, at 2 m/s, from `onset` on. */
static void write_pulse(double onset) {
  FILE *file = fopen(scratch_path("pulse.csv"), "w");
  require(file, "cannot write the pulse");
  fputs("time,force\n", file);
  uint64_t seed = 1;
  for (int row = 0; row < 1000; row++) {
    const double time = row * 1e-4, phase = 100 * (time - onset);
    const double force = phase > 0 && phase < M_PI ? 200 * sin(phase) : 0;
    fprintf(file, "%.9g,%.9g\n", time, force + seeded_normal(&seed));
  }
  fclose(file);
}

static void a_pulse_has_its_onset(void **state) {
  (void)state;
  write_pulse(0.03137);
  subject s = load("pulse.csv", "--mass 1 --speed 2", "k=1e4,k3=0,c=0");
  double onset = NAN;
  check_unknowns(&s, 1, &onset, 1e-9);
  assert_string_equal(s.experiment->unknowns->name, "onset");
  assert_near(onset, 0.03137, 2e-5);
  release(&s);
  s = load("pulse.csv", "--mass 1 --speed 2 --onset 0.03137", "k=1e4,k3=0,c=0");
  assert_int_equal(s.experiment->unknown_count, 0);
  release(&s);
}

/* The last step of the elimination is linear in the contact point, and a given one is exact. */
static void a_cycle_has_its_contact_point_on_the_axis_of_the_file(void **state) {
  (void)state;
  FILE *file = fopen(scratch_path("cycle.csv"), "w");
  require(file, "cannot write the cycle");
  fputs("time,displacement,force\n", file);
  uint64_t seed = 2;
  for (int row = 0; row <= 1000; row++) {
    const double depth = 0.01 * (1 - fabs(row / 500.0 - 1));
    fprintf(file, "%d,%.9g,%.9g\n", row, -depth,
            1e4 * fmax(0, depth - 0.00301) + 0.2 * seeded_normal(&seed));
  }
  fclose(file);
  subject s = load("cycle.csv", "--mass 1", "k=1e4,k3=0,c=0");
  double touch = NAN;
  check_unknowns(&s, 1, &touch, 1e-2);
  assert_near(touch, -0.00301, 1e-5);
  release(&s);
  s = load("cycle.csv", "--mass 1 --contact-point -0.003", "k=1e4,k3=0,c=0");
  assert_int_equal(s.experiment->unknown_count, 0);
  release(&s);
}

/* The elimination takes its last step in the surface along approximate slopes, and a given surface
 * is exact. */
static void a_track_has_its_surface_and_the_accelerations_that_are_not_given(void **state) {
  (void)state;
  const bouncer cart = {1, 800, 1, 2.4, 0, true, 0.93, 0.04, .height = 0.3, .step = 2e-4};
  const char *name = simulated_track("track.csv", &cart, &(recorder){200, 10, 1e-4, 1, 1, 7.5, 3});
  double best[MOST_UNKNOWNS];
  subject s = load(name, "--mass 1", "k=800,k3=0,c=2.4");
  check_unknowns(&s, 3, best, 1e-2);
  assert_near(best[0], 7.5, 1e-4);
  assert_near(best[1], 0.93, 1e-3);
  assert_near(best[2], 0.04, 1e-3);
  /* The filter's deviations depend on the law, so a density must be told of them. */
  double lively = 0, dull = 0;
  s.log_deviations = &lively;
  residuals_of(&s, 1, best, NULL);
  s.contact = contact_of("damper", 1, "k=800,k3=0,c=12");
  s.log_deviations = &dull;
  residuals_of(&s, 1, best, NULL);
  assert_true(isfinite(lively) && isfinite(dull) && lively != dull);
  release(&s);
  s = load(name, "--mass 1 --gravity 0.93", "k=800,k3=0,c=2.4");
  check_unknowns(&s, 2, best, 1e-2);
  assert_string_equal(s.experiment->unknowns[1].name, "friction");
  assert_near(best[1], 0.04, 1e-3);
  release(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_pulse_has_its_onset),
      cmocka_unit_test(a_cycle_has_its_contact_point_on_the_axis_of_the_file),
      cmocka_unit_test(a_track_has_its_surface_and_the_accelerations_that_are_not_given),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
