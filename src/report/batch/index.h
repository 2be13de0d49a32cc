/* The index.html of a batch: one row an input, with links to its files. */
#ifndef IFIT_REPORT_BATCH_INDEX_H
#define IFIT_REPORT_BATCH_INDEX_H

#include "result/batch_summary.h"

/* An ifit_summary_writer. */
void ifit_write_batch_index(ifit_text *text, const ifit_batch_summary *summary,
                            ifit_row_source rows);

#endif
