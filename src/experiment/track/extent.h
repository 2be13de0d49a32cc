/* How long the contacts of a track last and where the surface lies, without a law. */
#ifndef IFIT_EXPERIMENT_TRACK_EXTENT_H
#define IFIT_EXPERIMENT_TRACK_EXTENT_H

#include "experiment/track/flights.h"

/* What the rounding of the corners between flights says, without a law. */
typedef struct {
  double duration, longest; /* of a contact: the best estimate, and an upper limit */
  bool resolved;            /* the duration is clearly above 0 */
  double surface;           /* the position of first touch */
} track_extent;

/* Also moves the ends of the flights up to the contacts, and parts those flights that do not meet
 * at the surface. False if no contact is left. Only the `final` call makes room for the longest
 * contact: flights cut that short are known so poorly that they seem to need it. */
bool ifit_track_find_extent(const track_record *record, track_flights *flights, bool final,
                            track_extent *extent, ifit_arena *arena);

/* Parts those flights, and moves no end. False if no contact is left. */
bool ifit_track_check_contacts(track_flights *flights, const track_extent *extent);

#endif
