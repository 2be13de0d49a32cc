/* Exports in a scene. Each simulator's update is written out here from its own settings, apart from
 * the library's. `./run test-simulators` runs the simulators themselves. */
#include "core/list.h"
#include "support/command.h"
#include "support/random_impact.h"

#include <stdlib.h>
#include <string.h>

enum { PHASES = 20, TRIALS = 5, MOST_STEPS = 100000 };

/* One body over a plane. `push` is the contact's acceleration at a depth x > 0 and its rate v. */
typedef struct scene {
  double (*push)(const struct scene *s, double x, double v);
  double step, gravity, mass, points, k, c, impedance;
} scene;

/* Each of N constraints has (N + (1 - d) / d) f / m = K x + B v over d, plus gravity. */
static double mujoco_push(const scene *s, double x, double v) {
  const double d = s->impedance;
  return fmax(0, s->points * ((s->k * x + s->c * v) / d + s->gravity) / (s->points + (1 - d) / d));
}

/* coeff_restitution damps by c sqrt(m F / x). */
static double lammps_push(const scene *s, double x, double v) {
  const double spring = s->k * pow(x, 1.5);
  return fmax(0, spring + s->c * sqrt(s->mass * spring / x) * v) / s->mass;
}

/* The acceleration a that gives itself back at the end of the step, by bisection. */
static double drake_push(const scene *s, double x, double v) {
  double low = 0, high = fmax(0, (x / s->step + v) / s->step + s->gravity);
  for (int i = 0; i < 60; i++) {
    const double a = (low + high) / 2, w = v + s->step * (s->gravity - a);
    const double force = s->points * s->k * fmax(0, x + s->step * w) * fmax(0, 1 + s->c * w);
    *(force > s->mass * a ? &low : &high) = a;
  }
  return low;
}

static scene scene_of(json_t *json) {
  scene s = {NULL, number_at(json, "time_step"), json_number_value(at_path(json, "gravity")),
             number_at(json, "mass"), number_at(json, "contact_points")};
  const char *target = text_at(json, "target");
  if (strcmp(target, "mujoco") == 0) {
    char *end = NULL;
    s.push = mujoco_push;
    s.k = -strtod(text_at(json, "settings/solref"), &end);
    s.c = -strtod(end, NULL);
    s.impedance = strtod(text_at(json, "settings/solimp"), NULL);
  } else if (strcmp(target, "lammps") == 0) {
    const double log_e = log(number_at(json, "settings/eta_n0"));
    s.push = lammps_push;
    s.k = number_at(json, "settings/kn") * sqrt(number_at(json, "radius"));
    s.c = -sqrt(5) * log_e / hypot(M_PI, log_e);
  } else {
    s.push = drake_push;
    s.k = number_at(json, "settings/point_contact_stiffness") / 2;
    s.c = number_at(json, "settings/hunt_crossley_dissipation");
  }
  return s;
}

typedef struct {
  double least, most, depth; /* of cor, by the heights that the body would reach */
} bounces;

static double height_speed(const scene *s, double x, double v) {
  return sqrt(v * (v + s->gravity * s->step) - 2 * s->gravity * x);
}

static bounces replay(const scene *s, double speed) {
  bounces all = {INFINITY};
  for (int i = 0; i < PHASES; i++) {
    double x = (i + 0.02 + 0.96 * i / (PHASES - 1)) / PHASES * speed * s->step, v = speed;
    const double before = height_speed(s, x, v);
    for (int n = 0; x > 0; n++) {
      require(n < MOST_STEPS, "the body stays");
      all.depth = fmax(all.depth, x);
      v += s->step * (s->gravity - s->push(s, x, v));
      x += s->step * v;
    }
    const double cor = height_speed(s, x, v) / before;
    all = (bounces){fmin(all.least, cor), fmax(all.most, cor), all.depth};
  }
  return all;
}

static json_t *check_holds(const char *line, double cor, double speed) {
  json_t *json = run_json("%s --json", line);
  const scene s = scene_of(json);
  const bounces all = replay(&s, speed);
  require(all.least > cor - 0.02 && all.most < cor + 0.02, "%s: cor %g to %g", line, all.least,
          all.most);
  if (json_is_object(at_path(json, "softening")))
    assert_relative(all.depth, number_at(json, "softening/max_compression"), 0.02);
  return json;
}

