/* Laws that a user supplies, through the public API alone. */
#include "support/command.h"
#include "support/written_laws.h"

#include <impactfit/bounce.h>
#include <impactfit/compare.h>
#include <impactfit/suggest.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { SPEEDS = 12 };
static const double speeds[SPEEDS] = {0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 4, 6, 9, 14};

static bool simulate(const ifit_own_law *law, const char *settings, ifit_impact *impacts,
                     ifit_error *error) {
  ifit_options *options = options_with(law, settings);
  ifit_model *model = ifit_model_new(options, error);
  ifit_options_free(options);
  const bool done = model && ifit_model_impacts(model, speeds, SPEEDS, impacts, error);
  ifit_model_free(model);
  return done;
}

static void check_same(const ifit_impact *found, const ifit_impact *expected) {
  for (int i = 0; i < SPEEDS; i++) {
    assert_int_equal(found[i].separated, expected[i].separated);
    if (!expected[i].separated)
      continue;
    assert_near(found[i].cor, expected[i].cor, 1e-6);
    assert_relative(found[i].duration, expected[i].duration, 1e-6);
    assert_relative(found[i].max_compression, expected[i].max_compression, 1e-6);
    assert_relative(found[i].peak_force, expected[i].peak_force, 1e-6);
  }
}

static void written_laws_match_the_built_in_ones(void **state) {
  (void)state;
  const struct {
    int law;
    const char *values;
  } cases[] = {
      {MY_SPRING_DASHPOT, "k=6e3,c=6"},
      {MY_SPRING_DASHPOT, "k=6e3,c=900"},
      {MY_HUNT_CROSSLEY, "k=6e4,c=9 kN s/m^2.5,p=1.5"},
      {MY_HUNT_CROSSLEY, "T_b=1ms,c=0,p=1"},
      {MY_HUNT_CROSSLEY, "k=1e9,c=1e9,p=3.2"},
      {MY_KUWABARA_KONO, "k=3e4,c=150,p=1.02"},
      {MY_TSUJI, "k=1e5,c=25,p=1.6"},
      {MY_THORNTON, "k=8e4,x_yield=2mm"},
      {MY_BW_SHC, "k=2e6,c=3e5,alpha=0.3,beta=300,gamma=200,n=1.2,p=1.5"},
      {MY_DAMPER, "k=6e3,c=20"},
  };
  const char *const loadings[] = {"", "gravity 9.81; friction 1"};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    for (size_t l = 0; l < IFIT_COUNT(loadings); l++) {
      const char *name = written_laws[cases[i].law].name;
      const char *rest = format("set %s; mass 250g; %s", cases[i].values, loadings[l]);
      ifit_own_law *law = own_law_of(&written_laws[cases[i].law]);
      ifit_impact found[SPEEDS], expected[SPEEDS];
      ifit_error error;
      require(simulate(law, format("model %s; %s", name, rest), found, &error) &&
                  simulate(NULL, format("model %s; tolerance 1e-9; %s", name + 3, rest), expected,
                           &error),
              "%s", error.message);
      assert_true(expected[0].separated || l > 0);
      check_same(found, expected);
      ifit_own_law_free(law);
    }
}

static ifit_bounce_contact fourth_bounce(const ifit_own_law *law, const char *name) {
  ifit_options *options = options_with(
      law,
      format("model %s; set k=6e4,p=1.5; sweep c=5e3,9e3; mass 0.25; height 0.3; until 3", name));
  ifit_error error;
  ifit_bouncing *bouncing = ifit_bounce(options, &error);
  require(bouncing, "%s", error.message);
  ifit_bounce_contact contact = {0};
  assert_true(ifit_bouncing_contact(bouncing, 1, 3, &contact));
  assert_true(ifit_bouncing_write(bouncing, scratch_path(name), &error));
  ifit_bouncing_free(bouncing);
  ifit_options_free(options);
  return contact;
}

static void a_written_law_bounces_as_the_built_in_one(void **state) {
  (void)state;
  ifit_own_law *law = own_law_of(&written_laws[MY_HUNT_CROSSLEY]);
  const ifit_bounce_contact found = fourth_bounce(law, "my-hunt-crossley"),
                            expected = fourth_bounce(NULL, "hunt-crossley");
  assert_relative(found.lift_off, expected.lift_off, 1e-6);
  assert_relative(found.apex, expected.apex, 1e-5);
  ifit_own_law_free(law);
}

