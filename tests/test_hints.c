/* The flags that an error offers are added to the command, which must then fit the right numbers.
 */
#include "support/command.h"
#include "support/table_check.h"

#include <string.h>

#define CASES IFIT_SOURCE_DIR "/tests/cases/files/"
#define QUICKLY " --model spring-dashpot --uncertainty none --rig none --threads 1 --json"

/* Of a simulated pulse: a linear spring and damper under 1 kg, at 1 m/s. */
static const double pulse_cor = 0.5, frequency = 600;

static double force_at(double t) {
  const double decay = -log(pulse_cor) * frequency / M_PI;
  const double force =
      exp(-decay * t) * ((frequency - decay * decay / frequency) * sin(frequency * t) +
                         2 * decay * cos(frequency * t));
  return t > 0 && t < M_PI / frequency && force > 0 ? force : 0;
}

/* A letter for each column: time, index, noise, force, half of it, or that in kN. */
static const char *record(const char *header, const char *columns) {
  ifit_text text = {0};
  ifit_text_add(&text, header);
  uint64_t seed = 1;
  for (int row = 0; row < 150; row++)
    for (const char *c = columns; *c; c++) {
      const double t = 1e-4 * (row - 30), noise = draw(&seed, 1000) / 1e4, force = force_at(t);
      const double values[] = {t, row + 1, noise, force, force / 2, force / 2000};
      ifit_text_printf(&text, "%.8g%c", values[strchr("tinfhk", *c) - "tinfhk"], c[1] ? ',' : '\n');
    }
  const char *path = scratch_file("record.csv", text.data);
  ifit_text_free(&text);
  return path;
}

static const char *filled(const char *flags, const char *blank, const char *value) {
  const char *at = strstr(flags, blank);
  return at ? format("%.*s%s%s", (int)(at - flags), flags, value, at + strlen(blank)) : flags;
}

/* The flags after `lead` in the command's error, with what only the user can know filled in. */
static const char *hint_of(const char *command, const char *lead) {
  const run_result run = run_shell("%s" QUICKLY, command);
  assert_int_equal(run.status, 2);
  assert_contains(run.err, lead);
  const char *flags = strstr(strstr(run.err, lead), "--");
  require(flags, "no flag in %s", run.err);
  const char *end = flags;
  while (*end && *end != '\n' && *end != ';' && !(strchr(",.", *end) && end[1] == ' '))
    end++;
  flags = format("%.*s", (int)(end - flags), flags);
  return filled(filled(filled(filled(flags, "FACTOR", "1"), "STEP", "0.1ms"), "SPEED", "1"), "UNIT",
                "N");
}

static json_t *follow(const char *command, const char *lead) {
  return run_json("%s %s" QUICKLY, command, hint_of(command, lead));
}

static void hints_lead_to_the_pulse(void **state) {
  (void)state;
  static const struct {
    const char *header, *columns, *flags, *lead;
  } cases[] = {
      {"", "tf", "--speed 1", "say what it is"},
      {"", "tf", "", "say what it is"},
      {"", "tnf", "--speed 1", "such as"},
      {"", "itf", "--speed 1", "such as"},
      {"", "f", "--speed 1", "such as"},
      {"foo,bar\n", "tf", "", "such as"},
      {"force\n", "f", "--speed 1", "such as"},
      {"time,CH1 (V),CH2 (V)\n", "tnf", "--speed 1", "such as"},
      {"time,force (V)\n", "tf", "--speed 1", "per volt"},
      {"time,force (blorp)\n", "tf", "--speed 1", "give a unit"},
      {"time,acc x,acc y,acc z\n", "tnnf", "--speed 1", "choose one"},
      {"time,Load 1 (N),Load 2 (kN)\n", "thk", "--speed 1", "add load cells"},
      {"time,force,time,force\n", "tfth", "--speed 1", "choose one"},
      {"time,force,time,force\n", "tfth", "--speed 1", "or a run"},
  };
  /* The contact ends as its force does, which is a little before the spring is relaxed. */
  double impulse = 0;
  for (int i = 0; i < 10000; i++)
    impulse += force_at((i + 0.5) * 1e-6) * 1e-6;
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    const char *command = format("impactfit fit '%s' --mass 1 %s",
                                 record(cases[i].header, cases[i].columns), cases[i].flags);
    const double cor =
        number_at(follow(command, cases[i].lead), "experiments/0/impacts/0/fitted/cor");
    require(fabs(cor - (impulse - 1)) < 0.02, "case %zu gives cor %g, not %g", i, cor, impulse - 1);
  }
}

static void a_record_without_a_header_is_offered_its_kind(void **state) {
  (void)state;
  const char *command = "impactfit fit " CASES "no_header.txt --speed 3";
  assert_string_equal(hint_of(command, "no header"), "--kind pulse");
  assert_string_equal(text_at(follow(command, "no header"), "experiments/0/kind"), "pulse");
}

static void hints_lead_to_other_kinds(void **state) {
  (void)state;
  static const char *const cases[][3] = {
      {"0.5 0.9\n2 0.85\n3.5 0.8\n4 0.78\n", "such as", "impacts"},
      {"1 0.9\n2 0.85\n3 0.8\n4 0.78\n", "such as", "impacts"},
      {"1\n1.8\n2.44\n2.952\n3.3616\n3.68928\n", "say what it is", "bounce-times"},
      {"speed,cor\n1,0.9\n2,0.8\n3,0.7\nsecond ball\n1,0.5\n", "read one part", "impacts"},
      {"speed,cor,cor\n1,0.9,0.8\n2,0.8,0.7\n3,0.7,0.6\n", "choose one", "impacts"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    const char *command = format("impactfit fit '%s'", scratch_file("table.txt", cases[i][0]));
    assert_string_equal(text_at(follow(command, cases[i][1]), "experiments/0/kind"), cases[i][2]);
  }
}

static void nothing_is_offered_that_the_numbers_do_not_suit(void **state) {
  (void)state;
  scratch_file("heights.txt", "50 30\n100 56\n150 79\n");
  assert_string_equal(hint_of("impactfit fit heights.txt", "pick them"), "--column NAME=COLUMN");
}

#ifdef IFIT_HAVE_MATIO
static void a_matlab_file_offers_its_variables(void **state) {
  (void)state;
  json_t *result =
      follow("impactfit fit " IFIT_SOURCE_DIR "/tests/fixtures/binary/mixed.mat", "as in");
  assert_string_equal(text_at(result, "experiments/0/kind"), "impacts");
}
#endif

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(hints_lead_to_the_pulse),
      cmocka_unit_test(a_record_without_a_header_is_offered_its_kind),
      cmocka_unit_test(hints_lead_to_other_kinds),
      cmocka_unit_test(nothing_is_offered_that_the_numbers_do_not_suit),
#ifdef IFIT_HAVE_MATIO
      cmocka_unit_test(a_matlab_file_offers_its_variables),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
