/* Laws that users type, through the command. */
#include "support/command.h"
#include "support/law_fuzz.h"

#include <gsl/gsl_rng.h>
#include <stdlib.h>
#include <string.h>

#define EXAMPLES IFIT_SOURCE_DIR "/examples/laws/"

static const char relaxing[] =
    "name: relaxing\n"
    "title: A Hertz spring <b>with</b> one relaxation time\n"
    "parameters:\n  k: N/m^p\n  k1: N/m^p\n  tau: s\n  p: {range: [1, 3]}\n"
    "states: {q: N}\nlet: {strain: x^p}\n"
    "rates: {q: (k1 * strain - q) / tau}\n"
    "force: (k + k1) * strain - q\nrelease: force\n";

static void faults_are_refused_with_their_line_and_cause(void **state) {
  (void)state;
  const char *const faults[][2] = {
      {"force: k * x + c * x", "line 3, force: the units do not match: \"c * x\" is in N s, but "
                               "\"k * x\" is in N"},
      {"force: k * x^p", "\"k * x^p\" is in N m^(p-1), but must be in N"},
      {"force: k * x * exp(x)", "\"x\" is in m, but must be a pure number"},
      {"force: k * x^(v / v0)", "the exponent may hold only numbers"},
      {"force: k * x + cc * v", "unknown name \"cc\"; the nearest known one is \"c\""},
      {"force: k * sqr(x * x)", "the nearest known one is \"sqrt\""},
      {"force: k x", "expected an operator"},
      {"force: k * max(x)", "max takes 2 arguments"},
      {"force: c * v", "the stiffness is in none of the equations"},
      {"forse: k * x", "the nearest known key is \"force\""},
      {"force: k * x\nstates: {q: m}", "line 4: the state q needs an entry"},
      {"force: k * x\nstates: {q: mm}\nrates: {q: v}", "must be SI without prefixes"},
      {"force: k * x\nstates: {q: m}\nrates: {q: x}", "line 5, rates q: the units do not match"},
      {"force: k * x\nlet: {X: x}", "already has a meaning"},
      {"force: k * x\nlet: {a: max(x, 0)}", "put it in quotes"},
      {format("force: %0*d", 2001, 1), "longer than the limit of 2000"},
      {format("force: %s", "((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((x"),
       "deeper than the limit of 64"},
  };
  for (size_t i = 0; i < IFIT_COUNT(faults); i++) {
    scratch_file("bad.yaml",
                 format("name: bad\nparameters: {k: N/m, c: N s/m, p: {range: [1, 2]}}\n%s\n",
                        faults[i][0]));
    assert_refused("impactfit models --law bad.yaml", faults[i][1]);
  }
  assert_refused("impactfit simulate --model walton-braun --set k=2,k2=1 --speed 1", "at least k");
}

static void a_built_in_law_is_a_file_to_start_from(void **state) {
  (void)state;
  const char *values =
      "--set k=2e6,c=2e3,alpha=0.3,beta=300,gamma=-200,n=1.2,p=1.5 --speed 2 --json";
  json_t *typed = run_json(
      "impactfit models bw-maxwell --to yaml >own.yaml && impactfit simulate --law own.yaml %s",
      values);
  assert_near(
      number_at(typed, "impacts/0/cor"),
      number_at(run_json("impactfit simulate --model bw-maxwell %s", values), "impacts/0/cor"),
      2e-6);
  assert_refused("sed 's|F / c|2 * F / c|' own.yaml >new.yaml && impactfit models --law new.yaml",
                 "give yours another");
}

static void a_result_needs_no_file(void **state) {
  (void)state;
  scratch_file("relaxing.yaml", relaxing);
  json_t *fit = run_json(
      "impactfit simulate --law relaxing.yaml --set k=1e6,k1=2e6,tau=2ms,p=1.5 --mass 0.1 --speed "
      "0.2:8:8 >made.csv && impactfit fit made.csv --law relaxing.yaml --mass 0.1 --fix p=1.5 "
      "--out kept --json && rm relaxing.yaml");
  assert_relative(number_at(fit, "parameters/tau/value"), 2e-3, 1e-4);
  assert_string_equal(text_at(fit, "law/force"), "(k + k1) * strain - q");
  const char *const lines[] = {"report kept/result.json --out again",
                               "simulate --from kept/result.json --speed 2",
                               "bounce --from kept/result.json --height 0.1 --out b",
                               "export kept/result.json --to modelica"};
  for (size_t i = 0; i < IFIT_COUNT(lines); i++) {
    const run_result run = run_shell("impactfit %s", lines[i]);
    require(run.status == 0, "%s: %s", lines[i], run.err);
  }
  const char *page = read_file(scratch_path("again/report.html"));
  assert_contains(page, "&lt;b&gt;with");
  assert_contains(page, "<i>τ</i>");
  assert_contains(page, "of kinetic energy, and under the fitted law");
}

