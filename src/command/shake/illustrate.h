/* Simulating what the report of `shake` draws beyond the runs themselves. */
#ifndef IFIT_COMMAND_SHAKE_ILLUSTRATE_H
#define IFIT_COMMAND_SHAKE_ILLUSTRATE_H

#include "result/motion/shake_illustrations.h"

/* It lives in `arena`, and points into `shaking`. NULL on failure. */
const ifit_shake_illustrations *ifit_illustrate_shakes(const ifit_shaking *shaking,
                                                       ifit_arena *arena, ifit_error *error);

#endif