static void a_restitution_comes_back_as_set_at_any_step(void **state) {
  (void)state;
  static const char *const targets[] = {
      "mujoco --set cor=%.3f,duration=2ms", "mujoco --contact-points 4 --set cor=%.3f,duration=2ms",
      "lammps --model tsuji --set cor=%.3f,duration=2ms",
      "drake --contact-points 3 --model hunt-crossley --set cor=%.3f,duration=2ms,p=1"};
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  for (size_t i = 0; i < TRIALS * IFIT_COUNT(targets); i++) {
    const double cor = round(random_between(rng, 200, 900)) / 1000;
    const double speed = round(random_between(rng, 1, 5)), step = random_scale(rng, 3e-5, 4e-3);
    const char *target = targets[i % IFIT_COUNT(targets)], *gap = strstr(target, "%.3f");
    check_holds(format("impactfit export --to %.*s%.3f%s --at-speed %g --mass %g --radius 1 "
                       "--time-step %g",
                       (int)(gap - target), target, cor, gap + strlen("%.3f"), speed,
                       random_scale(rng, 1e-3, 10), step),
                cor, speed);
  }
  gsl_rng_free(rng);
}

#define BALL "impactfit export --mass 0.2 --set cor=0.3,duration=2ms "

static void the_costs_are_stated(void **state) {
  (void)state;
  json_t *json = check_holds(BALL "--to mujoco --time-step 2ms", 0.3, 1);
  assert_true(json_is_true(at_path(json, "softening/in_one_step")));
  assert_false(json_is_true(at_path(json, "exact")));
  assert_true(has_warning(json, "softened"));
  assert_contains(text_at(json, "text"), "penetration 0.002 m in place of 0.000452");
  scene s = scene_of(json);
  const double free = replay(&s, 1).least;
  s.gravity = 9.80665;
  assert_true(free - replay(&s, 1).least > 0.03);
  assert_near(free - replay(&s, 1).least, number_at(json, "softening/gravity_loss"), 0.005);
  check_holds(BALL "--to mujoco --time-step 2ms --gravity 9.81", 0.3, 1);
  check_holds(BALL "--to drake --time-step 1ms --gravity 9.81", 0.3, 1);
}

static void every_export_names_its_steps(void **state) {
  (void)state;
  json_t *json = check_holds(BALL "--to mujoco", 0.3, 1);
  assert_true(has_warning(json, "time-step"));
  scene s = scene_of(json);
  s.step = number_at(json, "longest_step");
  assert_near(replay(&s, 1).least, 0.3, 0.02);
  s.step = 1.05 * number_at(json, "unstable_step");
  assert_true(replay(&s, 1).most > 1);
  s.step = 0.9 * number_at(json, "unstable_step");
  assert_true(replay(&s, 1).most < 1.02);
  static const char *const others[] = {"lammps", "simbody",  "c",  "python",
                                       "matlab", "modelica", "fmu"};
  for (size_t i = 0; i < IFIT_COUNT(others); i++) {
    json = run_json(BALL "--radius 5cm --to %s --json", others[i]);
    assert_true(number_at(json, "time_step") < number_at(json, "longest_step"));
    assert_true(number_at(json, "longest_step") < number_at(json, "unstable_step"));
    assert_contains(text_at(json, "text"), format(" %g ", number_at(json, "unstable_step")));
  }
}

/* `lead` comes just before the step in the message. */
static void check_named_step_works(const char *line, const char *step, const char *lead) {
  const run_result refusal = run_shell("%s %s", line, step);
  const char *named = strstr(refusal.err, lead);
  require(refusal.status == 2 && named && !*refusal.out, "%s: %s", line, refusal.err);
  run_json("%s --time-step %g --json", line, strtod(named + strlen(lead), NULL));
}

static void a_refusal_names_a_step_that_works(void **state) {
  (void)state;
  const char *const lines[] = {BALL "--to mujoco --radius 1mm", BALL "--to lammps --radius 3mm",
                               BALL "--to drake --radius 1mm", BALL "--to python",
                               "impactfit export --model damper --set k=1e6,c=900 --mass 0.1 --to "
                               "lammps --speed-range 1:2"};
  for (size_t i = 0; i < IFIT_COUNT(lines); i++)
    check_named_step_works(lines[i], "--time-step 2ms", "a step of ");
  check_named_step_works(BALL "--to lammps", "--time-step 1e300", "a step of ");
  check_named_step_works("impactfit export --set cor=0.5,E=200GPa --at-speed 100 --mass 3e-11 "
                         "--radius 10um --to mujoco",
                         "", "; --time-step ");
}

