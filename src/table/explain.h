/* The reader's decisions, in words. */
#ifndef IFIT_TABLE_EXPLAIN_H
#define IFIT_TABLE_EXPLAIN_H

#include "table/table.h"

/* Every decision, as lines for a terminal. */
void ifit_table_explain(const ifit_table *table, ifit_text *text);

/* "point", "comma" or "point and comma"; NULL for a table that was not read from text. */
const char *ifit_table_decimal_name(const ifit_table *table);

#endif
