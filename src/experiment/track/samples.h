/* Positions at ascending times: their noise, their averages, and finding a time among them. */
#ifndef IFIT_EXPERIMENT_TRACK_SAMPLES_H
#define IFIT_EXPERIMENT_TRACK_SAMPLES_H

#include <stddef.h>

typedef struct {
  size_t count;
  double *time, *position;
} track_series;

/* The mean of neighbouring samples. */
typedef struct {
  double time, position, count;
  double spread; /* the standard deviation of their times */
} track_bin;

/* The standard deviation of the noise, by what parabolas through neighbours miss. */
double ifit_track_noise(const track_series *series);

/* The index of the first sample that is not before `time`. */
size_t ifit_track_index(const track_series *series, double time);

/* Part `part` of `parts` equal shares of the samples from `first` to `end`; none may be empty. */
track_bin ifit_track_bin(const track_series *series, size_t first, size_t end, size_t part,
                         size_t parts);

#endif
