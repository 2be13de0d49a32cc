/* The reader's decisions about a table, as `inspect --json` prints them. */
#ifndef IFIT_IO_TABLE_JSON_H
#define IFIT_IO_TABLE_JSON_H

#include "table/table.h"

/* `kind` is the name of the table's kind of experiment, or NULL. */
void ifit_table_write_json(const ifit_table *table, const char *kind, ifit_text *text);

#endif
