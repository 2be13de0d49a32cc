/* Pulses that are simulated here, by the midpoint rule in tiny steps and with none of the library.
 */
#include "support/command.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>

/* A ball of 0.2 kg at 2 m/s on a Hunt-Crossley contact: 2.9 ms long, with a peak of about 400 N. */
#define LAW "--fix alpha=1,beta=0,gamma=0,n=1 "
#define BALL "--mass 0.2 --speed 2 "
static const double mass = 0.2, speed = 2, stiffness = 5e6, damping = 7e5, exponent = 1.5;
static const double onset = 0.010337, peak = 400;

typedef struct {
  const char *header;  /* NULL for "time,force" */
  double rate, length; /* 0 for 200 kHz and 20 ms */
  double gain, offset; /* of the sensor; a gain of 0 is 1 */
  double noise;        /* as a share of the peak */
  double clip, count;  /* the sensor's limit and resolution in N, or 0 */
  double gravity, ringing;
  int position_every; /* rows between positions, or 0 for no such column */
} rig;

static double contact_force(double x, double v) {
  return x > 0 ? fmax(0, pow(x, exponent) * (stiffness + damping * v)) : 0;
}

static void advance(double *x, double *v, double gravity, double time) {
  const int steps = (int)ceil(time / 1e-6);
  for (int i = 0; i < steps; i++) {
    const double h = time / steps, x_half = *x + h / 2 * *v;
    const double v_half = *v + h / 2 * (gravity - contact_force(*x, *v) / mass);
    *x += h * v_half;
    *v += h * (gravity - contact_force(x_half, v_half) / mass);
  }
}

static void simulate(const char *name, rig r) {
  const double rate = r.rate > 0 ? r.rate : 2e5, length = r.length > 0 ? r.length : 0.02;
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  FILE *file = fopen(scratch_path(name), "w");
  require(file, "cannot write %s", name);
  fprintf(file, "%s\n", r.header ? r.header : "time,force");
  double v = speed - r.gravity * onset, x = -(speed + v) / 2 * onset;
  for (int row = 0; row < length * rate; row++) {
    const double time = row / rate, clean = contact_force(x, v);
    double force = clean * (1 + r.ringing * sin(2 * M_PI * 12e3 * time)) +
                   gsl_ran_gaussian(random, r.noise * peak);
    force = r.clip > 0 ? fmin(force, r.clip) : force;
    force = r.count > 0 ? r.count * round(force / r.count) : force;
    fprintf(file, "%.9g,%.9g", time, (r.gain != 0 ? r.gain : 1) * force + r.offset);
    if (r.position_every > 0)
      row % r.position_every ? fputs(",", file) : fprintf(file, ",%.9g", x);
    fputs("\n", file);
    advance(&x, &v, r.gravity, 1 / rate);
  }
  fclose(file);
  gsl_rng_free(random);
}

static json_t *fit(const char *arguments) {
  return run_json("impactfit fit %s --json --threads 1", arguments);
}

/* With the exponent free, k changes its unit, so the force at 2 mm stands for it. */
static void check_law(json_t *result, double per, double tolerance) {
  const double k = number_at(result, "parameters/k/value"),
               p = number_at(result, "parameters/p/value");
  assert_relative(p, exponent, tolerance);
  assert_relative(per * k * pow(2e-3, p), stiffness * pow(2e-3, exponent), tolerance);
  assert_relative(number_at(result, "parameters/c/value") / k, damping / stiffness, tolerance);
}

static void a_clean_pulse_is_matched_exactly(void **state) {
  (void)state;
  simulate("clean.csv", (rig){0});
  json_t *result = fit("clean.csv " BALL LAW);
  assert_string_equal(text_at(result, "experiments/0/kind"), "pulse");
  check_law(result, 1, 2e-4);
  assert_near(number_at(result, "experiments/0/impacts/0/onset"), onset, 2e-7);
  assert_int_equal(json_array_size(at_path(result, "warnings")),
                   has_warning(result, "correlated-residuals"));
  assert_true(number_at(fit("clean.csv " BALL), "experiments/0/rmse/force") < 1e-4 * peak);
}

static void finds_sign_baseline_and_onset_in_noise(void **state) {
  (void)state;
  simulate("noisy.csv", (rig){.gain = -1, .offset = 950, .noise = 0.01});
  json_t *result = fit("noisy.csv " BALL LAW);
  check_law(result, 1, 0.03);
  assert_near(number_at(result, "experiments/0/sign"), -1, 0);
  assert_near(number_at(result, "experiments/0/impacts/0/baseline"), 950, 0.5);
  assert_near(number_at(result, "experiments/0/impacts/0/onset"), onset, 2e-5);
  assert_relative(number_at(result, "experiments/0/rmse/force"), 0.01 * peak, 0.1);
  assert_true(number_at(result, "parameters/p/interval/0") < exponent &&
              number_at(result, "parameters/p/interval/1") > exponent);
  assert_true(
      json_equal(result, run_json("impactfit fit noisy.csv " BALL LAW "--json --threads 3")));

  json_t *given = fit("noisy.csv --onset 10.337ms --fix p=1.5 " BALL LAW);
  assert_near(number_at(given, "experiments/0/impacts/0/onset"), onset, 1e-15);
  assert_relative(number_at(given, "parameters/k/value"), stiffness, 0.03);
  assert_relative(number_at(given, "parameters/c/value"), damping, 0.03);
}

