/* The reader's decisions about a table, as `inspect --json` prints them. */
#ifndef IFIT_IO_TABLE_JSON_H
#define IFIT_IO_TABLE_JSON_H

#include "result/inspection.h"

/* `found` is what inspection found in the table, or NULL. */
void ifit_table_write_json(const ifit_table *table, const ifit_inspection *found, ifit_text *text);

#endif
