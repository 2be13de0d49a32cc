/* Which kind of experiment a table is taken for. */
#include "experiment/catalogue.h"
#include "io/experiment_settings.h"
#include "support/table_check.h"

#include <string.h>

enum { ROWS = 200 };

typedef struct {
  const char *header, *flags;
  const char *kind; /* "" if there is none */
} choice;

/* A signal has a pulse of 30 samples. "sparse" is a position in every 20th row, and "shrinking" a
 * time whose intervals shrink. */
static const char *cell_of(const char *name, int row) {
  if (strcmp(name, "time") == 0)
    return format("%g", row * 1e-3);
  if (strcmp(name, "shrinking") == 0)
    return format("%.12g", 1 - pow(0.95, row));
  if (strcmp(name, "force") == 0 || strcmp(name, "acceleration") == 0)
    return format("%g", row > 80 && row < 110 ? sin(M_PI * (row - 80) / 30) : 0);
  if (strcmp(name, "sparse") == 0 && row % 20 != 0)
    return "";
  return format("%g", 0.5 + 0.4 * sin(row));
}

static const char *heading_of(const char *name) {
  if (strcmp(name, "shrinking") == 0)
    return "time";
  return strcmp(name, "sparse") == 0 ? "position" : name;
}

static ifit_table *table_of(const choice *c) {
  ifit_text text = {0};
  for (int row = -1; row < ROWS; row++) {
    for (const char *rest = c->header; *rest;) {
      const size_t length = strcspn(rest, " ");
      const char *name = format("%.*s", (int)length, rest);
      rest += length + (rest[length] == ' ');
      ifit_text_printf(&text, "%s%s", row < 0 ? heading_of(name) : cell_of(name, row),
                       *rest ? "," : "\n");
    }
  }
  ifit_table *table = read_table(scratch_file("data.csv", ifit_text_view(&text)), NULL);
  ifit_text_free(&text);
  return table;
}

static const choice choices[] = {
    {"speed cor", NULL, "impacts"},
    {"drop_height rebound_height", NULL, "impacts"},
    {"speed rebound_speed", NULL, "impacts"},
    {"speed duration", NULL, "impacts"},
    {"speed peak_force", NULL, "impacts"},
    {"speed max_compression", NULL, "impacts"},
    {"time displacement force cor", "--speed 1", "impacts"},
    {"speed cor_sd", NULL, ""},
    {"displacement force", "--speed 1", "loop"},
    {"time displacement force", "--speed 1 --filter 60", "loop"},
    {"displacement force", "--kind loop", "loop"},
    {"displacement force", NULL, "cycle"},
    {"time displacement force", NULL, "cycle"},
    {"time displacement force", "--kind cycle --speed 1 --onset 0", "cycle"},
    {"displacement force", "--onset 0", ""},
    {"time displacement force", "--onset 0", "pulse"},
    {"time displacement force", "--filter 60", "pulse"},
    {"time force", NULL, "pulse"},
    {"time acceleration", "--speed 1", "pulse"},
    {"time displacement acceleration", NULL, "track"}, /* the reader takes it for a position */
    {"time sparse acceleration", NULL, "pulse"},
    {"time position acceleration", NULL, "track"},
    {"time position acceleration", "--onset 0", "pulse"},
    {"time position acceleration", "--filter 60", "pulse"},
    {"time position acceleration", "--kind pulse", "pulse"},
    {"time sparse acceleration", "--kind track", "track"},
    {"time position", NULL, "track"},
    {"time position", "--onset 0", "track"},
    {"time displacement", NULL, "track"},
    {"time position", "--kind pulse", ""},
    {"time", NULL, "bounce-times"},
    {"shrinking sound", NULL, "bounce-times"},
    {"time u", NULL, ""},
    {"shrinking position", "--kind bounce-times", "bounce-times"},
    {"force", NULL, ""},
};

static void columns_and_settings_choose_the_kind_in_any_order_of_the_catalogue(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (const choice *c = choices; c < choices + IFIT_COUNT(choices); c++) {
    ifit_table *table = table_of(c);
    ifit_options *options = options_from(c->flags);
    const ifit_kind *kind = ifit_kind_of(table, options, NULL);
    require(strcmp(kind ? kind->name : "", c->kind) == 0, "\"%s\" with %s is no %s", c->header,
            c->flags ? c->flags : "no flags", c->kind);
    ifit_experiment_settings settings;
    assert_true(ifit_experiment_settings_read(&settings, options, NULL, NULL));
    const ifit_kind *shuffled[IFIT_KIND_COUNT] = {NULL};
    for (int round = 0; round < 20; round++) {
      for (uint32_t i = 0; i < IFIT_KIND_COUNT; i++) {
        const uint32_t place = draw(&seed, i + 1);
        shuffled[i] = shuffled[place];
        shuffled[place] = ifit_kinds[i];
      }
      assert_ptr_equal(ifit_best_kind(shuffled, IFIT_KIND_COUNT, table, settings.cues), kind);
    }
    ifit_options_free(options);
    ifit_table_free(table);
  }
}

static void each_kind_has_a_name_and_a_precedence_of_its_own(void **state) {
  (void)state;
  for (size_t i = 0; i < IFIT_KIND_COUNT; i++) {
    assert_ptr_equal(ifit_kind_named(ifit_kinds[i]->name), ifit_kinds[i]);
    for (size_t j = 0; j < i; j++)
      assert_int_not_equal(ifit_kinds[i]->recognition.precedence,
                           ifit_kinds[j]->recognition.precedence);
  }
}

static void a_setting_points_to_its_kind(void **state) {
  (void)state;
  assert_string_equal(ifit_kind_cued_by(IFIT_CUE_ONSET)->name, "pulse");
  assert_string_equal(ifit_kind_cued_by(IFIT_CUE_SPEED)->name, "loop");
}

/* A flag reaches every experiment, and only some kinds read it. */
static void a_faulty_setting_fails_only_where_it_is_used(void **state) {
  (void)state;
  ifit_options *options = options_from("--filter 70 --speed 36 km/h");
  ifit_experiment_settings settings;
  ifit_error error;
  double value = 0;
  assert_true(ifit_experiment_settings_read(&settings, options, NULL, &error));
  assert_true(ifit_use_setting(&settings.speed, &value, &error));
  assert_relative(value, 10, 1e-15);
  assert_false(ifit_use_setting(&settings.filter_class, &value, &error));
  assert_string_equal(error.message, "--filter: \"70\" is not one of: 60, 180, 600, 1000");
  ifit_options_free(options);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(columns_and_settings_choose_the_kind_in_any_order_of_the_catalogue),
      cmocka_unit_test(each_kind_has_a_name_and_a_precedence_of_its_own),
      cmocka_unit_test(a_setting_points_to_its_kind),
      cmocka_unit_test(a_faulty_setting_fails_only_where_it_is_used),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
