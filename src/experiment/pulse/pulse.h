/* The kind `pulse`: the force or the acceleration through one impact or a few. */
#ifndef IFIT_EXPERIMENT_PULSE_PULSE_H
#define IFIT_EXPERIMENT_PULSE_PULSE_H

#include "experiment/signal/samples.h"

enum { PULSE_MOST_IMPACTS = 12 };

/* The record while it is loaded. */
typedef struct {
  ifit_samples samples;
  size_t count;
  const double *time, *signal;
  ifit_column column;
} pulse_record;

/* The samples of a contact: from `first`, and before `end`. */
typedef struct {
  size_t first, end;
} pulse_span;

typedef struct {
  double sign;  /* of compression in the signal */
  double level; /* about what the signal reads without contact */
  size_t count; /* of all that were found; only the first ones are listed */
  pulse_span spans[PULSE_MOST_IMPACTS + 1];
} pulse_finds;

/* A second-order section. It does nothing while `gain` is 0. */
typedef struct {
  double gain, back1, back2;
} pulse_filter;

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
  size_t residual_count;
  double strength;
} pulse_trace;

typedef struct {
  pulse_span span, window; /* the contact, and the samples that are compared */
  double onset, duration;  /* as the record shows them */
  bool onset_given, has_baseline, complete;
  double speed, baseline, peak;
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
  bool is_force;
  double sign;
  double unit;         /* takes the column as it was read to SI */
  double filter_class; /* 0 without a filter */
  size_t found, count;
  pulse_impact impacts[PULSE_MOST_IMPACTS];
} pulse;

/* find.c. Finds the impacts from sample `from` on. False if memory runs out. */
bool ifit_pulse_find(const pulse_record *record, size_t from, pulse_finds *finds);

/* impacts.c. Measures the impacts of a record. */
bool ifit_pulse_record(const ifit_table *table, ifit_arena *arena, ifit_warnings *warnings,
                       pulse_record *record, ifit_error *error);
/* The time that a sample stands for begins here. */
double ifit_pulse_edge(const pulse_record *record, size_t i);
bool ifit_pulse_measure(const pulse_record *record, const ifit_source *source, pulse *data,
                        ifit_error *error);

/* speeds.c. Gives each impact its speed or drops it, and settles the unit of a bare column. */
bool ifit_pulse_speeds(const ifit_experiment *experiment, const ifit_source *source, pulse *data,
                       ifit_error *error);

/* The mass that turns the contact force into the signal: 1 for a force. */
double ifit_pulse_divisor(const ifit_experiment *experiment, const pulse *data);

/* traces.c. Fills in the traces, and the experiment's layouts. */
bool ifit_pulse_traces(ifit_experiment *experiment, const pulse_record *record,
                       const ifit_source *source, pulse *data, ifit_error *error);

/* filter.c. The channel class for samples `step` apart; none if they are too far apart for it. */
pulse_filter ifit_pulse_filter(double filter_class, double step);
void ifit_pulse_apply(const pulse_filter *filter, double *values, size_t count);

/* model.c */
size_t ifit_pulse_scratch_size(void);
void ifit_pulse_residuals(const ifit_experiment *experiment, const ifit_request *request);

enum { PULSE_MOST_BINS = 2000 };

typedef struct {
  ifit_outcome outcome;
  double delay; /* of the law's onset after the impact's */
  double signal[PULSE_MOST_BINS];
} pulse_prediction;

/* The law's signal in the exact bins, unfiltered. False if it cannot be integrated. */
bool ifit_pulse_predict(const ifit_experiment *experiment, const pulse_impact *impact,
                        const ifit_contact *contact, void *scratch, pulse_prediction *prediction);

/* Measured less predicted. A law may go as high as it likes where the sensor clipped. */
static inline double pulse_miss(const pulse_bin *bin, double predicted) {
  return bin->clipped && predicted > bin->value ? 0 : bin->value - predicted;
}

#endif
