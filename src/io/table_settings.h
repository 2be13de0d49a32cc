/* Reading a table under the settings that say how. `options` may be NULL throughout. */
#ifndef IFIT_IO_TABLE_SETTINGS_H
#define IFIT_IO_TABLE_SETTINGS_H

#include "io/options.h"
#include "table/read.h"

/* ifit_table_read, under the reading settings among `options`. */
ifit_table *ifit_read_table(const char *path, const ifit_options *options, ifit_error *error);

/* ifit_table_from_arrays likewise. The settings that only concern a file are not looked at. */
/* Appends the names of a workbook's usable sheets, each with its NUL; none for another file. */
bool ifit_read_sheet_names(const char *path, const ifit_options *options, ifit_text *names,
                           ifit_error *error);

ifit_table *ifit_read_arrays(const ifit_arrays *arrays, const ifit_options *options,
                             ifit_error *error);

#endif
