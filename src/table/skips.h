/* The account of the lines that are not rows of the table. */
#ifndef IFIT_TABLE_SKIPS_H
#define IFIT_TABLE_SKIPS_H

#include "table/contents.h"
#include "table/row.h"

/* Lines come in their order. */
void ifit_skips_add(ifit_skips *skips, size_t line);

/* Records a line that is left out. `suspect` is its record if it might have been data; or NULL. */
void ifit_table_skip(ifit_table *table, ifit_skip_reason reason, size_t line,
                     const ifit_record *suspect);

/* Warns once for each reason that has suspects. */
void ifit_table_warn_of_skips(ifit_table *table);

const char *ifit_skip_name(ifit_skip_reason reason);

/* Adds "1-3, 7 and 20 more", with at most `most` ranges. */
void ifit_skips_list(const ifit_skips *skips, size_t most, ifit_text *text);

#endif
