/* Beginning a batch: taking over its folder, and finding where the last batch there ended. */
#include "command/batch/checks.h"
#include "command/batch/item_folder.h"
#include "core/files.h"
#include "core/parallel.h"

#include <string.h>

static bool take_folder(ifit_batch *batch, ifit_error *error) {
  const char *folder = batch->settings.folder;
  if (!ifit_make_folder(folder, error) ||
      !ifit_lock_folder(&batch->lock, folder, &batch->arena, error))
    return false;
  if (batch->lock.refusal)
    ifit_batch_warn(batch, "no-lock", "%s cannot be locked (%s); run one batch there at a time",
                    folder, strerror(batch->lock.refusal));
  return true;
}

static void sweep_item_drafts(const ifit_batch *batch, const ifit_batch_item *item) {
  ifit_arena arena = {0};
  const char *folder = ifit_item_path(batch, item, "", &arena);
  if (folder)
    ifit_sweep_drafts(folder);
  ifit_arena_free(&arena);
}

static void review_item(void *context, size_t index) {
  ifit_batch *batch = context;
  if (ifit_should_stop(&batch->progress))
    return;
  ifit_batch_item *item = &batch->items[index];
  item->reused = ifit_item_is_reusable(batch, item);
  sweep_item_drafts(batch, item);
  if (item->reused)
    ifit_item_update_record(batch, item);
}

/* Marks the items whose results can be reused, and removes the drafts that a killed batch left. */
static void find_reusable(ifit_batch *batch) {
  ifit_sweep_drafts(batch->settings.folder);
  ifit_parallel_for(batch->settings.threads, batch->count, review_item, batch);
  batch->waiting = 0;
  for (size_t i = 0; i < batch->count; i++)
    batch->waiting += !batch->items[i].reused;
}

static bool check_items(const ifit_batch *batch, ifit_error *error) {
  for (size_t i = 0; i < batch->count; i++)
    if (!batch->items[i].reused && !ifit_item_check_folder(batch, &batch->items[i], error))
      return false;
  return true;
}

bool ifit_batch_begin(ifit_batch *batch, ifit_error *error) {
  if (!batch || batch->lock.path)
    return ifit_reject(error, "ifit_batch_begin needs a batch that has not been begun");
  ifit_progress_stage(&batch->progress, "checking", 0, 1);
  const ifit_destination to = ifit_batch_destination(batch);
  if (!ifit_batch_check_outputs(batch, error) || !ifit_destination_check(&to, error) ||
      !ifit_batch_check_settings(batch, error) || !take_folder(batch, error))
    return false;
  find_reusable(batch);
  /* A batch that is stopped here leaves the folder as it was. */
  if (batch->progress.stopped)
    return ifit_fail(error, "interrupted before any fit began");
  if (!check_items(batch, error))
    return false;
  /* The summary would describe results that are about to be replaced. */
  if (batch->waiting > 0 && !ifit_destination_clear(&to, error))
    return false;
  batch->begun = true;
  return true;
}
