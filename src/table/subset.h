/* A table of some of another's rows. */
#ifndef IFIT_TABLE_SUBSET_H
#define IFIT_TABLE_SUBSET_H

#include "table/table.h"

/* The rows, which rise, keep their lines, meanings and words; there are no warnings. The column of
 * the number `without`, if that is not 0, is no longer a spare one. It borrows the text of `table`,
 * which must outlast it. NULL if memory ran out. */
ifit_table *ifit_table_subset(const ifit_table *table, const size_t *rows, size_t count,
                              const char *name, size_t without);

#endif
