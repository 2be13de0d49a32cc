/* Properties of the integrator, on seeded random impacts. */
#include "core/wide.h"
#include "law/catalogue.h"
#include "support/command.h"
#include "support/contacts.h"
#include "support/oracle.h"
#include "support/random_impact.h"

#include <string.h>

enum { BATCH = 40 };

typedef struct {
  random_impact impacts[BATCH];
  ifit_job jobs[BATCH];
} batch;

static void draw_batch(batch *b, const ifit_law *law, impact_family family, unsigned seed) {
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(rng, seed);
  for (int i = 0; i < BATCH; i++) {
    draw_impact(rng, law, family, &b->impacts[i]);
    b->jobs[i] = b->impacts[i].job;
  }
  gsl_rng_free(rng);
}

static void every_tolerance_holds_against_another_method(void **state) {
  (void)state;
  const double tolerances[] = {1e-3, 1e-6, 1e-8};
  batch b;
  for (size_t l = 0; ifit_law_at(l, IFIT_PORTABLE); l++)
    for (impact_family family = ORDINARY; family < EXTREME; family++) {
      ifit_outcome expected[BATCH], found[BATCH];
      /* The other method is slow on kinks that it does not know of. */
      const int count = ifit_law_at(l, IFIT_PORTABLE)->interpreted ? BATCH / 5 : BATCH;
      for (ifit_isa isa = IFIT_PORTABLE; isa <= ifit_isa_best(); isa++) {
        draw_batch(&b, ifit_law_at(l, isa), family, 7 + family);
        for (int i = 0; i < count && isa == IFIT_PORTABLE; i++)
          expected[i] = oracle_impact(&b.jobs[i]);
        for (size_t t = 0; t < IFIT_COUNT(tolerances); t++) {
          ifit_integrate(b.jobs, (size_t)count, &(ifit_accuracy){tolerances[t], true}, found);
          for (int i = 0; i < count; i++)
            assert_near(outcome_distance(&found[i], &expected[i]), 0, tolerances[t]);
        }
      }
    }
}

