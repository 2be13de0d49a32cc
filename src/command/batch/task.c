/* One item's study and flags. */
#include "command/batch/batch.h"

#include <impactfit/compare.h>

#include <string.h>

static bool set_flag(ifit_task *task, const char *key, const char *value, ifit_error *error) {
  ifit_options_remove(&task->flags, key, NULL);
  return value ? ifit_options_set(&task->flags, key, value, error) : ifit_no_memory(error);
}

/* A title that the whole batch shares would not tell the reports apart. */
static bool set_title(ifit_task *task, ifit_error *error) {
  const char *shared = task->batch->title, *name = task->item->name;
  if (shared)
    return set_flag(task, "title", ifit_arena_printf(&task->arena, "%s: %s", shared, name), error);
  return !task->batch->template_path || set_flag(task, "title", name, error);
}

/* Returns the new count. Without `files`, it only counts. */
static size_t add_named_files(const ifit_options *options, const char **files, size_t count) {
  for (const ifit_setting *s = options->first; s; s = s->next)
    if (strcmp(s->key->placeholder, "FILE") == 0) {
      if (files)
        files[count] = s->value;
      count++;
    }
  return count;
}

static size_t add_files(const ifit_task *task, const char **files) {
  size_t count = add_named_files(&task->flags, files, 0);
  count = add_named_files(&task->study->options, files, count);
  for (const ifit_entry *entry = task->study->first; entry; entry = entry->next) {
    if (files)
      files[count] = entry->path;
    count = add_named_files(&entry->options, files, count + 1);
  }
  return count;
}

bool ifit_task_open(ifit_task *task, const ifit_batch *batch, const ifit_item *item,
                    ifit_error *error) {
  *task = (ifit_task){batch, item, ifit_study_new()};
  if (!task->study)
    return ifit_no_memory(error);
  if (!(batch->template_path ? ifit_template_apply(batch, item->input, task->study, error)
                             : ifit_study_add_file(task->study, item->input, NULL, error)) ||
      !ifit_options_merge(&task->flags, &batch->flags, error) || !set_title(task, error))
    return false;
  task->files = IFIT_NEW(&task->arena, const char *, add_files(task, NULL) + 1);
  if (task->files)
    add_files(task, task->files);
  return task->files || ifit_no_memory(error);
}

void ifit_task_close(ifit_task *task) {
  ifit_study_free(task->study);
  ifit_arena_free(&task->flags.arena);
  ifit_arena_free(&task->arena);
}

ifit_result *ifit_task_fit(ifit_task *task, int threads, ifit_progress_handler *handler,
                           void *context, ifit_error *error) {
  if (!set_flag(task, "threads", ifit_arena_printf(&task->arena, "%d", threads), error) ||
      !set_flag(task, "out", ifit_item_path(task->batch, task->item, "", &task->arena), error))
    return NULL;
  ifit_options_on_progress(&task->flags, handler, context);
  const bool compares = ifit_options_get(&task->flags, "models") ||
                        (ifit_options_get(&task->study->options, "models") &&
                         !ifit_options_get(&task->flags, "model"));
  return (compares ? ifit_compare : ifit_fit)(task->study, &task->flags, error);
}
