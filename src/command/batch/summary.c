/* The summary is made from the records, one at a time, so that it is the same however and wherever
 * they were written, and takes no memory for its length. */
#include "command/batch/batch.h"
#include "io/json.h"

#include "core/files.h"

#include <string.h>

enum { WIDEST_INPUT = 48 };

static bool add_names(json_t **names, json_t *row, const char *key) {
  *names = *names ? *names : json_object();
  json_t *more = json_object_get(row, key);
  return *names && (!json_is_object(more) || json_object_update_missing(*names, more) == 0);
}

static bool add_columns(ifit_summary_columns *columns, json_t *row) {
  const int width = (int)strnlen(ifit_json_text(row, "input"), WIDEST_INPUT);
  columns->widest_input = width > columns->widest_input ? width : columns->widest_input;
  columns->has_ranking |= json_object_get(row, "tied") != NULL;
  return add_names(&columns->parameters, row, "parameters") &&
         add_names(&columns->base, row, "base") && add_names(&columns->rmse, row, "rmse") &&
         add_names(&columns->validation_rmse, row, "validation_rmse");
}

static bool take_stock(ifit_batch *batch, ifit_error *error) {
  memset(batch->outcomes, 0, sizeof batch->outcomes);
  for (size_t i = 0; i < batch->count; i++) {
    ifit_batch_outcome outcome = IFIT_BATCH_PENDING;
    json_t *row = ifit_record_row(batch, i, &outcome);
    const bool added = row && add_columns(&batch->columns, row);
    json_decref(row);
    if (!added)
      return ifit_no_memory(error);
    batch->outcomes[outcome]++;
  }
  /* Exponents are the same in both forms. */
  const char *name = NULL;
  json_t *parameter = NULL;
  json_object_foreach(batch->columns.parameters, name, parameter)
      json_object_del(batch->columns.base, name);
  return true;
}

bool ifit_sink_take(const ifit_sink *sink, ifit_text *text) {
  const bool taken =
      text->failed ? ifit_no_memory(sink->error)
                   : sink->handler(sink->context, ifit_text_view(text), text->length, sink->error);
  ifit_text_free(text);
  return taken;
}

static bool render(const ifit_batch *batch, const ifit_summary_view *view, const ifit_sink *sink) {
  ifit_text text = {0};
  if (view->head)
    view->head(&text, batch);
  for (size_t i = 0; i < batch->count; i++) {
    ifit_batch_outcome outcome = IFIT_BATCH_PENDING;
    json_t *row = ifit_record_row(batch, i, &outcome);
    text.failed |= !row;
    ifit_text_add(&text, i > 0 && view->between ? view->between : "");
    view->row(&text, batch, row);
    json_decref(row);
    if (!ifit_sink_take(sink, &text))
      return false;
  }
  ifit_text_add(&text, view->foot ? view->foot : "");
  return ifit_sink_take(sink, &text);
}

static bool add_to_draft(void *draft, const char *bytes, size_t count, ifit_error *error) {
  return ifit_draft_add(draft, bytes, count, error);
}

bool ifit_batch_finish(ifit_batch *batch, ifit_error *error) {
  if (!batch || !batch->begun)
    return ifit_reject(error, "ifit_batch_finish needs a batch that has been begun");
  if (!take_stock(batch, error))
    return false;
  ifit_draft drafts[] = {{.descriptor = -1}, {.descriptor = -1}};
  batch->finished =
      ifit_draft_open(&drafts[0], batch->folder, IFIT_SUMMARY_FILE, error) &&
      ifit_draft_open(&drafts[1], batch->folder, IFIT_INDEX_FILE, error) &&
      render(batch, &ifit_summary_csv, &(ifit_sink){add_to_draft, &drafts[0], error}) &&
      ifit_write_index(batch, &(ifit_sink){add_to_draft, &drafts[1], error}) &&
      ifit_drafts_place(drafts, IFIT_COUNT(drafts), error);
  for (size_t i = 0; i < IFIT_COUNT(drafts); i++)
    ifit_draft_close(&drafts[i]);
  return batch->finished;
}

size_t ifit_batch_count(const ifit_batch *batch, ifit_batch_outcome outcome) {
  return (size_t)outcome < IFIT_COUNT(batch->outcomes) ? batch->outcomes[outcome] : 0;
}

bool ifit_batch_format(const ifit_batch *batch, ifit_format format, ifit_text_handler *handler,
                       void *context, ifit_error *error) {
  if (!batch || !batch->finished || !handler)
    return ifit_reject(error, "ifit_batch_format needs a finished batch and a handler");
  const ifit_summary_view *view = format == IFIT_JSON  ? &ifit_summary_json
                                  : format == IFIT_CSV ? &ifit_summary_csv
                                                       : &ifit_summary_text;
  ifit_error unheard;
  return render(batch, view, &(ifit_sink){handler, context, error ? error : &unheard});
}
