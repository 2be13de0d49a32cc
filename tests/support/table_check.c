#include "support/table_check.h"

#include "table/explain.h"
#include "table/write_csv.h"

#include <string.h>

ifit_options *options_from(const char *settings) {
  ifit_options *options = ifit_options_new();
  for (const char *at = settings; at;) {
    const char *key = at + strspn(at, " -"), *value = strchr(key, ' ');
    require(value, "no value in \"%s\"", settings);
    at = strstr(value, " --");
    const int length = (int)(at ? (size_t)(at - value) : strlen(value));
    ifit_error error;
    require(ifit_options_set(options, format("%.*s", (int)(value - key), key),
                             format("%.*s", length, value), &error),
            "%s", error.message);
  }
  return options;
}

static ifit_table *try_reading(const char *path, const char *settings, ifit_error *error) {
  ifit_options *options = options_from(settings);
  ifit_table *table = ifit_read_table(path, options, error);
  ifit_options_free(options);
  return table;
}

ifit_table *read_table(const char *path, const char *settings) {
  ifit_error error;
  ifit_table *table = try_reading(path, settings, &error);
  require(table, "%s", error.message);
  return table;
}

static const char *keep(ifit_text *text) {
  const char *string = format("%s", ifit_text_view(text));
  ifit_text_free(text);
  return string;
}

outcome read_path(const char *path, const char *settings) {
  ifit_error error = {0};
  ifit_table *table = try_reading(path, settings, &error);
  if (!table) {
    require(error.status == IFIT_BAD_INPUT, "not bad input: %s", error.message);
    return (outcome){"", "", "", format("%s", error.message)};
  }
  ifit_text csv = {0}, explained = {0}, warnings = {0};
  assert_true(ifit_table_write_csv(table, &csv, NULL));
  ifit_table_explain(table, &explained);
  for (size_t i = 0; ifit_table_warning(table, i); i++)
    ifit_text_join(&warnings, "\n", ifit_table_warning(table, i));
  ifit_table_free(table);
  return (outcome){keep(&csv), keep(&explained), keep(&warnings), ""};
}

outcome read_text(const char *content, const char *settings) {
  return read_path(scratch_file("data.csv", content), settings);
}

const char *fixture_path(const char *name) {
  return format("%s/tests/fixtures/tables/%s", IFIT_SOURCE_DIR, name);
}

void check_csv(outcome read, const char *expected, const char *file, int line) {
  if (strcmp(read.csv, expected) != 0)
    check_failed(file, line, "expected\n%.400sbut got\n%.400s%s", expected, read.csv, read.message);
}

/* Reports every example that fails, and not only the first. */
static void check_examples(const example *examples, size_t count,
                           bool (*passes)(outcome, const char *)) {
  size_t failures = 0;
  for (const example *e = examples; e < examples + count; e++) {
    const outcome read = read_text(e->content, e->settings);
    if (passes(read, e->expected))
      continue;
    print_error("from\n%.300s\nexpected\n%s\nbut got\n%.300s%.300s%.300s\n\n", e->content,
                e->expected, read.csv, read.message, read.warnings);
    failures++;
  }
  assert_int_equal(failures, 0);
}

static bool has_csv(outcome read, const char *expected) {
  return strcmp(read.csv, expected) == 0;
}

static bool has_message(outcome read, const char *expected) {
  return strstr(read.message, expected) != NULL;
}

static bool has_warning(outcome read, const char *expected) {
  return strstr(read.warnings, expected) != NULL;
}

void check_tables(const example *examples, size_t count) {
  check_examples(examples, count, has_csv);
}

void check_refusals(const example *examples, size_t count) {
  check_examples(examples, count, has_message);
}

void check_warnings(const example *examples, size_t count) {
  check_examples(examples, count, has_warning);
}

uint32_t draw(uint64_t *seed, uint32_t below) {
  *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (uint32_t)((*seed >> 32) * below >> 32);
}