static void stiff_and_abrupt_impacts_agree_with_brute_force(void **state) {
  (void)state;
  const char *cases[][2] = {
      {"bw-shc", "sigma_b=0.1,kappa=0.5,B_b=2e4,Gamma_b=1e4,n=1,p=1.5"},
      {"bw-shc", "sigma_b=0,kappa=0.2,B_b=1e8,Gamma_b=1e8,n=2,p=1"},
      {"bw-shc", "sigma_b=0.05,kappa=0.3,B_b=1e5,Gamma_b=-1e5,n=1,p=1.2"},
      {"bw-maxwell", "sigma_b=0.2,kappa=0.7,B_b=3e4,Gamma_b=0,n=1.1,p=2"},
      {"bw-maxwell", "sigma_b=3,kappa=1,B_b=1,Gamma_b=0.5,n=1,p=2"},
      {"damper", "sigma_b=1,K3_b=1e9"},
      {"kuwabara-kono", "sigma_b=2.7,p=1.00001"},
      {"kuwabara-kono", "sigma_b=1.2,p=1.001"},
      {"kuwabara-kono", "sigma_b=100,p=1.5"},
      {"tsuji", "sigma_b=1.25,p=1.002"},
      {"tsuji", "sigma_b=50,p=3"},
      {"thornton", "Y_b=1e6"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    const ifit_contact contact = contact_of(cases[i][0], 1, format("T_b=0.01,%s", cases[i][1]));
    const ifit_outcome found = impact_of(&contact, 1, 0);
    const ifit_outcome expected = oracle_impact(&(ifit_job){&contact, &(ifit_loading){0}, 1});
    assert_int_equal(found.ending, IFIT_ENDED_APART);
    assert_near(outcome_distance(&found, &expected), 0, 1e-6);
  }
}

/* With z saturated at once, the hysteretic share carries no force, and the spring is elastic. */
static void the_stiffest_hysteresis_reaches_its_limit_in_few_steps(void **state) {
  (void)state;
  const ifit_contact contact =
      contact_of("bw-shc", 1, "T_b=1,sigma_b=0,kappa=0.25,B_b=1e12,Gamma_b=0,n=1,p=1");
  const ifit_outcome found = impact_of(&contact, 1, 0);
  assert_near(found.cor, 1, 1e-6);
  assert_relative(found.duration, 2 * M_PI, 1e-6);
  assert_true(found.steps < 3000);
}

static void extreme_laws_end_and_make_no_energy(void **state) {
  (void)state;
  batch b;
  ifit_outcome found[BATCH];
  for (size_t l = 0; ifit_law_at(l, IFIT_PORTABLE); l++) {
    draw_batch(&b, ifit_law_at(l, ifit_isa_best()), EXTREME, 3);
    ifit_integrate(b.jobs, BATCH, &(ifit_accuracy){1e-6, true}, found);
    for (int i = 0; i < BATCH; i++) {
      assert_int_not_equal(found[i].ending, IFIT_GAVE_UP);
      assert_true(found[i].cor <= 1 + 1e-6 || b.impacts[i].loading.acceleration != 0);
    }
  }
}

static void an_impact_is_the_same_alone_and_in_any_lane(void **state) {
  (void)state;
  const ifit_accuracy accuracy = {1e-6, true};
  batch b;
  for (ifit_isa isa = IFIT_PORTABLE; isa <= ifit_isa_best(); isa++)
    for (size_t l = 0; ifit_law_at(l, isa); l++)
      for (impact_family family = ORDINARY; family < EXTREME; family++) {
        ifit_outcome together[BATCH], in_part[BATCH], alone;
        draw_batch(&b, ifit_law_at(l, isa), family, 11);
        ifit_integrate(b.jobs, BATCH, &accuracy, together);
        for (int i = 0; i < BATCH; i++) {
          ifit_integrate(&b.jobs[i], 1, &accuracy, &alone);
          assert_near(outcome_distance(&alone, &together[i]), 0, 0);
          assert_int_equal(alone.steps, together[i].steps);
        }
        /* Each number of packs may have its own code. */
        for (size_t count = 3; count <= 24; count *= 2) {
          ifit_integrate(b.jobs, count, &accuracy, in_part);
          for (size_t i = 0; i < count; i++)
            assert_near(outcome_distance(&in_part[i], &together[i]), 0, 0);
        }
      }
}

static void a_contact_that_stays_slopes_towards_release(void **state) {
  (void)state;
  const ifit_contact contact = contact_of("damper", 1, "k=1,c=0.4");
  double before = 1;
  for (int i = 0; i < 40; i++) {
    const double cor = impact_of(&contact, 1, 0.05 * i).cor;
    assert_true(cor < before);
    before = cor;
  }
  assert_true(before < 0);
}

static void wide_powers_match_libm(void **state) {
  (void)state;
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  for (int i = 0; i < 20000; i++) {
    const double x = random_scale(rng, 1e-30, 1e30), y = random_between(rng, -60, 60);
    assert_near(wide_log2(wide_all(i % 2 ? x : -x))[0], log2(x), 3e-12);
    assert_relative(wide_exp2(wide_all(y))[1], exp2(y), 3e-12);
    assert_relative(wide_rough_power(wide_all(x), -0.2)[0], pow(x, -0.2), 0.06);
  }
  assert_true(wide_exp2(wide_log2(wide_all(0)))[0] < 1e-250);
  gsl_rng_free(rng);
}

static void stepping_links_to_no_allocator(void **state) {
  (void)state;
  const run_result symbols = run_shell("find '%s/CMakeFiles' -path '*/src/sim/lanes/*.o' -o -path "
                                       "'*/src/sim/imp*.o' -o -path '*/src/law/laws/*.o' "
                                       "| xargs nm -u",
                                       IFIT_BINARY_DIR);
  assert_contains(symbols.out, "ifit_speed_power");
  assert_null(strstr(symbols.out, "alloc\n"));
  assert_null(strstr(symbols.out, "ifit_arena"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_tolerance_holds_against_another_method),
      cmocka_unit_test(stiff_and_abrupt_impacts_agree_with_brute_force),
      cmocka_unit_test(the_stiffest_hysteresis_reaches_its_limit_in_few_steps),
      cmocka_unit_test(extreme_laws_end_and_make_no_energy),
      cmocka_unit_test(an_impact_is_the_same_alone_and_in_any_lane),
      cmocka_unit_test(a_contact_that_stays_slopes_towards_release),
      cmocka_unit_test(wide_powers_match_libm),
      cmocka_unit_test(stepping_links_to_no_allocator),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
