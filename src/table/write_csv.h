/* A table as CSV. */
#ifndef IFIT_TABLE_WRITE_CSV_H
#define IFIT_TABLE_WRITE_CSV_H

#include "table/table.h"

/* The columns in use, in SI under their standard names; then the other numbers as they were
 * written. */
bool ifit_table_write_csv(const ifit_table *table, ifit_text *text, ifit_error *error);

#endif
