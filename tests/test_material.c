/* Material constants and sizes. The data are simulated, with E = 65 GPa and a yield pressure of
 * 1 GPa. Every expected scaling is written out here, apart from the laws' own declarations. */
#include "law/catalogue.h"
#include "law/values.h"
#include "support/contacts.h"
#include "support/fitting.h"

#include <gsl/gsl_rng.h>

#define CASES "'" IFIT_SOURCE_DIR "/tests/cases/specimens'"
#define ONE_SIZE CASES "/one_size.csv --model thornton "
#define PREDICT(...) run_json("impactfit simulate --json --from fit/result.json " __VA_ARGS__)

static double material(json_t *result, const char *name) {
  return number_at(result, format("material/%s/value", name));
}

static double physical(const ifit_contact *contact, int slot) {
  return ifit_contact_value(contact, slot, IFIT_PHYSICAL);
}

static void each_law_scales_as_its_material_says(void **state) {
  (void)state;
  const double s = 3, q = 5, k = pow(s, 0.7), hertz = sqrt(s), n = pow(s, -1.2);
  const struct {
    const char *law, *values;
    double factors[7]; /* by slot, for s times the radius and q times the mass */
  } laws[] = {
      {"bw-shc", "k=1e6,c=1e5,alpha=.3,beta=90,gamma=-40,n=1.2,p=1.3", {k, k, 1, n, n, 1, 1}},
      {"bw-maxwell", "k=1e6,c=1e3,alpha=.3,beta=90,gamma=40,n=1.2,p=1.3", {k, s, 1, n, n, 1, 1}},
      {"damper", "k=1e5,k3=1e9,c=20", {s, 1 / s, sqrt(q * s)}},
      {"spring-dashpot", "k=1e5,c=20", {s, sqrt(q * s)}},
      {"hunt-crossley", "k=1e6,c=1e5,p=1.3", {k, k, 1}},
      {"kuwabara-kono", "k=1e6,c=100,p=1.3", {k, k, 1}},
      {"tsuji", "k=1e6,c=100,p=1.3", {k, sqrt(q * k), 1}},
      {"jankowski", "k=1e6,c=100,p=1.3", {k, sqrt(q * k), 1}},
      {"hertzdamp", "k=1e6,a=0.4,p=1.3", {k, 1, 1}},
      {"thornton", "k=1e6,x_yield=1e-5", {hertz, s}},
      {"walton-braun", "k=1e5,k2=3e5", {s, s}},
      {"luding", "k=1e5,k2=3e5,kc=2e4,c=20", {s, s, s, sqrt(q * s)}},
      {"jkr", "k=1e6,c=100,f_pull=0.2", {hertz, hertz, s}},
      {"zener", "k=1e6,k1=2e6,p=1.3,tau=1e-3", {k, k, 1, 1}},
  };
  assert_null(ifit_law_at(IFIT_COUNT(laws), ifit_isa_best()));
  for (size_t i = 0; i < IFIT_COUNT(laws); i++) {
    ifit_contact small = contact_of(laws[i].law, 0.1, laws[i].values);
    small.radius = 0.01;
    assert_true(ifit_check_resizable(small.law, NULL));
    const ifit_contact large = ifit_contact_resized(&small, q * small.mass, s * small.radius);
    for (int slot = 0; slot < small.law->parameter_count; slot++)
      check_near(physical(&large, slot), laws[i].factors[slot] * physical(&small, slot), 0, 1e-10,
                 format("%s of %s", small.law->parameters[slot].physical, laws[i].law), __FILE__,
                 __LINE__);
  }
}

static void every_constant_converts_there_and_back(void **state) {
  (void)state;
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  const ifit_law *law = NULL;
  for (size_t i = 0; (law = ifit_law_at(i, ifit_isa_best())); i++)
    for (int trial = 0; trial < 50; trial++) {
      ifit_contact contact = ifit_blank_contact(law, pow(10, 3 - 12 * gsl_rng_uniform(rng)));
      contact.radius = pow(10, -6 * gsl_rng_uniform(rng));
      contact.bodies[1] = (ifit_body){INFINITY};
      contact.bodies[0] = (ifit_body){0, 0.5 * gsl_rng_uniform(rng), true};
      for (int slot = 0; slot < law->parameter_count; slot++)
        contact.base[slot] =
            gsl_rng_uniform_pos(rng) + (law->parameters[slot].nature == IFIT_EXPONENT);
      ifit_parameter_id ids[IFIT_MAX_CONSTANTS];
      const int count = ifit_material_ids(&contact, ids);
      assert_true(count >= 2);
      for (const ifit_parameter_id *id = ids; id < ids + count; id++)
        assert_relative(ifit_to_base(&contact, id->slot, id->form,
                                     ifit_contact_value(&contact, id->slot, id->form)),
                        contact.base[id->slot], 1e-9);
    }
  gsl_rng_free(rng);
}

