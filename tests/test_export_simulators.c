/* The numbers that simulators are given. `./run test-simulators` runs the simulators themselves. */
#include "support/command.h"

#include <string.h>

#define BOUC_WEN "--set k=2e6,alpha=0.3,beta=300,gamma=-200,n=1.2,p=1.5,c=3e5 --mass 0.2"

static json_t *exported(const char *flags, bool exact) {
  json_t *json = run_json("impactfit export %s --json", flags);
  require(json_is_true(at_path(json, "exact")) == exact, "%s: %s", flags, text_at(json, "text"));
  return json;
}

static void lammps_holds_its_own_laws_exactly(void **state) {
  (void)state;
  json_t *json = exported("--to lammps --model spring-dashpot --set k=1e4,c=49 --mass 2", true);
  assert_contains(text_at(json, "text"), "granular hooke 10000 49 tangential linear_nohistory 0 0 "
                                         "damping velocity limit_damping zplane");
  assert_contains(text_at(json, "text"), "* * hooke 5000 24.5 tangential");
  json = exported("--to lammps --model damper --set k=1e4,c=49 --mass 2", true);
  assert_contains(text_at(json, "text"), "damping velocity zplane");
  json = exported("--to lammps --model kuwabara-kono --set k=2e6,c=1e3,p=1.5 --mass 3 --mass2 6 "
                  "--radius 5cm --radius2 20cm --speed 1",
                  true);
  assert_relative(number_at(json, "settings/kn"), 2e6 / 0.2, 1e-12);
  assert_relative(number_at(json, "settings/eta_n0"), 1e3 / (2 * 0.2), 1e-12);
  assert_contains(text_at(json, "text"), "set atom 2 mass 6\n");
  assert_contains(text_at(json, "text"), "\nprint \"cor = ");
  assert_null(strstr(text_at(json, "text"), "wall/gran"));
  assert_true(number_at(json, "time_step") < number_at(json, "ours/duration") / 1000);
}

static void the_others_hold_theirs_exactly(void **state) {
  (void)state;
  json_t *json =
      exported("--to mujoco --model tsuji --set k=1e4,c=50,p=1 --mass 3 --mass2 6", true);
  assert_string_equal(text_at(json, "settings/solref"), "-5000 -25");
  json = exported("--to mujoco --model damper --set k=1e4,c=0 --mass 1", true);
  assert_string_equal(text_at(json, "settings/solref"), "-10000 0");
  json = exported("--to simbody --model hunt-crossley --set k=2e6,c=6e5,p=1.5 --radius 0.04", true);
  assert_relative(number_at(json, "settings/stiffness"), pow(2, 1.5) * 7.5e6, 1e-12);
  assert_relative(number_at(json, "settings/dissipation"), 0.2, 1e-12);
  assert_true(has_warning(json, "nominal-mass"));
  json = exported(
      "--to drake --model bw-shc --set k=1e4,c=5e3,alpha=0.25,beta=0,gamma=0,n=2,p=1,A=3", true);
  assert_relative(number_at(json, "settings/point_contact_stiffness"), 2 * 2.5e4, 1e-12);
  assert_relative(number_at(json, "settings/hunt_crossley_dissipation"), 0.2, 1e-12);
  json =
      exported("--to drake --model bw-shc --set k=1e4,c=5e3,alpha=1,beta=9,gamma=0,n=2,p=1", true);
  assert_relative(number_at(json, "settings/hunt_crossley_dissipation"), 0.5, 1e-12);
}

/* MuJoCo cannot pull, so the damper's own c would give 0.55 there. */
static void a_refit_keeps_a_restitution_of_a_half(void **state) {
  (void)state;
  json_t *json = exported(
      "--to mujoco --model damper --set k=1e4,c=43.0907 --mass 1 --speed 1 --radius 0.1", false);
  const double z = number_at(json, "law/c") / (2 * sqrt(number_at(json, "law/k")));
  assert_near(exp(-2 * z * acos(z) / sqrt(1 - z * z)), 0.5, 5e-4);
  assert_true(number_at(json, "errors/cor") < 0.002);
  assert_true(has_warning(json, "refit"));
}

