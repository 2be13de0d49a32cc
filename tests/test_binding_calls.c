/* The calls that a binding needs, set against the command. The data are simulated. */
#include "core/turn.h"
#include "support/command.h"

#include <impactfit/impactfit.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define DAMPER IFIT_SOURCE_DIR "/datasets/damper.csv"
#define ITEMS(...)                                                                                 \
  (const char *const[]){__VA_ARGS__}, IFIT_COUNT(((const char *const[]){__VA_ARGS__}))

static ifit_result *result;
static ifit_error error;

static int fit_the_damper(void **state) {
  (void)state;
  ifit_options *options = ifit_options_new();
  ifit_study *study = ifit_study_new();
  if (ifit_options_set(options, "model", "damper", NULL) &&
      ifit_options_set(options, "mass", "1", NULL) &&
      ifit_options_set(options, "uncertainty", "linear", NULL) &&
      ifit_options_set_items(options, "bound", "k", ITEMS("10", "1e6"), NULL) &&
      ifit_study_add_file(study, DAMPER, NULL, NULL))
    result = ifit_fit(study, options, NULL);
  ifit_study_free(study);
  const bool saved = result && ifit_result_write(result, scratch_path("fit"), NULL);
  ifit_options_free(options);
  return !saved;
}

static int free_the_result(void **state) {
  (void)state;
  ifit_result_free(result);
  return 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): it is as deep as the result. */
static void assert_same_tree(const ifit_tree *tree, json_t *json) {
  assert_non_null(tree);
  assert_int_equal(ifit_tree_count(tree), json_array_size(json) + json_object_size(json));
  if (json_is_string(json))
    assert_string_equal(ifit_tree_text(tree), json_string_value(json));
  else if (json_is_number(json))
    assert_near(ifit_tree_number(tree), json_number_value(json), 0);
  else if (json_is_boolean(json))
    assert_near(ifit_tree_number(tree), json_is_true(json), 0);
  else
    assert_true(isnan(ifit_tree_number(tree)) && !ifit_tree_text(tree));
  for (size_t i = 0; i < ifit_tree_count(tree); i++) {
    const ifit_tree *item = ifit_tree_item(tree, i);
    const char *key = ifit_tree_key(item);
    assert_same_tree(item, key ? json_object_get(json, key) : json_array_get(json, i));
  }
}

static void the_tree_has_every_key(void **state) {
  (void)state;
  ifit_tree *tree = ifit_result_tree(result, &error);
  json_t *json = run_json("cat fit/result.json");
  assert_same_tree(tree, json);
  assert_string_equal(ifit_tree_text(ifit_tree_find(tree, "settings/bound/k")), "10:1e6");
  const double *at = ifit_tree_numbers(ifit_tree_find(tree, "experiments/0/quantities/1/at"));
  assert_near(at[3], number_at(json, "experiments/0/quantities/1/at/3"), 0);
  const char *const absent[] = {"experiments/1", "experiments/-0", "experiments/k", "paramet",
                                "model/0",       "none/k/value",   "parameters/0"};
  for (size_t i = 0; i < IFIT_COUNT(absent); i++)
    assert_null(ifit_tree_find(tree, absent[i]));
  assert_null(ifit_tree_numbers(ifit_tree_find(tree, "verdict")));
  ifit_tree_free(tree);
}

static void a_parsed_result_predicts_and_warns_as_the_command_does(void **state) {
  (void)state;
  char *text = ifit_result_format(result, IFIT_JSON, &error);
  ifit_result *copy = ifit_result_parse(text, &error);
  free(text);
  ifit_options *options = ifit_options_new();
  ifit_monitor *monitor = ifit_monitor_new(options);
  assert_true(ifit_options_use_result(options, copy, &error));
  ifit_prediction *prediction = ifit_predict(options, (const double[]){3, 40}, 2, &error);
  ifit_result_free(copy);
  ifit_options_free(options);

  ifit_prediction_view view = {.size = sizeof view};
  assert_true(ifit_view_prediction(prediction, &view) && view.count == 2);
  json_t *json = run_json("impactfit simulate --from fit --speed 3,40 --json");
  assert_near(view.impacts[1].cor, number_at(json, "impacts/1/cor"), 0);
  assert_near(view.bands[8 + 3], number_at(json, "impacts/1/band/duration/1"), 0);
  char *law = ifit_prediction_law(prediction, &error);
  assert_contains(law, "\"laws\": [\"damper\"]");
  assert_contains(law, "extrapolation");
  assert_null(strstr(law, "\"impacts\""));
  free(law);
  const char *code = NULL, *message = NULL;
  assert_true(ifit_monitor_warning(monitor, 0, &code, &message));
  assert_string_equal(code, "extrapolation");
  assert_false(ifit_monitor_warning(monitor, 9, &code, &message));
  ifit_monitor_free(monitor);
  ifit_prediction_free(prediction);
  assert_null(ifit_result_parse("{\"format\": 3}", &error));
  assert_int_equal(error.status, IFIT_BAD_INPUT);
}

