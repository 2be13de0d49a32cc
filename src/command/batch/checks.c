#include "command/batch/checks.h"

#include "command/batch/item_fit.h"
#include "core/files.h"
#include "io/batch/task.h"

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
  if (x->device != y->device)
    return x->device < y->device ? -1 : 1;
  return (x->inode > y->inode) - (x->inode < y->inode);
}

static void add_output(outputs *all, const char *path) {
  struct stat status;
  if (stat(path, &status) == 0)
    all->files[all->count++] = (identity){status.st_dev, status.st_ino};
}

static bool add_item_folder(outputs *all, const ifit_batch_item *item, ifit_error *error) {
  ifit_arena arena = {0};
  const char *folder = ifit_item_path(all->batch, item, "", &arena);
  const bool is_writable = folder ? ifit_check_folder(folder, error) : ifit_no_memory(error);
  if (is_writable)
    add_output(all, folder);
  ifit_arena_free(&arena);
  return is_writable;
}

/* Lists and sorts the outputs, and rejects a folder that cannot be written. */
static bool list_outputs(outputs *all, ifit_error *error) {
  const ifit_batch *batch = all->batch;
  if (!ifit_check_folder(batch->settings.folder, error))
    return false;
  add_output(all, batch->summary_path);
  add_output(all, batch->index_path);
  for (size_t i = 0; i < batch->count; i++)
    if (!add_item_folder(all, &batch->items[i], error))
      return false;
  qsort(all->files, all->count, sizeof *all->files, by_identity);
  return true;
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
static bool is_at_risk(const outputs *all, const char *path) {
  return is_output(all, path) || lies_in_output(all, strdup(path)) ||
         lies_in_output(all, realpath(path, NULL));
}

/* `path` may be NULL. */
static bool check_input(const outputs *all, const char *path, ifit_error *error) {
  if (!path || !is_at_risk(all, path))
    return true;
  return ifit_reject(error,
                     "the input %s lies among the outputs in %s, and could be written over; leave "
                     "it out, or choose another folder with --out",
                     path, all->batch->settings.folder);
}

/* The item's own file, and those that its study names. */
static bool check_item(const outputs *all, const ifit_batch_item *item, ifit_error *error) {
  if (!check_input(all, item->input, error))
    return false;
  ifit_batch_task task;
  bool safe = true;
  if (ifit_batch_task_open(&task, &all->batch->settings, item->input, item->name, NULL))
    for (const char *const *file = task.files; safe && *file; file++)
      safe = check_input(all, *file, error);
  ifit_batch_task_close(&task);
  return safe;
}

static bool check_inputs(const outputs *all, ifit_error *error) {
  const ifit_batch *batch = all->batch;
  if (all->count == 0)
    return true;
  if (!check_input(all, batch->settings.list, error) ||
      !check_input(all, batch->settings.template.path, error))
    return false;
  for (size_t i = 0; i < batch->count; i++)
    if (!check_item(all, &batch->items[i], error))
      return false;
  return true;
}

bool ifit_batch_check_outputs(const ifit_batch *batch, ifit_error *error) {
  outputs all = {batch, calloc(batch->count + 2, sizeof(identity))};
  if (!all.files)
    return ifit_no_memory(error);
  const bool safe = list_outputs(&all, error) && check_inputs(&all, error);
  free(all.files);
  return safe;
}

static bool stop_at_once(void *context, const char *stage, double fraction) {
  (void)context, (void)stage, (void)fraction;
  return false;
}

/* Starts an item's fit and stops it. True if its input or settings were rejected. */
static bool is_refused(const ifit_batch *batch, const ifit_batch_item *item, ifit_error *why) {
  const ifit_item_run trial = {.threads = 1, .on_progress = stop_at_once};
  ifit_result *result = ifit_item_fit(batch, item, &trial, why);
  const bool refused = !result && why->status == IFIT_BAD_INPUT;
  ifit_result_free(result);
  return refused;
}

/* A message starts with the place of the fault. */
static bool blames_settings(const ifit_batch *batch, const char *message) {
  const char *template = batch->settings.template.path;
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
