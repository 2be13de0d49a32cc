/* Long records of samples: reading them, their noise, and averages that stand for them. */
#ifndef IFIT_EXPERIMENT_SIGNAL_SAMPLES_H
#define IFIT_EXPERIMENT_SIGNAL_SAMPLES_H

#include "experiment/experiment.h"

enum { IFIT_MOST_CHANNELS = 3 };

/* The rows of a table that have every wanted column. It lasts as long as the table. */
typedef struct {
  const ifit_table *table;
  size_t count;
  const double *channel[IFIT_MOST_CHANNELS];
  const size_t *rows; /* NULL if no row was left out */
} ifit_samples;

/* Copies into `arena` only if a cell is empty, and then warns, unless `warnings` is NULL. */
bool ifit_samples_read(ifit_samples *samples, const ifit_table *table, const ifit_column *columns,
                       int count, ifit_arena *arena, ifit_warnings *warnings, ifit_error *error);

size_t ifit_samples_row(const ifit_samples *samples, size_t index);
size_t ifit_samples_line(const ifit_samples *samples, size_t index);

/* Rejects a time that falls or, unless `may_repeat`, stands still. */
bool ifit_samples_check_time(const ifit_samples *samples, const double *time, bool may_repeat,
                             ifit_error *error);

/* The mean of at least one value. If `robust`, outliers count as if they were 3 deviations off. */
double ifit_average(const double *values, size_t count, bool robust);

/* The median of at least one value; of an even spread of them, if they are many. */
double ifit_sampled_median(const double *values, size_t count);

/* The standard deviation of the noise on a smooth signal, from samples `lag` apart. It is 0 if
 * they are too few to tell. */
double ifit_sample_noise(const double *values, size_t count, size_t lag);

/* An average of samples counts as one measurement. At a lower fidelity, `count` longer averages
 * stand for the `points` exact ones, whose noise is `noise`. */
ifit_layout ifit_averaged_layout(size_t count, size_t points, double scale, double noise,
                                 size_t scratch_size);

#endif