static void a_monitor_stops_a_prediction(void **state) {
  (void)state;
  ifit_options *options = ifit_options_new();
  ifit_monitor *monitor = ifit_monitor_new(options);
  assert_true(ifit_options_use_result(options, result, &error));
  assert_true(ifit_options_set_items(options, "speed", NULL, ITEMS("3", "4", "5"), &error));
  ifit_monitor_stop(monitor);
  assert_null(ifit_predict(options, NULL, 0, &error));
  assert_contains(error.message, "interrupted");
  char stage[4];
  assert_near(ifit_monitor_progress(monitor, stage, sizeof stage), 0, 0);
  assert_string_equal(stage, "sim");
  ifit_monitor_free(monitor);
  ifit_options_free(options);
}

static void items_that_a_key_cannot_take_are_refused(void **state) {
  (void)state;
  ifit_options *options = ifit_options_new();
  assert_false(ifit_options_set_items(options, "mass", NULL, ITEMS("1", "5"), &error));
  assert_contains(error.message, "not a list of 2 values");
  assert_false(ifit_options_set_items(options, "fix", "p", ITEMS("1", "5"), &error));
  assert_false(ifit_options_set_items(options, "bound", "p", ITEMS("1", "2", "3"), &error));
  assert_false(ifit_options_set_items(options, "mass", "k", ITEMS("1"), &error));
  assert_false(ifit_options_set_items(options, "models", NULL, NULL, 0, &error));
  ifit_options_free(options);
}

static void texts_in_memory_select_rows_and_are_never_taken_for_numbers(void **state) {
  (void)state;
  const char *const material[] = {"steel", "glass", "steel", NULL};
  const char *cor[] = {"0.5", "0.6", "7e-1", "0.8"};
  const ifit_data data = {sizeof data,
                          "mine",
                          3,
                          4,
                          (const char *const[]){"speed", "cor", "material"},
                          (const double *const[]){(const double[]){1, 2, 3, 4}, NULL, NULL},
                          (const char *const *const[]){NULL, cor, material}};
  ifit_options *options = ifit_options_new();
  assert_true(ifit_options_set(options, "rows", "material=steel", &error));
  char *table = ifit_inspect_data(&data, options, IFIT_CSV, &error);
  require(table, "%s", error.message);
  assert_contains(table, "\n1,0.5\n3,0.7\n");
  free(table);
  ifit_options_free(options);
  cor[2] = "0,700";
  ifit_study *study = ifit_study_new();
  assert_true(ifit_study_add_data(study, &data, NULL, &error));
  assert_null(ifit_fit(study, NULL, &error));
  assert_contains(error.message, "0,700");
  ifit_study_free(study);
}

static void the_page_is_the_report_without_its_files(void **state) {
  (void)state;
  char *page = ifit_result_html(result, &error);
  const char *body = strstr(read_file(scratch_path("fit/report.html")), "<body>");
  assert_non_null(body);
  const char *start = format("%.500s", body);
  assert_contains(page, start);
  assert_contains(page, "</svg>");
  free(page);
}

static void a_child_forked_during_a_write_can_still_be_ended(void **state) {
  (void)state;
  signal(SIGTERM, SIG_DFL);
  ifit_turn turn;
  assert_true(ifit_turn_take(&turn, scratch_path("fit"), &error));
  const pid_t child = fork();
  if (child == 0)
    _exit(raise(SIGTERM));
  ifit_turn_end(&turn);
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_true(WIFSIGNALED(status));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_tree_has_every_key),
      cmocka_unit_test(a_parsed_result_predicts_and_warns_as_the_command_does),
      cmocka_unit_test(a_monitor_stops_a_prediction),
      cmocka_unit_test(items_that_a_key_cannot_take_are_refused),
      cmocka_unit_test(texts_in_memory_select_rows_and_are_never_taken_for_numbers),
      cmocka_unit_test(the_page_is_the_report_without_its_files),
      cmocka_unit_test(a_child_forked_during_a_write_can_still_be_ended),
  };
  return cmocka_run_group_tests(tests, fit_the_damper, free_the_result);
}
