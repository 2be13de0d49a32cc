#include "io/study.h"

#include "io/experiment_settings.h"
#include "io/table_settings.h"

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

bool ifit_means_all(const ifit_setting *setting) {
  return setting && (strcmp(setting->value, "all") == 0 || strcmp(setting->value, "*") == 0);
}

/* Puts back the choice of one sheet or run that "all" has replaced. */
static bool restore(ifit_options *options, const ifit_setting *chosen, const ifit_options *top,
                    ifit_error *error) {
  if (!chosen || !ifit_means_all(ifit_options_get(top, chosen->key->name)))
    return true;
  ifit_options_remove(options, chosen->key->name, NULL);
  return ifit_options_add(options, *chosen, error);
}

bool ifit_options_override(ifit_options *options, const ifit_options *top, ifit_error *error) {
  const ifit_setting *sheet = ifit_options_get(options, "sheet");
  const ifit_setting *run = ifit_options_get(options, "run");
  for (const char *const *given = ifit_pressing_keys; *given; given++)
    for (const char *const *key = ifit_pressing_keys; *key && ifit_options_get(top, *given); key++)
      ifit_options_remove(options, *key, NULL);
  for (const ifit_setting *s = ifit_options_get(top, "fix"); s; s = ifit_setting_next(s)) {
    ifit_options_remove(options, "bound", s->name);
    ifit_options_remove(options, "start", s->name);
    ifit_options_remove(options, "prior", s->name);
  }
  for (const ifit_setting *s = ifit_options_get(top, "prior"); s; s = ifit_setting_next(s))
    ifit_options_remove(options, "fix", s->name);
  for (const ifit_setting *s = ifit_options_get(top, "bound"); s; s = ifit_setting_next(s))
    ifit_options_remove(options, "fix", s->name);
  return ifit_options_merge(options, top, error) && restore(options, sheet, top, error) &&
         restore(options, run, top, error);
}

bool ifit_is_study_file(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0);
}

ifit_table *ifit_entry_read(const ifit_entry *entry, const ifit_options *options,
                            ifit_error *error) {
  if (entry->path)
    return ifit_read_table(entry->path, options, error);
  const ifit_setting *lines = ifit_options_get(options, "lines");
  const ifit_setting *part = lines ? lines : ifit_options_get(options, "channel");
  if (!part)
    return ifit_read_arrays(&entry->arrays, options, error);
  (void)ifit_reject(error,
                    "%s: this picks a part of a file; of a table in memory, give only that part",
                    part->origin);
  return NULL;
}

bool ifit_arrays_of(const ifit_data *data, ifit_arrays *arrays, ifit_error *error) {
  bool complete =
      data && data->size >= sizeof *data && data->name && data->headers && data->numbers;
  for (size_t i = 0; complete && i < data->column_count; i++)
    complete = data->headers[i] && (data->numbers[i] || (data->texts && data->texts[i]));
  if (!complete)
    return ifit_reject(error, "a table in memory needs its size, a name, headers and columns");
  *arrays = (ifit_arrays){data->name,    data->column_count, data->row_count,
                          data->headers, data->numbers,      data->texts};
  return true;
}
