#include "study/result.h"

#include "core/files.h"
#include "core/json.h"
#include "study/result_check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_RESULT = 1 << 30 };

const char *const ifit_output_file_names[] = {"result.json", "curves.csv", "report.html",
                                              "parameters.md", "parameters.tex"};

static const char *default_folder(const char *name, ifit_arena *arena) {
  const char *dot = strrchr(name, '.');
  const int length = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
  const bool usable = strspn(name, ".") < (size_t)length;
  return ifit_arena_printf(arena, "out/%.*s", usable ? length : 3, usable ? name : "fit");
}

/* Beside a result of another name may lie the result.json of another fit, which must stay. */
static const char *folder_of_stored(const char *path, ifit_arena *arena) {
  const char *name = ifit_base_name(path);
  if (strcmp(name, ifit_output_file_names[IFIT_RESULT_FILE]) != 0)
    return default_folder(name, arena);
  return name == path
             ? "."
             : ifit_arena_printf(arena, "%.*s", (int)(name - path) - (name > path + 1), path);
}

static void add_input(ifit_result *result, const char *path) {
  if (path && !result->arena.failed)
    result->inputs[result->input_count++] = ifit_arena_printf(&result->arena, "%s", path);
}

ifit_result *ifit_result_begin(const ifit_plan *plan, ifit_error *error) {
  ifit_result *result = calloc(1, sizeof *result);
  if (result) {
    const ifit_setting *out = ifit_options_get(&plan->options, "out");
    result->threads = plan->threads;
    result->folder = out ? ifit_arena_printf(&result->arena, "%s", out->value)
                         : default_folder(ifit_study_name(plan->study), &result->arena);
    result->inputs = IFIT_NEW(&result->arena, const char *, 2 * plan->part_count + 1);
    add_input(result, plan->study->path);
    for (size_t i = 0; i < plan->part_count; i++) {
      const ifit_setting *push = ifit_options_get(&plan->parts[i].options, "push-table");
      add_input(result, plan->parts[i].entry->path);
      add_input(result, push ? push->value : NULL);
    }
  }
  if (result && !result->arena.failed)
    return result;
  ifit_result_free(result);
  (void)ifit_no_memory(error);
  return NULL;
}

bool ifit_result_check_folder(const ifit_result *result, const char *folder, ifit_error *error) {
  bool safe = ifit_check_folder(folder, error);
  for (size_t f = 0; f < IFIT_OUTPUT_FILES && safe; f++) {
    ifit_text path = {0};
    ifit_text_printf(&path, "%s/%s", folder, ifit_output_file_names[f]);
    safe = !path.failed || ifit_no_memory(error);
    for (size_t i = 0; i < result->input_count && safe; i++)
      if (ifit_same_file(path.data, result->inputs[i]))
        safe = ifit_reject(error,
                           "%s would be written over the input %s; choose another folder "
                           "with --out",
                           path.data, result->inputs[i]);
    ifit_text_free(&path);
  }
  return safe;
}

void ifit_result_free(ifit_result *result) {
  if (!result)
    return;
  json_decref(result->json);
  ifit_arena_free(&result->arena);
  free(result);
}

const char *ifit_result_folder(const ifit_result *result) {
  return result->folder;
}

bool ifit_result_finished(const ifit_result *result) {
  return !json_is_true(json_object_get(result->json, "unfinished"));
}

const json_t *ifit_leading_fit(const json_t *result) {
  const json_t *first = json_array_get(json_object_get(result, "ranking"), 0);
  return first ? first : result;
}

bool ifit_is_robust(const json_t *fit) {
  const char *loss = ifit_json_text(json_object_get(fit, "solver"), "loss");
  return strcmp(loss, "huber") == 0 || strcmp(loss, "cauchy") == 0;
}

bool ifit_is_validation(const json_t *experiment) {
  return strcmp(ifit_json_text(experiment, "role"), "validate") == 0;
}

static void include_speed(ifit_range *range, const json_t *number) {
  const double speed = ifit_json_value(number);
  if (speed > 0)
    *range = (ifit_range){fmin(range->low, speed), fmax(range->high, speed)};
}

ifit_range ifit_experiment_speeds(const json_t *experiment) {
  const json_t *impacts = json_object_get(experiment, "impacts"),
               *quantities = json_object_get(experiment, "quantities");
  ifit_range range = {INFINITY, 0};
  include_speed(&range, json_object_get(experiment, "speed"));
  for (size_t i = 0; i < json_array_size(impacts); i++)
    include_speed(&range, json_object_get(json_array_get(impacts, i), "speed"));
  for (size_t q = 0; q < json_array_size(quantities); q++) {
    const json_t *quantity = json_array_get(quantities, q), *at = json_object_get(quantity, "at");
    const bool by_speed = strcmp(ifit_json_text(quantity, "axis"), "speed") == 0;
    for (size_t i = 0; by_speed && i < json_array_size(at); i++)
      include_speed(&range, json_array_get(at, i));
  }
  return range;
}

ifit_range ifit_fitted_speeds(const json_t *experiments) {
  ifit_range all = {INFINITY, 0};
  for (size_t e = 0; e < json_array_size(experiments); e++) {
    const json_t *experiment = json_array_get(experiments, e);
    const ifit_range own = ifit_experiment_speeds(experiment);
    if (!ifit_is_validation(experiment))
      all = (ifit_range){fmin(all.low, own.low), fmax(all.high, own.high)};
  }
  return all;
}

