#include "experiment/pulse/trend.h"

#include "core/statistics.h"

#include <math.h>

enum { BLOCKS = 32, FEWEST_IN_BLOCK = 4, END_BLOCKS = 2 };

/* A block is on the line within this share of the line's whole rise, and so many must be. */
static const double near_share = 0.08, least_on_line = 0.55;

/* Siegel's repeated median, which holds while half the points are on the line. */
static double robust_slope(const double *time, const double *level) {
  double medians[BLOCKS];
  for (size_t i = 0; i < BLOCKS; i++) {
    double slopes[BLOCKS];
    size_t count = 0;
    for (size_t j = 0; j < BLOCKS; j++)
      if (j != i)
        slopes[count++] = (level[j] - level[i]) / (time[j] - time[i]);
    medians[i] = ifit_median(slopes, count);
  }
  return ifit_median(medians, BLOCKS);
}

double ifit_pulse_trend(const pulse_record *record) {
  const size_t each = record->count / BLOCKS;
  if (each < FEWEST_IN_BLOCK)
    return 0;
  double time[BLOCKS], level[BLOCKS], sorted[BLOCKS];
  for (size_t b = 0; b < BLOCKS; b++) {
    time[b] = record->time[b * each + each / 2] - record->time[0];
    level[b] = ifit_sampled_median(record->signal + b * each, each);
  }
  const double slope = robust_slope(time, level);
  for (size_t b = 0; b < BLOCKS; b++)
    sorted[b] = level[b] -= slope * time[b];
  const double middle = ifit_median(sorted, BLOCKS),
               near = near_share * fabs(slope) * time[BLOCKS - 1];
  size_t on_line = 0, at_start = 0, at_end = 0;
  for (size_t b = 0; b < BLOCKS; b++) {
    const bool is_on = fabs(level[b] - middle) < near;
    on_line += is_on;
    at_start += is_on && b < END_BLOCKS;
    at_end += is_on && b >= BLOCKS - END_BLOCKS;
  }
  return (double)on_line >= least_on_line * BLOCKS && at_start > 0 && at_end > 0 ? slope : 0;
}
