/* The JSON of a batch: each input's record, and the summary. */
#ifndef IFIT_IO_BATCH_DOCUMENTS_H
#define IFIT_IO_BATCH_DOCUMENTS_H

#include "result/batch_summary.h"

#define IFIT_RECORD_FILE "batch.json"

/* What became of one input. It either has a fit, or says why not. */
typedef struct {
  ifit_row_status status;
  ifit_fit_outline *fit;   /* NULL if it failed */
  const char *fingerprint; /* of what was fitted (io/batch/fingerprint.h) */
  const char *sha256;      /* of its result.json */
  const char *message;
  bool bad_input; /* the failure was the input's fault */
} ifit_batch_record;

void ifit_write_batch_record(ifit_text *text, const ifit_batch_record *record);

/* A file that is absent or damaged gives a pending record. Running out of memory shows in `arena`.
 */
ifit_batch_record ifit_read_batch_record(const char *path, ifit_arena *arena);

/* An ifit_summary_writer. */
void ifit_write_batch_json(ifit_text *text, const ifit_batch_summary *summary,
                           ifit_row_source rows);

#endif
