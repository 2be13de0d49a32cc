/* The exported C and Python, compiled and run, against the library's own forces and impacts. */
#include "core/text.h"
#include "law/catalogue.h"
#include "law/law.h"
#include "support/command.h"

#include <stdlib.h>
#include <string.h>

#define BOUC_WEN "k=2e6,alpha=0.3,beta=300,gamma=-200,n=1.2,p=1.5"

static const struct {
  const char *model, *values;
} cases[] = {
    {"bw-shc", BOUC_WEN ",c=3e5,A=1.7"},
    {"bw-shc", "k=2e4,c=0,alpha=0,beta=4e4,gamma=-3.99e4,n=1,p=1"},
    {"bw-maxwell", BOUC_WEN ",c=2000"},
    {"damper", "k=2000,k3=5e6,c=15"},
    {"spring-dashpot", "k=1e4,c=30"},
    {"hunt-crossley", "k=2e6,c=6e5,p=1.7"},
    {"kuwabara-kono", "k=2e6,c=1e3,p=1.5"},
    {"kuwabara-kono", "k=1e4,c=30,p=1"},
    {"tsuji", "k=2e7,c=2e3,p=2.2"},
    {"thornton", "k=2e6,x_yield=3e-4"},
    {"thornton", "k=2e6,x_yield=1e5"},
    {"walton-braun", "k=1e4,k2=3e4"},
    {"luding", "k=1e4,k2=3e4,kc=2e3,c=5"},
    {"jkr", "k=2e6,f_pull=40,c=300"},
    {"zener", "k=2e6,k1=3e6,tau=1e-3,p=1.5"},
    {"jankowski", "k=2e6,c=500,p=1.5"},
    {"hertzdamp", "k=2e6,a=0.6,p=1.5"},
};

/* Each prints the outputs of one impact, and then the force at each state that it reads. */
static const char c_driver[] = "#include \"contact.c\"\n#include <stdio.h>\n"
                               "int main(void) {\n"
                               "  const contact_outcome o = contact_impact(1.5);\n"
                               "  printf(\"%.17g %.17g %.17g %.17g\\n\", o.cor, o.duration, "
                               "o.max_compression, o.peak_force);\n"
                               "  double y[4];\n"
                               "  while (scanf(\"%lf %lf %lf %lf\", y, y + 1, y + 2, y + 3) == 4)\n"
                               "    printf(\"%.17g\\n\", contact_force(STATE));\n"
                               "}\n";
static const char python_driver[] = "import contact, sys\n"
                                    "print(*contact.impact(1.5)[1:])\n"
                                    "count = contact.force.__code__.co_argcount\n"
                                    "for line in sys.stdin:\n"
                                    "    print(contact.force(*map(float, line.split()[:count])))\n";

static const char *const outputs[] = {"cor", "duration", "max_compression", "peak_force"};

static double item(json_t *trace, const char *column, size_t row) {
  return json_number_value(json_array_get(json_object_get(trace, column), row));
}

/* Writes x, v and two more states a line. X and v0 are not in a trace, but follow from it. */
static void write_states(json_t *trace, const ifit_law *law, double deepest) {
  ifit_text text = {0};
  for (size_t row = 0; row < json_array_size(at_path(trace, "time")); row++) {
    const double x = item(trace, "compression", row), v = item(trace, "velocity", row);
    const double third = law->state_count > IFIT_INTERNAL ? item(trace, law->internal_names[0], row)
                         : strstr(law->equations, "v0")   ? item(trace, "velocity", 0)
                         : v > 0                          ? x
                                                          : deepest;
    ifit_text_printf(&text, "%.17g %.17g %.17g %.17g\n", x, v, third, item(trace, "y", row));
  }
  scratch_file("states", ifit_text_view(&text));
  ifit_text_free(&text);
}

static void check_output(run_result run, json_t *impact, json_t *trace, const char *law) {
  require(run.status == 0, "%s: %s", law, run.err);
  char *end = NULL;
  const char *at = run.out;
  for (size_t i = 0; i < IFIT_COUNT(outputs); i++, at = end)
    assert_relative(strtod(at, &end), number_at(impact, outputs[i]), i < 2 ? 1e-6 : 1e-5);
  const double peak = number_at(impact, "peak_force");
  for (size_t row = 0; row < json_array_size(at_path(trace, "time")); row++, at = end) {
    const double force = strtod(at, &end), ours = item(trace, "force", row);
    /* Near release the force is a small difference of large terms. */
    /* Where a neck breaks, the force has an infinite slope, and keeps only half its digits. */
    const bool breaks = item(trace, "compression", row) < 0 && ours < -0.01 * peak &&
                        row + 1 == json_array_size(at_path(trace, "time"));
    require(end > at &&
                fabs(force - ours) <= (breaks ? 1e-7 : 1e-9) * fmax(fabs(ours), 0.01 * peak),
            "%s, row %zu: %.17g is not %.17g", law, row, force, ours);
  }
}

