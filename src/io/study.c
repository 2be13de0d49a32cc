#include "io/study.h"
#include "io/experiment_settings.h"

#include "core/files.h"
#include "experiment/setup.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

ifit_study *ifit_study_new(void) {
  return calloc(1, sizeof(ifit_study));
}

void ifit_study_free(ifit_study *study) {
  if (!study)
    return;
  for (ifit_entry *entry = study->first; entry; entry = entry->next)
    ifit_arena_free(&entry->options.arena);
  ifit_arena_free(&study->options.arena);
  ifit_arena_free(&study->arena);
  free(study);
}

const char *ifit_study_name(const ifit_study *study) {
  const char *path = study->path ? study->path : study->first->name, *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

ifit_entry *ifit_study_append(ifit_study *study, const char *name, ifit_error *error) {
  if (study->count == IFIT_MOST_EXPERIMENTS) {
    (void)ifit_reject(error, "a study can have at most %d experiments", IFIT_MOST_EXPERIMENTS);
    return NULL;
  }
  ifit_entry *entry = IFIT_NEW(&study->arena, ifit_entry, 1);
  const char *copy = ifit_arena_printf(&study->arena, "%s", name);
  if (study->arena.failed) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  entry->name = copy;
  *(study->last ? &study->last->next : &study->first) = entry;
  study->last = entry;
  study->count++;
  return entry;
}

bool ifit_options_override(ifit_options *options, const ifit_options *top, ifit_error *error) {
  for (const char *const *given = ifit_pressing_keys; *given; given++)
    for (const char *const *key = ifit_pressing_keys; *key && ifit_options_get(top, *given); key++)
      ifit_options_remove(options, *key, NULL);
  for (const ifit_setting *s = ifit_options_get(top, "fix"); s; s = ifit_setting_next(s)) {
    ifit_options_remove(options, "bound", s->name);
    ifit_options_remove(options, "start", s->name);
  }
  for (const ifit_setting *s = ifit_options_get(top, "bound"); s; s = ifit_setting_next(s))
    ifit_options_remove(options, "fix", s->name);
  return ifit_options_merge(options, top, error);
}

bool ifit_is_study_file(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0);
}

static bool add_study_file(ifit_study *study, const char *path, const ifit_options *options,
                           ifit_error *error) {
  if (study->path)
    return ifit_reject(error, "%s: a fit takes one study file, and %s is already given", path,
                       study->path);
  study->path = ifit_arena_printf(&study->arena, "%s", path);
  if (!study->path)
    return ifit_no_memory(error);
  ifit_text text = {0};
  const bool read = ifit_read_file(path, IFIT_LARGEST_STUDY_FILE, &text, error) &&
                    ifit_study_parse(study, ifit_text_view(&text), text.length, error);
  ifit_text_free(&text);
  return read && ifit_options_override(&study->options, options, error);
}

static ifit_entry *add_entry(ifit_study *study, const char *name, const ifit_options *options,
                             ifit_error *error) {
  if (!ifit_options_check_uses(options, IFIT_FOR_EXPERIMENT, "a single experiment", error))
    return NULL;
  ifit_entry *entry = ifit_study_append(study, name, error);
  return entry && ifit_options_merge(&entry->options, options, error) ? entry : NULL;
}

bool ifit_study_add_file(ifit_study *study, const char *path, const ifit_options *options,
                         ifit_error *error) {
  if (!study || !path)
    return ifit_reject(error, "ifit_study_add_file needs a study and a path");
  if (ifit_is_study_file(path))
    return add_study_file(study, path, options, error);
  ifit_entry *entry = add_entry(study, path, options, error);
  if (entry)
    entry->path = entry->name;
  return entry != NULL;
}

bool ifit_study_add_columns(ifit_study *study, const char *name, size_t count,
                            const char *const *headers, const double *const *columns, size_t rows,
                            const ifit_options *options, ifit_error *error) {
  bool complete = study && name && headers && columns;
  for (size_t i = 0; complete && i < count; i++)
    complete = headers[i] && columns[i];
  if (!complete)
    return ifit_reject(error, "ifit_study_add_columns needs a study, a name, headers and columns");
  ifit_arena *arena = &study->arena;
  const char **own_headers = IFIT_NEW(arena, const char *, count);
  const double **own_columns = IFIT_NEW(arena, const double *, count);
  for (size_t i = 0; i < count && !arena->failed; i++) {
    double *values = IFIT_NEW(arena, double, rows);
    own_headers[i] = ifit_arena_printf(arena, "%s", headers[i]);
    own_columns[i] = values ? memcpy(values, columns[i], rows * sizeof *values) : NULL;
  }
  ifit_entry *entry = add_entry(study, name, options, error);
  if (!entry)
    return false;
  entry->column_count = count;
  entry->row_count = rows;
  entry->headers = own_headers;
  entry->columns = own_columns;
  return true;
}

ifit_table *ifit_entry_read(const ifit_entry *entry, const ifit_options *options,
                            ifit_error *error) {
  return entry->path ? ifit_table_read(entry->path, options, error)
                     : ifit_table_from_columns(entry->name, entry->column_count, entry->headers,
                                               entry->columns, entry->row_count, options, error);
}
