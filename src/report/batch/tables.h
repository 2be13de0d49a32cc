/* The summary of a batch as CSV, and for a terminal. Both are an ifit_summary_writer. */
#ifndef IFIT_REPORT_BATCH_TABLES_H
#define IFIT_REPORT_BATCH_TABLES_H

#include "result/batch_summary.h"

void ifit_write_batch_csv(ifit_text *text, const ifit_batch_summary *summary, ifit_row_source rows);

void ifit_write_batch_text(ifit_text *text, const ifit_batch_summary *summary,
                           ifit_row_source rows);

#endif