static void a_study_holds_a_definition(void **state) {
  (void)state;
  scratch_file("cor.csv", "speed,cor\n1,0.5\n2,0.51\n3,0.49\n");
  scratch_file("study.yaml",
               "laws:\n  - name: rough\n    parameters: {k: N/m, mu: {range: [0, 1]}}\n"
               "    force: k * x * (1 + mu * sign(v))\nexperiments:\n  - file: cor.csv\n");
  /* cor^2 = (1 - mu) / (1 + mu) */
  assert_near(number_at(run_json("impactfit fit study.yaml --json"), "parameters/mu/value"), 0.6,
              1e-3);
}

static void names_and_words_stay_harmless_in_source(void **state) {
  (void)state;
  scratch_file(
      "odd.yaml",
      "name: odd\nparameters:\n  double: {unit: N/m, meaning: 'a \"quote\" ?\?/ and \\'}\n"
      "  lambda: N s^q/m^q\n  q: {range: [1, 2]}\n  NAN: N\nstates: {o: m}\n"
      "let: {mass: m * v0^2 / (double * x^2 + m * v0^2), math: abs(v)^q * sign(v)}\n"
      "rates: {o: v * loading}\nforce: double * x + lambda * math * mass - NAN * (o > X / 2)\n"
      "release: x + NAN / double\n");
  const char *law = "--law odd.yaml --set double=1e4,lambda=5,q=1.5,NAN=3 --mass 0.5";
  const double cor =
      number_at(run_json("impactfit simulate %s --speed 2 --json", law), "impacts/0/cor");
  const char *const lines[] = {
      "c >odd.c && cc -std=c99 -Wall -Wextra -Werror -DCONTACT_MAIN odd.c -lm && ./a.out",
      "python >odd.py && python3 -BS odd.py"};
  for (size_t i = 0; i < IFIT_COUNT(lines); i++) {
    const run_result run = run_shell("impactfit export %s --to %s 2", law, lines[i]);
    require(run.status == 0 && strstr(run.out, "\n2,"), "%s", run.err);
    assert_near(strtod(strstr(run.out, "\n2,") + 3, NULL), cor, 2e-6);
  }
}

static void impacts_that_stuck_give_the_sticking_speed(void **state) {
  (void)state;
  json_t *fit =
      run_json("impactfit fit " IFIT_SOURCE_DIR "/tests/cases/laws/sticking.csv --law " EXAMPLES
               "sticky-yield.yaml --json");
  assert_true(number_at(fit, "experiments/0/rmse/cor") < 0.02);
  assert_false(has_warning(fit, "no-separation"));
  assert_relative(number_at(fit, "sticking_speed/value"), 2, 0.1);
  assert_string_equal(text_at(fit, "sticking_speed/status"), "determined");
  assert_true(number_at(fit, "sticking_speed/interval/0") < 2 &&
              number_at(fit, "sticking_speed/interval/1") > 2);
}

/* The apex under a law that outlasts x = 0 follows from the work that it takes to break. */
static void a_bounce_that_adheres_loses_that_work_each_time(void **state) {
  (void)state;
  const double lost = 0.64864140 * pow(2, 5.0 / 3) * pow(1e6, -2.0 / 3) / (0.01 * 9.81);
  scratch_file("heights.csv",
               format("drop_height,rebound_height\n0.004,%.9g\n0.01,%.9g\n0.05,%.9g\n",
                      0.004 - lost, 0.01 - lost, 0.05 - lost));
  json_t *fit = run_json(
      "impactfit fit heights.csv --model jkr --mass 10g --gravity 9.81 --fix k=1e6,c=0 --json");
  assert_relative(number_at(fit, "parameters/f_pull/value"), 2, 1e-4);
}

static void damaged_files_are_refused_or_run(void **state) {
  (void)state;
  const char *const seeds[] = {
      relaxing, read_file(EXAMPLES "eepa.yaml"), read_file(EXAMPLES "foam.yaml"),
      read_file(EXAMPLES "degrading.yaml"), read_file(EXAMPLES "pull-off.yaml")};
  static const char marks[] = "()^*/+-<>=,:{}[] \n0123456789.exvkmsN\"'#\xff";
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  for (size_t i = 0; i < 1000; i++) {
    char *text = strdup(seeds[i % IFIT_COUNT(seeds)]);
    require(text, "out of memory");
    const size_t length = strlen(text);
    for (size_t edits = i < IFIT_COUNT(seeds) ? 0 : 1 + i % 3; edits > 0; edits--)
      text[gsl_rng_uniform_int(rng, length)] = marks[gsl_rng_uniform_int(rng, sizeof marks)];
    const char *broken = try_law("law.yaml", text, length);
    require(!broken, "%s:\n%s", broken, text);
    free(text);
  }
  gsl_rng_free(rng);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(faults_are_refused_with_their_line_and_cause),
      cmocka_unit_test(a_built_in_law_is_a_file_to_start_from),
      cmocka_unit_test(a_result_needs_no_file),
      cmocka_unit_test(a_study_holds_a_definition),
      cmocka_unit_test(names_and_words_stay_harmless_in_source),
      cmocka_unit_test(impacts_that_stuck_give_the_sticking_speed),
      cmocka_unit_test(a_bounce_that_adheres_loses_that_work_each_time),
      cmocka_unit_test(damaged_files_are_refused_or_run),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