/* The refit is run again as the catalogue's law of the same shape. */
static void check_errors(const char *flags, const char *model) {
  static const char *const outputs[] = {"cor", "duration", "peak_force"};
  json_t *json = exported(
      format("--model bw-shc " BOUC_WEN " --speed-range 0.5:3 --radius 0.05 %s", flags), false);
  json_t *ours = run_json("impactfit simulate --model bw-shc " BOUC_WEN " --speed 0.5:3:41 --json");
  json_t *theirs =
      run_json("impactfit simulate --model %s --set k=%.17g,c=%.17g,p=%g --mass 0.2 "
               "--speed 0.5:3:41 --json",
               model, number_at(json, "law/k"), number_at(json, "law/c"), number_at(json, "law/p"));
  for (size_t o = 0; o < IFIT_COUNT(outputs); o++) {
    double most = 0;
    for (int i = 0; i < 41; i++) {
      const char *path = format("impacts/%d/%s", i, outputs[o]);
      const double miss = fabs(number_at(theirs, path) - number_at(ours, path));
      most = fmax(most, o == 0 ? miss : miss / number_at(ours, path));
    }
    const double stated = number_at(json, format("errors/%s", outputs[o]));
    require(most < stated && stated < 1.1 * most + 0.005, "%s, %s: %g was stated as %g", flags,
            outputs[o], most, stated);
  }
  assert_contains(text_at(json, "text"), format("Largest error from 0.5 to 3 m/s: cor %g,",
                                                number_at(json, "errors/cor")));
}

static void the_stated_errors_are_tight_bounds(void **state) {
  (void)state;
  check_errors("--to mujoco", "tsuji");
  check_errors("--to simbody", "hunt-crossley");
  check_errors("--to drake", "hunt-crossley");
  check_errors("--to lammps --form 'hertz, damping viscoelastic'", "kuwabara-kono");
}

static void a_refit_finds_the_form_that_is_nearly_ours(void **state) {
  (void)state;
  const char *law = "--to lammps --model kuwabara-kono --set k=2e6,c=1e3,p=1.5001 --mass 0.2 "
                    "--speed-range 0.1:10";
  json_t *json = exported(format("%s --radius 0.05", law), false);
  assert_string_equal(text_at(json, "law/name"), "hertz, damping viscoelastic, limit_damping");
  assert_relative(number_at(json, "law/c"), 1e3, 0.002);
  assert_true(number_at(json, "errors/duration") < 0.004);
  json = exported(law, false);
  assert_string_equal(text_at(json, "settings/normal"), "hooke");
  assert_true(has_warning(json, "radius-helps"));
}

static void checking_a_speed_widens_the_errors_and_keeps_the_law(void **state) {
  (void)state;
  const char *law = "--to mujoco --model bw-shc " BOUC_WEN " --speed-range 1:2 --radius 0.05";
  json_t *plain = exported(law, false), *checked = exported(format("%s --speed 5", law), false);
  assert_string_equal(text_at(plain, "settings/solref"), text_at(checked, "settings/solref"));
  assert_near(number_at(checked, "errors/speeds/1"), 5, 0);
  assert_true(fabs(number_at(checked, "expected/cor") - number_at(checked, "ours/cor")) <
              number_at(checked, "errors/cor"));
  assert_contains(text_at(checked, "text"), "qvel=\"0 0 -5 0 0 0\"");
}

static void what_a_simulator_cannot_do_is_refused(void **state) {
  (void)state;
#define SPRING "impactfit export --model spring-dashpot --set k=1e4,c=49 --mass 1 "
  assert_refused(SPRING, "--to is missing; give one of: lammps, mujoco");
  assert_refused(SPRING "--to bullet", "\"bullet\" is not one of");
  assert_refused(SPRING "--to lammps --speed 1", "supply it with --radius");
  assert_refused(SPRING "--to lammps --speed 1,2 --radius 1", "give one speed");
  assert_refused(SPRING "--to lammps --speed 5 --radius 1mm", "would pass through");
  assert_refused(SPRING "--to lammps --radius2 1", "--mass2");
  assert_refused(SPRING "--to lammps --form jkr", "hooke, damping velocity");
  assert_refused(SPRING "--to lammps --gravity 9.81", "does not apply to an export");
  assert_refused(SPRING "--to drake", "supply them with --speed-range");
  assert_refused(SPRING "--to drake --speed-range 0:1", "must be above 0");
  assert_refused(SPRING "--to drake --speed-range '10:20 km/h'", "give each its own");
  assert_refused(SPRING "--to simbody --speed 1", "supply it with --radius");
  assert_refused("impactfit export --model kuwabara-kono --set k=1,c=1,p=1.5 --to lammps",
                 "supply it with --radius");
  assert_refused("impactfit export --model damper --set k=1,c=9 --to drake --speed-range 1:2",
                 "do not separate");
  assert_refused("impactfit export --to c", "name a result.json");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lammps_holds_its_own_laws_exactly),
      cmocka_unit_test(the_others_hold_theirs_exactly),
      cmocka_unit_test(a_refit_keeps_a_restitution_of_a_half),
      cmocka_unit_test(the_stated_errors_are_tight_bounds),
      cmocka_unit_test(a_refit_finds_the_form_that_is_nearly_ours),
      cmocka_unit_test(checking_a_speed_widens_the_errors_and_keeps_the_law),
      cmocka_unit_test(what_a_simulator_cannot_do_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
