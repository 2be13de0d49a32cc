/* What is checked before a batch changes anything. */
#include "command/batch/batch.h"

#include "core/files.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
  dev_t device;
  ino_t inode;
} identity;

/* The summary, the index and the items' folders, as far as they exist. */
typedef struct {
  const ifit_batch *batch;
  identity *files;
  size_t count;
} outputs;

static int by_identity(const void *a, const void *b) {
  const identity *x = a, *y = b;
  return x->device != y->device ? (x->device > y->device) - (x->device < y->device)
                                : (x->inode > y->inode) - (x->inode < y->inode);
}

static void add_output(outputs *all, const char *path) {
  struct stat status;
  if (stat(path, &status) == 0)
    all->files[all->count++] = (identity){status.st_dev, status.st_ino};
}

static bool add_outputs(outputs *all, ifit_error *error) {
  const ifit_batch *batch = all->batch;
  add_output(all, batch->summary_path);
  add_output(all, batch->index_path);
  bool added = true;
  for (size_t i = 0; i < batch->count && added; i++) {
    ifit_arena arena = {0};
    const char *folder = ifit_item_path(batch, &batch->items[i], "", &arena);
    added = folder ? ifit_check_folder(folder, error) : ifit_no_memory(error);
    if (added)
      add_output(all, folder);
    ifit_arena_free(&arena);
  }
  qsort(all->files, all->count, sizeof *all->files, by_identity);
  return added;
}

static bool is_output(const outputs *all, const char *path) {
  struct stat status;
  return path && stat(path, &status) == 0 &&
         bsearch(&(identity){status.st_dev, status.st_ino}, all->files, all->count,
                 sizeof *all->files, by_identity);
}

/* Releases the path, which may be NULL. */
static bool lies_in_output(const outputs *all, char *path) {
  const bool inside = path && is_output(all, dirname(path));
  free(path);
  return inside;
}

/* A link is at risk both where it lies and where it leads. */
static bool check_input(const outputs *all, const char *path, ifit_error *error) {
  if (!path || !(is_output(all, path) || lies_in_output(all, strdup(path)) ||
                 lies_in_output(all, realpath(path, NULL))))
    return true;
  return ifit_reject(error,
                     "the input %s lies among the outputs in %s, and could be written over; leave "
                     "it out, or choose another folder with --out",
                     path, all->batch->folder);
}

static bool check_inputs_of(const outputs *all, const ifit_item *item, ifit_error *error) {
  ifit_task task;
  const bool opened = ifit_task_open(&task, all->batch, item, NULL);
  bool safe = check_input(all, item->input, error);
  for (const char *const *file = task.files; opened && safe && *file; file++)
    safe = check_input(all, *file, error);
  ifit_task_close(&task);
  return safe;
}

bool ifit_batch_check_outputs(const ifit_batch *batch, ifit_error *error) {
  outputs all = {batch, calloc(batch->count + 2, sizeof(identity))};
  bool safe = (all.files || ifit_no_memory(error)) && ifit_check_folder(batch->folder, error) &&
              add_outputs(&all, error) && check_input(&all, batch->list, error) &&
              check_input(&all, batch->template_path, error);
  for (size_t i = 0; i < batch->count && all.count > 0 && safe; i++)
    safe = check_inputs_of(&all, &batch->items[i], error);
  free(all.files);
  return safe;
}

static bool stop_at_once(void *context, const char *stage, double fraction) {
  (void)context, (void)stage, (void)fraction;
  return false;
}

/* Starts an item's fit and stops it. True if the fit was refused. */
static bool is_refused(const ifit_batch *batch, const ifit_item *item, ifit_error *why) {
  ifit_task task;
  bool refused = !ifit_task_open(&task, batch, item, why);
  if (!refused) {
    ifit_result *result = ifit_task_fit(&task, 1, stop_at_once, NULL, why);
    refused = !result && why->status == IFIT_BAD_INPUT;
    ifit_result_free(result);
  }
  ifit_task_close(&task);
  return refused;
}

/* A message starts with the place of the fault. */
static bool blames_settings(const ifit_batch *batch, const char *message) {
  const char *template = batch->template_path;
  return strncmp(message, "--", 2) == 0 ||
         (template && strncmp(message, template, strlen(template)) == 0);
}

bool ifit_batch_check_settings(ifit_batch *batch, ifit_error *error) {
  ifit_error blame = {IFIT_OK};
  for (size_t i = 0; i < batch->count; i++) {
    ifit_error why;
    if (ifit_should_stop(&batch->progress) || !is_refused(batch, &batch->items[i], &why))
      return true;
    if (blame.status == IFIT_OK && blames_settings(batch, why.message))
      blame = why;
  }
  return blame.status == IFIT_OK || ifit_reject(error, "%s", blame.message);
}