static void three_sizes_share_one_material(void **state) {
  (void)state;
  json_t *first = at_path(run_json("impactfit compare --json --out laws " CASES "/three_sizes.csv "
                                   "--models hunt-crossley,thornton,tsuji,walton-braun"),
                          "ranking/0");
  assert_string_equal(text_at(first, "model"), "thornton");
  assert_relative(material(first, "E"), 65e9, 0.03);
  assert_relative(material(first, "p_yield"), 1e9, 0.03);
  assert_true(number_at(first, "material/E/interval/0") < 65e9 &&
              number_at(first, "material/E/interval/1") > 65e9);
  /* At this speed the energy is that of Hertz's spring at first yield. */
  assert_relative(0.5 * number_at(first, "mass") * pow(material(first, "yield_speed"), 2),
                  0.4 * fitted(first, "k") * pow(fitted(first, "x_yield"), 2.5), 1e-9);
  const char *predict = "impactfit simulate --json --from laws/result.json --speed 2 --bands no";
  assert_true(has_warning(run_json("%s", predict), "assumed-size"));
  assert_false(has_warning(run_json("%s --radius 1.25mm", predict), "assumed-size"));
  assert_contains(read_file(scratch_path("laws/report.html")), "contact pressure at first yield");
}

static void one_size_predicts_another_in_every_command(void **state) {
  (void)state;
  FIT(ONE_SIZE);
  json_t *large = PREDICT("--speed 2 --radius 5mm --mass 2.0944g");
  const double cor = number_at(large, "impacts/0/cor");
  assert_near(cor, 0.646, 0.005);
  assert_false(has_warning(large, "same-contact"));
  assert_true(number_at(large, "impacts/0/band/cor/0") < cor &&
              number_at(large, "impacts/0/band/cor/1") > cor);

  json_t *alike = PREDICT("--speed 2 --radius 5mm");
  assert_true(has_warning(alike, "assumed-mass"));
  assert_relative(number_at(alike, "impacts/0/duration"),
                  2 * number_at(PREDICT("--speed 2"), "impacts/0/duration"), 1e-6);

  json_t *heavy = PREDICT("--speed 2 --mass 2.0944g");
  assert_true(has_warning(heavy, "same-contact") && !has_warning(heavy, "assumed-size"));
  assert_near(number_at(heavy, "impacts/0/cor"), 0.502, 0.003);

  json_t *drops = run_json("impactfit bounce --json --from fit/result.json --height 0.20387 "
                           "--contacts 1 --sweep radius=2.5mm,5mm");
  assert_near(sqrt(number_at(drops, "runs/1/contacts/0/apex") / 0.20387), cor, 5e-4);
  assert_true(has_warning(drops, "assumed-mass") && !has_warning(drops, "same-contact"));

  const run_result source = run_shell("impactfit export fit/result.json --to python --radius 5mm");
  assert_contains(source.out, format("%.0f", floor(number_at(large, "parameters/k") / 1e3)));
  assert_contains(source.err, "keeps its density");
  assert_true(has_warning(run_json("impactfit export --json fit/result.json --to c --mass 2g"),
                          "same-contact"));
}

static void constants_stand_wherever_parameters_do(void **state) {
  (void)state;
  assert_relative(fitted(FIT(ONE_SIZE "--fix E=65GPa"), "k"), 4.0 / 3 * 65e9 * 0.05, 1e-12);
  json_t *pressed = FIT(ONE_SIZE "--fix p_yield=1GPa --start E=60GPa");
  assert_string_equal(text_at(pressed, "material/p_yield/status"), "fixed");
  assert_relative(fitted(pressed, "x_yield"),
                  0.0025 * pow(M_PI * 1e9 / (2 * material(pressed, "E")), 2), 1e-9);
  json_t *bounded = FIT(ONE_SIZE "--bound E=50GPa:60GPa");
  assert_relative(material(bounded, "E"), 60e9, 1e-9);
  assert_string_equal(text_at(bounded, "material/E/status"), "at-bound");

  json_t *solved = FIT(ONE_SIZE "--fix E2=200GPa,nu2=0.3,nu1=0.25");
  assert_relative(1 / material(solved, "E"), 0.9375 / material(solved, "E1") + 0.91 / 200e9, 1e-9);
  assert_true(has_warning(FIT(ONE_SIZE "--fix E2=20GPa,nu2=0.3,nu1=0.3"), "too-stiff"));

  json_t *pair = run_json("impactfit simulate --json --model thornton --speed 2 --mass 2g --set "
                          "E1=200GPa,nu1=0.3,E2=70GPa,nu2=0.33,p_yield=1GPa --radius 5mm "
                          "--radius2 20mm");
  assert_relative(number_at(pair, "parameters/k"),
                  4.0 / 3 * sqrt(0.004) / (0.91 / 200e9 + (1 - 0.33 * 0.33) / 70e9), 1e-9);
}