static json_t *trace_of(const ifit_own_law *law, const char *name) {
  ifit_options *options = options_with(
      law,
      format("model %s; speed 2; mass 3; set k=2e6,c=3e5,alpha=0.3,beta=300,gamma=200,n=1.2,p=1.5",
             name));
  char *text = ifit_trace(options, IFIT_JSON, NULL);
  assert_non_null(text);
  json_t *json = json_loads(text, 0, NULL);
  free(text);
  ifit_options_free(options);
  return json;
}

static void a_trace_shows_the_internal_states_in_si(void **state) {
  (void)state;
  ifit_own_law *law = own_law_of(&written_laws[MY_BW_SHC]);
  json_t *found = trace_of(law, "my-bw-shc"), *expected = trace_of(NULL, "bw-shc");
  const char *const paths[] = {"trace/z/300", "trace/z/700", "trace/force/500", "base/T_b"};
  for (size_t i = 0; i < IFIT_COUNT(paths); i++)
    assert_relative(number_at(found, paths[i]), number_at(expected, paths[i]), 1e-5);
  json_decref(found);
  json_decref(expected);
  ifit_own_law_free(law);
}

/* Exact impacts of the Walton-Braun law with k = 5 kN/m and e = 0.8, on 250 g, plus a wobble. */
static ifit_study *walton_braun_study(void) {
  double cor[SPEEDS], duration[SPEEDS], peak[SPEEDS];
  for (int i = 0; i < SPEEDS; i++) {
    cor[i] = 0.8 + 1e-3 * sin(2 * i);
    duration[i] = M_PI / 2 * 1.8 * sqrt(0.25 / 5e3) * (1 + 1e-3 * sin(3 * i));
    peak[i] = speeds[i] * sqrt(0.25 * 5e3) * (1 + 1e-3 * sin(5 * i));
  }
  ifit_study *study = ifit_study_new();
  assert_true(ifit_study_add_columns(
      study, "simulated", 4, (const char *[]){"speed", "cor", "duration", "peak_force"},
      (const double *[]){speeds, cor, duration, peak}, SPEEDS, NULL, NULL));
  return study;
}

typedef ifit_result *fitter(const ifit_study *study, const ifit_options *options,
                            ifit_error *error);

static ifit_result *run(fitter *task, const ifit_own_law *law, const char *settings,
                        ifit_error *error) {
  ifit_study *study = walton_braun_study();
  ifit_options *options = options_with(law, format("mass 0.25; %s", settings));
  ifit_result *result = task(study, options, error);
  ifit_options_free(options);
  ifit_study_free(study);
  return result;
}

static void check_found(const ifit_result *result) {
  ifit_fitted k = {0}, e = {0};
  assert_non_null(result);
  assert_true(ifit_result_parameter(result, "k", &k) && ifit_result_parameter(result, "e", &e));
  assert_relative(k.value, 5e3, 2e-3);
  assert_true(e.low < 0.8 && 0.8 < e.high && e.high - e.low < 0.003);
  assert_string_equal(k.unit, "N/m");
  assert_string_equal(k.status, "determined");
}

static void a_new_law_is_fitted_stored_and_used_again(void **state) {
  (void)state;
  ifit_own_law *law = own_law_of(&written_laws[WALTON_BRAUN]);
  ifit_error error;
  ifit_result *result =
      run(ifit_fit, law, "model walton-braun; constraint cor(3) >= e - 0.1", &error);
  check_found(result);
  assert_true(ifit_result_write(result, scratch_path("own"), &error));
  assert_contains(read_file(scratch_path("own/report.html")), "walton-braun");
  ifit_impact impacts[SPEEDS] = {{0}};
  assert_true(simulate(law, format("from %s", scratch_path("own/result.json")), impacts, &error));
  assert_near(impacts[3].cor, 0.8, 1e-3);

  assert_null(ifit_result_model(result, NULL, &error));
  assert_contains(error.message, "ifit_options_add_law");
  assert_refused("impactfit simulate --from own/result.json --speed 1",
                 "own/result.json: unknown model \"walton-braun\". If it is a program's own law");
  ifit_result_free(result);
  ifit_own_law_free(law);
}

