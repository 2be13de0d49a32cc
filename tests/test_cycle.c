/* Cycles that are simulated here, by Euler's method in tiny steps and with none of the library. */
#include "support/command.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>

typedef enum { SHC, MAXWELL, DAMPER } law_name;

/* In units of the depth, the peak force and the time of a stroke. */
typedef struct {
  law_name law;
  double c, beta, gamma;
  double force_noise, position_noise;
  double length_unit, force_unit, time_unit; /* in SI; 0 for 1 */
  double tare;
  bool untimed, sine;
  int rows, cycles; /* 0 for 4000 and 3 */
} machine;

static const double alpha = 0.4, exponent = 1.5, stiffness = 1.4, touch = 0.25;

typedef struct {
  double x, y, z;
} specimen;

/* Each cycle loads, holds, unloads past the contact point and waits. Each goes deeper. */
static double platen_at(const machine *m, double time) {
  const double cycle = floor(time / 3), phase = time - 3 * cycle;
  const double top = touch + 1 - 0.2 * (2 - fmod(cycle, 3));
  if (m->sine)
    return top * (1 - cos(2 * M_PI * phase / 3)) / 2;
  return top * fmax(0, fmin(1, fmin(phase, 2.7 - phase)));
}

static double power(double x, double p) {
  return copysign(pow(fabs(x), p), x);
}

static double spring(const specimen *s) {
  return stiffness * (alpha * power(s->y, exponent) + (1 - alpha) * power(s->z, exponent));
}

/* The specimen follows the platen unless that takes a pull. Returns the force. */
static double follow(const machine *m, specimen *s, double platen, double step) {
  double v = (fmax(0, platen - touch) - s->x) / step, force = spring(s);
  if (m->law == DAMPER) {
    s->x += v * step;
    return stiffness * s->x + m->c * v;
  }
  const double viscosity = m->law == SHC ? m->c * pow(s->x, exponent) : 0;
  const bool parted = v < 0 && force + viscosity * v <= 0;
  if (parted)
    v = viscosity > 0 ? fmin(0, -force / viscosity) : 0;
  const double w = m->law == MAXWELL ? v - force / m->c : v;
  s->z += step * (w - m->beta * s->z * fabs(w) - m->gamma * fabs(s->z) * w);
  s->y += step * w;
  s->x = fmax(0, s->x + step * v);
  return parted ? 0 : fmax(0, force + viscosity * v);
}

static double or_one(double unit) {
  return unit != 0 ? unit : 1;
}

static void simulate(const char *name, machine m) {
  const int rows = m.rows ? m.rows : 4000, cycles = m.cycles ? m.cycles : 3;
  const int steps = 1 + 200000 / rows;
  const double step = 3.0 * cycles / rows / steps;
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  FILE *file = fopen(scratch_path(name), "w");
  require(file, "cannot write %s", name);
  fputs(m.untimed ? "displacement,force\n" : "displacement,force,time\n", file);
  specimen s = {0};
  double force = 0;
  for (int row = 0; row < rows; row++) {
    const double time = row * steps * step;
    const double x = platen_at(&m, time) + gsl_ran_gaussian(random, m.position_noise);
    const double f = force + m.tare + gsl_ran_gaussian(random, m.force_noise);
    fprintf(file, "%.9g,%.9g", x * or_one(m.length_unit), f * or_one(m.force_unit));
    m.untimed ? fputs("\n", file) : fprintf(file, ",%.9g\n", time * or_one(m.time_unit));
    for (int i = 1; i <= steps; i++)
      force = follow(&m, &s, platen_at(&m, time + i * step), step);
  }
  fclose(file);
  gsl_rng_free(random);
}

static double value_of(json_t *result, const char *name) {
  return number_at(result, format("parameters/%s/value", name));
}

/* Simulates and fits, and compares every parameter in the machine's own units. */
static json_t *recover(machine m, const char *flags, double tolerance) {
  static const char *const laws[] = {"bw-shc --fix n=1", "bw-maxwell --fix n=1",
                                     "damper --fix k3=0"};
  simulate("cycle.csv", m);
  json_t *result =
      run_json("impactfit fit cycle.csv --model %s %s --uncertainty linear --json --threads 1",
               laws[m.law], flags);
  const double length = fabs(or_one(m.length_unit)), force = fabs(or_one(m.force_unit));
  const double p = m.law == DAMPER ? 1 : value_of(result, "p"), rate = length / or_one(m.time_unit);
  assert_relative(value_of(result, "k") * pow(length, p) / force, stiffness, tolerance);
  assert_near(number_at(result, "experiments/0/contact_point") / or_one(m.length_unit), touch,
              tolerance / 3);
  if (m.c > 0)
    assert_relative(value_of(result, "c") * rate * pow(length, m.law == SHC ? p : 0) / force, m.c,
                    tolerance);
  if (m.law != DAMPER) {
    assert_relative(p, exponent, tolerance);
    assert_relative(value_of(result, "alpha"), alpha, tolerance);
    assert_relative(value_of(result, "beta") * length, m.beta, tolerance);
    assert_near(value_of(result, "gamma") * length, m.gamma, tolerance * m.beta);
  }
  return result;
}