static void an_accelerometer_works_with_or_without_a_mass(void **state) {
  (void)state;
  /* This one reads the motion's own acceleration, which is 1 g in flight. */
  simulate("a.csv", (rig){"t (s),a (g)", .gain = -1 / (mass * 9.80665), .offset = 1, .noise = 0.01,
                          .gravity = 9.81});
  json_t *per_kilogram = fit("a.csv --speed 2 --gravity 9.81 " LAW);
  assert_true(json_is_true(at_path(per_kilogram, "per_kilogram")));
  assert_relative(number_at(per_kilogram, "experiments/0/rmse/acceleration"), 20, 0.1);
  check_law(per_kilogram, mass, 0.03);
  check_law(fit("a.csv --gravity 9.81 " BALL LAW), 1, 0.03);
  /* Two bodies of 0.4 kg move as one of 0.2 kg, and each feels half the acceleration. */
  simulate("pair.csv", (rig){"time,acceleration", .gain = 1 / 0.4});
  check_law(fit("pair.csv --speed 2 --mass 0.4 --mass2 0.4 " LAW), 1, 1e-3);
}

/* What `simulate --trace` prints has no baseline, and a damper's force jumps at both ends. */
static void a_trace_fits_back(void **state) {
  (void)state;
  static const char *const laws[][2] = {
      {"damper --set k=4e4,k3=2e8,c=30", "damper"},
      {"bw-maxwell --set k=2e6,c=900,alpha=0.3,beta=300,gamma=-200,n=1.2,p=1.5",
       "bw-maxwell --fix n=1.2,p=1.5,alpha=0.3"}};
  for (int i = 0; i < 2; i++) {
    run_shell("impactfit simulate --model %s " BALL "--trace >trace.csv", laws[i][0]);
    json_t *result = fit(format("trace.csv --kind pulse " BALL "--model %s", laws[i][1]));
    assert_relative(number_at(result, "parameters/k/value"), i ? 2e6 : 4e4, 0.005);
    assert_relative(number_at(result, "parameters/c/value"), i ? 900 : 30, 0.005);
  }
}

static void an_accelerometer_feels_pushes_and_friction(void **state) {
  (void)state;
  scratch_file("push.csv", "time,u\n0,0\n0.002,20\n");
  run_shell(
      "impactfit simulate --model damper --set k=4e4,c=10 " BALL "--friction 9 --push-table "
      "push.csv --trace | awk -F, 'NR == 1 {print \"time,acceleration\"; next} "
      "{u = $1 < 0.002 ? 1e4 * $1 : 20; print $1 \",\" ($4 - u) / 0.2 - ($3 < 0) * 18}' >u.csv");
  json_t *result =
      fit("u.csv --model damper --fix k3=0 " BALL "--friction 9 --push-table push.csv");
  assert_relative(number_at(result, "parameters/k/value"), 4e4, 0.005);
  assert_relative(number_at(result, "parameters/c/value"), 10, 0.01);
}

static void a_filter_takes_off_ringing_without_bias(void **state) {
  (void)state;
  simulate("ringing.csv", (rig){.ringing = 1.5});
  json_t *result = fit("ringing.csv --filter 1000 " BALL LAW);
  check_law(result, 1, 0.01);
  assert_true(number_at(result, "experiments/0/rmse/force") < 0.002 * peak);
  assert_near(number_at(result, "experiments/0/impacts_found"), 1, 0);
  /* This class flattens the pulse, and the law's with it. */
  simulate("clean.csv", (rig){0});
  result = fit("clean.csv --filter 180 " BALL LAW);
  check_law(result, 1, 0.002);
  assert_true(has_warning(result, "strong-filter"));
}

static void clipping_is_told_from_rounding(void **state) {
  (void)state;
  simulate("clipped.csv", (rig){.noise = 0.01, .clip = 280, .count = 2});
  json_t *result = fit("clipped.csv " BALL LAW);
  assert_true(has_warning(result, "clipped"));
  check_law(result, 1, 0.03);
  simulate("rounded.csv", (rig){.count = 8});
  assert_false(has_warning(fit("rounded.csv " BALL LAW), "clipped"));
}

static void warns_of_too_few_samples(void **state) {
  (void)state;
  simulate("sparse.csv", (rig){.rate = 3000});
  json_t *result = fit("sparse.csv " BALL LAW);
  assert_true(has_warning(result, "few-samples"));
  check_law(result, 1, 0.01);
}

