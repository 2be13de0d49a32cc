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

static const double *copy_numbers(const double *numbers, size_t rows, ifit_arena *arena) {
  double *copy = IFIT_NEW(arena, double, rows);
  return copy ? memcpy(copy, numbers, rows * sizeof *copy) : NULL;
}

static const char *const *copy_texts(const char *const *texts, size_t rows, ifit_arena *arena) {
  const char **copy = IFIT_NEW(arena, const char *, rows);
  for (size_t i = 0; copy && i < rows; i++)
    copy[i] = texts[i] ? ifit_arena_printf(arena, "%s", texts[i]) : NULL;
  return copy;
}

static void copy_arrays(ifit_arrays *arrays, ifit_arena *arena) {
  const double **columns = IFIT_NEW(arena, const double *, arrays->count);
  const char *const **texts = IFIT_NEW(arena, const char *const *, arrays->count);
  for (size_t i = 0; i < arrays->count && !arena->failed; i++)
    if (arrays->texts && arrays->texts[i])
      texts[i] = copy_texts(arrays->texts[i], arrays->rows, arena);
    else
      columns[i] = copy_numbers(arrays->columns[i], arrays->rows, arena);
  arrays->headers = copy_texts(arrays->headers, arrays->count, arena);
  arrays->columns = columns;
  arrays->texts = texts;
}

bool ifit_study_add_data(ifit_study *study, const ifit_data *data, const ifit_options *options,
                         ifit_error *error) {
  if (!study)
    return ifit_reject(error, "ifit_study_add_data needs a study");
  ifit_arrays arrays;
  if (!ifit_arrays_of(data, &arrays, error))
    return false;
  copy_arrays(&arrays, &study->arena);
  ifit_entry *entry = add_entry(study, arrays.name, options, error);
  if (!entry)
    return false;
  entry->arrays = arrays;
  entry->arrays.name = entry->name;
  return true;
}

bool ifit_study_add_columns(ifit_study *study, const char *name, size_t count,
                            const char *const *headers, const double *const *columns, size_t rows,
                            const ifit_options *options, ifit_error *error) {
  const ifit_data data = {sizeof data, name, count, rows, headers, columns};
  if (!study || !ifit_arrays_of(&data, &(ifit_arrays){0}, NULL))
    return ifit_reject(error, "ifit_study_add_columns needs a study, a name, headers and columns");
  return ifit_study_add_data(study, &data, options, error);
}
