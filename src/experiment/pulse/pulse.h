/* The kind `pulse`: the force or the acceleration through one impact or a few. */
#ifndef IFIT_EXPERIMENT_PULSE_PULSE_H
#define IFIT_EXPERIMENT_PULSE_PULSE_H

#include "experiment/experiment.h"
#include "experiment/pulse/filter.h"

enum { PULSE_MOST_IMPACTS = 12, PULSE_MOST_BINS = 2000 };

/* The samples of a contact: from `first`, and before `end`. */
typedef struct {
  size_t first, end;
} pulse_span;

/* The mean of the signal over a stretch of time, less its baseline and with compression positive.
 */
typedef struct {
  double from, to; /* after the impact's `onset` */
  double value;
  double duration; /* that its samples stand for */
  bool clipped;    /* so the true value is at least that */
  size_t line;
} pulse_bin;

/* An impact at one fidelity. Every `stride`-th bin gives a residual, after the filter. */
typedef struct {
  size_t count, stride;
  pulse_bin *bins;
  pulse_filter filter;
  bool compared_raw; /* the filter is then only for what is shown */
  size_t residual_count;
  double strength;
} pulse_trace;

typedef struct {
  pulse_span span, window; /* the contact, and the samples that are compared */
  pulse_span quiet_before, quiet_after;
  double baseline_time;   /* at which the baseline has that value, after `onset` */
  double onset, duration; /* as the record shows them */
  bool onset_given, has_baseline, complete;
  double speed, baseline, peak;
  double coasting;    /* what friction adds to the signal before the onset */
  size_t quiet;       /* the samples that gave the baseline */
  double impulse;     /* the integral of the signal */
  double clip;        /* the reading at which the sensor saturates, or NaN */
  size_t clipped;     /* samples */
  double centroid;    /* of the signal, after `onset` */
  int unknown;        /* its onset among the experiment's unknowns, unless that is given */
  double onset_reach; /* how far from `onset` a law's may lie */
  double per_impulse; /* one over the uncertainty of the impulse */
  pulse_trace traces[IFIT_FIDELITY_COUNT];
} pulse_impact;

typedef struct {
  bool is_force, speed_given;
  double sign;
  double unit;         /* takes the column as it was read to SI */
  double filter_class; /* 0 without a filter */
  size_t found;        /* in the whole record */
  size_t first;        /* the number among those of the first that is fitted, from 1 */
  size_t following;    /* that one, and the later ones that may be its bounces */
  size_t count;
  pulse_impact impacts[PULSE_MOST_IMPACTS];
} pulse;

#endif
