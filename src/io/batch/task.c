#include "io/batch/task.h"

#include "io/study.h"

#include <string.h>

/* A `value` of NULL means that memory ran out. */
static bool replace_option(ifit_batch_task *task, const char *key, const char *value,
                           ifit_error *error) {
  if (!value)
    return ifit_no_memory(error);
  ifit_options_remove(task->options, key, NULL);
  return ifit_options_set(task->options, key, value, error);
}

/* A title that the whole batch shares would not tell the reports apart. */
static bool set_title(ifit_batch_task *task, const char *name, ifit_error *error) {
  const char *shared = ifit_batch_title(task->settings);
  if (!shared && !task->settings->template.path)
    return true;
  const char *title = shared ? ifit_arena_printf(&task->arena, "%s: %s", shared, name) : name;
  return replace_option(task, "title", title, error);
}

/* Returns the new count. Without `files`, it only counts. */
static size_t add_named_files(const ifit_options *options, const char **files, size_t count) {
  for (const ifit_setting *s = options->first; s; s = s->next) {
    if (strcmp(s->key->placeholder, "FILE") != 0)
      continue;
    if (files)
      files[count] = s->value;
    count++;
  }
  return count;
}

static size_t add_files(const ifit_batch_task *task, const char **files) {
  size_t count = add_named_files(task->options, files, 0);
  count = add_named_files(&task->study->options, files, count);
  for (const ifit_entry *entry = task->study->first; entry; entry = entry->next) {
    if (files)
      files[count] = entry->path;
    count = add_named_files(&entry->options, files, count + 1);
  }
  return count;
}

/* The flag --model picks one law even where the study lists several. */
static bool compares(const ifit_batch_task *task) {
  if (ifit_options_get(task->options, "models"))
    return true;
  return ifit_options_get(&task->study->options, "models") &&
         !ifit_options_get(task->options, "model");
}

static bool fill_study(const ifit_batch_task *task, const char *input, ifit_error *error) {
  if (task->settings->template.path)
    return ifit_study_template_apply(&task->settings->template, input, task->study, error);
  return ifit_study_add_file(task->study, input, NULL, error);
}

bool ifit_batch_task_open(ifit_batch_task *task, const ifit_batch_settings *settings,
                          const char *input, const char *name, ifit_error *error) {
  *task = (ifit_batch_task){settings, ifit_study_new(), ifit_options_new()};
  if (!task->study || !task->options)
    return ifit_no_memory(error);
  if (!fill_study(task, input, error) ||
      !ifit_options_merge(task->options, settings->fit_options, error) ||
      !set_title(task, name, error))
    return false;
  task->compares = compares(task);
  task->files = IFIT_NEW(&task->arena, const char *, add_files(task, NULL) + 1);
  if (!task->files)
    return ifit_no_memory(error);
  add_files(task, task->files);
  return true;
}

bool ifit_batch_task_assign(ifit_batch_task *task, int threads, const char *folder,
                            ifit_error *error) {
  return replace_option(task, "threads", ifit_arena_printf(&task->arena, "%d", threads), error) &&
         replace_option(task, "force", task->settings->force ? "yes" : "no", error) &&
         replace_option(task, "out", folder, error);
}

void ifit_batch_task_close(ifit_batch_task *task) {
  ifit_study_free(task->study);
  ifit_options_free(task->options);
  ifit_arena_free(&task->arena);
}
