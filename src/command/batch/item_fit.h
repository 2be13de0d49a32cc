/* Fitting one item of a batch. */
#ifndef IFIT_COMMAND_BATCH_ITEM_FIT_H
#define IFIT_COMMAND_BATCH_ITEM_FIT_H

#include "command/batch/state.h"
#include "core/digest.h"

typedef struct {
  int threads;
  ifit_progress_handler *on_progress;
  void *progress_context;
  ifit_digest *fingerprint; /* takes that of what is fitted; or NULL */
} ifit_item_run;

/* Fits the item's study, or compares its `models`. Nothing is written. */
ifit_result *ifit_item_fit(const ifit_batch *batch, const ifit_batch_item *item,
                           const ifit_item_run *run, ifit_error *error);

#endif
