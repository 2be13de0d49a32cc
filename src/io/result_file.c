#include "io/result_file.h"
#include "core/words.h"

#include "core/files.h"
#include "io/json.h"
#include "io/options.h"
#include "io/result_json.h"
#include "io/result_schema.h"
#include "result/folder.h"

#include <impactfit/predict.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_RESULT = 1 << 30 };

/* What messages call a result that has no file. */
static const char in_memory[] = "the result";

/* Beside a result of another name may lie the result.json of another fit, which must stay. */
static const char *folder_of_stored(const char *path, ifit_arena *arena) {
  const char *name = ifit_base_name(path);
  if (strcmp(name, ifit_output_file_names[IFIT_RESULT_FILE]) != 0)
    return ifit_default_folder(name, arena);
  return name == path
             ? "."
             : ifit_arena_printf(arena, "%.*s", (int)(name - path) - (name > path + 1), path);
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

static json_t *parse(const char *bytes, size_t length, const char *path, ifit_error *error) {
  json_error_t problem;
  json_t *json =
      json_loadb(bytes, length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &problem);
  if (!json)
    (void)ifit_reject(error, "%s, line %d, column %d: not valid JSON: %s", path, problem.line,
                      problem.column, problem.text);
  if (json && check_format(json, path, error))
    return json;
  json_decref(json);
  return NULL;
}

/* If `stored` is given, it receives the document as text, from `arena`. */
static json_t *load_file(const char *path, const char **stored, ifit_arena *arena,
                         ifit_error *error) {
  static const char byte_order_mark[] = "\xef\xbb\xbf";
  ifit_text text = {0};
  json_t *json = NULL;
  if (ifit_read_file(path, LARGEST_RESULT, &text, error)) {
    const char *bytes = ifit_text_view(&text);
    const size_t mark = ifit_begins(bytes, bytes + text.length, byte_order_mark);
    json = parse(bytes + mark, text.length - mark, path, error);
    if (json && stored)
      *stored = ifit_arena_printf(arena, "%s", bytes + mark);
  }
  ifit_text_free(&text);
  return json;
}

/* The data files may not be at hand, but where they are, they must not be written over. */
static void note_inputs(ifit_result *result) {
  const ifit_fit_result *fit = result->fits;
  result->inputs = IFIT_NEW(&result->arena, const char *, 1 + fit->experiment_count);
  ifit_result_add_input(result, result->origin);
  for (size_t i = 0; i < fit->experiment_count; i++)
    ifit_result_add_input(result, fit->experiments[i].file);
}

/* It releases `json`, which is NULL after an error. */
static bool fill(ifit_result *result, json_t *json, const char *path, ifit_error *error) {
  if (!json)
    return false;
  result->threads = 1;
  result->origin = ifit_arena_printf(&result->arena, "%s", path);
  result->folder = folder_of_stored(path, &result->arena);
  const bool read = ifit_result_from_json(result, json, path, error);
  json_decref(json);
  if (!read)
    return false;
  note_inputs(result);
  return !result->arena.failed || ifit_no_memory(error);
}

static bool fill_from_file(ifit_result *result, const char *path, bool keeps_text,
                           ifit_error *error) {
  path = result_path(path, &result->arena);
  return fill(result, load_file(path, keeps_text ? &result->stored : NULL, &result->arena, error),
              path, error);
}

static ifit_result *read_result(const char *path, bool keeps_text, ifit_error *error) {
  ifit_result *result = calloc(1, sizeof *result);
  if (result ? fill_from_file(result, path, keeps_text, error) : ifit_no_memory(error))
    return result;
  ifit_result_free(result);
  return NULL;
}

ifit_result *ifit_result_open(const char *path, ifit_error *error) {
  return read_result(path, false, error);
}

ifit_result *ifit_result_read(const char *path, ifit_error *error) {
  return read_result(path, true, error);
}

static bool fill_from_text(ifit_result *result, const char *text, ifit_error *error) {
  result->stored = ifit_arena_printf(&result->arena, "%s", text);
  return fill(result, parse(text, strlen(text), in_memory, error), in_memory, error);
}

ifit_result *ifit_result_parse(const char *json, ifit_error *error) {
  ifit_result *result = calloc(1, sizeof *result);
  if (result ? fill_from_text(result, json ? json : "", error) : ifit_no_memory(error))
    return result;
  ifit_result_free(result);
  return NULL;
}

bool ifit_options_use_result(ifit_options *options, const ifit_result *result, ifit_error *error) {
  if (!options || !result)
    return ifit_reject(error, "ifit_options_use_result needs options and a result");
  if (!ifit_options_set(options, "from", result->origin ? result->origin : in_memory, error))
    return false;
  options->source = result;
  return true;
}

const ifit_result *ifit_source_result(const ifit_options *options, ifit_result **opened,
                                      ifit_error *error) {
  if (options->source)
    return options->source;
  *opened = ifit_result_open(ifit_options_get(options, "from")->value, error);
  return *opened;
}
