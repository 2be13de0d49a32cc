/* A law by its outcome, such as --set cor=0.5,duration=2ms. */
#include "support/fitting.h"

#include <gsl/gsl_rng.h>

#define SIMULATE(...) run_json("impactfit simulate --json " __VA_ARGS__)

/* With the damping ratio z, a spring and dashpot let go after the angle 2 acos(z), and
 * cor = exp(-2 z acos(z) / sqrt(1 - z^2)). */
static void the_linear_law_has_its_closed_form(void **state) {
  (void)state;
  json_t *result = SIMULATE("--set cor=0.5,duration=2ms --mass 0.3 --speed 1,7");
  assert_string_equal(text_at(result, "model"), "spring-dashpot");
  const double k = number_at(result, "parameters/k"), c = number_at(result, "parameters/c");
  const double z = c / (2 * sqrt(0.3 * k)), angle = 2 * acos(z) / sqrt(1 - z * z);
  assert_near(exp(-z * angle), 0.5, 1e-7);
  assert_relative(angle * sqrt(0.3 / k), 2e-3, 1e-7);
  assert_near(number_at(result, "impacts/1/cor"), 0.5, 1e-6);
}

static void a_modulus_gives_a_hertz_spring(void **state) {
  (void)state;
  json_t *result = SIMULATE("--set cor=0.8,E=200GPa --radius 4mm --mass 2g --speed 0.1,5");
  assert_relative(number_at(result, "parameters/k"), 4.0 / 3 * 200e9 * sqrt(4e-3), 1e-9);
  assert_near(number_at(result, "parameters/p"), 1.5, 0);
  assert_near(number_at(result, "impacts/0/cor"), 0.8, 1e-6);
  assert_near(number_at(result, "impacts/1/cor"), 0.8, 1e-6);
  assert_contains(run_shell("impactfit simulate --set cor=0.8,E=200GPa --radius 4mm --speed 1").err,
                  "No mass was given");
}

static void every_law_gives_back_what_was_set(void **state) {
  (void)state;
  static const char *const laws[][2] = {
      {"bw-shc", ",kappa=0.7,B_b=0.3,Gamma_b=0,n=1"},
      {"bw-maxwell", ",kappa=0.7,B_b=0.3,Gamma_b=0,n=1"},
      {"damper", ""},
      {"spring-dashpot", ""},
      {"hunt-crossley", ""},
      {"kuwabara-kono", ",p=1.2"},
      {"tsuji", ""},
      {"thornton", ""},
      {"walton-braun", ""},
      {"luding", ",kc=0,c=0"},
      {"jkr", ",f_pull=1e-3"},
      {"jankowski", ""},
      {"hertzdamp", ""},
      {"zener", ",tau_b=0.3"},
  };
  static const char *const sizes[] = {"duration", "max_compression", "peak_force"};
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  for (size_t i = 0; i < IFIT_COUNT(laws); i++) {
    const double cor = 0.3 + 0.5 * gsl_rng_uniform(rng), speed = 0.2 + 5 * gsl_rng_uniform(rng);
    const double size = (i % 3 == 2 ? 100 : 1e-3) * (1 + gsl_rng_uniform(rng));
    json_t *result = SIMULATE("--model %s --set cor=%.17g,%s=%.17g%s --at-speed %.17g --speed "
                              "%.17g --mass 0.1",
                              laws[i][0], cor, sizes[i % 3], size, laws[i][1], speed, speed);
    assert_near(number_at(result, "impacts/0/cor"), cor, 2e-6);
    assert_relative(number_at(result, format("impacts/0/%s", sizes[i % 3])), size, 2e-6);
  }
  gsl_rng_free(rng);
}

static void other_commands_take_it(void **state) {
  (void)state;
  json_t *drops = run_json("impactfit bounce --json --set duration=0.1ms --sweep cor=0.5,0.8 "
                           "--height 1 --contacts 1");
  assert_near(number_at(drops, "runs/0/contacts/0/apex"), 0.25, 2e-4);
  assert_near(number_at(drops, "runs/1/contacts/0/apex"), 0.64, 2e-4);
  assert_contains(run_shell("impactfit export --set cor=0.5,duration=2ms --mass 1 --to c").out,
                  "spring-dashpot");
  assert_contains(
      run_shell("impactfit export --set cor=0.5,E=1GPa --radius 1cm --mass 10g --to mujoco").out,
      "solref");
  assert_int_equal(run_shell("impactfit shake --set cor=0.5,duration=2ms --frequency 30 "
                             "--bandwidth 5 --rms-height 1mm --flights 200")
                       .status,
                   0);
}

static void a_fit_keeps_what_is_not_set(void **state) {
  (void)state;
  QUICK_FIT("'" IFIT_SOURCE_DIR "/tests/cases/specimens/one_size.csv' --model thornton");
  json_t *plain = SIMULATE("--from fit/result.json --speed 1,3"),
         *soft = SIMULATE("--from fit/result.json --speed 1,3 --set duration=1ms"),
         *dull = SIMULATE("--from fit/result.json --speed 1,3 --set cor=0.5");
  assert_relative(number_at(soft, "impacts/0/duration"), 1e-3, 2e-6);
  assert_near(number_at(soft, "impacts/1/cor"), number_at(plain, "impacts/1/cor"), 2e-6);
  assert_near(number_at(dull, "impacts/0/cor"), 0.5, 2e-6);
  assert_relative(number_at(dull, "parameters/k"), number_at(plain, "parameters/k"), 1e-12);
}

static void an_outcome_that_no_law_gives_is_refused(void **state) {
  (void)state;
  const char *const faults[][2] = {
      {"cor=0.5", "add a duration"},
      {"cor=1.1,duration=2ms", "at most 1"},
      {"cor=0.5,duration=2mm", "--set duration"},
      {"cor=0.5,duration=2ms,k=1e6", "each set the stiffness"},
      {"cor=0.5,duration=2ms,peak_force=1", "each set the stiffness"},
      {"cor=0.5,k=1e6,c=3", "none left without a value"},
      {"cor=0.5,E=1GPa", "add --radius"},
      {"cor=0.9,duration=2ms,kappa=0.3,B_b=1,Gamma_b=0,n=1 --model bw-shc", "no value of c gives"},
      {"k=1e6,c=3 --model spring-dashpot --at-speed 2", "none is set"},
  };
  for (size_t i = 0; i < IFIT_COUNT(faults); i++)
    assert_refused(format("impactfit simulate --speed 1 --set %s", faults[i][0]), faults[i][1]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_linear_law_has_its_closed_form),
      cmocka_unit_test(a_modulus_gives_a_hertz_spring),
      cmocka_unit_test(every_law_gives_back_what_was_set),
      cmocka_unit_test(other_commands_take_it),
      cmocka_unit_test(a_fit_keeps_what_is_not_set),
      cmocka_unit_test(an_outcome_that_no_law_gives_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
