#include "experiment/track/samples.h"

#include "core/statistics.h"

#include <math.h>

enum { NOISE_SAMPLES = 4096 };

/* The third divided difference, which is 0 on a parabola, scaled to the noise of one sample. */
static double roughness(const double *time, const double *position) {
  double sum = 0, squares = 0;
  for (int i = 0; i < 4; i++) {
    double weight = 1;
    for (int j = 0; j < 4; j++)
      weight *= j == i ? 1 : (time[3] - time[0]) / (time[i] - time[j]);
    sum += weight * (position[i] - position[0]);
    squares += weight * weight;
  }
  return sum / sqrt(squares);
}

double ifit_track_noise(const track_series *series) {
  double values[NOISE_SAMPLES];
  size_t count = 0;
  for (size_t i = 0; i + 3 < series->count; i += 1 + series->count / NOISE_SAMPLES) {
    const double value = roughness(series->time + i, series->position + i);
    /* A sensor that repeats its reading at rest says nothing of its noise in flight. */
    if (value != 0 && isfinite(value))
      values[count++] = value;
  }
  return count > 0 ? ifit_robust_deviation(values, count) : 0;
}

size_t ifit_track_index(const track_series *series, double time) {
  size_t low = 0, high = series->count;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (series->time[middle] < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

track_bin ifit_track_bin(const track_series *series, size_t first, size_t end, size_t part,
                         size_t parts) {
  const size_t from = first + (end - first) * part / parts;
  const size_t to = first + (end - first) * (part + 1) / parts;
  const double origin = series->time[from], count = (double)(to - from);
  double times = 0, squares = 0, positions = 0;
  for (size_t i = from; i < to; i++) {
    const double time = series->time[i] - origin;
    times += time;
    squares += time * time;
    positions += series->position[i];
  }
  const double mean = times / count;
  return (track_bin){origin + mean, positions / count, count,
                     sqrt(fmax(0, squares / count - mean * mean))};
}