static void flights_give_the_speeds_of_bounces(void **state) {
  (void)state;
  simulate("bounces.csv", (rig){.rate = 4e4, .length = 1.1, .noise = 0.005, .gravity = 9.81});
  json_t *all = fit("bounces.csv --gravity 9.81 " BALL LAW);
  assert_int_equal(json_array_size(at_path(all, "experiments/0/impacts")), 4);
  assert_false(has_warning(all, "impacts-left-out"));
  check_law(all, 1, 0.03);
  json_t *later = fit("bounces.csv --gravity 9.81 --mass 0.2 " LAW);
  assert_true(has_warning(later, "impacts-left-out"));
  assert_relative(number_at(later, "experiments/0/impacts/0/speed"),
                  speed * number_at(all, "experiments/0/impacts/0/fitted/cor"), 0.005);
  json_t *first = fit("bounces.csv " BALL LAW);
  assert_int_equal(json_array_size(at_path(first, "experiments/0/impacts")), 1);
  assert_true(has_warning(first, "impacts-left-out"));
  assert_refused("impactfit fit bounces.csv --mass 0.2", "--speed, or --gravity");
}

static void a_long_record_is_averaged(void **state) {
  (void)state;
  simulate("long.csv", (rig){.rate = 1e7, .noise = 0.05});
  json_t *result = fit("long.csv " BALL LAW);
  assert_true(has_warning(result, "averaged"));
  assert_true(number_at(result, "experiments/0/points") <= 2000);
  check_law(result, 1, 0.03);
  check_law(fit("long.csv --loss huber " BALL LAW), 1, 0.03);
}

static void a_position_makes_a_track_if_it_resolves_the_contact(void **state) {
  (void)state;
  simulate("slow.csv", (rig){"time,force,position", .position_every = 400});
  assert_string_equal(text_at(fit("slow.csv " BALL LAW), "experiments/0/kind"), "pulse");
  simulate("fast.csv", (rig){"time,force,position", .position_every = 1});
  assert_int_equal(run_shell("impactfit inspect fast.csv | grep '^kind: pulse'").status, 1);
  check_law(fit("fast.csv --kind pulse " BALL LAW), 1, 1e-3);
}

static void the_impulse_tells_the_unit(void **state) {
  (void)state;
  simulate("bare.csv", (rig){"", .gain = 1 / (mass * 9.80665)});
  json_t *result = fit("bare.csv --kind pulse --speed 2 --mass 2 " LAW);
  assert_true(has_warning(result, "unit-inferred"));
  check_law(result, mass / 2, 1e-3);
  /* On 102 g, a newton is one g. */
  assert_refused("impactfit fit bare.csv --kind pulse --speed 2 --mass 0.102", "does not tell");
  simulate("g.csv", (rig){"time,acceleration", .gain = 1 / (mass * 9.80665)});
  assert_refused("impactfit fit g.csv --speed 2", "acceleration in g");
}

static void refuses_what_cannot_be_fitted(void **state) {
  (void)state;
  simulate("clean.csv", (rig){.rate = 4000});
  assert_refused("impactfit fit clean.csv --mass 0.2", "add --speed");
  assert_refused("impactfit fit clean.csv --speed 2", "add --mass");
  assert_refused("impactfit fit clean.csv --speed 2 --mass 200", "1 to 2 is possible");
  assert_refused("impactfit fit clean.csv --onset 10 " BALL, "--onset: \"10\" is outside");
  assert_refused("impactfit fit clean.csv --onset 0 " BALL, "no contact begins near");
  assert_refused("impactfit fit clean.csv --onset 0.018 " BALL, "after --onset");
  assert_refused("impactfit fit clean.csv --filter 50 " BALL, "--filter");
  assert_refused("impactfit fit clean.csv --filter 1000 " BALL, "too few for class 1000");
  simulate("hiss.csv", (rig){.length = 0.01, .noise = 0.01});
  assert_refused("impactfit fit hiss.csv " BALL, "no impact stands out");
  scratch_file("flat.csv", "time,force\n0,1\n1,1\n2,1\n3,1\n4,1\n");
  assert_refused("impactfit fit flat.csv " BALL, "no impact stands out");
  scratch_file("back.csv", "time,force\n0,0\n1,1\n3,2\n2,1\n4,0\n");
  assert_refused("impactfit fit back.csv " BALL, "line 5");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_clean_pulse_is_matched_exactly),
      cmocka_unit_test(finds_sign_baseline_and_onset_in_noise),
      cmocka_unit_test(an_accelerometer_works_with_or_without_a_mass),
      cmocka_unit_test(a_trace_fits_back),
      cmocka_unit_test(an_accelerometer_feels_pushes_and_friction),
      cmocka_unit_test(a_filter_takes_off_ringing_without_bias),
      cmocka_unit_test(clipping_is_told_from_rounding),
      cmocka_unit_test(warns_of_too_few_samples),
      cmocka_unit_test(flights_give_the_speeds_of_bounces),
      cmocka_unit_test(a_long_record_is_averaged),
      cmocka_unit_test(a_position_makes_a_track_if_it_resolves_the_contact),
      cmocka_unit_test(the_impulse_tells_the_unit),
      cmocka_unit_test(refuses_what_cannot_be_fitted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
