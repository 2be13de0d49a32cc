/* Running the command, or the library's fit, as a user would. */
#ifndef IFIT_TESTS_COMMAND_H
#define IFIT_TESTS_COMMAND_H

#include "core/error.h"
#include "support/check.h"

#include <jansson.h>

typedef struct {
  int status;
  const char *out, *err;
} run_result;

/* Runs a shell line in the scratch folder, with the built `impactfit` on the PATH. */
run_result run_shell(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* Runs a line that must succeed, and parses what it prints. That lasts until the program ends. */
json_t *run_json(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* Follows a path such as "parameters/k/value" or "experiments/0/rmse/cor", which must exist. */
json_t *at_path(json_t *json, const char *path);
double number_at(json_t *json, const char *path);
const char *text_at(json_t *json, const char *path);

bool has_warning(json_t *result, const char *code);

/* The line must end with status 2, print nothing, and give a message that holds `part`. */
void check_refused(const char *line, const char *part, const char *file, int line_number);
#define assert_refused(line, part) check_refused(line, part, __FILE__, __LINE__)

#endif
