#include "command/batch/item_folder.h"

#include "command/replacement.h"
#include "core/escape.h"
#include "core/files.h"
#include "io/batch/documents.h"
#include "io/batch/fingerprint.h"
#include "result/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const ifit_batch_record no_record = {IFIT_ROW_PENDING, .message = ""};

static ifit_batch_record read_record(const ifit_batch *batch, const ifit_batch_item *item,
                                     ifit_arena *arena) {
  const char *path = ifit_item_path(batch, item, IFIT_RECORD_FILE, arena);
  return path ? ifit_read_batch_record(path, arena) : no_record;
}

static bool matches(const char *recorded, ifit_digest digest) {
  return *digest.hex && strcmp(recorded, digest.hex) == 0;
}

static bool holds_result_of(const ifit_batch *batch, const ifit_batch_item *item,
                            ifit_batch_task *task) {
  const ifit_batch_record record = read_record(batch, item, &task->arena);
  if (!record.fit)
    return false;
  for (int i = 0; i < IFIT_OUTPUT_FILES; i++) {
    const char *path = ifit_item_path(batch, item, ifit_output_file_names[i], &task->arena);
    if (!path || access(path, F_OK) != 0)
      return false;
    if (i == IFIT_RESULT_FILE && !matches(record.sha256, ifit_file_digest(path)))
      return false;
  }
  return matches(record.fingerprint, ifit_batch_fingerprint(task));
}

bool ifit_item_is_reusable(const ifit_batch *batch, const ifit_batch_item *item) {
  ifit_batch_task task;
  const bool opened = ifit_batch_task_open(&task, &batch->settings, item->input, item->name, NULL);
  const bool reusable = opened && holds_result_of(batch, item, &task);
  ifit_batch_task_close(&task);
  return reusable;
}

/* A batch takes the page beside the record of a fit for its own, whatever that holds, so that a
 * stored batch can do without its large pages. */
static bool has_stand_in_page(const ifit_batch *batch, const ifit_batch_item *item) {
  ifit_arena arena = {0};
  const char *page = ifit_item_path(batch, item, ifit_output_file_names[IFIT_REPORT_FILE], &arena);
  const bool stands_in = page && ifit_authorship_of(page, IFIT_FIT_OUTPUT) == IFIT_FILE_FOREIGN &&
                         read_record(batch, item, &arena).fit;
  ifit_arena_free(&arena);
  return stands_in;
}

bool ifit_item_check_folder(const ifit_batch *batch, const ifit_batch_item *item,
                            ifit_error *error) {
  ifit_arena arena = {0};
  const ifit_destination to = {ifit_item_path(batch, item, "", &arena), IFIT_FIT_OUTPUT,
                               batch->settings.force};
  const char *result =
      ifit_item_path(batch, item, ifit_output_file_names[IFIT_RESULT_FILE], &arena);
  bool usable = !arena.failed || ifit_no_memory(error);
  for (int i = 0; i < IFIT_OUTPUT_FILES && usable; i++)
    if (i != IFIT_REPORT_FILE || !has_stand_in_page(batch, item))
      usable = ifit_destination_check_file(&to, ifit_output_file_names[i], error);
  /* Beside a result, a record that cannot be read is a damaged one. */
  if (usable && ifit_authorship_of(result, to.kind) != IFIT_FILE_OURS)
    usable = ifit_destination_check_file(&to, IFIT_RECORD_FILE, error);
  ifit_arena_free(&arena);
  return usable;
}

const char *ifit_item_replacement(const ifit_batch *batch, const ifit_batch_item *item,
                                  const ifit_result *result, ifit_arena *arena) {
  const char *folder = ifit_item_path(batch, item, "", arena);
  return folder ? ifit_replacement_notice(result, folder, false, arena) : NULL;
}

/* A `path` of NULL means that memory ran out. */
static bool remove_path(const char *path, ifit_error *error) {
  if (!path)
    return ifit_no_memory(error);
  if (unlink(path) != 0 && errno != ENOENT)
    return ifit_fail(error, "%s: cannot replace: %s", path, strerror(errno));
  return true;
}

static bool remove_file(const ifit_batch *batch, const ifit_batch_item *item, const char *file,
                        ifit_error *error) {
  ifit_arena arena = {0};
  const bool removed = remove_path(ifit_item_path(batch, item, file, &arena), error);
  ifit_arena_free(&arena);
  return removed;
}

bool ifit_item_forget(const ifit_batch *batch, const ifit_batch_item *item, ifit_error *error) {
  if (has_stand_in_page(batch, item) &&
      !remove_file(batch, item, ifit_output_file_names[IFIT_REPORT_FILE], error))
    return false;
  return remove_file(batch, item, IFIT_RECORD_FILE, error);
}

