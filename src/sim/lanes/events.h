/* What can happen inside a step of one lane: turning, peaking, sticking, slipping and release. */
#ifndef IFIT_SIM_LANES_EVENTS_H
#define IFIT_SIM_LANES_EVENTS_H

#include "sim/lanes/lanes.h"

#define handle_events WIDE_NAME(ifit_handle_events)
#define finish_lane WIDE_NAME(ifit_finish_lane)

/* Completes an accepted step in which something may have happened. It moves the lane on, or ends
 * its impact. Returns whether the lane's rates must be evaluated again. */
bool handle_events(lanes *all, int lane, bool peaked);

/* Writes the outcome of an impact that ends at the lane's time, and leaves the lane idle. */
void finish_lane(lanes *all, int lane, ifit_ending ending);

#endif
