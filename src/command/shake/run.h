/* Running the balls of `shake`, each on one thread. */
#ifndef IFIT_COMMAND_SHAKE_RUN_H
#define IFIT_COMMAND_SHAKE_RUN_H

#include "law/law.h"
#include "result/motion/shaking.h"

/* Planned runs, and when each is to end. */
typedef struct {
  ifit_shake_run *runs;
  size_t count;
  double flights;
  double until;         /* in a run's unit of time; or 0, for a limit that suits its flights */
  double sticking_time; /* that such a limit allows for a ball that sticks */
  ifit_range measured;  /* impacts outside these speeds, in m/s, are counted */
  ifit_listener listener;
} ifit_shake_work;

/* Completes the runs, with the seed and the threads of `shaking`. */
bool ifit_run_shakes(const ifit_shaking *shaking, const ifit_shake_work *work, ifit_error *error);

ifit_ball_rules ifit_shake_rules(const ifit_shake_run *run, const ifit_plate *plate);

#endif
