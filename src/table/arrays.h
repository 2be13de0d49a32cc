/* A table from columns of numbers in memory. */
#ifndef IFIT_TABLE_ARRAYS_H
#define IFIT_TABLE_ARRAYS_H

#include "table/settings.h"
#include "table/table.h"

/* Columns of numbers under headers such as "speed (km/h)". NaN is an empty cell. */
typedef struct {
  const char *name; /* stands for the path in messages */
  size_t count, rows;
  const char *const *headers;
  const double *const *columns;
  const char *const *const *texts; /* NULL; or by column, NULL or cells in place of its numbers */
} ifit_arrays;

/* With its meanings and in SI; or NULL. */
ifit_table *ifit_table_of_columns(const ifit_arrays *arrays, const ifit_table_settings *settings,
                                  ifit_error *error);

/* Its first steps, for a format that names the columns itself. A column's values lie `stride`
 * apart. */
bool ifit_table_prepare_columns(ifit_table *table, size_t count, size_t rows, ifit_error *error);
bool ifit_table_copy_column(ifit_table *table, const char *header, const double *values,
                            size_t stride, ifit_error *error);

#endif
