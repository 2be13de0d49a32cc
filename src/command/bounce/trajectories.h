/* Sampling the motion of the drops. The trajectories live in `arena`, and are NULL on failure. */
#ifndef IFIT_COMMAND_BOUNCE_TRAJECTORIES_H
#define IFIT_COMMAND_BOUNCE_TRAJECTORIES_H

#include "result/motion/bouncing.h"

/* One for each run, at even times, as a sensor would record them. */
const ifit_trajectory *ifit_sample_evenly(const ifit_bouncing *bouncing, ifit_arena *arena,
                                          ifit_error *error);

/* One for each run that the report draws, with as many points in a short contact as in a flight. */
const ifit_trajectory *ifit_sample_for_figures(const ifit_bouncing *bouncing, ifit_arena *arena,
                                               ifit_error *error);

#endif
