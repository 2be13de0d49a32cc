#include "result/json_result.h"
#include "io/result_json.h"
#include "law/values.h"

#include "core/files.h"
#include "io/json.h"
#include "io/result_check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_RESULT = 1 << 30 };

/* Beside a result of another name may lie the result.json of another fit, which must stay. */
static const char *folder_of_stored(const char *path, ifit_arena *arena) {
  const char *name = ifit_base_name(path);
  if (strcmp(name, ifit_output_file_names[IFIT_RESULT_FILE]) != 0)
    return ifit_default_folder(name, arena);
  return name == path
             ? "."
             : ifit_arena_printf(arena, "%.*s", (int)(name - path) - (name > path + 1), path);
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
  *result = (ifit_result){.json = json, .threads = 1};
  path = result_path(path, &result->arena);
  result->origin = ifit_arena_printf(&result->arena, "%s", path);
  result->folder = folder_of_stored(path, &result->arena);
  result->inputs = IFIT_NEW(&result->arena, const char *, 1 + json_array_size(experiments));
  ifit_result_add_input(result, path);
  for (size_t i = 0; i < json_array_size(experiments); i++)
    ifit_result_add_input(result, ifit_json_text(json_array_get(experiments, i), "file"));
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
  if (result && !result->arena.failed && !ifit_result_sync(result, error)) {
    ifit_result_free(result);
    return NULL;
  }
  if (result && !result->arena.failed)
    return result;
  ifit_result_free(result);
  (void)(!json || ifit_no_memory(error));
  return NULL;
}

json_t *ifit_spread_json(const ifit_spread *spread) {
  json_t *axes = json_array(), *edge = json_array();
  for (int i = 0; i < spread->count; i++) {
    const ifit_contact *contact = &spread->laws[i];
    json_t *base = ifit_json_numbers(contact->base, (size_t)contact->law->parameter_count);
    if (i < 2 * spread->axis_count)
      json_array_append_new(axes, json_pack("{sf so}", "scale", spread->scale[i], "law", base));
    else
      json_array_append_new(edge, base);
  }
  return json_pack("{so so}", "axes", axes, "edge", edge);
}

static bool read_law(ifit_spread *spread, const json_t *base, double scale,
                     const ifit_contact *like) {
  ifit_contact *contact = &spread->laws[spread->count];
  bool sound = json_array_size(base) == (size_t)like->law->parameter_count && scale >= 0;
  *contact = *like;
  spread->scale[spread->count++] = scale;
  for (int slot = 0; slot < like->law->parameter_count && sound; slot++) {
    const ifit_range range = ifit_admissible_range(&like->law->parameters[slot]);
    contact->base[slot] = ifit_json_value(json_array_get(base, (size_t)slot));
    sound = contact->base[slot] >= range.low && contact->base[slot] <= range.high;
  }
  return sound;
}

bool ifit_spread_read(ifit_spread *spread, const json_t *inference, const ifit_contact *like) {
  const json_t *axes = json_object_get(inference, "axes"),
               *edge = json_object_get(inference, "edge");
  const size_t paired = json_array_size(axes);
  *spread = (ifit_spread){(int)(paired / 2)};
  bool sound = json_is_array(axes) && json_is_array(edge) && paired % 2 == 0 &&
               paired + json_array_size(edge) <= IFIT_MOST_SPREAD;
  for (size_t i = 0; i < paired && sound; i++) {
    const json_t *end = json_array_get(axes, i);
    sound = read_law(spread, json_object_get(end, "law"),
                     ifit_json_value(json_object_get(end, "scale")), like);
  }
  for (size_t i = 0; i < json_array_size(edge) && sound; i++)
    sound = read_law(spread, json_array_get(edge, i), 1, like);
  return sound;
}

bool ifit_result_sync(ifit_result *result, ifit_error *error) {
  if (result->json)
    return ifit_result_from_json(result, result->json,
                                 result->origin ? result->origin : "the result", error);
  result->json = result->comparison ? ifit_schema_json(&ifit_comparison_schema, result)
                                    : ifit_schema_json(&ifit_fit_schema, result->fits);
  return result->json || ifit_no_memory(error);
}