static void a_comparison_takes_it_in(void **state) {
  (void)state;
  ifit_own_law *law = own_law_of(&written_laws[WALTON_BRAUN]);
  ifit_result *result = run(ifit_compare, law, "models spring-dashpot,walton-braun,thornton", NULL);
  ifit_ranked first = {0};
  assert_true(result && ifit_result_ranked(result, 0, &first));
  assert_string_equal(first.model, "walton-braun");
  check_found(result);
  assert_true(ifit_result_write(result, scratch_path("compared"), NULL));
  ifit_options *options = options_with(law, "");
  ifit_error error;
  char *advice = ifit_suggest(result, options, IFIT_TEXT, &error);
  require(advice, "%s", error.message);
  assert_contains(advice, "walton-braun");
  free(advice);
  ifit_options_free(options);
  ifit_result_free(result);
  ifit_own_law_free(law);
}

typedef struct {
  double longest; /* the compression beyond which the law fails */
  double failure;
  atomic_long calls, failures, strays;
} fragile;

static double fragile_force(void *context, const ifit_law_point *at) {
  fragile *f = context;
  const double e = at->parameters[1];
  f->calls++;
  f->strays += !(at->compression >= 0 && at->max_compression >= at->compression &&
                 isfinite(at->velocity) && at->parameters[0] > 0 && e >= 0.05 && e <= 1);
  if (at->compression <= f->longest && e < 0.9)
    return written_laws[WALTON_BRAUN].force(NULL, at);
  f->failures++;
  return f->failure;
}

static ifit_own_law *fragile_law(fragile *context) {
  ifit_law_definition definition = written_laws[WALTON_BRAUN];
  definition.force = fragile_force;
  definition.context = context;
  return own_law_of(&definition);
}

static void a_failing_force_is_only_a_bad_trial_point(void **state) {
  (void)state;
  const double failures[] = {NAN, -INFINITY};
  for (size_t i = 0; i < IFIT_COUNT(failures); i++) {
    fragile context = {0.11, failures[i]};
    ifit_own_law *law = fragile_law(&context);
    ifit_result *result = run(ifit_fit, law, "model walton-braun; bound e=:0.99", NULL);
    check_found(result);
    assert_true(context.failures > 0);
    assert_int_equal(context.strays, 0);
    ifit_result_free(result);
    ifit_own_law_free(law);
  }
}

static void a_force_that_always_fails_is_given_up_soon(void **state) {
  (void)state;
  fragile context = {1e-4, NAN};
  ifit_own_law *law = fragile_law(&context);
  ifit_impact impacts[SPEEDS];
  ifit_error error;
  assert_false(simulate(law, "model walton-braun; set k=5e3,e=0.8", impacts, &error));
  assert_contains(error.message, "the law gives no force");
  /* Using up the steps that an impact is allowed would take millions. */
  assert_in_range(context.calls, 1, 30000 * SPEEDS);
  context.longest = -1;
  assert_null(run(ifit_fit, law, "model walton-braun", &error));
  assert_contains(error.message, "no law could be simulated");
  assert_false(simulate(law, "model walton-braun; set k=5e3,e=0.01", impacts, &error));
  assert_contains(error.message, "e = 0.01 is not admissible: it must be from 0.05 to 1");
  ifit_own_law_free(law);
}

static void check_rejected(ifit_law_definition definition, const char *part) {
  ifit_error error;
  assert_null(ifit_own_law_new(&definition, &error));
  assert_int_equal(error.status, IFIT_BAD_INPUT);
  assert_contains(error.message, part);
}

#define REJECTED(member, value, part)                                                              \
  do {                                                                                             \
    ifit_law_definition spoilt = written_laws[MY_BW_SHC];                                          \
    spoilt.member = value;                                                                         \
    check_rejected(spoilt, part);                                                                  \
  } while (0)

