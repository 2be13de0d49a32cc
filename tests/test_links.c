/* Parameters that follow conditions. The data are simulated from the closed form of a spring and
 * dashpot, with k = k0 exp(b (T - 300)) and c = c0 (T / 300)^a. */
#include "core/text.h"
#include "support/bouncing.h"
#include "support/fitting.h"

#define STEEL "warm.csv --model spring-dashpot --mass 0.1 --rows material=steel "
#define K_LINK "--link 'k = k0 * exp(b * (T - 300))' "
#define LINKS K_LINK "--link 'c = c0 * (T / 300)^a' "
#define SIZES "'" IFIT_SOURCE_DIR "/tests/cases/specimens/three_sizes.csv' --model thornton "
#define PREDICT(...) run_json("impactfit simulate --json --from fit/result.json " __VA_ARGS__)

static const double mass = 0.1, k0 = 2e5, b = -0.01, c0 = 30, a = -3;

typedef struct {
  double k, cor, duration;
} truth;

static truth truth_at(double temperature, double loss_factor) {
  const double k = k0 * exp(b * (temperature - 300)),
               z = loss_factor * c0 * pow(temperature / 300, a) / (2 * sqrt(mass * k)),
               angle = 2 * acos(z) / sqrt(1 - z * z);
  return (truth){k, exp(-z * angle), angle * sqrt(mass / k)};
}

static int write_tables(void **state) {
  (void)state;
  uint64_t seed = 7;
  ifit_text all = {0};
  ifit_text_add(&all, "speed,cor,duration,T (K),material\n");
  for (int is_brass = 0; is_brass < 2; is_brass++)
    for (int temperature = 260; temperature <= 340; temperature += 20)
      for (int speed = 1; speed <= 4; speed++) {
        const truth t = truth_at(temperature, 1 + is_brass);
        const double cor = t.cor + 0.002 * seeded_normal(&seed);
        ifit_text_printf(&all, "%d,%.6f,%.6g,%d,%s\n", speed, cor,
                         t.duration * (1 + 0.005 * seeded_normal(&seed)), temperature,
                         is_brass ? "brass" : "steel");
      }
  scratch_file("warm.csv", ifit_text_view(&all));
  ifit_text_free(&all);
  return run_shell("for T in 260 280 300 320 340; do (echo speed,cor,duration; grep \",$T,steel\" "
                   "warm.csv | cut -d, -f1-3) > $T.csv; done")
      .status;
}

static void links_recover_their_coefficients(void **state) {
  (void)state;
  json_t *result = FIT(STEEL LINKS "--level 0.999");
  assert_true(covers(result, "k0", k0) && covers(result, "b", b));
  assert_true(covers(result, "c0", c0) && covers(result, "a", a));
  assert_relative(fitted(result, "a"), a, 0.03);
  assert_string_equal(text_at(result, "parameters/b/unit"), "1/K");
  assert_string_equal(text_at(result, "parameters/c0/unit"), "N s/m");
  const char *page = read_file(scratch_path("fit/report.html"));
  assert_contains(page, "The parameter c against T");
  assert_contains(page, "99.9% band");
  const char *figure = "figure-02-c-against-t.svg";
  assert_int_equal(run_shell("impactfit report fit/result.json --out again && cmp again/%s fit/%s",
                             figure, figure)
                       .status,
                   0);
  assert_relative(
      fitted(FIT("warm.csv --model spring-dashpot --mass 0.1 --rows material=brass " LINKS), "c0"),
      2 * c0, 0.02);
}

/* The same family of laws must give the same fit, however it is written. */
static void the_form_of_a_link_changes_nothing(void **state) {
  (void)state;
  json_t *centred = FIT(STEEL LINKS),
         *raw = FIT(STEEL "--link 'k = exp(u + b * T)' --link 'c = T^a / w'");
  assert_relative(fitted(raw, "a"), fitted(centred, "a"), 1e-4);
  assert_relative(exp(fitted(raw, "u") + 300 * fitted(raw, "b")), fitted(centred, "k0"), 1e-4);
  assert_relative(number_at(raw, "parameters/a/interval/0"),
                  number_at(centred, "parameters/a/interval/0"), 1e-3);
}

static void constants_of_experiments_serve_as_columns_do(void **state) {
  (void)state;
  const double expected = fitted(FIT(STEEL LINKS), "a");
  const char *study = "model: spring-dashpot\nmass: 0.1\n"
                      "links: {k: k0 * exp(b * (T - 300)), c: c0 * (T / 300)^a}\nexperiments:\n";
  for (int t = 260; t <= 340; t += 20)
    study = format("%s  - {file: %d.csv, conditions: {T: %d K}}\n", study, t, t);
  scratch_file("study.yaml", study);
  assert_relative(fitted(FIT("study.yaml"), "a"), expected, 0.01);
  scratch_file("study.yaml", format("%s  - 300.csv\n", study));
  assert_refused("impactfit fit study.yaml", "300.csv has no column or constant of that name");
}

static void specimens_share_a_link(void **state) {
  (void)state;
  json_t *result = FIT("warm.csv --model spring-dashpot --mass 0.1 --group material " LINKS);
  assert_relative(fitted(result, "a"), a, 0.03);
  assert_false(has_warning(result, "reading"));
}

static void coefficients_take_limits(void **state) {
  (void)state;
  json_t *result = FIT(STEEL LINKS "--fix c0=30 --bound b=-0.009:0");
  assert_string_equal(status_of(result, "c0"), "fixed");
  assert_string_equal(status_of(result, "b"), "at-bound");
  assert_relative(fitted(result, "b"), -0.009, 1e-9);
}

