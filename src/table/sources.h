/* The two kinds of file that a table can come from. */
#ifndef IFIT_TABLE_SOURCES_H
#define IFIT_TABLE_SOURCES_H

#include "table/table.h"

#include <stdio.h>

/* `file` is a regular one of `size` bytes, at its start. */
ifit_table *ifit_read_delimited(const char *path, FILE *file, size_t size,
                                const ifit_options *options, ifit_error *error);

ifit_table *ifit_read_workbook(const char *path, const ifit_options *options, ifit_error *error);

#endif
