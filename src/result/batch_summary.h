/* The summary of a batch: one row an input. docs/batch.md says what each member means to a user.
 * Rows are made and read one at a time, so a summary takes no memory for its length. */
#ifndef IFIT_RESULT_BATCH_SUMMARY_H
#define IFIT_RESULT_BATCH_SUMMARY_H

#include "core/text.h"
#include "result/batch_spread.h"
#include "result/result.h"

#define IFIT_SUMMARY_FILE "summary.csv"
#define IFIT_INDEX_FILE "index.html"

typedef struct {
  size_t count;
  const char **items;
} ifit_name_list;

/* By quantity, the rms error over the measurements of several experiments. */
typedef struct {
  size_t count;
  ifit_named_value *items;
} ifit_pooled_errors;

/* What the summary keeps of a fit, or of the first fit of a comparison. */
typedef struct {
  const char *model;
  ifit_grade quality;
  ifit_sentences verdict;
  double level;        /* of its intervals */
  ifit_name_list tied; /* the laws that tie with it; `items` is NULL outside a comparison */
  double mass;         /* NaN if the parameters are per kilogram */
  ifit_parameter_list parameters[IFIT_FORM_COUNT], material;
  ifit_pooled_errors rmse, validation_rmse;
  ifit_name_list warnings; /* each code once */
} ifit_fit_outline;

typedef enum { IFIT_ROW_OK, IFIT_ROW_FAILED, IFIT_ROW_PENDING, IFIT_ROW_STATUSES } ifit_row_status;

/* The names that users see, up to a NULL. */
extern const char *const ifit_row_status_names[];

typedef struct {
  const char *input;
  ifit_row_status status;
  const char *message; /* why it failed, or "" */

  /* These are NULL unless it is ok. */
  const char *folder; /* within the batch's */
  ifit_fit_outline *fit;
} ifit_batch_row;

/* What must be known of all rows before the first is written. Starts as {title}. */
typedef struct {
  const char *title; /* or NULL */
  size_t count, by_status[IFIT_ROW_STATUSES];
  size_t poor;          /* of those that are ok */
  double level;         /* of the intervals; 0 until a row states it */
  size_t longest_input; /* in bytes */
  bool has_comparison;
  /* The names that any row has, in the order in which they came. */
  ifit_name_list parameters[IFIT_FORM_COUNT], material, rmse, validation_rmse;
  ifit_name_list scattered; /* the parameters that have a spread within some row */
  ifit_batch_spread spread;
} ifit_batch_summary;

/* The rows of a summary, in order. `next` gives NULL after the last, or if it failed, and ends the
 * life of the row before. It may also pass on and empty the text that is being written. */
typedef struct {
  const ifit_batch_row *(*next)(void *context);
  void *context;
} ifit_row_source;

/* Adds one form of a summary to `text`. */
typedef void ifit_summary_writer(ifit_text *text, const ifit_batch_summary *summary,
                                 ifit_row_source rows);

bool ifit_is_listed(const ifit_name_list *list, const char *name);

/* It points into `result` and `arena`. If memory runs out, that shows in `arena`. */
ifit_fit_outline ifit_outline_result(const ifit_result *result, ifit_arena *arena);

/* Counts a row, and copies into `arena` those of its names that are new. */
void ifit_summary_include(ifit_batch_summary *summary, const ifit_batch_row *row,
                          ifit_arena *arena);

#endif