static void clean_cycles_give_back_every_law(void **state) {
  (void)state;
  json_t *result = recover((machine){SHC, 0.15, 3, -1.5}, "", 0.005);
  assert_string_equal(text_at(result, "experiments/0/kind"), "cycle");
  assert_near(number_at(result, "experiments/0/strokes"), 6, 0);
  assert_true(has_warning(result, "nominal-mass"));
  assert_false(json_is_true(at_path(result, "per_kilogram")));
  recover((machine){MAXWELL, 6, 3, -1.5}, "", 0.005);
  assert_false(has_warning(recover((machine){DAMPER, 0.1, .sine = true}, "", 0.005), "rig-effect"));
  recover((machine){SHC, 0.15, 3, -1.5, .sine = true, .rows = 150}, "", 0.01);
}

/* It takes this many rows to determine gamma, the weakest parameter, within 1% of beta. */
static void noisy_cycles_do_too_at_any_scale(void **state) {
  (void)state;
  json_t *nano =
      recover((machine){SHC, 0.15, 3, -1.5, 0.01, 0, 1e-7, 1e-3, 10, .rows = 40000}, "", 0.03);
  assert_true(json_equal(nano, run_json("impactfit fit cycle.csv --model bw-shc --fix n=1 --json "
                                        "--uncertainty linear --threads 3")));
  assert_string_equal(text_at(nano, "parameters/alpha/status"), "determined");
  json_t *press =
      recover((machine){MAXWELL, 6, 3, -1.5, 0.01, 0, -0.02, -5e4, 600, .tare = 0.1, .rows = 40000},
              "--mass 40", 0.03);
  assert_true(has_warning(press, "sign-flipped"));
  assert_false(has_warning(press, "nominal-mass"));
  assert_relative(number_at(press, "experiments/0/baseline"), -5e3, 0.03);
  recover((machine){DAMPER, 0.1, .force_noise = 0.01, .force_unit = -1}, "", 0.03);
}

static void noise_in_the_displacement_fakes_nothing(void **state) {
  (void)state;
  const machine noisy = {SHC, 0.15, 3, -1.5, 0.01, 0.01, .rows = 100000};
  assert_near(number_at(recover(noisy, "", 0.03), "experiments/0/strokes"), 6, 0);
  json_t *undamped = recover((machine){SHC, 0, 3, -1.5, 0.01, 0.01, .rows = 100000}, "", 0.03);
  assert_true(value_of(undamped, "c") < 0.005);
  recover((machine){DAMPER, 0.1, 0, 0, 0.01, 0.01, .sine = true}, "", 0.03);
}

/* On unloading, z falls 600 times faster than the displacement does. */
/* Here the force falls for most of the time that the displacement rises. */
static void strong_damping_does_not_turn_the_signs(void **state) {
  (void)state;
  run_shell("impactfit simulate --model spring-dashpot --set k=1,c=1 --speed 1 --trace | "
            "awk -F, 'NR == 1 {print \"time,displacement,force\"} NR > 2 {print $1 \",\" $2 \",\" "
            "$4}' > damped.csv");
  json_t *result = run_json(
      "impactfit fit damped.csv --kind cycle --model spring-dashpot --contact-point 0 --json");
  assert_false(has_warning(result, "sign-flipped"));
  assert_relative(value_of(result, "c"), 1, 0.01);
}

static void stiff_corners_are_followed(void **state) {
  (void)state;
  recover((machine){SHC, 0, 300.5, -299.5, .rows = 20000}, "--fix c=0", 0.03);
}

