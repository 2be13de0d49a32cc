/* One impact, or a batch of them side by side in vector lanes. */
#ifndef IFIT_SIM_IMPACT_H
#define IFIT_SIM_IMPACT_H

#include "law/scaling.h"

/* A pressing force over time: straight lines between rows, and the end values held. */
typedef struct {
  size_t count;
  const double *time, *force;
} ifit_push_table;

/* The integral of the force from time 0. */
double ifit_push_impulse(const ifit_push_table *table, double until);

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
  double turning_time; /* of the largest compression */
  double time_scale;
  double sensitivity; /* how much more than usual the outputs feel an error in a step */
  bool delicate;      /* too much for double precision to promise the tolerance */
  unsigned steps;     /* attempted */
} ifit_outcome;

typedef enum {
  IFIT_COR,
  IFIT_DURATION,
  IFIT_MAX_COMPRESSION,
  IFIT_PEAK_FORCE,
  IFIT_OUTPUT_COUNT
} ifit_output;

const char *ifit_output_name(ifit_output output);
const char *ifit_output_unit(ifit_output output);
ifit_dimension ifit_output_dimension(ifit_output output);

/* NaN if the integration gave up. */
double ifit_output_value(const ifit_outcome *outcome, ifit_output output);

typedef struct {
  double tolerance;
  bool find_peak; /* otherwise peak_force is only the largest at the end of a step */
  /* For searches: no second pass over sensitive impacts, which would make outputs jump, and little
   * patience with contacts that creep. */
  bool searching;
} ifit_accuracy;

/* Integrates jobs that share a law. Stepping allocates nothing, and no outcome depends on the
 * others. */
void ifit_integrate(const ifit_job *jobs, size_t count, const ifit_accuracy *accuracy,
                    ifit_outcome *outcomes);

/* A moment of an impact, in SI. */
typedef struct {
  double force, state[IFIT_MAX_STATES];
} ifit_moment;

/* Evaluates the recorded path of `job` at ascending times within it. */
void ifit_sample_path(const ifit_job *job, const double *times, size_t count, ifit_moment *moments);

#endif
