/* A ball on the plate, in the plate's units: it flies, bounces, sticks and takes off. */
#ifndef IFIT_SIM_PLATE_BALL_H
#define IFIT_SIM_PLATE_BALL_H

#include "sim/plate/plate.h"
#include "sim/plate/restitution.h"

#include <stdbool.h>

/* Which speed after an impact decides whether the ball sticks: that relative to the plate, or its
 * own, as Zouabi, Scheibert and Perret-Liaudet word it. */
typedef enum { IFIT_STICKS_RELATIVE, IFIT_STICKS_ABSOLUTE } ifit_sticking;
extern const char *const ifit_sticking_names[]; /* up to a NULL */

typedef struct {
  const ifit_plate *plate;
  ifit_restitution restitution;
  double gravity;
  int top_level; /* of the moves that may be used; 0 takes every step */
  ifit_sticking sticking;
} ifit_ball_rules;

/* Ball and plate at the end of a step. */
typedef struct {
  ifit_stream stream;
  ifit_plate_state plate;
  double steps;
  bool flying;
  double height, velocity;
  double launch_height, launch_speed, aloft; /* of the flight, which began `aloft` ago */
  uint64_t take_offs;
} ifit_ball;

typedef struct {
  double height, speed; /* at its start */
  double duration;
  double impact_speed; /* relative to the plate */
  double end_time, end_height;
} ifit_ball_flight;

/* A ball that is stuck to the plate. */
ifit_ball ifit_ball_start(const ifit_plate *plate, uint64_t seed);

/* Goes on until a flight ends, which is true, or else to the step `until`, or for some
 * milliseconds of computing. */
bool ifit_ball_advance(ifit_ball *ball, const ifit_ball_rules *rules, double until,
                       ifit_ball_flight *flight);

#endif
