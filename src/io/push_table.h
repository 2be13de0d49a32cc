/* Reading the file that --push-table names. */
#ifndef IFIT_IO_PUSH_TABLE_H
#define IFIT_IO_PUSH_TABLE_H

#include "experiment/setup.h"
#include "io/options.h"

/* Does nothing without that setting. `setup` must have its masses, and the tables that it gains are
 * allocated from `arena`. */
bool ifit_push_table_read(ifit_setup *setup, const ifit_options *options, ifit_arena *arena,
                          ifit_error *error);

#endif
