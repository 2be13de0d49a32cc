/* Where the energy goes in one impact. */
#include "io/law_settings.h"
#include "sim/energy.h"
#include "support/contacts.h"
#include "support/random_impact.h"

/* The motion is released with the arena, so only the sums are of use. */
static ifit_energy energy_of(const char *model, const char *parameters, double speed) {
  const ifit_contact contact = contact_of(model, 0.3, parameters);
  ifit_arena arena = {0};
  ifit_energy energy;
  require(ifit_account_energy(&contact, &(ifit_loading){0}, speed, &energy, &arena),
          "%s does not separate", model);
  ifit_arena_free(&arena);
  return energy;
}

static void the_parts_add_up_to_the_loss_for_every_law(void **state) {
  (void)state;
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  const ifit_law *law = NULL;
  double worst = 0;
  for (size_t l = 0; (law = ifit_law_offered(NULL, l)); l++) {
    int separated = 0;
    for (int i = 0; i < 120; i++) {
      random_impact impact;
      draw_impact(rng, law, i % FAMILY_COUNT, &impact);
      ifit_arena arena = {0};
      ifit_energy e;
      if (ifit_account_energy(&impact.contact, &impact.loading, impact.job.speed, &e, &arena)) {
        const double miss =
            fabs(e.hysteresis + e.viscous + e.left + e.rolling - e.pushed - e.lost) / e.brought;
        const double least = fmin(fmin(e.hysteresis, e.viscous), e.left) / e.brought;
        require(miss < 1e-6 && least > -1e-6, "%s, impact %d: off by %g; least part %g", law->name,
                i, miss, least);
        worst = fmax(worst, miss);
        separated++;
        ifit_energy quick;
        assert_true(ifit_estimate_energy(&impact.contact, &impact.loading, impact.job.speed, &quick,
                                         &arena));
        assert_near(quick.hysteresis, e.hysteresis, 5e-4 * e.brought);
        assert_near(quick.viscous, e.viscous, 5e-4 * e.brought);
        assert_near(quick.left, e.left, 5e-4 * e.brought);
      }
      ifit_arena_free(&arena);
    }
    require(separated >= 40, "%s: only %d impacts separate", law->name, separated);
  }
  print_message("largest imbalance: %.2g of the kinetic energy\n", worst);
  gsl_rng_free(rng);
}

/* It lets go where k x = -c v, so the spring keeps (c v)^2 / 2k. */
static void a_dashpot_lets_go_with_the_spring_still_loaded(void **state) {
  (void)state;
  const double mass = 0.3, k = 4e4, c = 70, speed = 2, zeta = c / (2 * sqrt(k * mass));
  const double cor = exp(-2 * zeta * acos(zeta) / sqrt(1 - zeta * zeta));
  const double left = pow(c * cor * speed, 2) / (2 * k);
  const ifit_energy e = energy_of("spring-dashpot", "k=4e4,c=70", speed);
  assert_relative(e.left, left, 1e-5);
  assert_relative(e.viscous, mass * speed * speed / 2 * (1 - cor * cor) - left, 1e-5);
  assert_near(e.hysteresis / e.brought, 0, 1e-6);
}

static void a_damper_in_series_or_one_that_pulls_takes_the_whole_loss(void **state) {
  (void)state;
  const double zeta = 0.25, root = sqrt(4e4 * 0.3),
               lost = 1 - exp(-2 * M_PI * zeta / sqrt(1 - zeta * zeta));
  const ifit_energy both[] = {
      energy_of("damper", format("k=4e4,c=%.17g", 2 * zeta * root), 2),
      energy_of("bw-maxwell",
                format("k=4e4,c=%.17g,alpha=1,beta=0,gamma=0,n=1,p=1", root / (2 * zeta)), 2)};
  for (size_t i = 0; i < IFIT_COUNT(both); i++) {
    assert_near(both[i].viscous / both[i].brought, lost, 1e-6);
    assert_near((fabs(both[i].hysteresis) + both[i].left) / both[i].brought, 0, 1e-6);
  }
}

/* Yield begins at half of this speed, where Thornton's formula gives the cor. */
static void plastic_loss_is_all_hysteresis(void **state) {
  (void)state;
  const double yield_speed = sqrt(2 * 0.4 * 1e8 * pow(1e-4, 2.5) / 0.3);
  const ifit_energy e = energy_of("thornton", "k=1e8,x_yield=1e-4", 2 * yield_speed);
  assert_near(e.hysteresis / e.brought, 1 - pow(0.93062588, 2), 1e-6);
  assert_near((fabs(e.viscous) + e.left) / e.brought, 0, 1e-7);
}

/* With n = p = 1, alpha = 0 and gamma = beta, the spring unloads along a straight line. */
static void a_hysteretic_spring_keeps_only_what_it_would_give_back(void **state) {
  (void)state;
  const double k = 4e4, c = 3e4;
  const ifit_contact contact =
      contact_of("bw-shc", 0.3, "k=4e4,c=3e4,alpha=0,beta=60,gamma=60,n=1,p=1");
  ifit_arena arena = {0};
  ifit_energy e;
  require(ifit_account_energy(&contact, &(ifit_loading){0}, 2, &e, &arena), "it does not separate");
  const double force = c * e.compression[e.during - 1] * 2 * impact_of(&contact, 2, 0).cor;
  assert_relative(e.left, force * force / (2 * k), 1e-4);
  assert_true(e.left > 0.01 * e.brought && e.hysteresis > 0.01 * e.brought);
  ifit_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_parts_add_up_to_the_loss_for_every_law),
      cmocka_unit_test(a_dashpot_lets_go_with_the_spring_still_loaded),
      cmocka_unit_test(a_damper_in_series_or_one_that_pulls_takes_the_whole_loss),
      cmocka_unit_test(plastic_loss_is_all_hysteresis),
      cmocka_unit_test(a_hysteretic_spring_keeps_only_what_it_would_give_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
