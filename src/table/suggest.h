/* What a table's numbers look like, for a hint where its names make no experiment. */
#ifndef IFIT_TABLE_SUGGEST_H
#define IFIT_TABLE_SUGGEST_H

#include "table/expectation.h"
#include "table/table.h"

/* Whether a table without a header would have all its columns named by this expectation, and
 * looks the part. */
bool ifit_table_meets(const ifit_table *table, const ifit_expectation *expected, bool has_speed);

/* Adds flags that would make an experiment of it: one that `expected` allows, unless that
 * is NULL. Adds nothing if it has no such columns. */
void ifit_table_suggest(const ifit_table *table, const ifit_expectation *expected, bool has_speed,
                        ifit_text *flags);

#endif
