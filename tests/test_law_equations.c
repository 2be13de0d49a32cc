/* Laws that are run from their equations: against exact results, and against the tuned kernels. */
#include "io/law_settings.h"
#include "io/law_store.h"
#include "law/catalogue.h"
#include "law/traits.h"
#include "sim/energy.h"
#include "sim/sticking.h"
#include "support/contacts.h"
#include "support/oracle.h"
#include "support/random_impact.h"

#include <stdio.h>
#include <string.h>

static const ifit_law *as_typed(const ifit_law *law) {
  ifit_error error;
  const ifit_law *typed = ifit_law_as_typed(law, &error);
  require(typed && typed->interpreted, "%s: %s", law->name, error.message);
  return typed;
}

static ifit_contact typed_contact(const char *definition, double mass, const char *values) {
  ifit_error error;
  const ifit_law *law = ifit_keep_law_text(definition, strlen(definition), &error);
  require(law, "%s", error.message);
  return contact_with(law, mass, values);
}

static void every_law_alone_matches_the_reference_impacts(void **state) {
  (void)state;
  int checked = 0;
  double worst = 0;
  const char *line = strchr(read_file(IFIT_SOURCE_DIR "/tests/reference/impacts.csv"), '\n');
  for (; line && line[1]; line = strchr(line + 1, '\n'), checked++) {
    reference_impact row;
    read_reference_impact(line + 1, &row);
    row.contact.law = as_typed(row.contact.law);
    row.contact.gauge = 1;
    const ifit_outcome found = impact_of(&row.contact, row.speed, row.push);
    assert_int_equal(found.ending, row.expected.ending);
    if (found.ending == IFIT_ENDED_APART)
      worst = fmax(worst, outcome_distance(&found, &row.expected));
  }
  print_message("largest error: %.2g\n", worst);
  assert_near(worst, 0, 1e-6);
  assert_int_equal(checked, 96);
}

static void kernels_agree_with_their_equations(void **state) {
  (void)state;
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  const ifit_law *law = NULL;
  for (size_t l = 0; (law = ifit_law_at(l, ifit_isa_best())); l++) {
    ifit_error error;
    require(ifit_check_law_units(law, &error), "%s: %s", law->name, error.message);
    const ifit_law *typed = as_typed(law);
    for (int i = 0; i < 30; i++) {
      random_impact impact;
      draw_impact(rng, law, i % EXTREME, &impact);
      ifit_outcome tuned, run;
      ifit_integrate(&impact.job, 1, &(ifit_accuracy){1e-9, true}, &tuned);
      impact.contact.law = typed;
      ifit_integrate(&impact.job, 1, &(ifit_accuracy){1e-6, true}, &run);
      require(outcome_distance(&run, &tuned) < 1e-6, "%s, impact %d: off by %g", law->name, i,
              outcome_distance(&run, &tuned));
    }
  }
  gsl_rng_free(rng);
}

static ifit_outcome impact(const char *model, double mass, double speed, const char *values) {
  const ifit_contact contact = contact_of(model, mass, values);
  const ifit_outcome outcome = impact_of(&contact, speed, 0);
  assert_int_equal(outcome.ending, IFIT_ENDED_APART);
  return outcome;
}

static void plastic_springs_give_their_exact_results(void **state) {
  (void)state;
  for (int i = 0; i < 8; i++) {
    const double k = 3e5, k2 = k * pow(2.1, i), kc = 0.3 * k * k / k2, mass = 0.2;
    const ifit_outcome plain = impact("walton-braun", mass, 1.7, format("k=3e5,k2=%.17g", k2));
    assert_near(plain.cor, sqrt(k / k2), 1e-6);
    assert_relative(plain.duration, M_PI / 2 * (sqrt(mass / k) + sqrt(mass / k2)), 1e-6);
    assert_relative(plain.peak_force, 1.7 * sqrt(k * mass), 1e-6);
    assert_near(impact("luding", mass, 1.7, format("k=3e5,k2=%.17g,kc=%.17g,c=0", k2, kc)).cor,
                sqrt(k / k2 - kc * pow(k2 - k, 2) / (k * k2 * (k2 + kc))), 1e-6);
  }
  assert_near(impact("luding", 1, 1, "k=1,k2=2,kc=0.5,c=0").cor, 0.63245553, 1e-6);
  const ifit_contact eepa =
      typed_contact(read_file(IFIT_SOURCE_DIR "/examples/laws/eepa.yaml"), 2, "k=7e4,L=0.5,n=1.5");
  assert_near(impact_of(&eepa, 3, 0).cor, 0.66703882, 1e-6);
}

static void jkr_loses_its_work_of_separation_and_sticks_below_it(void **state) {
  (void)state;
  const double mass = 3e-6, work = 0.64864140 * pow(2e-3, 5.0 / 3) * pow(4e6, -2.0 / 3);
  const double sticking = sqrt(2 * work / mass), multiples[] = {1.01, 1.3, 3, 50, 1e4};
  const ifit_contact contact = contact_of("jkr", mass, "k=4e6,f_pull=2e-3,c=0");
  for (size_t i = 0; i < IFIT_COUNT(multiples); i++) {
    const ifit_outcome found = impact_of(&contact, multiples[i] * sticking, 0);
    assert_near(found.cor, sqrt(1 - pow(multiples[i], -2)), 1e-6);
    assert_true(found.last_compression < 0);
  }
  assert_relative(ifit_sticking_speed(&contact, (ifit_range){1e-4, 100}), sticking, 1e-5);
  const ifit_outcome near = impact_of(&contact, 0.99 * sticking, 0),
                     far = impact_of(&contact, 0.5 * sticking, 0);
  assert_int_equal(near.ending, IFIT_ENDED_TOGETHER);
  assert_true(far.cor < near.cor && near.cor < 0);
  assert_near(impact("jkr", 1, 1, "k=1,f_pull=0,c=0").duration, 3.2180654597, 3e-6);
}

