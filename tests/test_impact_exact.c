/* Single impacts against closed forms and against SciPy. */
#include "support/contacts.h"
#include "support/oracle.h"

#include <stdio.h>
#include <string.h>

#define ELASTIC "alpha=1,beta=0,gamma=0,n=1"

static void reference_impacts_on_every_instruction_set(void **state) {
  (void)state;
  int checked = 0;
  const char *line = strchr(read_file(IFIT_SOURCE_DIR "/tests/reference/impacts.csv"), '\n');
  for (; line && line[1]; line = strchr(line + 1, '\n')) {
    char model[32], parameters[200], status[20];
    double mass, speed, push;
    ifit_outcome expected = {0};
    assert_true(sscanf(line + 1, "%31[^,],\"%199[^\"]\",%lf,%lf,%lf,%19[^,],%lf,%lf,%lf,%lf", model,
                       parameters, &mass, &speed, &push, status, &expected.cor, &expected.duration,
                       &expected.max_compression, &expected.peak_force) >= 6);
    ifit_contact contact = contact_of(model, mass, parameters);
    for (ifit_isa isa = IFIT_PORTABLE; isa <= ifit_isa_best(); isa++) {
      contact.law = variant_of(contact.law, isa);
      const ifit_outcome found = impact_of(&contact, speed, push);
      assert_int_equal(found.ending,
                       strcmp(status, "separated") ? IFIT_ENDED_TOGETHER : IFIT_ENDED_APART);
      if (found.ending == IFIT_ENDED_APART)
        assert_near(outcome_distance(&found, &expected), 0, 1e-6);
    }
    checked++;
  }
  assert_int_equal(checked, 96);
}

static void hertz_contact_without_loss(void **state) {
  (void)state;
  const char *same[] = {"c=0," ELASTIC, "c=0,alpha=0,beta=0,gamma=0,n=2",
                        "c=0,alpha=1,beta=90,gamma=9,n=1.5"};
  for (size_t i = 0; i < IFIT_COUNT(same); i++) {
    const ifit_contact contact = contact_of("bw-shc", 0.3, format("k=4e8,p=1.5,%s", same[i]));
    const ifit_outcome found = impact_of(&contact, 2.5, 0);
    assert_near(found.cor, 1, 1e-6);
    assert_relative(found.duration, 3.2180654597 * pow(0.3 / 4e8, 0.4) * pow(2.5, -0.2), 1e-6);
    assert_relative(found.max_compression, pow(1.25 * 0.3 * 2.5 * 2.5 / 4e8, 0.4), 1e-6);
  }
}

/* The root of a (1 + cor) = ln((1 + a) / (1 - a cor)). */
static double hunt_crossley_cor(double a) {
  double low = 0, high = fmin(1, 1 / a);
  for (int i = 0; i < 100; i++) {
    const double cor = (low + high) / 2;
    *(a * (1 + cor) > log1p(a) - log1p(-a * cor) ? &low : &high) = cor;
  }
  return low;
}

static void hunt_crossley_from_light_to_stiff(void **state) {
  (void)state;
  const double dampings[] = {0.01, 0.3, 1.432751, 6, 40, 1e3, 1e6},
               exponents[] = {1, 1.2, 1.5, 3, 5};
  for (size_t d = 0; d < IFIT_COUNT(dampings); d++)
    for (size_t e = 0; e < IFIT_COUNT(exponents); e++) {
      const double a = dampings[d], p = exponents[e];
      const ifit_contact contact =
          contact_of("bw-shc", 1, format("k=1,c=%.17g,p=%g,alpha=0.4,beta=0,gamma=0,n=1", a, p));
      const ifit_outcome found = impact_of(&contact, 1, 0);
      /* The turn is exact too, and the way back takes at least depth / (1 / a). */
      const double depth = pow((p + 1) * (a - log1p(a)) / (a * a), 1 / (p + 1));
      assert_relative(found.max_compression, depth, 1e-6);
      assert_int_equal(found.ending, depth * a > 400 ? IFIT_ENDED_TOGETHER : IFIT_ENDED_APART);
      if (found.ending == IFIT_ENDED_APART) {
        assert_near(found.cor, hunt_crossley_cor(a), 1e-6);
        assert_true(found.duration > depth * a);
      }
    }
}

