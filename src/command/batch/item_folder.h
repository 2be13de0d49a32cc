/* An item's folder: its result, and the record (batch.json) from which a batch resumes and makes
 * its summary. The record is written first, so a result.json is never there without being reusable.
 */
#ifndef IFIT_COMMAND_BATCH_ITEM_FOLDER_H
#define IFIT_COMMAND_BATCH_ITEM_FOLDER_H

#include "command/batch/state.h"
#include "core/digest.h"

/* Whether the folder holds the whole result of fitting the item as it is now. */
bool ifit_item_is_reusable(const ifit_batch *batch, const ifit_batch_item *item);

/* Gives a record of release 0.1.0 the verdict of its result. If that fails, the row has none. */
void ifit_item_update_record(const ifit_batch *batch, const ifit_batch_item *item);

/* Rejects a folder in which the item's files would replace a user's own. */
bool ifit_item_check_folder(const ifit_batch *batch, const ifit_batch_item *item,
                            ifit_error *error);

/* What to tell the user if `result` is about to replace that of another input, or NULL. */
const char *ifit_item_replacement(const ifit_batch *batch, const ifit_batch_item *item,
                                  const ifit_result *result, ifit_arena *arena);

/* Removes the record, which makes the item pending. */
bool ifit_item_forget(const ifit_batch *batch, const ifit_batch_item *item, ifit_error *error);

/* Each replaces what the folder holds. If that fails, the item is left pending. */
bool ifit_item_store_result(const ifit_batch *batch, const ifit_batch_item *item,
                            const ifit_result *result, const ifit_digest *fingerprint,
                            ifit_error *error);
bool ifit_item_store_failure(const ifit_batch *batch, const ifit_batch_item *item,
                             const ifit_error *failure, ifit_error *error);

/* Reads an item's row of the summary into `arena`, where running out of memory shows. */
ifit_batch_outcome ifit_item_read_row(const ifit_batch *batch, size_t index, ifit_batch_row *row,
                                      ifit_arena *arena);

#endif
