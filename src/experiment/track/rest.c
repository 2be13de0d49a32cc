/* Where the body lies once the bounces have died. In a noisy track this places the surface better
 * than the contacts do. In a clean one it would add only the doubt over how far the body sinks. */
#include "experiment/track/rest.h"

#include <math.h>

enum { PARTS = 6, FEWEST_SAMPLES = 2 * PARTS };

/* The noise, as a share of the deepest compression, above which the rest is worth using. */
static const double noisy_share = 0.05;

/* The bounces that are too low to see get this multiple of the time that the trend gives them. */
static const double settling_margin = 1.2;

/* The body is still moving if one of the parts is this many standard errors from the mean. */
static const double moving_sds = 3.5;

/* The end of a geometric series of bounces with the ratio of the last; infinite if that grew. */
static double time_of_rest(const track *data) {
  const track_flight *before = &data->flights.items[data->contacts[data->contact_count - 1].flight];
  const double height = data->extent.surface - before[1].apex[APEX_POSITION];
  const double ratio = sqrt(height / (data->extent.surface - before->apex[APEX_POSITION]));
  const double period = ifit_flight_time(&data->flights.motion, height) + data->extent.duration;
  return ratio < 1
             ? before[1].apex[APEX_TIME] + period * (1 + settling_margin * ratio / (1 - ratio))
             : INFINITY;
}

track_bin ifit_track_find_rest(const track *data, const track_series *samples, size_t *first) {
  const track_extent *extent = &data->extent;
  const double noise = data->flights.noise;
  const track_bin none = {0};
  *first = ifit_track_index(samples, time_of_rest(data));
  if (samples->count - *first < FEWEST_SAMPLES ||
      noise < noisy_share * data->speeds.fastest * extent->duration / M_PI)
    return none;
  const track_bin rest = ifit_track_bin(samples, *first, samples->count, 0, 1);
  for (size_t p = 0; p < PARTS; p++) {
    const track_bin part = ifit_track_bin(samples, *first, samples->count, p, PARTS);
    if (fabs(part.position - rest.position) > moving_sds * noise / sqrt(part.count))
      return none;
  }
  /* The body may have rolled off, or been put down elsewhere. */
  const double sag = data->flights.motion.gravity * pow(extent->duration / M_PI, 2);
  const double doubt =
      sqrt(data->speeds.slowest * data->speeds.fastest) / 2 * (extent->longest - extent->duration);
  return fabs(rest.position - extent->surface - sag) < doubt + sag + noise / 2 ? rest : none;
}