static void a_scene_that_makes_no_sense_is_refused(void **state) {
  (void)state;
  assert_refused(BALL "--to mujoco --time-step 0", "--time-step");
  assert_refused(BALL "--to mujoco --time-step 2mm", "--time-step");
  assert_refused(BALL "--to mujoco --contact-points 0", "--contact-points");
  assert_refused(BALL "--to lammps --contact-points 4", "touch at one point");
  assert_refused(BALL "--to c --time-step 1us --gravity 9.8", "not fitted to a step");
  assert_refused(BALL "--to mujoco --time-step 2ms --gravity 9.8 --mass2 1", "fall alike");
  assert_refused(BALL "--to mujoco --time-step 2ms --gravity 9.8 --speed 1 --radius 1", "has none");
  assert_refused(BALL "--to mujoco --time-step 2ms --gravity 9.8 --speed-range 0.1:3", "narrow");
  assert_refused(BALL "--to lammps --radius 1 --mass2 1 --radius2 flat", "is a sphere");
}

static void lammps_gets_the_materials_of_walls_and_pairs(void **state) {
  (void)state;
  json_t *json = run_json("impactfit export --set cor=0.5,E1=70GPa,nu1=0.22,E2=rigid --radius 1mm "
                          "--mass 1e-5 --to lammps --json");
  assert_true(json_is_true(at_path(json, "exact")));
  assert_contains(text_at(json, "text"), "\npair_coeff * * hertz/material 7e+10 0.4");
  assert_near(number_at(json, "other_contact/settings/nu"), 0.22, 0);
  assert_relative(number_at(json, "settings/E"), 2 * 70e9 / (1 - 0.22 * 0.22), 1e-9);
  assert_near(number_at(json, "other_contact/expected/cor"), 0.5, 1e-6);
  json = run_json("impactfit export --model kuwabara-kono --set cor=0.6,E=5MPa --radius 2cm --mass "
                  "30g --to lammps --json");
  assert_near(number_at(json, "other_contact/expected/cor"), 0.6, 1e-6);
  assert_relative(number_at(json, "other_contact/settings/E"), 1e7, 1e-9);
  json =
      run_json("impactfit export --model jkr --set E=1MPa,work_of_adhesion=0.08,c=0 --radius 1mm "
               "--mass 4e-6 --to lammps --json");
  assert_relative(number_at(json, "settings/gamma"), 0.04, 1e-9);
  assert_relative(number_at(json, "other_contact/settings/gamma"), 0.04, 1e-9);
  assert_true(has_warning(json, "release-differs"));
}

static void tsuji_has_a_form_for_each_lammps(void **state) {
  (void)state;
  const char *law = "impactfit export --model tsuji --set k=2e6,c=200,p=1.5 --mass 0.2 --to lammps "
                    "--speed-range 1:2 --json";
  const double a = 200 / sqrt(0.2 * 2e6);
  json_t *json = run_json("%s --radius 5cm", law);
  assert_relative(number_at(json, "settings/eta_n0"), exp(-M_PI * a / sqrt(5 - a * a)), 1e-9);
  json = run_json("%s --radius 5cm --form tsuji", law);
  const double e = number_at(json, "settings/eta_n0");
  assert_near(1.2728 - 4.2783 * e + 11.087 * e * e - 22.348 * pow(e, 3) + 27.467 * pow(e, 4) -
                  18.022 * pow(e, 5) + 4.8218 * pow(e, 6),
              a, 1e-9);
  assert_true(has_warning(run_json("%s", law), "radius-helps"));
}

static void a_fit_goes_to_another_size(void **state) {
  (void)state;
  run_shell("impactfit simulate --model kuwabara-kono --set E=5MPa,viscous_time=1e-4 --radius 2cm "
            "--mass 30g --speed 0.5:3:6 >ball.csv");
  run_json("impactfit fit ball.csv --model kuwabara-kono --fix p=1.5 --radius 2cm --mass 30g "
           "--uncertainty none --out ball --json");
  json_t *own = run_json("impactfit export ball/result.json --to lammps --json");
  json_t *small = run_json("impactfit export ball/result.json --to lammps --radius 1cm --json");
  assert_near(number_at(own, "radius"), 0.02, 0);
  assert_relative(number_at(own, "settings/E"), 1e7, 1e-3);
  assert_relative(number_at(small, "settings/E"), number_at(own, "settings/E"), 1e-9);
  assert_relative(number_at(small, "mass"), 0.03 / 8, 1e-9);
  assert_true(has_warning(small, "assumed-mass"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_restitution_comes_back_as_set_at_any_step),
      cmocka_unit_test(the_costs_are_stated),
      cmocka_unit_test(every_export_names_its_steps),
      cmocka_unit_test(a_refusal_names_a_step_that_works),
      cmocka_unit_test(a_scene_that_makes_no_sense_is_refused),
      cmocka_unit_test(lammps_gets_the_materials_of_walls_and_pairs),
      cmocka_unit_test(tsuji_has_a_form_for_each_lammps),
      cmocka_unit_test(a_fit_goes_to_another_size),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
