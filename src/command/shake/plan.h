/* From the settings of `shake` to one run for each combination of their values. */
#ifndef IFIT_COMMAND_SHAKE_PLAN_H
#define IFIT_COMMAND_SHAKE_PLAN_H

#include "io/motion/shake_settings.h"
#include "result/motion/shaking.h"

bool ifit_plan_shakes(ifit_shaking *shaking, const ifit_shake_settings *settings,
                      ifit_error *error);

#endif