static void without_time_the_damping_is_undetermined(void **state) {
  (void)state;
  json_t *shc = recover((machine){SHC, 0, 3, -1.5, 0.01, .untimed = true}, "", 0.03);
  json_t *maxwell = run_json("impactfit fit cycle.csv --model bw-maxwell --fix n=1 --json");
  assert_true(has_warning(shc, "no-time"));
  assert_string_equal(text_at(shc, "parameters/c/status"), "undetermined");
  assert_string_equal(text_at(maxwell, "parameters/c/status"), "undetermined");
  assert_relative(value_of(maxwell, "k"), value_of(shc, "k"), 1e-3);
  const char *fixed =
      "impactfit fit cycle.csv --json --fix k=1.4,alpha=0.4,beta=3,gamma=0,n=1,p=1.5";
  assert_near(number_at(run_json("%s,c=0", fixed), "experiments/0/rmse/force"),
              number_at(run_json("%s,c=1e9", fixed), "experiments/0/rmse/force"), 0);
}

static void the_contact_point_can_be_given_or_lie_before_the_record(void **state) {
  (void)state;
  const machine mirrored = {SHC, 0.15, 3, -1.5, .length_unit = -1e-3};
  json_t *given = recover(mirrored, "--contact-point=-0.25mm", 0.005);
  assert_near(number_at(given, "experiments/0/contact_point"), -0.25e-3, 1e-18);
  recover(mirrored, "--lines 250:1500 --header 1", 0.01);
  recover(mirrored, "--lines 600:2500 --header 1", 0.01);
  assert_refused("impactfit fit cycle.csv --contact-point=-2", "never passes");
}

static void a_long_record_is_averaged(void **state) {
  (void)state;
  json_t *result =
      recover((machine){SHC, 0.15, 3, -1.5, 0.05, .rows = 250000}, "--loss huber", 0.03);
  assert_true(has_warning(result, "averaged"));
  assert_true(number_at(result, "experiments/0/points") < 2000);
  simulate("many.csv", (machine){DAMPER, 0.1, .sine = true, .rows = 30000, .cycles = 600});
  result = run_json("impactfit fit many.csv --model damper --rig none --json --threads 1");
  assert_true(has_warning(result, "cycles-left-out"));
  assert_relative(value_of(result, "c"), 0.1, 0.03);
}

static void joins_an_impact_of_the_same_law(void **state) {
  (void)state;
  run_shell("impactfit simulate --model bw-shc --set "
            "k=1.4,c=0.15,alpha=0.4,beta=3,gamma=-1.5,n=1,p=1.5 --mass 2 "
            "--speed 0.5 --trace | cut -d, -f1,4 >pulse.csv");
  simulate("slow.csv", (machine){SHC, 0, 3, -1.5, 0.01, .untimed = true});
  scratch_file("both.yaml", "fix: {n: 1}\nexperiments:\n  - file: slow.csv\n"
                            "  - {file: pulse.csv, mass: 2, speed: 0.5}\n");
  json_t *result = run_json("impactfit fit both.yaml --json --threads 1");
  assert_relative(value_of(result, "k"), stiffness, 0.01);
  assert_relative(value_of(result, "c"), 0.15, 0.01);
}

static void refuses_what_cannot_be_fitted(void **state) {
  (void)state;
  static const char *const files[][2] = {
      {"0,0,0\n1,1,1\n", "at least 5 complete rows"},
      {"0,2,0\n1,2,1\n2,2,2\n1,2,3\n0,2,4\n", "force never changes"},
      {"1,0,0\n1,1,1\n1,2,2\n1,1,3\n1,0,4\n", "displacement never changes"},
      {"0,0,0\n1,1,1\n2,2,3\n1,1,2\n0,0,4\n", "line 5"},
      {"0,0,0\n1,1,0\n2,2,0\n1,1,0\n0,0,1\n", "different times"}};
  for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
    scratch_file("bad.csv", format("displacement,force,time\n%s", files[i][0]));
    assert_refused("impactfit fit bad.csv", files[i][1]);
  }
  scratch_file("gap.csv", "displacement,force\n0,0\n1,1\n2,\n3,3\n4,4\n2,2\n0,0\n");
  assert_true(
      has_warning(run_json("impactfit fit gap.csv --model damper --json"), "incomplete-rows"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(clean_cycles_give_back_every_law),
      cmocka_unit_test(noisy_cycles_do_too_at_any_scale),
      cmocka_unit_test(noise_in_the_displacement_fakes_nothing),
      cmocka_unit_test(strong_damping_does_not_turn_the_signs),
      cmocka_unit_test(stiff_corners_are_followed),
      cmocka_unit_test(without_time_the_damping_is_undetermined),
      cmocka_unit_test(the_contact_point_can_be_given_or_lie_before_the_record),
      cmocka_unit_test(a_long_record_is_averaged),
      cmocka_unit_test(joins_an_impact_of_the_same_law),
      cmocka_unit_test(refuses_what_cannot_be_fitted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
