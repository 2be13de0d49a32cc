/* Where the machine first touches, and what the force reads before that. */
#ifndef IFIT_EXPERIMENT_CYCLE_TOUCH_H
#define IFIT_EXPERIMENT_CYCLE_TOUCH_H

#include "experiment/cycle/cycle.h"

/* Sets the baseline, takes it off the forces, and guesses a contact point if none is given. */
void ifit_cycle_find_touch(cycle_record *record, cycle *data);

#endif
