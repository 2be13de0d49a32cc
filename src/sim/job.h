/* An impact to be integrated, and what comes of it. */
#ifndef IFIT_SIM_JOB_H
#define IFIT_SIM_JOB_H

#include "law/scaling.h"
#include "sim/push.h"

/* What acts on the contact from outside. */
typedef struct {
  double acceleration, force;   /* constant, pressing */
  const ifit_push_table *table; /* or NULL */
  double friction;              /* an acceleration */
} ifit_loading;

/* One step in dimensionless form. A fraction s into it, state i is the sum of
 * coefficient[i][j] s^j. */
enum { IFIT_TERMS = 5 };
typedef struct {
  double start, step, branch, deepest;
  double coefficient[IFIT_MAX_STATES][IFIT_TERMS];
} ifit_segment;

/* The steps of an impact. `count` goes past `capacity` when they do not fit. */
typedef struct {
  ifit_segment *segments;
  size_t capacity, count;
} ifit_path;

typedef struct {
  const ifit_contact *contact;
  const ifit_loading *loading;
  double speed;
  ifit_path *path; /* or NULL */
} ifit_job;

typedef enum { IFIT_ENDED_APART, IFIT_ENDED_TOGETHER, IFIT_GAVE_UP } ifit_ending;

typedef struct {
  ifit_ending ending;
  /* Without separation, `cor` is -1 to 0 by how far the contact was from release, which gives a
   * solver a slope back; the others describe the motion until the outcome was certain. */
  double cor, duration, max_compression, peak_force;
  double last_compression; /* at release, or where the contact was left */
  double turning_time;     /* of the largest compression */
  double time_scale;
  double sensitivity; /* how much more than usual the outputs feel an error in a step */
  bool delicate;      /* too much for double precision to promise the tolerance */
  unsigned steps;     /* attempted */
} ifit_outcome;

/* A moment of an impact, in SI. */
typedef struct {
  double force, state[IFIT_MAX_STATES];
} ifit_moment;

#endif
