/* The cor(v) of a law, tabulated once for all the runs of `shake`. */
#ifndef IFIT_COMMAND_SHAKE_RESTITUTION_H
#define IFIT_COMMAND_SHAKE_RESTITUTION_H

#include "io/motion/shake_settings.h"
#include "result/motion/shaking.h"

/* Gives every planned run its part of the table. */
bool ifit_tabulate_restitution(ifit_shaking *shaking, const ifit_shake_settings *settings,
                               ifit_error *error);

#endif
