/* From the settings of `bounce` to one drop for each point of the grid. */
#ifndef IFIT_COMMAND_BOUNCE_PLAN_H
#define IFIT_COMMAND_BOUNCE_PLAN_H

#include "io/motion/bounce_settings.h"
#include "result/motion/bouncing.h"

/* Makes the drops, ready to begin. */
bool ifit_plan_drops(ifit_bouncing *bouncing, const ifit_bounce_settings *settings,
                     ifit_error *error);

#endif