static void predictions_take_the_conditions(void **state) {
  (void)state;
  json_t *result = FIT(STEEL LINKS "--level 0.999");
  const truth t = truth_at(270, 1);
  json_t *cold = PREDICT("--speed 2 --condition T=270K");
  assert_relative(number_at(cold, "parameters/k"),
                  fitted(result, "k0") * exp(-30 * fitted(result, "b")), 1e-9);
  const double low = number_at(cold, "impacts/0/band/cor/0"),
               high = number_at(cold, "impacts/0/band/cor/1");
  assert_true(low < t.cor && t.cor < high && high - low < 0.01);
  assert_false(has_warning(cold, "extrapolation"));
  assert_true(json_equal(at_path(cold, "parameters"),
                         at_path(PREDICT("--speed 2 --set T=270"), "parameters")));
  assert_true(has_warning(PREDICT("--speed 2 --condition T=400"), "extrapolation"));

  json_t *drops = run_json("impactfit bounce --json --from fit/result.json --height 0.2 "
                           "--contacts 1 --sweep T=330K,270K,400K");
  assert_near(sqrt(number_at(drops, "runs/1/contacts/0/apex") / 0.2), t.cor, 0.004);
  assert_contains(warning_text(drops, "extrapolation"), "T = 400");
  assert_contains(run_shell("impactfit export fit/result.json --to c --condition T=270").out,
                  format("%.0f", floor(number_at(cold, "parameters/k"))));

  static const char *const lacking[] = {"simulate --speed 1 --from", "bounce --height 1 --from",
                                        "export --to c", "suggest"};
  for (size_t i = 0; i < IFIT_COUNT(lacking); i++)
    assert_refused(format("impactfit %s fit/result.json", lacking[i]), "add --condition T=VALUE");
  const char *const faults[][2] = {{"--condition T=270,Oh=1", "does not depend on \"Oh\""},
                                   {"--condition T=20degC", "is not a number in K"},
                                   {"--condition T=270 --set a=1", "coefficient of a link"}};
  for (size_t i = 0; i < IFIT_COUNT(faults); i++)
    assert_refused(format("impactfit simulate --speed 1 --from fit/result.json %s", faults[i][0]),
                   faults[i][1]);
}

/* Hertz's stiffness goes with the root of the size, and the depth of first yield with the size. */
static void links_to_the_size_find_how_a_material_scales(void **state) {
  (void)state;
  json_t *result = FIT(SIZES "--link 'k = k0 * diameter^a' --link 'x_yield = x0 * diameter^b'");
  assert_true(covers(result, "a", 0.5) && covers(result, "b", 1));
  json_t *large = PREDICT("--speed 2 --radius 5mm --mass 2.0944g");
  assert_near(number_at(large, "impacts/0/cor"), 0.646, 0.005);
  assert_false(has_warning(large, "same-contact"));
  assert_refused("impactfit simulate --from fit/result.json --speed 2 --radius 5mm", "add --mass");
  result = FIT(SIZES "--link 'p_yield = p0 * (radius / 0.0025)^a'");
  assert_true(covers(result, "a", 0));
  assert_string_equal(text_at(result, "parameters/p0/unit"), "Pa");
}

static void a_comparison_says_which_laws_lack_a_link(void **state) {
  (void)state;
  json_t *result = run_json("impactfit compare --json warm.csv --mass 0.1 --rows material=steel "
                            "--models walton-braun,spring-dashpot " LINKS);
  assert_string_equal(text_at(result, "ranking/0/model"), "spring-dashpot");
  assert_contains(warning_text(result, "link-left-out"), "walton-braun");
}

static void faulty_links_are_refused_by_name(void **state) {
  (void)state;
  const char *const faults[][2] = {
      {"'c = c0 * Temp^a'", "no column or constant named c0, Temp, a"},
      {"'c = c0 * T^a * typo'", "typo"},
      {"'c = c * T'", "circular"},
      {"'c = a * k' --link 'k = b * c'", "circular"},
      {"'c = c0 * duration^a'", "a link to duration is circular"},
      {"'c = c0 * speed'", "cannot hold speed"},
      {"'c = k'", "\"k\" is in N/m, but must be in N s/m"},
      {"'c = c0 * exp(mass)'", "\"mass\" is in kg, but must be a pure number"},
      {"'c = c0 * material'", "\"steel\" is not a number"},
      {"'cc = c0 * T'", "unknown parameter \"cc\""},
      {"'c = c0 *'", "the expression ends"},
      {"'c = c0 * T' --fix c=3", "c is linked"},
      {"'c = c0 * T' --link 'sigma_b = s0 * T'", "two forms of one parameter"},
  };
  for (size_t i = 0; i < IFIT_COUNT(faults); i++)
    assert_refused(format("impactfit fit " STEEL "--link %s", faults[i][0]), faults[i][1]);
  assert_refused("impactfit fit warm.csv --rows material=stel", "no row has \"stel\"");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(links_recover_their_coefficients),
      cmocka_unit_test(the_form_of_a_link_changes_nothing),
      cmocka_unit_test(constants_of_experiments_serve_as_columns_do),
      cmocka_unit_test(specimens_share_a_link),
      cmocka_unit_test(coefficients_take_limits),
      cmocka_unit_test(predictions_take_the_conditions),
      cmocka_unit_test(links_to_the_size_find_how_a_material_scales),
      cmocka_unit_test(a_comparison_says_which_laws_lack_a_link),
      cmocka_unit_test(faulty_links_are_refused_by_name),
  };
  return cmocka_run_group_tests(tests, write_tables, NULL);
}
