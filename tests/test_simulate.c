/* The commands `simulate` and `models`. */
#include "support/command.h"

#include <string.h>

#define HYSTERESIS "k=2e6,alpha=0.3,beta=300,gamma=-200,n=1.2,p=1.5"
#define PIPE "--mass 0.2 --mass2 0.3 --speed 1.5 --push-table pipe.csv --json"
#define DAMPER "impactfit simulate --model damper --set k=1e4,c=10 "
#define SHC "impactfit simulate --speed 1 --model bw-shc --set "

/* Gravity on both balls, and a pulse on the first. */
static void write_pipe(void) {
  scratch_file("pipe.csv", "time (ms),u1,u2\n0,1.962,2.943\n1,81.962,2.943\n2,1.962,2.943\n");
}

static void two_balls_in_a_pipe(void **state) {
  (void)state;
  const char *laws[] = {"bw-shc --set c=3e5", "bw-maxwell --set c=2000"};
  const double expected[][4] = {{0.92761791, 3.9100092e-3, 2.1286267e-3, 195.67970},
                                {1.01160467, 3.9053059e-3, 2.3095865e-3, 200.00474}};
  write_pipe();
  for (int i = 0; i < 2; i++) {
    json_t *impact = at_path(
        run_json("impactfit simulate --model %s," HYSTERESIS " " PIPE, laws[i]), "impacts/0");
    assert_near(number_at(impact, "cor"), expected[i][0], 1e-6);
    assert_relative(number_at(impact, "duration"), expected[i][1], 1e-6);
    assert_relative(number_at(impact, "max_compression"), expected[i][2], 1e-6);
    assert_relative(number_at(impact, "peak_force"), expected[i][3], 1e-6);
  }
}

static void a_trace_obeys_newton_for_each_body(void **state) {
  (void)state;
  write_pipe();
  json_t *trace = at_path(
      run_json("impactfit simulate --trace --model bw-maxwell --set c=2000," HYSTERESIS " " PIPE),
      "trace");
  const double end = number_at(trace, "time/1000");
  double impulse = 0;
  for (int i = 1; i < 1000; i++)
    impulse += number_at(trace, format("force/%d", i)) * end / 1000;
  assert_near(number_at(trace, "velocity1/1000"), 1.5 + 9.81 * end + (0.08 - impulse) / 0.2, 1e-5);
  assert_near(number_at(trace, "velocity2/1000"), 9.81 * end + impulse / 0.3, 1e-5);
  assert_near(number_at(trace, "compression/1000") - number_at(trace, "y/1000"), impulse / 2000,
              1e-9);
}

static void a_traces_states_give_its_force(void **state) {
  (void)state;
  json_t *trace = at_path(run_json(SHC "c=3e5,A=1.4," HYSTERESIS " --trace --json"), "trace");
  const double x = number_at(trace, "compression/300"), z = number_at(trace, "z/300");
  assert_relative(number_at(trace, "force/300"),
                  2e6 * (0.3 * pow(x, 1.5) + 0.7 * pow(z, 1.5)) +
                      3e5 * pow(x, 1.5) * number_at(trace, "velocity/300"),
                  1e-9);
  assert_contains(run_shell(SHC "c=0," HYSTERESIS " --trace").out,
                  "time,compression,velocity,force,z\n0,0,1,0,0\n");
}

static void the_table_has_a_row_for_each_speed(void **state) {
  (void)state;
  const run_result table = run_shell(DAMPER "--gravity 9.81 --speed 0.01:2:3");
  assert_contains(table.out, "speed,status,cor,duration,max_compression,peak_force\n0.01,no-"
                             "separation,,,,\n1.005,separated,0.8");
  assert_contains(table.out, "\n2,separated,");
  assert_string_equal(table.err, "");
}

static void equal_loadings_and_units_give_equal_rows(void **state) {
  (void)state;
  const char *same[][2] = {
      {"--speed 10 --mass 2 --push 9.81", "--speed '36 km/h' --mass 2000g --incline 30deg"},
      {"--speed 1 --mass 2 --push 4", "--speed=1 --mass 2 --gravity 2"},
      {"--speed 1 --mass 1", "--speed 1 --mass 2 --mass2 2 --gravity 9.81"},
      {"--speed 1:3:2000 --threads 1", "--speed 1:3:2000 --threads 3"},
  };
  for (size_t i = 0; i < IFIT_COUNT(same); i++) {
    const run_result first = run_shell(DAMPER "%s", same[i][0]);
    assert_contains(first.out, ",separated,");
    assert_string_equal(first.out, run_shell(DAMPER "%s", same[i][1]).out);
  }
  assert_relative(
      number_at(run_json(SHC "'k=2 N/mm^1.5,c=0,alpha=1,beta=0,gamma=0,n=1,p=1.5' --json"),
                "parameters/k"),
      2 * pow(1000, 1.5), 1e-12);
}

