#include "experiment/signal/samples.h"

#include "core/statistics.h"

#include <math.h>

/* Enough for a median within 3% of the spread. */
enum { MOST_SORTED = 2048 };

/* A robust average takes no value for further from the median than this many deviations. */
static const double outlier_sds = 3;

/* The noise comes from differences of two orders: the low one is spoilt by a wave with few samples,
 * and the high one by corners. The high one is taken only if it is lower by this factor. */
enum { LOW_ORDER = 3, HIGH_ORDER = 6, FEWEST_DIFFERENCES = 10 };
static const double high_order_margin = 1.5;

static bool is_complete(const ifit_samples *samples, int channels, size_t row) {
  for (int c = 0; c < channels; c++)
    if (isnan(samples->channel[c][row]))
      return false;
  return true;
}

static bool keep_complete(ifit_samples *samples, int channels, ifit_arena *arena) {
  size_t *rows = IFIT_NEW(arena, size_t, samples->count + 1);
  for (size_t row = 0, kept = 0; rows && kept < samples->count; row++)
    if (is_complete(samples, channels, row))
      rows[kept++] = row;
  for (int c = 0; c < channels && rows; c++) {
    double *copy = IFIT_NEW(arena, double, samples->count + 1);
    for (size_t i = 0; copy && i < samples->count; i++)
      copy[i] = samples->channel[c][rows[i]];
    samples->channel[c] = copy;
  }
  samples->rows = rows;
  return !arena->failed;
}

bool ifit_samples_read(ifit_samples *samples, const ifit_table *table, const ifit_column *columns,
                       int count, ifit_arena *arena, ifit_warnings *warnings, ifit_error *error) {
  *samples = (ifit_samples){table};
  for (int c = 0; c < count; c++)
    if (!ifit_table_get(table, columns[c], &samples->channel[c], error))
      return false;
  const size_t rows = ifit_table_rows(table);
  size_t first_gap = rows;
  for (size_t row = 0; row < rows; row++)
    if (is_complete(samples, count, row))
      samples->count++;
    else if (first_gap == rows)
      first_gap = row;
  if (samples->count == rows)
    return true;
  ifit_warn(warnings, "incomplete-rows",
            "%s: %zu of the rows, from line %zu on, lack a value and are left out.",
            ifit_table_name(table), rows - samples->count, ifit_table_line(table, first_gap));
  return keep_complete(samples, count, arena) || ifit_no_memory(error);
}

size_t ifit_samples_row(const ifit_samples *samples, size_t index) {
  return samples->rows ? samples->rows[index] : index;
}

size_t ifit_samples_line(const ifit_samples *samples, size_t index) {
  return ifit_table_line(samples->table, ifit_samples_row(samples, index));
}

bool ifit_samples_check_time(const ifit_samples *samples, const double *time, bool may_repeat,
                             ifit_error *error) {
  for (size_t i = 1; i < samples->count; i++)
    if (time[i] < time[i - 1] || (time[i] == time[i - 1] && !may_repeat))
      return ifit_reject(error,
                         "the time %.9g s is not later than the one before; select one record "
                         "with --lines, or replace the times with --column time=none --time-step",
                         time[i]) ||
             ifit_table_blame(samples->table, ifit_samples_row(samples, i), IFIT_COL_TIME, error);
  return true;
}

/* Copies up to MOST_SORTED evenly spread values. Returns how many. */
static size_t spread_of(const double *values, size_t count, double *spread) {
  const size_t taken = count < MOST_SORTED ? count : MOST_SORTED;
  for (size_t i = 0; i < taken; i++)
    spread[i] = values[(2 * i + 1) * count / (2 * taken)];
  return taken;
}

double ifit_sampled_median(const double *values, size_t count) {
  double spread[MOST_SORTED];
  return ifit_median(spread, spread_of(values, count, spread));
}

double ifit_average(const double *values, size_t count, bool robust) {
  double low = -INFINITY, high = INFINITY, sum = 0;
  if (robust && count > 2) {
    double spread[MOST_SORTED];
    const size_t taken = spread_of(values, count, spread);
    const double middle = ifit_median(spread, taken);
    for (size_t i = 0; i < taken; i++)
      spread[i] -= middle;
    const double reach = outlier_sds * ifit_robust_deviation(spread, taken);
    low = middle - reach;
    high = middle + reach;
  }
  for (size_t i = 0; i < count; i++) {
    const double at_least_low = values[i] < low ? low : values[i];
    sum += at_least_low > high ? high : at_least_low;
  }
  return sum / (double)count;
}

/* Differences of a high order cancel a smooth signal, and multiply the noise by a known factor. */
static double noise_by_differences(const double *values, size_t count, size_t lag, size_t order) {
  double differences[MOST_SORTED] = {0}, factor = 1, gain = 0;
  const size_t places = count - order * lag, taken = places < MOST_SORTED ? places : MOST_SORTED;
  for (size_t k = 0; k <= order; k++) {
    for (size_t i = 0; i < taken; i++)
      differences[i] += factor * values[i * places / taken + k * lag];
    gain += factor * factor;
    factor *= -(double)(order - k) / (double)(k + 1);
  }
  return ifit_robust_deviation(differences, taken) / sqrt(gain);
}

double ifit_sample_noise(const double *values, size_t count, size_t lag) {
  if (count < HIGH_ORDER * lag + FEWEST_DIFFERENCES)
    return 0;
  return fmin(noise_by_differences(values, count, lag, LOW_ORDER),
              high_order_margin * noise_by_differences(values, count, lag, HIGH_ORDER));
}

ifit_layout ifit_averaged_layout(size_t count, size_t points, double scale, double noise,
                                 size_t scratch_size) {
  const double hidden = noise * sqrt(fmax(0, 1 - (double)count / (double)points));
  return (ifit_layout){1,
                       {{count, (double)points, .scale = scale, .floor = hidden, .serial = true}},
                       count,
                       scratch_size};
}
