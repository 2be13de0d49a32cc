#include "experiment/loop/metric.h"

#include "core/statistics.h"
#include "experiment/clamp.h"

enum { FEWEST_POINTS = 50, MOST_DIFFERENCES = 1000 };

/* As a share of an axis. Below this, differences show the curve's own bends and not noise. */
static const double least_noise = 5e-4;

/* Less noise than this on both axes biases nothing, and may be no more than those bends. */
static const double slight_noise = 1e-3;

/* Noises within the first ratio count as equal, as their estimates err by that much. Beyond the
 * second, the bias has fallen a hundredfold, and the tip of the loop would become a cusp. */
static const double equal_ratio = 1.3, most_ratio = 10;

/* A residual that is larger than the noise by this factor is misfit. */
static const double misfit_ratio = 1.3;

/* Third differences cancel a smooth motion, and have 20 times the variance of the noise. */
static loop_point noise_of(const loop_record *record) {
  double x[MOST_DIFFERENCES], f[MOST_DIFFERENCES];
  const size_t places = record->count - 3,
               count = places < MOST_DIFFERENCES ? places : MOST_DIFFERENCES;
  for (size_t i = 0; i < count; i++) {
    const loop_point *p = &record->points[i * places / count];
    x[i] = p[3].x - 3 * p[2].x + 3 * p[1].x - p[0].x;
    f[i] = p[3].f - 3 * p[2].f + 3 * p[1].f - p[0].f;
  }
  return (loop_point){hypot(least_noise, ifit_robust_deviation(x, count) / sqrt(20)),
                      hypot(least_noise, ifit_robust_deviation(f, count) / sqrt(20))};
}

/* The noisier axis keeps its unit, and the other is stretched. */
static loop_point metric_for(loop_point noise, double misfit) {
  const double ratio =
      ifit_clamp(hypot(noise.f, misfit) / hypot(noise.x, misfit), 1 / most_ratio, most_ratio);
  return (loop_point){ratio > equal_ratio ? ratio : 1, ratio < 1 / equal_ratio ? 1 / ratio : 1};
}

void ifit_loop_measure_noise(loop *data) {
  const loop_record *record = &data->measured;
  data->noise = record->count >= FEWEST_POINTS ? noise_of(record) : (loop_point){1, 1};
  data->is_noisy = fmax(data->noise.x, data->noise.f) > slight_noise;
  data->metric = data->is_noisy ? metric_for(data->noise, 0) : (loop_point){1, 1};
}

bool ifit_loop_allow_for_misfit(loop *data, double level) {
  const double noise = fmax(data->noise.x, data->noise.f);
  const loop_point before = data->metric;
  if (data->is_noisy && level > misfit_ratio * noise)
    data->metric = metric_for(data->noise, level);
  return data->metric.x != before.x || data->metric.f != before.f;
}
