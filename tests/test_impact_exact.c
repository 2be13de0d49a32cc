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
    reference_impact row;
    read_reference_impact(line + 1, &row);
    for (ifit_isa isa = IFIT_PORTABLE; isa <= ifit_isa_best(); isa++) {
      row.contact.law = variant_of(row.contact.law, isa);
      const ifit_outcome found = impact_of(&row.contact, row.speed, row.push);
      assert_int_equal(found.ending, row.expected.ending);
      if (found.ending == IFIT_ENDED_APART)
        assert_near(outcome_distance(&found, &row.expected), 0, 1e-6);
    }
    checked++;
  }
  assert_int_equal(checked, 96);
}

static void hertz_contact_without_loss(void **state) {
  (void)state;
  const char *same[][2] = {{"bw-shc", "p=1.5,c=0," ELASTIC},
                           {"bw-shc", "p=1.5,c=0,alpha=0,beta=0,gamma=0,n=2"},
                           {"bw-shc", "p=1.5,c=0,alpha=1,beta=90,gamma=9,n=1.5"},
                           {"hunt-crossley", "p=1.5,c=0"},
                           {"kuwabara-kono", "p=1.5,c=0"},
                           {"tsuji", "p=1.5,c=0"},
                           {"thornton", "x_yield=1"}};
  for (size_t i = 0; i < IFIT_COUNT(same); i++) {
    const ifit_contact contact = contact_of(same[i][0], 0.3, format("k=4e8,%s", same[i][1]));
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

static void check_hunt_crossley(const char *model, const char *others) {
  const double dampings[] = {0.01, 0.3, 1.432751, 6, 40, 1e3, 1e6},
               exponents[] = {1, 1.2, 1.5, 3, 5};
  for (size_t d = 0; d < IFIT_COUNT(dampings); d++)
    for (size_t e = 0; e < IFIT_COUNT(exponents); e++) {
      const double a = dampings[d], p = exponents[e];
      const ifit_contact contact = contact_of(model, 1, format("k=1,c=%.17g,p=%g%s", a, p, others));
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

static void hunt_crossley_from_light_to_stiff(void **state) {
  (void)state;
  check_hunt_crossley("hunt-crossley", "");
  check_hunt_crossley("bw-shc", ",alpha=0.4,beta=0,gamma=0,n=1");
}

/* With p = 1, two of the power laws are that too. Above z = 1/2 the force is largest at first
 * touch. */
static void a_dashpot_that_cannot_pull(void **state) {
  (void)state;
  const char *same[][2] = {{"spring-dashpot", ""}, {"kuwabara-kono", ",p=1"}, {"tsuji", ",p=1"}};
  const double ratios[] = {0, 0.001, 0.1, 0.5, 0.9, 0.99, 1.5, 30};
  for (size_t l = 0; l < IFIT_COUNT(same); l++)
    for (size_t i = 0; i < IFIT_COUNT(ratios); i++) {
      const double z = ratios[i], c = 2 * z * sqrt(900 * 4.0);
      const double angle = 2 * (z < 1 ? acos(z) : acosh(z)) / sqrt(fabs(1 - z * z));
      const ifit_contact contact =
          contact_of(same[l][0], 4, format("k=900,c=%.17g%s", c, same[l][1]));
      const ifit_outcome found = impact_of(&contact, 3, 0);
      assert_relative(15 * found.duration, angle, 1e-6);
      assert_near(found.cor, exp(-z * angle), 1e-6);
      if (z >= 0.5)
        assert_relative(found.peak_force, 3 * c, 1e-6);
    }
}

/* The next term of the series is 0.6 times the square of this one. */
static void kuwabara_kono_with_little_damping(void **state) {
  (void)state;
  const ifit_contact contact = contact_of("kuwabara-kono", 0.3, "k=4e8,c=10,p=1.5");
  const double loss = 1.1534488581 * (10 / 4e8) * pow(4e8 / 0.3, 0.4) * pow(2.5, 0.2);
  assert_near(1 - impact_of(&contact, 2.5, 0).cor, loss, 1e-6);
  ifit_outcome tight;
  ifit_integrate(&(ifit_job){&contact, &(ifit_loading){0}, 2.5}, 1, &(ifit_accuracy){1e-10},
                 &tight);
  assert_relative(1 - tight.cor, loss - 0.6 * loss * loss, 2e-6);
}

static void tsuji_restitution_is_the_same_at_any_speed(void **state) {
  (void)state;
  const ifit_contact contact = contact_of("tsuji", 0.3, "k=4e8,c=3e3,p=1.5");
  assert_relative(contact.base[1], 3e3 / sqrt(4e8 * 0.3), 1e-13);
  assert_near(impact_of(&contact, 0.01, 0).cor, impact_of(&contact, 50, 0).cor, 1e-6);
}

static void thornton_beyond_its_yield_speed(void **state) {
  (void)state;
  const double shares[] = {1, 0.5, 0.1, 0.01}, cors[] = {1, 0.93062588, 0.65855834, 0.37429896};
  const ifit_contact contact = contact_of("thornton", 0.3, "k=4e8,x_yield=20um");
  const double yield_speed = sqrt(0.8 * 4e8 * pow(20e-6, 2.5) / 0.3);
  for (size_t i = 0; i < IFIT_COUNT(shares); i++)
    assert_near(impact_of(&contact, yield_speed / shares[i], 0).cor, cors[i], 1e-6);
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
                                   contact_of("spring-dashpot", 2, "k=800,c=0"),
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

static void simple_laws_convert_as_the_formulas_say(void **state) {
  (void)state;
  const double m = 0.2, k = 3e6, p = 1.6, linear = sqrt(m / k), hertz = pow(m / k, 0.4);
  const double time = pow(m / k, 1 / (p + 1));
  const struct {
    const char *model, *values, *unit;
    double time, base, power;
  } cases[] = {
      {"spring-dashpot", "c=0.5 kN s/m", "N s/m", linear, 500 * linear / m, 0},
      {"hunt-crossley", "c=500 N s/m^2.6,p=1.6", "N s/m^2.6", time, 500 / k, 1},
      {"kuwabara-kono", "c=500 N s/m^1.6,p=1.6", "N s/m^1.6", time, 500 / (k * time),
       (p - 1) / (p + 1)},
      {"tsuji", "c=500 N s/m^1.3,p=1.6", "N s/m^1.3", time, 500 / sqrt(k * m), 0},
      {"thornton", "x_yield=500 m", "m", hertz, hertz / 500, 0.8},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    const ifit_contact contact = contact_of(cases[i].model, m, format("k=3e6,%s", cases[i].values));
    const ifit_contact heavier = ifit_contact_with_mass(&contact, 5);
    assert_relative(contact.base[0], cases[i].time, 1e-13);
    assert_relative(contact.base[1], cases[i].base, 1e-13);
    assert_near(ifit_speed_power(contact.law, contact.base, 1), cases[i].power, 1e-14);
    assert_relative(ifit_contact_value(&heavier, 1, IFIT_PHYSICAL), 500, 1e-13);
    ifit_text unit = {0};
    ifit_slot_unit(contact.law, contact.base, 1, IFIT_PHYSICAL, &unit);
    assert_string_equal(ifit_text_view(&unit), cases[i].unit);
    ifit_text_free(&unit);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reference_impacts_on_every_instruction_set),
      cmocka_unit_test(hertz_contact_without_loss),
      cmocka_unit_test(hunt_crossley_from_light_to_stiff),
      cmocka_unit_test(a_dashpot_that_cannot_pull),
      cmocka_unit_test(kuwabara_kono_with_little_damping),
      cmocka_unit_test(tsuji_restitution_is_the_same_at_any_speed),
      cmocka_unit_test(thornton_beyond_its_yield_speed),
      cmocka_unit_test(simple_laws_convert_as_the_formulas_say),
      cmocka_unit_test(linear_dampers_in_parallel_and_in_series),
      cmocka_unit_test(linear_spring_under_gravity),
      cmocka_unit_test(friction_takes_its_work_or_holds_the_body),
      cmocka_unit_test(parameters_convert_as_the_formulas_say),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
