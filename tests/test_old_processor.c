/* The command on an emulated x86-64 processor that has neither AVX nor FMA. */
#include "support/fitting.h"

#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__)
static const bool can_emulate = true;
#else
static const bool can_emulate = false;
#endif

static void it_fits_as_the_portable_path_does(void **state) {
  (void)state;
  json_t *old =
      run_json("qemu-x86_64 -cpu Nehalem '%s/impactfit' fit " FITS "/damper.yaml --json --out old",
               IFIT_BINARY_DIR);
  assert_relative(fitted(old, "k"), fitted(FIT(FITS "/damper.yaml"), "k"), 1e-5);
  const char *impact = "simulate --json --model bw-maxwell --speed 1 --set "
                       "T_b=1,sigma_b=0.1,kappa=0.5,B_b=1e5,Gamma_b=0,n=1.2,p=1.5";
  assert_near(
      number_at(run_json("qemu-x86_64 -cpu Nehalem '%s/impactfit' %s", IFIT_BINARY_DIR, impact),
                "impacts/0/cor"),
      number_at(run_json("impactfit %s", impact), "impacts/0/cor"), 1e-6);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(it_fits_as_the_portable_path_does)};
  if (!can_emulate || run_shell("command -v qemu-x86_64").status != 0)
    return SKIPPED;
  return cmocka_run_group_tests(tests, NULL, NULL);
}
