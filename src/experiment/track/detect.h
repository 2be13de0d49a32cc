/* Finding the flights in a record of positions. */
#ifndef IFIT_EXPERIMENT_TRACK_DETECT_H
#define IFIT_EXPERIMENT_TRACK_DETECT_H

#include "experiment/track/flights.h"

/* Turns the record the right way up, and finds its flights and a first gravity. A failed allocation
 * shows in `arena`. */
void ifit_track_detect(track_record *record, ifit_arena *arena, track_flights *flights);

#endif
