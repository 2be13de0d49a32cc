/* What is checked before a batch changes anything. */
#ifndef IFIT_COMMAND_BATCH_CHECKS_H
#define IFIT_COMMAND_BATCH_CHECKS_H

#include "command/batch/state.h"

/* Rejects a batch that cannot write its outputs, or would write one over an input. */
bool ifit_batch_check_outputs(const ifit_batch *batch, ifit_error *error);

/* Rejects flags or a template with which no input can be fitted. */
bool ifit_batch_check_settings(ifit_batch *batch, ifit_error *error);

#endif
