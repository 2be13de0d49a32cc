/* What the specimens do when the platen moves: they follow it, stay behind, or are let go. */
#ifndef IFIT_SIM_LANES_IMPOSED_PLATEN_H
#define IFIT_SIM_LANES_IMPOSED_PLATEN_H

#include "sim/imposed.h"
#include "sim/lanes/imposed_states.h"

#define try_move WIDE_NAME(ifit_try_move)

/* The platen at the end of a move, from the contact point. */
typedef struct {
  ifit_row position, speed;
} platen;

/* The contact of a law that ends by its own rule. */
typedef struct {
  ifit_row held;   /* 1 while it lasts, and else 0 */
  ifit_row rest;   /* where it begins again */
  ifit_row margin; /* the release expression */
} bond;

typedef struct {
  const ifit_motion *motion;
  double slowness;      /* by which the motion is stretched in time */
  bond bond, next_bond; /* before and after the move in hand */
  specimens specimens;  /* which may lag the platen */
  ifit_row per_length, per_time, touch, force_unit;
  ifit_row platen_was; /* its position before the move in hand */
  /* In SI: how far the machine goes in that move, and the travel and time of the one before. */
  double moved, moved_before, duration_before;
} press;

/* Sets the specimens' `next` states, and the force that the platen feels. A move may be tried
 * again.
 */
void try_move(press *m, const platen *at, ifit_row *force);

#endif
