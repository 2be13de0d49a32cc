/* The channel frequency classes of SAE J211: a two-pole Butterworth filter, run forwards and then
 * backwards so that it has four poles and no lag. */
#include "experiment/pulse/filter.h"

#include <math.h>
#include <stdbool.h>

/* The corner frequency of each pass over the class, by SAE J211. */
static const double corner_per_class = 2.0775;

/* In cycles a sample. The corner must stay clear of the Nyquist frequency, where tan diverges. */
static const double highest_corner = 0.45;

pulse_filter ifit_pulse_filter(double filter_class, double step) {
  const double cycles = corner_per_class * filter_class * step;
  if (!(cycles > 0 && cycles < highest_corner))
    return (pulse_filter){0};
  const double w = tan(M_PI * cycles), divisor = 1 + M_SQRT2 * w + w * w;
  return (pulse_filter){w * w / divisor, 2 * (1 - w * w) / divisor,
                        (M_SQRT2 * w - 1 - w * w) / divisor};
}

static void run(const pulse_filter *filter, double *values, size_t count, bool backwards) {
  double in1 = 0, in2 = 0, out1 = 0, out2 = 0;
  for (size_t i = 0; i < count; i++) {
    double *value = &values[backwards ? count - 1 - i : i];
    const double out =
        filter->gain * (*value + 2 * in1 + in2) + filter->back1 * out1 + filter->back2 * out2;
    in2 = in1, in1 = *value;
    out2 = out1, out1 = *value = out;
  }
}

void ifit_pulse_apply(const pulse_filter *filter, double *values, size_t count) {
  if (filter->gain == 0)
    return;
  run(filter, values, count, false);
  run(filter, values, count, true);
}
