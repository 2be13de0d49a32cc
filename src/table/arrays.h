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
} ifit_arrays;

/* With its meanings and in SI; or NULL. */
ifit_table *ifit_table_of_columns(const ifit_arrays *arrays, const ifit_table_settings *settings,
                                  ifit_error *error);

#endif