bool ifit_result_parameter(const ifit_result *result, const char *name, ifit_fitted *fitted) {
  const json_t *fit = ifit_leading_fit(result->json);
  const json_t *found = json_object_get(json_object_get(fit, "parameters"), name);
  found = found ? found : json_object_get(json_object_get(fit, "base"), name);
  if (!found)
    return false;
  const json_t *interval = json_object_get(found, "interval");
  *fitted = (ifit_fitted){ifit_json_value(json_object_get(found, "value")),
                          ifit_json_value(json_array_get(interval, 0)),
                          ifit_json_value(json_array_get(interval, 1)),
                          ifit_json_text(found, "unit"), ifit_json_text(found, "status")};
  fitted->low = isnan(fitted->low) ? -INFINITY : fitted->low;
  fitted->high = isnan(fitted->high) ? INFINITY : fitted->high;
  return true;
}

double ifit_result_rmse(const ifit_result *result, size_t experiment, const char *quantity) {
  const json_t *part =
      json_array_get(json_object_get(ifit_leading_fit(result->json), "experiments"), experiment);
  return ifit_json_value(json_object_get(json_object_get(part, "rmse"), quantity));
}

static bool check_format(const json_t *json, const char *path, ifit_error *error) {
  const double version = ifit_json_value(json_object_get(json, "version"));
  if (strcmp(ifit_json_text(json, "format"), IFIT_RESULT_FORMAT) != 0 || !(version >= 1))
    return ifit_reject(error,
                       "%s: this is not a result of impactfit: it lacks \"format\": \"%s\" "
                       "and a version",
                       path, IFIT_RESULT_FORMAT);
  if (version > IFIT_RESULT_VERSION)
    return ifit_reject(error,
                       "%s: the result has format version %g, and this impactfit reads up "
                       "to %d; use a newer one",
                       path, version, IFIT_RESULT_VERSION);
  return true;
}

/* A folder stands for the result in it. */
static const char *result_path(const char *path, ifit_arena *arena) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
    return path;
  const char *file =
      ifit_arena_printf(arena, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/",
                        ifit_output_file_names[IFIT_RESULT_FILE]);
  return file ? file : path;
}

static json_t *load_file(const char *path, ifit_error *error) {
  ifit_text text = {0};
  json_t *json = NULL;
  if (ifit_read_file(path, LARGEST_RESULT, &text, error)) {
    const size_t mark = strncmp(ifit_text_view(&text), "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t problem;
    json = json_loadb(ifit_text_view(&text) + mark, text.length - mark,
                      JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &problem);
    if (!json)
      (void)ifit_reject(error, "%s, line %d, column %d: not valid JSON: %s", path, problem.line,
                        problem.column, problem.text);
  }
  ifit_text_free(&text);
  if (json && check_format(json, path, error) &&
      ifit_check_result(json, IFIT_LAW_ALONE, path, error))
    return json;
  json_decref(json);
  return NULL;
}

json_t *ifit_result_load(const char *path, ifit_error *error) {
  ifit_arena arena = {0};
  json_t *json = load_file(result_path(path, &arena), error);
  ifit_arena_free(&arena);
  return json;
}

/* Every number is read as a real, and a large one would be written with an exponent. */
static void restore_seed(json_t *fit) {
  const json_t *seed = json_object_get(fit, "seed");
  if (json_is_real(seed) && fabs(json_real_value(seed)) < 1e15)
    json_object_set_new(fit, "seed", json_integer((json_int_t)json_real_value(seed)));
}

/* The data files may not be at hand, but where they are, they must not be written over. */
static void adopt(ifit_result *result, json_t *json, const char *path) {
  const json_t *experiments = json_object_get(ifit_leading_fit(json), "experiments");
  const json_t *ranking = json_object_get(json, "ranking");
  *result = (ifit_result){json, .threads = 1};
  path = result_path(path, &result->arena);
  result->origin = ifit_arena_printf(&result->arena, "%s", path);
  result->folder = folder_of_stored(path, &result->arena);
  result->inputs = IFIT_NEW(&result->arena, const char *, 1 + json_array_size(experiments));
  add_input(result, path);
  for (size_t i = 0; i < json_array_size(experiments); i++)
    add_input(result, ifit_json_text(json_array_get(experiments, i), "file"));
  restore_seed(json);
  for (size_t i = 0; i < json_array_size(ranking); i++)
    restore_seed(json_array_get(ranking, i));
}

ifit_result *ifit_result_read(const char *path, ifit_error *error) {
  json_t *json = ifit_result_load(path, error);
  ifit_result *result = json ? calloc(1, sizeof *result) : NULL;
  if (result)
    adopt(result, json, path);
  else
    json_decref(json);
  if (result && !result->arena.failed)
    return result;
  ifit_result_free(result);
  (void)(!json || ifit_no_memory(error));
  return NULL;
}

void ifit_announce(const json_t *warnings, const ifit_options *flags) {
  for (size_t i = 0; flags && flags->on_warning && i < json_array_size(warnings); i++) {
    const json_t *warning = json_array_get(warnings, i);
    flags->on_warning(flags->warning_context, ifit_json_text(warning, "code"),
                      ifit_json_text(warning, "message"));
  }
}