static void bad_definitions_are_refused(void **state) {
  (void)state;
  assert_null(ifit_own_law_new(NULL, NULL));
  REJECTED(size, 0, "sizeof(ifit_law_definition)");
  REJECTED(name, NULL, "must be a letter");
  REJECTED(name, "a,b", "\"a,b\" must be a letter");
  REJECTED(name, "tsuji", "the law tsuji: a built-in law has this name");
  REJECTED(force, NULL, "no force function");
  REJECTED(parameter_count, 9, "1 to 8 parameters");
  REJECTED(parameters, NULL, "1 to 8 parameters");
  REJECTED(state_count, 3, "at most 2");
  REJECTED(states, &((ifit_law_variable){"force", "N"}), "\"force\" is taken");
  const struct {
    ifit_law_variable parameters[2];
    const char *message;
  } cases[] = {
      {{{"c", "N s/m"}, {"k", "N/m"}}, "c: the first parameter is the stiffness"},
      {{{"k", "N/m^p"}, {"p", "", -1, 2}}, "k: the first parameter is the stiffness"},
      {{{"k", "N/m^p"}, {"p"}}, "k: cannot read the unit \"N/m^p\""},
      {{{"k", "N/m^(p+)"}, {"p", "", 1, 2}}, "cannot read the unit"},
      {{{"k", "kN/m"}, {"c"}}, "\"kN/m\" must be SI"},
      {{{"k", "N/m"}, {"k"}}, "\"k\" is repeated"},
      {{{"k", "N/m"}, {"c_b"}}, "\"c_b\" is taken"},
      {{{"k", "N/m"}, {"<b>"}}, "must be a letter"},
      {{{"k", "N/m"}, {"c", "s", 1, 2}}, "c: only a parameter without a unit takes a range"},
      {{{"k", "N/m"}, {"e", "", 2, 1}}, "e: the range 2 to 1"},
      {{{"k", "N/m"}, {"e", "", 0, INFINITY}}, "must be finite"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    ifit_law_definition definition = written_laws[WALTON_BRAUN];
    definition.parameters = cases[i].parameters;
    check_rejected(definition, cases[i].message);
  }
}

static void a_law_belongs_to_its_options_alone(void **state) {
  (void)state;
  ifit_own_law *law = own_law_of(&written_laws[MY_TSUJI]),
               *twin = own_law_of(&written_laws[MY_TSUJI]);
  ifit_options *options = options_with(law, "model other");
  ifit_error error;
  assert_true(ifit_options_add_law(options, law, &error));
  assert_false(ifit_options_add_law(options, twin, &error));
  assert_contains(error.message, "another law named my-tsuji");
  assert_null(ifit_model_new(options, &error));
  assert_contains(error.message, "hertzdamp, my-tsuji");
  ifit_impact impacts[SPEEDS];
  assert_false(simulate(NULL, "model my-tsuji; set k=1,c=0,p=1", impacts, &error));
  assert_contains(error.message, "unknown model");
  ifit_options_free(options);
  ifit_own_law_free(law);
  ifit_own_law_free(twin);
}

/* Its data come from k = 10 kN/m, k2 = 20 kN/m and tau = 2 ms, which give 0.622 and 185.3 N. */
static void the_example_finds_its_law(void **state) {
  (void)state;
  const run_result example = run_shell("'%s/example_own_law'", IFIT_BINARY_DIR);
  assert_int_equal(example.status, 0);
  assert_contains(example.out, "tau = 0.002");
  assert_contains(example.out, "cor 0.62, peak force 185 N");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(written_laws_match_the_built_in_ones),
      cmocka_unit_test(a_written_law_bounces_as_the_built_in_one),
      cmocka_unit_test(a_trace_shows_the_internal_states_in_si),
      cmocka_unit_test(a_new_law_is_fitted_stored_and_used_again),
      cmocka_unit_test(a_comparison_takes_it_in),
      cmocka_unit_test(a_failing_force_is_only_a_bad_trial_point),
      cmocka_unit_test(a_force_that_always_fails_is_given_up_soon),
      cmocka_unit_test(bad_definitions_are_refused),
      cmocka_unit_test(a_law_belongs_to_its_options_alone),
      cmocka_unit_test(the_example_finds_its_law),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
