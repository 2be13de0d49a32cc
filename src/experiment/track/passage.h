/* The motion from one apex to the next: a fall, the law's contact, and a climb. */
#ifndef IFIT_EXPERIMENT_TRACK_PASSAGE_H
#define IFIT_EXPERIMENT_TRACK_PASSAGE_H

#include "experiment/track/track.h"

/* The law's motion from one apex to the next. */
typedef struct {
  const ifit_flight *motion;
  const double *from; /* the apex before */
  double surface, touch, speed;
  rebound rebound;
  rebound_shape shape; /* only if it was asked for */
} track_passage;

void ifit_track_pass(const track *data, const rebound_table *table, const track_contact *contact,
                     double surface, bool with_shape, track_passage *passage);

/* Here `drop` is measured from the surface. */
ifit_flight_point ifit_track_passage_at(const track_passage *passage, double time);

/* How far the contact has moved the body off the flight before it (side 0) or after it (1). */
double ifit_track_off_flight(const track_passage *passage, int side, double time);

#endif
