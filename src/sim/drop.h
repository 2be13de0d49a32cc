/* A body dropped on a fixed surface: exact flights alternate with a law's contacts. Positions and
 * velocities point away from the surface, and the position is 0 at first touch. */
#ifndef IFIT_SIM_DROP_H
#define IFIT_SIM_DROP_H

#include "sim/flight.h"
#include "sim/impact.h"

enum { IFIT_DROPS_TOGETHER = 32 };

typedef struct {
  double touch_down, speed;
  double duration;      /* until the law lets go, or else until it is certain not to */
  double rebound_speed; /* NaN if it does not */
  double apex;          /* 0 or less if the body turns back before it clears the surface */
} ifit_touch;

typedef enum {
  IFIT_DROP_GOING,
  IFIT_DROP_AT_REST,
  IFIT_DROP_OUT_OF_TIME,
  IFIT_DROP_OUT_OF_CONTACTS,
  IFIT_DROP_GAVE_UP,
  IFIT_DROP_NO_MEMORY,
} ifit_drop_ending;

/* The caller sets the first group, and zeroes the rest. */
typedef struct {
  ifit_contact contact;
  ifit_flight flight;
  double height, speed; /* at time 0; the speed is downwards */
  double until;         /* no contact begins later */
  size_t most_contacts;
  double tolerance;

  ifit_drop_ending ending;
  double next_touch, next_speed;
  size_t count, capacity;
  ifit_touch *touches;
  bool delicate; /* some contact only just let go */
} ifit_drop;

static inline bool ifit_touch_bounces(const ifit_touch *touch) {
  return touch->apex > 0;
}

/* Flies to the first contact. */
void ifit_drop_begin(ifit_drop *drop);

/* Takes those of at most IFIT_DROPS_TOGETHER drops that are still going through their next contact,
 * side by side, and returns how many there were. They share a law and a tolerance. */
size_t ifit_drops_advance(ifit_drop *drops, size_t count);

size_t ifit_drop_bounces(const ifit_drop *drop);

/* The time up to which the motion is known. */
double ifit_drop_end(const ifit_drop *drop);

/* The motion at ascending times up to that end. False if memory runs out. */
bool ifit_drop_sample(const ifit_drop *drop, const double *times, size_t count, double *positions,
                      double *velocities);

void ifit_drop_free(ifit_drop *drop);

#endif