static void without_a_mass_there_is_no_modulus(void **state) {
  (void)state;
  run_shell("cut -d, -f1-3,5 " CASES "/one_size.csv > massless.csv");
  json_t *result = FIT("massless.csv --model thornton");
  assert_true(has_warning(result, "needs-mass"));
  assert_null(json_object_get(at_path(result, "material"), "E"));
  json_t *large = PREDICT("--speed 2 --radius 5mm");
  assert_near(number_at(large, "impacts/0/cor"), 0.646, 0.005);
  assert_near(number_at(large, "mass"), 1, 0);
  assert_refused("impactfit fit massless.csv --model thornton --fix E=65GPa", "add --mass");
}

static void a_batch_lists_the_material(void **state) {
  (void)state;
  const char *line = "impactfit batch --json --out lot " ONE_SIZE;
  for (int reused = 0; reused < 2; reused++)
    assert_relative(material(at_path(run_json("%s", line), "results/0"), "E"), 65e9, 0.03);
  assert_contains(read_file(scratch_path("lot/summary.csv")), ",p_yield,p_yield_low,");
}

static void a_law_file_declares_its_own(void **state) {
  (void)state;
  const char *law = "name: own\nparameters: {k: N/m^1.5, c: N s/m^2.5}\n"
                    "force: k * x^1.5 + c * x^1.5 * v\n";
  scratch_file("own.yaml", format("%smaterial: {G: k / sqrt(R), loss: c / k}\n", law));
  json_t *own = QUICK_FIT(CASES "/three_sizes.csv --law own.yaml");
  run_shell("rm own.yaml");
  const double cor = number_at(PREDICT("--speed 2 --radius 2cm"), "impacts/0/cor");
  json_t *built_in = QUICK_FIT(CASES "/three_sizes.csv --model hunt-crossley --fix p=1.5");
  assert_relative(material(own, "G"), 4.0 / 3 * material(built_in, "E"), 1e-3);
  assert_string_equal(text_at(own, "material/loss/unit"), "s/m");
  assert_near(cor, number_at(PREDICT("--speed 2 --radius 2cm"), "impacts/0/cor"), 1e-3);

  const char *const faults[][2] = {
      {"", "the law own has no material constants"},
      {"material: {G: k / sqrt(R)}", "says how c changes with size"},
      {"material: {G: k / sqrt(Rr)}", "line 4, material G"},
      {"material: {G: R}", "must hold a parameter"},
      {"material: {c: k / sqrt(R)}", "repeated"},
      {"material: {G: k / sqrt(R), slow: k / c}", "must rise with it"},
  };
  for (size_t i = 0; i < IFIT_COUNT(faults); i++) {
    scratch_file("own.yaml", format("%s%s\n", law, faults[i][0]));
    assert_refused("impactfit fit " CASES "/three_sizes.csv --law own.yaml", faults[i][1]);
  }
}

static void what_a_size_lacks_is_named(void **state) {
  (void)state;
  run_shell("cut -d, -f1-4 " CASES "/one_size.csv > sizeless.csv");
  QUICK_FIT("sizeless.csv --model thornton");
  const char *const faults[][2] = {
      {"simulate --from fit/result.json --speed 1 --radius 5mm", "fitted without a radius"},
      {"fit sizeless.csv --model thornton --fix E=65GPa", "add --radius"},
      {"fit sizeless.csv --radius -1mm", "must be above 0"},
      {"fit sizeless.csv --radius 1mm+-1%", "takes no tolerance"},
      {"fit sizeless.csv " ONE_SIZE, "sizeless.csv has none"},
      {"fit " ONE_SIZE "--fix E2=200GPa,nu2=0.3", "give nu1"},
      {"fit " ONE_SIZE "--fix E2=200GPa,nu2=0.7,nu1=0.3", "no Poisson's ratio"},
      {"fit " ONE_SIZE "--fix E=65GPa,k=1e9", "two forms of one parameter"},
      {"fit " ONE_SIZE "--fix E=65GPa,nu=0.3", "give E1 and nu1"},
      {"fit " ONE_SIZE "--fix E=3mm", "--fix E"},
  };
  for (size_t i = 0; i < IFIT_COUNT(faults); i++)
    assert_refused(format("impactfit %s", faults[i][0]), faults[i][1]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_law_scales_as_its_material_says),
      cmocka_unit_test(every_constant_converts_there_and_back),
      cmocka_unit_test(three_sizes_share_one_material),
      cmocka_unit_test(one_size_predicts_another_in_every_command),
      cmocka_unit_test(constants_stand_wherever_parameters_do),
      cmocka_unit_test(without_a_mass_there_is_no_modulus),
      cmocka_unit_test(a_batch_lists_the_material),
      cmocka_unit_test(a_law_file_declares_its_own),
      cmocka_unit_test(what_a_size_lacks_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
