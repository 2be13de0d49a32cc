/* The public functions that add a study file, a data file or columns to a study. */
#include "core/files.h"
#include "io/study.h"
#include "io/study_file.h"

#include <string.h>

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
