/* Reading a table under the settings that say how. */
#ifndef IFIT_IO_TABLE_SETTINGS_H
#define IFIT_IO_TABLE_SETTINGS_H

#include "io/options.h"
#include "table/table.h"

/* ifit_table_read, under the reading settings among `options`, which may be NULL. */
ifit_table *ifit_read_table(const char *path, const ifit_options *options, ifit_error *error);

#endif
