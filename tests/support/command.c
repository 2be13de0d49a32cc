#include "support/command.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static json_t *kept;

/* Whether progress is logged depends on the machine's speed, so those lines are left out. */
static const char *without_progress(const char *log) {
  for (const char *line; (line = strstr(log, "progress: ")) && strchr(line, '\n');)
    log = format("%.*s%s", (int)(line - log), log, strchr(line, '\n') + 1);
  return log;
}

static run_result run(const char *pattern, va_list arguments) __attribute__((format(printf, 1, 0)));
static run_result run(const char *pattern, va_list arguments) {
  ifit_text line = {0};
  ifit_text_vprintf(&line, pattern, arguments);
  const char *out = scratch_path(".stdout"), *err = scratch_path(".stderr");
  const char *script = format("cd '%s' && PATH='%s':\"$PATH\" && { %s\n} >'%s' 2>'%s' </dev/null",
                              scratch_path(""), IFIT_BINARY_DIR, ifit_text_view(&line), out, err);
  ifit_text_free(&line);
  const int status = system(script);
  return (run_result){WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out),
                      without_progress(read_file(err))};
}

run_result run_shell(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const run_result result = run(pattern, arguments);
  va_end(arguments);
  return result;
}

json_t *run_json(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const run_result result = run(pattern, arguments);
  va_end(arguments);
  require(result.status == 0, "status %d: %s", result.status, result.err);
  json_t *json = json_loads(result.out, 0, NULL);
  require(json, "not JSON: %.500s", result.out);
  kept = kept ? kept : json_array();
  json_array_append_new(kept, json);
  return json;
}

json_t *at_path(json_t *json, const char *path) {
  for (const char *rest = path; *rest; rest += *rest == '/') {
    const size_t length = strcspn(rest, "/");
    json = json_is_array(json) ? json_array_get(json, strtoul(rest, NULL, 10))
                               : json_object_getn(json, rest, length);
    require(json, "the JSON has no %s", path);
    rest += length;
  }
  return json;
}

double number_at(json_t *json, const char *path) {
  const json_t *found = at_path(json, path);
  require(json_is_number(found), "%s is not a number", path);
  return json_number_value(found);
}

const char *text_at(json_t *json, const char *path) {
  const char *text = json_string_value(at_path(json, path));
  require(text, "%s is not a string", path);
  return text;
}

bool has_warning(json_t *result, const char *code) {
  json_t *warnings = at_path(result, "warnings");
  for (size_t i = 0; i < json_array_size(warnings); i++)
    if (strcmp(text_at(json_array_get(warnings, i), "code"), code) == 0)
      return true;
  return false;
}

void check_refused(const char *line, const char *part, const char *file, int line_number) {
  const run_result result = run_shell("%s", line);
  if (result.status != 2 || *result.out)
    check_failed(file, line_number, "`%s` gave status %d: %.300s%.600s", line, result.status,
                 result.out, result.err);
  check_contains(result.err, part, file, line_number);
}
