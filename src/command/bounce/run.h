/* Running the drops of `bounce`, in batches that share vector lanes. */
#ifndef IFIT_COMMAND_BOUNCE_RUN_H
#define IFIT_COMMAND_BOUNCE_RUN_H

#include "result/motion/bouncing.h"

/* Takes the planned drops to their ends, or as far as the listener lets them go. */
bool ifit_run_drops(ifit_bouncing *bouncing, ifit_listener listener, ifit_error *error);

#endif
