/* Finishing a batch. The summary is made from the records, one at a time, so that it is the same
 * however and wherever they were written, and takes no memory for its length. */
#include "command/batch/item_folder.h"
#include "core/files.h"
#include "io/batch/documents.h"
#include "report/batch/index.h"
#include "report/batch/tables.h"

#include <string.h>

/* A first pass over the rows, for their counts and columns. */
static bool survey_rows(ifit_batch *batch, ifit_error *error) {
  batch->summary = (ifit_batch_summary){ifit_batch_title(&batch->settings)};
  memset(batch->outcomes, 0, sizeof batch->outcomes);
  for (size_t i = 0; i < batch->count; i++) {
    ifit_arena arena = {0};
    ifit_batch_row row;
    batch->outcomes[ifit_item_read_row(batch, i, &row, &arena)]++;
    const bool read = !arena.failed;
    if (read)
      ifit_summary_include(&batch->summary, &row, &batch->arena);
    ifit_arena_free(&arena);
    if (!read || batch->arena.failed)
      return ifit_no_memory(error);
  }
  return true;
}

/* Gives a writer its rows, and passes what it has made of each to a handler. */
typedef struct {
  const ifit_batch *batch;
  ifit_text_handler *handler;
  void *context;
  ifit_error *error;
  bool failed;
  ifit_text text; /* not yet passed on */
  size_t next;
  ifit_batch_row row;
  ifit_arena arena; /* of the row */
} row_stream;

static bool flush(row_stream *stream) {
  if (stream->text.failed)
    return ifit_no_memory(stream->error);
  const bool taken = stream->handler(stream->context, ifit_text_view(&stream->text),
                                     stream->text.length, stream->error);
  ifit_text_free(&stream->text);
  return taken;
}

static const ifit_batch_row *next_row(void *context) {
  row_stream *stream = context;
  ifit_arena_free(&stream->arena);
  stream->failed = stream->next > 0 && !flush(stream);
  if (stream->failed || stream->next == stream->batch->count)
    return NULL;
  ifit_item_read_row(stream->batch, stream->next++, &stream->row, &stream->arena);
  stream->text.failed |= stream->arena.failed;
  return stream->arena.failed ? NULL : &stream->row;
}

static bool stream_summary(const ifit_batch *batch, ifit_summary_writer *writer,
                           ifit_text_handler *handler, void *context, ifit_error *error) {
  row_stream stream = {batch, handler, context, error};
  writer(&stream.text, &batch->summary, (ifit_row_source){next_row, &stream});
  const bool written = !stream.failed && flush(&stream);
  ifit_text_free(&stream.text);
  ifit_arena_free(&stream.arena);
  return written;
}

static bool add_to_draft(void *draft, const char *bytes, size_t count, ifit_error *error) {
  return ifit_draft_add(draft, bytes, count, error);
}

enum { SUMMARY, INDEX, DRAFTS };

static bool write_drafts(const ifit_batch *batch, ifit_draft drafts[DRAFTS], ifit_error *error) {
  const char *folder = batch->settings.folder;
  if (!ifit_draft_open(&drafts[SUMMARY], folder, IFIT_SUMMARY_FILE, error) ||
      !ifit_draft_open(&drafts[INDEX], folder, IFIT_INDEX_FILE, error))
    return false;
  return stream_summary(batch, ifit_write_batch_csv, add_to_draft, &drafts[SUMMARY], error) &&
         stream_summary(batch, ifit_write_batch_index, add_to_draft, &drafts[INDEX], error);
}

bool ifit_batch_finish(ifit_batch *batch, ifit_error *error) {
  if (!batch || !batch->begun)
    return ifit_reject(error, "ifit_batch_finish needs a batch that has been begun");
  if (!survey_rows(batch, error))
    return false;
  ifit_draft drafts[DRAFTS] = {{.descriptor = -1}, {.descriptor = -1}};
  const ifit_destination to = ifit_batch_destination(batch);
  batch->finished =
      write_drafts(batch, drafts, error) && ifit_destination_place(&to, drafts, DRAFTS, error);
  for (size_t i = 0; i < DRAFTS; i++)
    ifit_draft_close(&drafts[i]);
  return batch->finished;
}

size_t ifit_batch_count(const ifit_batch *batch, ifit_batch_outcome outcome) {
  return (size_t)outcome < IFIT_COUNT(batch->outcomes) ? batch->outcomes[outcome] : 0;
}

static ifit_summary_writer *writer_of(ifit_format format) {
  if (format == IFIT_JSON)
    return ifit_write_batch_json;
  return format == IFIT_CSV ? ifit_write_batch_csv : ifit_write_batch_text;
}

bool ifit_batch_format(const ifit_batch *batch, ifit_format format, ifit_text_handler *handler,
                       void *context, ifit_error *error) {
  if (!batch || !batch->finished || !handler)
    return ifit_reject(error, "ifit_batch_format needs a finished batch and a handler");
  ifit_error unread; /* a handler may count on having one */
  return stream_summary(batch, writer_of(format), handler, context, error ? error : &unread);
}