static bool write_record(const char *folder, const ifit_batch_record *record, ifit_error *error) {
  ifit_file file = {IFIT_RECORD_FILE};
  ifit_write_batch_record(&file.content, record);
  const bool written = ifit_write_file(folder, &file, error);
  ifit_text_free(&file.content);
  return written;
}

void ifit_item_update_record(const ifit_batch *batch, const ifit_batch_item *item) {
  ifit_arena arena = {0};
  ifit_batch_record record = read_record(batch, item, &arena);
  const char *folder = ifit_item_path(batch, item, "", &arena);
  const bool is_old = folder && record.fit && record.fit->quality == IFIT_FITS_UNSTATED;
  ifit_result *result = is_old ? ifit_result_read(folder, NULL) : NULL;
  if (result) {
    record.fit->quality = result->fits->quality;
    record.fit->verdict = result->fits->verdict;
    record.fit->level = result->fits->level;
    write_record(folder, &record, NULL);
  }
  ifit_result_free(result);
  ifit_arena_free(&arena);
}

static bool store_result(const ifit_batch *batch, const ifit_batch_item *item,
                         const ifit_result *result, const ifit_digest *fingerprint,
                         ifit_arena *arena, ifit_error *error) {
  char *json = ifit_result_format(result, IFIT_JSON, error);
  if (!json)
    return false;
  const ifit_digest digest = ifit_bytes_digest(json, strlen(json));
  free(json);
  ifit_fit_outline outline = ifit_outline_result(result, arena);
  const char *folder = ifit_item_path(batch, item, "", arena);
  if (arena->failed)
    return ifit_no_memory(error);
  /* The old result must not stand beside the new record. */
  if (!ifit_destination_clear(&(ifit_destination){folder, IFIT_FIT_OUTPUT}, error))
    return false;
  const ifit_batch_record record = {IFIT_ROW_OK, &outline, fingerprint->hex, digest.hex};
  return write_record(folder, &record, error) && ifit_result_write(result, folder, error);
}

static bool store_failure(const ifit_batch *batch, const ifit_batch_item *item,
                          const ifit_error *failure, ifit_arena *arena, ifit_error *error) {
  const char *folder = ifit_item_path(batch, item, "", arena);
  if (!folder)
    return ifit_no_memory(error);
  if (!ifit_destination_clear(&(ifit_destination){folder, IFIT_FIT_OUTPUT}, error))
    return false;
  const ifit_batch_record record = {IFIT_ROW_FAILED, .message = failure->message,
                                    .bad_input = failure->status == IFIT_BAD_INPUT};
  return write_record(folder, &record, error);
}

bool ifit_item_store_result(const ifit_batch *batch, const ifit_batch_item *item,
                            const ifit_result *result, const ifit_digest *fingerprint,
                            ifit_error *error) {
  ifit_arena arena = {0};
  const bool stored = store_result(batch, item, result, fingerprint, &arena, error);
  ifit_arena_free(&arena);
  if (!stored)
    ifit_item_forget(batch, item, NULL);
  return stored;
}

bool ifit_item_store_failure(const ifit_batch *batch, const ifit_batch_item *item,
                             const ifit_error *failure, ifit_error *error) {
  ifit_arena arena = {0};
  const bool stored = store_failure(batch, item, failure, &arena, error);
  ifit_arena_free(&arena);
  if (!stored)
    ifit_item_forget(batch, item, NULL);
  return stored;
}

ifit_batch_outcome ifit_item_read_row(const ifit_batch *batch, size_t index, ifit_batch_row *row,
                                      ifit_arena *arena) {
  const ifit_batch_item *item = &batch->items[index];
  /* An item that was never handed out may still have the record of an earlier batch. */
  const bool is_current = item->reused || index < batch->next;
  const ifit_batch_record record = is_current ? read_record(batch, item, arena) : no_record;
  *row = (ifit_batch_row){.input = ifit_arena_valid_text(arena, item->input),
                          .status = record.status,
                          .message = record.message,
                          .folder = record.fit ? item->name : NULL,
                          .fit = record.fit};
  if (record.status == IFIT_ROW_OK)
    return item->reused ? IFIT_BATCH_REUSED : IFIT_BATCH_FITTED;
  if (record.status == IFIT_ROW_FAILED)
    return record.bad_input ? IFIT_BATCH_BAD_INPUT : IFIT_BATCH_FAILED;
  return IFIT_BATCH_PENDING;
}
