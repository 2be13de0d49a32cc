/* A batch keeps only its inputs' names in memory. What it knows of a fit is in that fit's record.
 */
#ifndef IFIT_COMMAND_BATCH_BATCH_H
#define IFIT_COMMAND_BATCH_BATCH_H

#include "core/progress.h"
#include "io/json.h"
#include "io/study.h"

#include <impactfit/batch.h>
#include <sha2.h>

#define IFIT_SUMMARY_FILE "summary.csv"
#define IFIT_INDEX_FILE "index.html"
#define IFIT_RECORD_FILE "batch.json"

typedef struct {
  const char *input; /* as the user wrote it */
  const char *name;  /* of its folder */
  bool reused;
} ifit_item;

/* The names that any row has, in the order in which they came: each is a JSON object's keys. */
typedef struct {
  json_t *parameters, *base, *rmse, *validation_rmse;
  bool has_ranking;
  int widest_input;
} ifit_summary_columns;

struct ifit_batch {
  ifit_arena arena;
  ifit_options flags; /* those that go to each fit, and the caller's handlers */
  const char *folder, *summary_path, *index_path;
  const char *list, *title; /* or NULL */
  int threads;

  const char *template_path; /* the study that is fitted to every input, or NULL */
  ifit_text template_text;

  ifit_item *items;
  size_t count, capacity;

  const char *lock_path;
  int lock;
  bool begun, finished;
  size_t waiting;     /* how many items needed fitting at the start */
  atomic_size_t next; /* the items before this one were reused or handed out */
  ifit_progress progress;

  ifit_summary_columns columns;
  size_t outcomes[IFIT_BATCH_PENDING + 1];
};

/* batch.c. Tells the caller's warning handler. */
void ifit_batch_warn(const ifit_batch *batch, const char *code, const char *format, ...)
    IFIT_PRINTF(3, 4);

/* The path of a file in an item's folder, or with "" the folder's. NULL if memory ran out. */
const char *ifit_item_path(const ifit_batch *batch, const ifit_item *item, const char *file,
                           ifit_arena *arena);

/* inputs.c */
/* Adds a file, or the files in a folder. */
bool ifit_batch_add_input(ifit_batch *batch, const char *path, ifit_error *error);
bool ifit_batch_add_list(ifit_batch *batch, const char *path, ifit_error *error);

/* names.c. Drops repeated inputs, and gives each of the rest a folder of its own. */
bool ifit_batch_name_items(ifit_batch *batch, ifit_error *error);

/* template.c. Reads and checks the study that is fitted to every input. */
bool ifit_template_read(ifit_batch *batch, const char *path, ifit_error *error);

/* Fills an empty study from the template, for one specimen's file. */
bool ifit_template_apply(const ifit_batch *batch, const char *input, ifit_study *study,
                         ifit_error *error);

/* task.c. One item made ready to fit. No data are read yet. */
typedef struct {
  const ifit_batch *batch;
  const ifit_item *item;
  ifit_study *study;
  ifit_options flags;
  const char **files; /* all that the fit reads, up to a NULL */
  ifit_arena arena;
} ifit_task;

/* Close the task afterwards, even if this fails. */
bool ifit_task_open(ifit_task *task, const ifit_batch *batch, const ifit_item *item,
                    ifit_error *error);
void ifit_task_close(ifit_task *task);

/* Fits the study, or compares its `models`. */
ifit_result *ifit_task_fit(ifit_task *task, int threads, ifit_progress_handler *handler,
                           void *context, ifit_error *error);

/* fingerprint.c. A digest of all that decides a result. Empty if that cannot be known. */
typedef struct {
  char hex[SHA256_DIGEST_STRING_LENGTH];
} ifit_digest;

ifit_digest ifit_file_digest(const char *path);
ifit_digest ifit_task_fingerprint(const ifit_task *task);

/* record.c. Whether the item's folder holds the whole result of this very task. */
bool ifit_record_stands(ifit_task *task);

/* Removes the record, which makes the item pending. */
bool ifit_record_forget(const ifit_batch *batch, const ifit_item *item, ifit_error *error);

/* Replaces what the item's folder holds with a result or, if that is NULL, with a failure. */
bool ifit_record_store(ifit_task *task, const ifit_digest *fingerprint, const ifit_result *result,
                       const ifit_error *failure, ifit_error *error);

/* An item's row of the summary, or NULL if memory ran out. */
json_t *ifit_record_row(const ifit_batch *batch, size_t index, ifit_batch_outcome *outcome);

/* row.c. What the summary keeps of a result. */
json_t *ifit_row_of_result(const json_t *result);

/* guard.c. Rejects a batch that cannot write its outputs, or would write one over an input. */
bool ifit_batch_check_outputs(const ifit_batch *batch, ifit_error *error);

/* Rejects flags or a template with which no input can be fitted. */
bool ifit_batch_check_settings(ifit_batch *batch, ifit_error *error);

/* begin.c */
void ifit_batch_unlock(ifit_batch *batch);

/* Where a long text goes, a piece at a time. */
typedef struct {
  ifit_text_handler *handler;
  void *context;
  ifit_error *error;
} ifit_sink;

/* summary.c. Hands the text over, and empties it. */
bool ifit_sink_take(const ifit_sink *sink, ifit_text *text);

/* index.c */
bool ifit_write_index(const ifit_batch *batch, const ifit_sink *sink);

/* tables.c. One form of the summary. Only `row` is required. */
typedef struct {
  void (*head)(ifit_text *text, const ifit_batch *batch);
  void (*row)(ifit_text *text, const ifit_batch *batch, json_t *row);
  const char *between, *foot;
} ifit_summary_view;

extern const ifit_summary_view ifit_summary_text, ifit_summary_json, ifit_summary_csv;

/* The strings of an array, joined. */
void ifit_join_strings(ifit_text *text, const json_t *strings, const char *separator);

#endif
