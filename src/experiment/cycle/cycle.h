/* The kind `cycle`: the force along a displacement that a machine imposes. */
#ifndef IFIT_EXPERIMENT_CYCLE_CYCLE_H
#define IFIT_EXPERIMENT_CYCLE_CYCLE_H

#include "experiment/experiment.h"
#include "sim/imposed.h"

/* The record while it is loaded, with compression positive. Each sample may average some rows.
 * Without a time column, the time counts rows. */
typedef struct {
  size_t count;
  double *time, *position, *speed, *force;
  size_t *first_row; /* one more than there are samples */
  size_t *turns;     /* the samples that begin and end strokes: one more than there are strokes */
  size_t strokes;
  size_t *corners; /* the samples at which the smooth pieces of the motion end */
  size_t corner_count;
} cycle_record;

/* The measured points at one fidelity, and the motion that gives the law's. */
typedef struct {
  ifit_motion motion;
  double *position, *force;
  double *strength; /* the root of each point's share of the rows */
  size_t *lines;
} cycle_points;

typedef struct {
  bool timed, touch_given;
  double touch;           /* given, or a first guess; with compression positive */
  ifit_range touch_range; /* where it is sought */
  ifit_unknown unknown;   /* the contact point on the file's axis, unless it is given */
  double depth, peak;     /* the largest compression and force */
  double machine_speed;
  double position_sign, force_sign, baseline;
  size_t rows, strokes; /* that are used */
  cycle_points points[IFIT_FIDELITY_COUNT];
} cycle;

#endif