static void viscous_laws_give_their_exact_results(void **state) {
  (void)state;
  const double zener[][3] = {
      {0.3, 0.69384019, 2.76727651}, {1, 0.69897908, 2.36176802}, {3, 0.84232253, 2.31731681}};
  for (size_t i = 0; i < IFIT_COUNT(zener); i++) {
    const ifit_outcome found = impact("zener", 1, 1, format("k=1,k1=1,p=1.5,tau=%g", zener[i][0]));
    assert_near(found.cor, zener[i][1], 1e-6);
    assert_relative(found.duration, zener[i][2], 1e-6);
  }
  for (int i = 0; i < 6; i++) {
    const double p = 1 + 0.3 * i, z = 0.9 - 0.15 * i, a = 0.2 + 0.7 * i;
    const char *values = format("k=5e6,p=%g,c=%.17g", p, z * sqrt(2 * (p + 1) * 0.4 * 5e6));
    assert_near(impact("jankowski", 0.4, 2.5, values).cor, exp(-z * acos(z) / sqrt(1 - z * z)),
                1e-6);
    double cor = impact("hertzdamp", 0.4, 2.5, format("k=5e6,p=%g,a=%g", p, a)).cor;
    /* Newton's step on a (1 + cor) = ln((1 + a) / (1 - a cor)) is the error in cor. */
    assert_near((log1p(a) - log1p(-a * cor) - a * (1 + cor)) / (a / (1 - a * cor) - a), 0, 1e-6);
  }
}

/* A spring k x, and a force f beyond d while loading: each phase is a harmonic motion. */
static void steps_land_on_a_jump(void **state) {
  (void)state;
  for (int i = 1; i < 20; i++) {
    const double d = 0.04 * i, f = 0.1 * i, top = sqrt(1 + 2 * f * d + f * f) - f;
    const ifit_contact contact = typed_contact("{name: step, parameters: {k: N/m, f: N, d: m}, "
                                               "force: 'k * x + if(x > d, f, 0) * loading'}",
                                               1, format("k=1,f=%g,d=%g", f, d));
    const ifit_outcome found = impact_of(&contact, 1, 0);
    assert_near(found.cor, top, 1e-6);
    assert_relative(found.peak_force, top + f, 1e-6);
    assert_relative(found.duration, asin(d) + acos((d + f) / (top + f)) + M_PI / 2, 1e-6);
  }
}

/* Each factor is 1, and eight Maxwell arms that never relax are eight springs. */
static void every_function_and_eight_states_run_in_lanes(void **state) {
  (void)state;
  ifit_text text = {0};
  ifit_text_add(
      &text, "name: all-of-it\nparameters: {k: N/m, d: m}\nlet:\n  u: x / d\n"
             "  one: (sin(u)^2 + cos(u)^2) * exp(log(2 + u)) / (2 + u) * cbrt(8 + u)^3 / "
             "(8 + u) * cos(acos(1 / (2 + u))) * (2 + u) * sign(1 + u) * (u != 9) * "
             "(1 + tanh(u) - (exp(2 * u) - 1) / (exp(2 * u) + 1)) * min(1, 2, 3 - u) * 2^-1 * 2\n"
             "force: one * (k * x + q0 + q1 + q2 + q3 + q4 + q5 + q6 + q7)\nstates:\n");
  for (int k = 0; k < 8; k++)
    ifit_text_printf(&text, "  q%d: N\n", k);
  ifit_text_add(&text, "rates:\n");
  for (int k = 0; k < 8; k++)
    ifit_text_printf(&text, "  q%d: k * v\n", k);
  const ifit_contact contact = typed_contact(text.data, 4, "k=1,d=1");
  ifit_text_free(&text);
  const ifit_outcome found = impact_of(&contact, 1, 0);
  assert_near(found.cor, 1, 1e-6);
  assert_relative(found.duration, M_PI * 2 / 3, 1e-6);
}

static void a_spring_that_relaxes_loses_its_energy_viscously(void **state) {
  (void)state;
  const ifit_contact contact = contact_of("zener", 1, "k=1,k1=1,p=1.5,tau=1");
  ifit_arena arena = {0};
  ifit_energy e;
  assert_true(ifit_account_energy(&contact, &(ifit_loading){0}, 1, &e, &arena));
  assert_near(e.hysteresis / e.lost, 0, 1e-4);
  assert_relative(e.left, pow(e.compression[e.during - 1], 2.5) / 2.5, 1e-3);
  ifit_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_law_alone_matches_the_reference_impacts),
      cmocka_unit_test(kernels_agree_with_their_equations),
      cmocka_unit_test(plastic_springs_give_their_exact_results),
      cmocka_unit_test(jkr_loses_its_work_of_separation_and_sticks_below_it),
      cmocka_unit_test(viscous_laws_give_their_exact_results),
      cmocka_unit_test(steps_land_on_a_jump),
      cmocka_unit_test(every_function_and_eight_states_run_in_lanes),
      cmocka_unit_test(a_spring_that_relaxes_loses_its_energy_viscously),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
