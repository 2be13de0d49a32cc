/* The kind `loop`: force against displacement through one impact.
 * Both axes are divided by their largest measured value. */
#ifndef IFIT_EXPERIMENT_LOOP_LOOP_H
#define IFIT_EXPERIMENT_LOOP_LOOP_H

#include "experiment/experiment.h"

/* Of a record, whose rows are averaged down to this, and of each branch of a law's loop. */
enum { LOOP_MOST_POINTS = 8000, LOOP_MOST_SEGMENTS = 400 };

typedef struct {
  double x, f;
} loop_point;

/* Measured points. Those before `loading_end` may lie on the loading branch and those from
 * `unloading_start` on the unloading one; the two overlap where noise hides the turn. */
typedef struct {
  size_t count, loading_end, unloading_start;
  loop_point *points;
  /* How far the measured point lies to the left of each of those, in the metric; or NULL. */
  double *offsets;
} loop_record;

typedef struct {
  double speed;
  loop_point scale;         /* the largest displacement and force, in SI */
  bool is_noisy;            /* otherwise the rows are compared as they were measured */
  loop_point slack;         /* how far past them the true loop may reach, between samples */
  loop_point noise, metric; /* see metric.h */
  size_t *lines;
  loop_record measured, records[IFIT_FIDELITY_COUNT]; /* a law is fitted to the steadied records */
} loop;

/* A law's loop as a line of 2 * segments + 1 points, which turns at the middle one. A flight at
 * zero force is joined to each end: one more point comes before these, and two after. */
typedef struct {
  size_t segments;
  loop_point *points;
  loop_point reach; /* its largest displacement and force */
  ifit_isa isa;     /* of the law */
} loop_curve;

#endif
