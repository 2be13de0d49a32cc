/* The columns of a table that may say something of its rows, though nothing reads them. */
#ifndef IFIT_TABLE_UNUSED_H
#define IFIT_TABLE_UNUSED_H

#include "table/table.h"

/* It lasts as long as the table. */
typedef struct {
  size_t number;       /* in the file, from 1 */
  const char *header;  /* "" if there is none */
  ifit_column meaning; /* IFIT_COL_COUNT if it has none */
  /* Either numbers, with NaN for an empty cell, or a few words that each mark a group of rows. */
  const double *values;
  const struct ifit_words *words;
} ifit_spare_column;

/* Moves on to the next column that holds numbers or such words. Start with {0}. */
bool ifit_table_next_column(const ifit_table *table, ifit_spare_column *column);

#endif
