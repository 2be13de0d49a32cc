/* The name of each input's folder. It does not depend on the order of the inputs. */
#ifndef IFIT_COMMAND_BATCH_NAMES_H
#define IFIT_COMMAND_BATCH_NAMES_H

#include "command/batch/state.h"

/* Drops repeated inputs, and gives each of the rest a name of its own. */
bool ifit_batch_name_items(ifit_batch *batch, ifit_error *error);

#endif
