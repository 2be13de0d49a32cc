#include "infer/bands.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

/* A band that reaches this factor says only that the data set no end to it. */
static const double boundless = 1e3;

const ifit_accuracy ifit_band_accuracy = {1e-7, .find_peak = true, .searching = true};

/* Of n draws, the i-th lowest has on average the share i / (n + 1) of their distribution below it.
 */
static double quantile_of(const double *sorted, size_t count, double share) {
  const double place = fmax(0, fmin((double)count - 1, share * ((double)count + 1) - 1));
  const double below = sorted[(size_t)place], above = sorted[(size_t)ceil(place)];
  if (!isfinite(above - below))
    return share < 0.5 ? below : above;
  return below + (place - floor(place)) * (above - below);
}

ifit_range ifit_credible_range(double *draws, size_t count, double level, double held) {
  gsl_sort(draws, 1, count);
  double below = 0;
  for (size_t i = 0; i < count; i++)
    below += (draws[i] < held) / (double)count;
  const double first = fmax(below - level, fmin(below, (1 - level) / 2));
  return (ifit_range){fmin(held, quantile_of(draws, count, first)),
                      fmax(held, quantile_of(draws, count, first + level))};
}

/* A draw that has no such point does not count. */
static ifit_range reach_of_draws(const ifit_spread *spread, const double *departures) {
  double known[IFIT_MOST_SPREAD];
  size_t count = 0;
  for (int i = 0; i < spread->count; i++)
    if (!isnan(departures[i]))
      known[count++] = spread->scale[i] * departures[i];
  return count > 0 ? ifit_credible_range(known, count, spread->level, 0) : (ifit_range){0, 0};
}

ifit_range ifit_band_reach(const ifit_spread *spread, const double *departures) {
  if (spread->level > 0)
    return reach_of_draws(spread, departures);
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

ifit_range ifit_bands_in_quadrature(ifit_range a, ifit_range b, ifit_output output, double value) {
  if (output == IFIT_COR)
    return (ifit_range){fmax(0, value - hypot(value - a.low, value - b.low)),
                        value + hypot(a.high - value, b.high - value)};
  const bool bounded = a.low > 0 && b.low > 0;
  return (ifit_range){bounded ? value / exp(hypot(log(value / a.low), log(value / b.low)))
                              : -INFINITY,
                      value * exp(hypot(log(a.high / value), log(b.high / value)))};
}

void ifit_spread_integrate(const ifit_spread *spread, const ifit_loading *loading, double speed,
                           ifit_outcome *outcomes) {
  ifit_job jobs[IFIT_MOST_SPREAD];
  for (int i = 0; i < spread->count; i++)
    jobs[i] = (ifit_job){&spread->laws[i], loading, speed};
  if (spread->count > 0)
    ifit_integrate(jobs, (size_t)spread->count, &ifit_band_accuracy, outcomes);
}