static void bad_calls_are_refused_by_name(void **state) {
  (void)state;
  scratch_file("back.csv", "time,u\n0,0\n2,1\n1,0\n");
  scratch_file("newer.json", "{\"format\": \"impactfit-result\", \"version\": 2}");
  scratch_file("holed.json",
               "{\"format\": \"impactfit-result\", \"version\": 1, \"model\": \"damper\"}");
  write_pipe();
  const char *cases[][2] = {
      {DAMPER, "--speed is missing"},
      {DAMPER "--speed 1,-2", "--speed: the speed -2 must be above 0"},
      {DAMPER "--speed 1,x", "\"x\""},
      {DAMPER "--speed 1:2:1e12", "the count"},
      {DAMPER "--speed '10,20 km/h'", "only some items have a unit"},
      {DAMPER "--speed 3kg", "kg"},
      {DAMPER "--speed 1,2 --trace", "one speed"},
      {DAMPER "--speed 1 --mass 0", "--mass: \"0\" must be above 0"},
      {DAMPER "--speed 1 --mass 1 --mass 2", "repeated"},
      {DAMPER "--speed 1 --mass", "--mass: needs a value"},
      {DAMPER "--speed 1 --mass2 1", "add --mass"},
      {DAMPER "--speed 1 --incline 5", "deg"},
      {DAMPER "--speed 1 --gravity 1 --push 1", "--gravity and --push"},
      {DAMPER "--speed 1 --friction -1", "--friction"},
      {DAMPER "--speed 1 --tolerance 1e-20", "--tolerance"},
      {DAMPER "--speed 1 --solver auto", "--solver: this setting does not apply"},
      {DAMPER "--sped 1", "nearest known one is \"speed\""},
      {DAMPER "--speed 1 --push-table back.csv", "back.csv, line 4"},
      {DAMPER "--speed 1 --push-table pipe.csv", "--mass2"},
      {DAMPER "--speed 1 --set T_b=1", "k and T_b are two forms"},
      {SHC "k=1", "needs a value for c (or sigma_b), alpha"},
      {SHC "alhpa=1", "did you mean alpha?"},
      {SHC "c=-1," HYSTERESIS, "c = -1 is not admissible"},
      {SHC "c=1,A=0," HYSTERESIS, "A = 0 is not admissible"},
      {SHC "k=1,c=0,alpha=1,beta=1,gamma=2,n=1,p=1", "between -beta and beta"},
      {SHC "k=1,c=0,alpha=1,beta=1,gamma=0,n=1,p=0.9", "p = 0.9 is not admissible"},
      {"impactfit simulate --speed 1 --model bw-maxwell --set c=0," HYSTERESIS, "above 0"},
      {"impactfit simulate --speed 1 --model hertz", "bw-shc, bw-maxwell, damper"},
      {"impactfit simulate --speed 1 --from pipe.csv", "pipe.csv, line 1"},
      {"impactfit simulate --speed 1 --from newer.json", "format version 2"},
      {"impactfit simulate --speed 1 --from holed.json", "no number for k"},
      {"impactfit simulat", "unknown command"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_refused(cases[i][0], cases[i][1]);
}

static void what_cannot_be_integrated_or_printed_is_a_stated_failure(void **state) {
  (void)state;
  const run_result absurd =
      run_shell("impactfit simulate --model damper --set k=1,k3=1e300,c=0 --speed 1e100");
  assert_int_equal(absurd.status, 1);
  assert_contains(absurd.err, "could not be integrated");
  assert_int_equal(run_shell(DAMPER "--speed 1 >/dev/full").status, 1);
}

static void models_lists_equations_units_and_bounds(void **state) {
  (void)state;
  const char *listing = run_shell("impactfit models").out;
  assert_contains(listing, "w = v - F/c");
  assert_contains(listing, "N s/m^(p+1)");
  assert_contains(listing, "1 <= p <= 5");
  assert_string_equal(
      text_at(run_json("impactfit models damper --json"), "models/0/parameters/1/unit"), "N/m^3");
  assert_contains(run_shell("impactfit simulate --help").out, "--push-table FILE");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(two_balls_in_a_pipe),
      cmocka_unit_test(a_trace_obeys_newton_for_each_body),
      cmocka_unit_test(a_traces_states_give_its_force),
      cmocka_unit_test(the_table_has_a_row_for_each_speed),
      cmocka_unit_test(equal_loadings_and_units_give_equal_rows),
      cmocka_unit_test(bad_calls_are_refused_by_name),
      cmocka_unit_test(what_cannot_be_integrated_or_printed_is_a_stated_failure),
      cmocka_unit_test(models_lists_equations_units_and_bounds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
