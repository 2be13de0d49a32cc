/* Putting a job into a lane, in dimensionless form. */
#ifndef IFIT_SIM_LANES_START_H
#define IFIT_SIM_LANES_START_H

#include "sim/lanes/lanes.h"

#define law_rows_at WIDE_NAME(ifit_law_rows_at)
#define start_lane WIDE_NAME(ifit_start_lane)
#define update_push WIDE_NAME(ifit_update_push)

/* The law's parameters at a speed, as it wants them. Returns the time scale. */
double law_rows_at(const ifit_contact *contact, double speed, double *parameter);

/* Puts a job in a lane, at first touch. False if its numbers are out of range. */
bool start_lane(lanes *all, int lane, const ifit_job *job, ifit_outcome *outcome);

/* Sets the push and the next stop from the lane's time and direction of motion. */
void update_push(lanes *all, int lane);

#endif
