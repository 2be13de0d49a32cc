/* A data file as columns with known meanings, in SI. table/read.h makes one. */
#ifndef IFIT_TABLE_TABLE_H
#define IFIT_TABLE_TABLE_H

#include "core/text.h"
#include "table/columns.h"

typedef struct ifit_table ifit_table;

void ifit_table_free(ifit_table *table);

const char *ifit_table_name(const ifit_table *table);
size_t ifit_table_rows(const ifit_table *table);

/* False if the file does not name its columns, so that only the settings can give them meanings. */
bool ifit_table_has_header(const ifit_table *table);

/* How many columns hold measurements of no known meaning. With one, a lone time column is more
 * likely part of a record than a list of bounces. */
size_t ifit_table_unknown_columns(const ifit_table *table);

/* Whether some column of the file may have this meaning. */
bool ifit_table_has(const ifit_table *table, ifit_column column);

/* The column in SI, NaN where a cell is empty; `*values` is NULL if there is no such column.
 * Faults that matter only when a column is used, such as two candidates for it, are errors here. */
bool ifit_table_get(const ifit_table *table, ifit_column column, const double **values,
                    ifit_error *error);

/* Whether a column has a dimension, and is taken to be in SI because nothing says otherwise. */
bool ifit_table_unit_assumed(const ifit_table *table, ifit_column column);

/* The line of the file, from 1, that a row came from. */
size_t ifit_table_line(const ifit_table *table, size_t row);

/* Puts `FILE, line L, column C ("header")` before the message of an error. Returns false. */
bool ifit_table_blame(const ifit_table *table, size_t row, ifit_column column, ifit_error *error);

/* Sentences that a fit repeats as warnings, such as rows that were left out. NULL past the last. */
const char *ifit_table_warning(const ifit_table *table, size_t index);

#endif
