/* batch.json, beside each result: what was fitted, the result's digest, and its row of the summary.
 * It is written before the result, so that a result.json is never there without being reusable. */
#include "command/batch/batch.h"
#include "io/json.h"

#include "core/escape.h"
#include "core/files.h"
#include "report/page.h"
#include "result/json_result.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static json_t *load(const ifit_batch *batch, const ifit_item *item) {
  ifit_arena arena = {0};
  const char *path = ifit_item_path(batch, item, IFIT_RECORD_FILE, &arena);
  json_t *record = path ? json_load_file(path, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
  ifit_arena_free(&arena);
  return record;
}

static bool matches(const json_t *record, const char *key, ifit_digest digest) {
  return *digest.hex && strcmp(ifit_json_text(record, key), digest.hex) == 0;
}

bool ifit_record_stands(ifit_task *task) {
  json_t *record = load(task->batch, task->item);
  bool stands = json_is_object(json_object_get(record, "row"));
  for (int i = 0; i < IFIT_OUTPUT_FILES && stands; i++) {
    const char *path =
        ifit_item_path(task->batch, task->item, ifit_output_file_names[i], &task->arena);
    stands = path && (i == IFIT_RESULT_FILE ? matches(record, "sha256", ifit_file_digest(path))
                                            : access(path, F_OK) == 0);
  }
  stands = stands && matches(record, "fingerprint", ifit_task_fingerprint(task));
  json_decref(record);
  return stands;
}

static bool remove_file(const ifit_batch *batch, const ifit_item *item, const char *file,
                        ifit_error *error) {
  ifit_arena arena = {0};
  const char *path = ifit_item_path(batch, item, file, &arena);
  const bool removed = path ? unlink(path) == 0 || errno == ENOENT ||
                                  ifit_fail(error, "%s: cannot replace: %s", path, strerror(errno))
                            : ifit_no_memory(error);
  ifit_arena_free(&arena);
  return removed;
}

bool ifit_record_forget(const ifit_batch *batch, const ifit_item *item, ifit_error *error) {
  return remove_file(batch, item, IFIT_RECORD_FILE, error);
}

static json_t *describe_result(const ifit_digest *fingerprint, const ifit_result *result) {
  char *text = ifit_result_format(result, IFIT_JSON, NULL);
  if (!text)
    return NULL;
  ifit_digest digest;
  SHA256Data((const uint8_t *)text, strlen(text), digest.hex);
  free(text);
  return json_pack("{ss ss so}", "fingerprint", fingerprint->hex, "sha256", digest.hex, "row",
                   ifit_row_of_result(result->json));
}

static json_t *describe_failure(const ifit_error *failure) {
  return json_pack("{sb s{ss so}}", "bad_input", failure->status == IFIT_BAD_INPUT, "row", "status",
                   "failed", "message", ifit_json_string(failure->message));
}

bool ifit_record_store(ifit_task *task, const ifit_digest *fingerprint, const ifit_result *result,
                       const ifit_error *failure, ifit_error *error) {
  const char *folder = ifit_item_path(task->batch, task->item, "", &task->arena);
  json_t *record = result ? describe_result(fingerprint, result) : describe_failure(failure);
  ifit_file file = {IFIT_RECORD_FILE};
  ifit_text_json(&file.content, record);
  json_decref(record);
  bool stored = folder || ifit_no_memory(error);
  if (stored && !result)
    ifit_page_remove(&(ifit_destination){folder});
  /* A new result replaces the other files itself. */
  for (int i = 0; i < IFIT_OUTPUT_FILES && stored; i++)
    if (i == IFIT_RESULT_FILE || !result)
      stored = remove_file(task->batch, task->item, ifit_output_file_names[i], error);
  stored = stored && ifit_write_files(folder, &file, 1, error) &&
           (!result || ifit_result_write(result, folder, error));
  ifit_text_free(&file.content);
  if (!stored)
    ifit_record_forget(task->batch, task->item, NULL);
  return stored;
}

static ifit_batch_outcome outcome_of(const json_t *record, const ifit_item *item) {
  if (!json_is_object(json_object_get(record, "row")))
    return IFIT_BATCH_PENDING;
  if (json_object_get(record, "sha256"))
    return item->reused ? IFIT_BATCH_REUSED : IFIT_BATCH_FITTED;
  return json_is_true(json_object_get(record, "bad_input")) ? IFIT_BATCH_BAD_INPUT
                                                            : IFIT_BATCH_FAILED;
}

json_t *ifit_record_row(const ifit_batch *batch, size_t index, ifit_batch_outcome *outcome) {
  const ifit_item *item = &batch->items[index];
  /* An item that was never handed out may still have the record of an earlier batch. */
  json_t *record = item->reused || index < batch->next ? load(batch, item) : NULL;
  *outcome = outcome_of(record, item);
  json_t *row = json_pack("{so ss ss so*}", "input", ifit_json_string(item->input), "status",
                          "pending", "message", "", "folder",
                          *outcome <= IFIT_BATCH_REUSED ? ifit_json_string(item->name) : NULL);
  if (*outcome != IFIT_BATCH_PENDING && json_object_update(row, json_object_get(record, "row"))) {
    json_decref(row);
    row = NULL;
  }
  json_decref(record);
  return row;
}
