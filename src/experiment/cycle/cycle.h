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
  bool *in_contact;    /* the samples that a law is compared with */
  double *local_force; /* the mean of the force about each sample */
  size_t local_length; /* how many samples that is of */
  double quiet;        /* noise keeps those means within this of the truth */
} cycle_record;

/* The force out of contact is level + drift (t - time) + tilt (x - position). */
typedef struct {
  double level, samples; /* the level is the mean of so many; both are 0 unless it stands out */
  double time, position; /* of the middle of those samples */
  double drift, tilt;    /* 0 unless one stands out */
  /* The likelier of the two, whether it stands out or not. Its deviation is 0 if the free travel is
   * too short to show it. */
  bool in_time;
  double slope, slope_sd;
} cycle_baseline;

/* A moment at which the speed jumps, and with it a damper's force. */
typedef struct {
  double time;
  size_t next; /* the first point after it */
} cycle_jolt;

/* The measured points at one fidelity, and the motion that gives the law's. */
typedef struct {
  ifit_motion motion;
  double *position, *time;
  double *force;    /* less the baseline */
  double *strength; /* the root of each point's share of the rows */
  size_t *lines;
  double *samples,
      *span;    /* how many samples each point is the mean of, and the time that they cover */
  double noise; /* of a sample's force */
  size_t jolt_count;
  cycle_jolt *jolts;
} cycle_points;

typedef struct {
  bool timed, touch_given, attached;
  double touch;           /* given, or a first guess; with compression positive */
  ifit_range touch_range; /* where it is sought */
  ifit_range snap_range;  /* where the force jumps to a pull at first touch; NaN if it does not */
  ifit_unknown unknown;   /* the contact point on the file's axis, unless it is given */
  double depth, peak;     /* the largest compression and force */
  double machine_speed;
  double lag_per_time; /* 1; but without a time column a lag counts rows, and time counts samples */
  double quiet;        /* the least force that stands out */
  double position_sign, force_sign;
  cycle_baseline baseline;
  size_t rows, strokes; /* that are used */
  size_t contact_rows;  /* of those rows, the ones that are compared */
  cycle_points points[IFIT_FIDELITY_COUNT];
} cycle;

#endif
