#include "command/batch/item_fit.h"

#include "io/batch/fingerprint.h"

#include <impactfit/compare.h>

static ifit_result *run_task(ifit_batch_task *task, const char *folder, const ifit_item_run *run,
                             ifit_error *error) {
  /* Before the fit, so that a file that changes meanwhile is fitted again next time. */
  if (run->fingerprint)
    *run->fingerprint = ifit_batch_fingerprint(task);
  if (!ifit_batch_task_assign(task, run->threads, folder, error))
    return NULL;
  ifit_options_on_progress(task->options, run->on_progress, run->progress_context);
  if (task->compares)
    return ifit_compare(task->study, task->options, error);
  return ifit_fit(task->study, task->options, error);
}

ifit_result *ifit_item_fit(const ifit_batch *batch, const ifit_batch_item *item,
                           const ifit_item_run *run, ifit_error *error) {
  ifit_batch_task task;
  ifit_result *result = NULL;
  if (ifit_batch_task_open(&task, &batch->settings, item->input, item->name, error))
    result = run_task(&task, ifit_item_path(batch, item, "", &task.arena), run, error);
  ifit_batch_task_close(&task);
  return result;
}