static void linear_dampers_in_parallel_and_in_series(void **state) {
  (void)state;
  const double ratios[] = {0.001, 0.1, 0.5, 0.9, 0.99, 1, 1.5, 1e4};
  for (size_t i = 0; i < IFIT_COUNT(ratios); i++) {
    const double z = ratios[i], root = sqrt(900 * 4.0);
    const ifit_contact contacts[] = {
        contact_of("damper", 4, format("k=900,c=%.17g", 2 * z * root)),
        contact_of("bw-maxwell", 4, format("k=900,p=1,c=%.17g," ELASTIC, root / (2 * z)))};
    for (size_t c = 0; c < IFIT_COUNT(contacts); c++) {
      const ifit_outcome found = impact_of(&contacts[c], 3, 0);
      assert_int_equal(found.ending, z < 1 ? IFIT_ENDED_APART : IFIT_ENDED_TOGETHER);
      if (z < 1) {
        assert_near(found.cor, exp(-M_PI * z / sqrt(1 - z * z)), 1e-6);
        assert_relative(found.duration, M_PI / (15 * sqrt(1 - z * z)), 1e-6);
      }
    }
  }
}

static void linear_spring_under_gravity(void **state) {
  (void)state;
  const ifit_contact contacts[] = {contact_of("damper", 2, "k=800,c=0"),
                                   contact_of("bw-shc", 2, "k=800,c=0,p=1," ELASTIC)};
  for (size_t c = 0; c < IFIT_COUNT(contacts); c++)
    for (int decade = -2; decade <= 1; decade++) {
      const double speed = pow(10, decade);
      const ifit_outcome found = impact_of(&contacts[c], speed, 2 * 9.81);
      assert_near(found.cor, 1, 1e-6);
      assert_relative(20 * found.duration, M_PI + 2 * atan(9.81 / (20 * speed)), 1e-6);
    }
}

/* On a linear spring, friction f takes f x on the way in and again on the way out. */
static void friction_takes_its_work_or_holds_the_body(void **state) {
  (void)state;
  const ifit_contact spring = contact_of("damper", 1, "k=1,c=0");
  const double frictions[] = {0.05, 0.3, 0.4, 2};
  for (size_t i = 0; i < IFIT_COUNT(frictions); i++) {
    const double f = frictions[i], depth = sqrt(1 + f * f) - f, left = 1 - 4 * f * depth;
    ifit_outcome found;
    ifit_integrate(&(ifit_job){&spring, &(ifit_loading){.friction = f}, 1}, 1,
                   &(ifit_accuracy){1e-6}, &found);
    assert_relative(found.max_compression, depth, 1e-6);
    assert_int_equal(found.ending, left > 0 ? IFIT_ENDED_APART : IFIT_ENDED_TOGETHER);
    if (left > 0)
      assert_near(found.cor, sqrt(left), 1e-6);
  }
}

static void parameters_convert_as_the_formulas_say(void **state) {
  (void)state;
  const double m = 0.2, k = 3e6, alpha = 0.3, a = 1.7, n = 1.4, p = 1.6, c = 500;
  const double d = alpha + (1 - alpha) * pow(a, p), time = pow(m / (d * k), 1 / (p + 1));
  const double hysteresis = pow(a, n - 1) * pow(time, n);
  const char *models[] = {"bw-shc", "bw-maxwell"};
  for (int maxwell = 0; maxwell < 2; maxwell++) {
    const double base[] = {time,
                           maxwell ? m / (c * time) : c / (d * k),
                           alpha / d,
                           70 * hysteresis,
                           -20 * hysteresis,
                           n,
                           p};
    const double physical[] = {k, c, alpha, 70, -20, n, p};
    const double quick = (p - 1) / (p + 1), grow = 2 * n / (p + 1);
    const double powers[] = {-quick, maxwell ? quick : 1, 0, grow, grow, 0, 0};
    const ifit_contact forward =
        contact_of(models[maxwell], m, "k=3e6,c=500,alpha=0.3,beta=70,gamma=-20,n=1.4,p=1.6,A=1.7");
    const ifit_contact back = contact_of(
        models[maxwell], m,
        format("T_b=%.17g,sigma_b=%.17g,kappa=%.17g,B_b=%.17g,Gamma_b=%.17g,n=1.4,p=1.6,A=1.7",
               base[0], base[1], base[2], base[3], base[4]));
    const ifit_contact heavier = ifit_contact_with_mass(&forward, 5);
    for (int slot = 0; slot < 7; slot++) {
      assert_relative(forward.base[slot], base[slot], 1e-13);
      assert_relative(ifit_contact_value(&back, slot, IFIT_PHYSICAL), physical[slot], 1e-13);
      assert_relative(ifit_contact_value(&heavier, slot, IFIT_PHYSICAL), physical[slot], 1e-13);
      assert_near(ifit_speed_power(forward.law, forward.base, slot), powers[slot], 1e-14);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reference_impacts_on_every_instruction_set),
      cmocka_unit_test(hertz_contact_without_loss),
      cmocka_unit_test(hunt_crossley_from_light_to_stiff),
      cmocka_unit_test(linear_dampers_in_parallel_and_in_series),
      cmocka_unit_test(linear_spring_under_gravity),
      cmocka_unit_test(friction_takes_its_work_or_holds_the_body),
      cmocka_unit_test(parameters_convert_as_the_formulas_say),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
