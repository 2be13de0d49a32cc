/* The two ways to a table: from a file, and from arrays. `settings` may be NULL. */
#ifndef IFIT_TABLE_READ_H
#define IFIT_TABLE_READ_H

#include "table/settings.h"
#include "table/table.h"

/* A file with numbers but no column of known meaning is read, so that `inspect` can show it. */
ifit_table *ifit_table_read(const char *path, const ifit_table_settings *settings,
                            ifit_error *error);

/* Columns of numbers under headers such as "speed (km/h)". NaN is an empty cell. */
typedef struct {
  const char *name; /* stands for the path in messages */
  size_t count, rows;
  const char *const *headers;
  const double *const *columns;
} ifit_arrays;

ifit_table *ifit_table_from_arrays(const ifit_arrays *arrays, const ifit_table_settings *settings,
                                   ifit_error *error);

#endif
