/* The two ways to a table: from a file, and from arrays. `settings` may be NULL. */
#ifndef IFIT_TABLE_READ_H
#define IFIT_TABLE_READ_H

#include "table/arrays.h"

/* A file with numbers but no column of known meaning is read, so that `inspect` can show it. */
ifit_table *ifit_table_read(const char *path, const ifit_table_settings *settings,
                            ifit_error *error);

ifit_table *ifit_table_from_arrays(const ifit_arrays *arrays, const ifit_table_settings *settings,
                                   ifit_error *error);

#endif