static void source_gives_our_forces_and_impacts(void **state) {
  (void)state;
  scratch_file("driver.c", c_driver);
  scratch_file("driver.py", python_driver);
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    const char *law = format("--model %s --set %s --mass 0.2", cases[i].model, cases[i].values);
    const char *simulate =
        format("impactfit simulate %s --speed 1.5 --tolerance 1e-12 --json", law);
    json_t *impact = at_path(run_json("%s", simulate), "impacts/0");
    json_t *trace = at_path(run_json("%s --trace", simulate), "trace");
    const ifit_law *own = ifit_law_find(cases[i].model);
    write_states(trace, own, number_at(impact, "max_compression"));
    const bool has_third = own->state_count > IFIT_INTERNAL || strchr(own->equations, 'X') ||
                           strstr(own->equations, "v0");
    check_output(run_shell("impactfit export %s --to c >contact.c && cc -std=c99 -Wall -Wextra "
                           "-Wpedantic -Wshadow -Wconversion -Wmissing-prototypes -Werror "
                           "'-DSTATE=y[0],y[1]%s%s' driver.c -lm && ./a.out <states",
                           law, has_third ? ",y[2]" : "",
                           json_object_get(trace, "y") ? ",y[3]" : ""),
                 impact, trace, law);
    check_output(
        run_shell("impactfit export %s --to python >contact.py && python3 -BS driver.py <states",
                  law),
        impact, trace, law);
  }
}

static void every_law_has_a_case(void **state) {
  (void)state;
  for (size_t i = 0; ifit_law_at(i, IFIT_PORTABLE); i++) {
    const char *name = ifit_law_at(i, IFIT_PORTABLE)->name;
    bool found = false;
    for (size_t c = 0; c < IFIT_COUNT(cases); c++)
      found |= strcmp(cases[c].model, name) == 0;
    require(found, "the export of %s is not tested", name);
  }
}

/* Runs both files as programs. `law` is what follows `export`. */
static void check_programs(const char *law, const char *speed, const char *part) {
  const char *const lines[] = {"c >law.c && cc -Wall -Werror -DCONTACT_MAIN law.c -lm && ./a.out",
                               "python >law.py && python3 -BS law.py"};
  for (size_t i = 0; i < IFIT_COUNT(lines); i++) {
    const run_result run = run_shell("impactfit export %s --to %s %s", law, lines[i], speed);
    require(run.status == 0, "%s", run.err);
    assert_contains(run.out, part);
  }
}

static void a_restitution_of_a_half_replays_as_a_half(void **state) {
  (void)state;
  scratch_file("half.csv", "speed,cor\n1,0.5\n2,0.5\n3,0.5\n");
  run_json("impactfit fit half.csv --model spring-dashpot --mass 1 --fix k=1e4 --json");
  const run_result run =
      run_shell("impactfit export out/half/result.json --to python >half.py && python3 -BS -c "
                "'import half; print(half.impact(2).cor)'");
  assert_near(strtod(run.out, NULL), 0.5, 1e-4);
  /* The textbook damping gives 0.5 only if the contact may pull. */
  check_programs("--model damper --set k=1e4,c=43.0907 --mass 1", "1", "\n1,0.5000");
  check_programs("--model spring-dashpot --set k=1e4,c=43.0907 --mass 1", "1", "\n1,0.550");
}

static void bodies_that_stay_together_give_no_numbers(void **state) {
  (void)state;
  check_programs("--model damper --set k=1e4,c=2000 --mass 1", "1", "\n1,nan,nan,nan,nan");
}

static void a_title_stays_in_its_comment(void **state) {
  (void)state;
  json_t *result = json_load_file(IFIT_SOURCE_DIR "/tests/fixtures/result_v1.json", 0, NULL);
  json_object_set_new(result, "title", json_string("coding: x */ \"\"\"\n#error\rraise ?\?/ \\"));
  json_dump_file(result, scratch_path("a\nb\xff\\"), 0);
  json_decref(result);
  json_t *ours = run_json("impactfit simulate --from 'a\nb\xff\\' --speed 3 --json");
  check_programs("'a\nb\xff\\'", "3",
                 format("\n3,%.6f", floor(1e6 * number_at(ours, "impacts/0/cor")) / 1e6));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(source_gives_our_forces_and_impacts),
      cmocka_unit_test(every_law_has_a_case),
      cmocka_unit_test(a_restitution_of_a_half_replays_as_a_half),
      cmocka_unit_test(bodies_that_stay_together_give_no_numbers),
      cmocka_unit_test(a_title_stays_in_its_comment),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
