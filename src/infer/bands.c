#include "infer/bands.h"

#include <math.h>

/* A band that reaches this factor says only that the data set no end to it. */
static const double boundless = 1e3;

const ifit_accuracy ifit_band_accuracy = {1e-7, .find_peak = true, .searching = true};

ifit_range ifit_band_reach(const ifit_spread *spread, const double *departures) {
  ifit_range reach = {0, 0};
  for (int i = 0; i < 2 * spread->axis_count; i += 2) {
    const double a = spread->scale[i] * departures[i], b = spread->scale[i + 1] * departures[i + 1];
    reach.low = -hypot(reach.low, fmin(0, fmin(a, b)));
    reach.high = hypot(reach.high, fmax(0, fmax(a, b)));
  }
  for (int i = 2 * spread->axis_count; i < spread->count; i++)
    reach = (ifit_range){fmin(reach.low, departures[i]), fmax(reach.high, departures[i])};
  return reach;
}

ifit_range ifit_band_of_output(const ifit_spread *spread, const ifit_outcome *outcomes,
                               ifit_output output, double value) {
  double departures[IFIT_MOST_SPREAD] = {0};
  for (int i = 0; i < spread->count; i++) {
    const bool stays = outcomes[i].ending == IFIT_ENDED_TOGETHER;
    const double other = ifit_output_value(&outcomes[i], output);
    departures[i] = output == IFIT_COR                 ? (stays ? 0 : other) - value
                    : stays && output == IFIT_DURATION ? INFINITY
                                                       : log(other / value);
  }
  const ifit_range reach = ifit_band_reach(spread, departures);
  if (output == IFIT_COR)
    return (ifit_range){fmax(0, value + reach.low), value + reach.high};
  return (ifit_range){reach.low < -log(boundless) ? -INFINITY : value * exp(reach.low),
                      reach.high > log(boundless) ? INFINITY : value * exp(reach.high)};
}

void ifit_spread_integrate(const ifit_spread *spread, const ifit_loading *loading, double speed,
                           ifit_outcome *outcomes) {
  ifit_job jobs[IFIT_MOST_SPREAD];
  for (int i = 0; i < spread->count; i++)
    jobs[i] = (ifit_job){&spread->laws[i], loading, speed};
  if (spread->count > 0)
    ifit_integrate(jobs, (size_t)spread->count, &ifit_band_accuracy, outcomes);
}
