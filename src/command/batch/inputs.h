/* The inputs of a batch: files, the files in folders, and the names in a list. */
#ifndef IFIT_COMMAND_BATCH_INPUTS_H
#define IFIT_COMMAND_BATCH_INPUTS_H

#include "command/batch/state.h"

/* Adds a file, or the files in a folder. */
bool ifit_batch_add_input(ifit_batch *batch, const char *path, ifit_error *error);

/* Adds the input on each line of a file, but for blank lines and those that start with #. */
bool ifit_batch_add_list(ifit_batch *batch, const char *path, ifit_error *error);

#endif
