#include "support/plain_plate.h"

#include <math.h>
#include <stdbool.h>

static const double step = 0.005, low_pass = 10;

typedef struct {
  double q, rate, height;
} filters;

static inline filters slope_of(filters f, double zeta, double noise) {
  return (filters){f.rate, noise - 2 * zeta * f.rate - f.q, low_pass * (f.q - f.height)};
}

static inline filters moved(filters f, filters slope, double time) {
  return (filters){f.q + time * slope.q, f.rate + time * slope.rate,
                   f.height + time * slope.height};
}

static inline filters runge_kutta(filters f, double zeta, double noise) {
  const filters a = slope_of(f, zeta, noise), b = slope_of(moved(f, a, step / 2), zeta, noise);
  const filters c = slope_of(moved(f, b, step / 2), zeta, noise);
  const filters d = slope_of(moved(f, c, step), zeta, noise);
  return moved(moved(f, moved(a, d, 1), step / 6), moved(b, c, 1), step / 3);
}

plain_means run_plain_plate(const plain_plate *setting, unsigned long seed) {
  gsl_rng *generator = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(generator, seed);
  /* The deviations for noise of unit intensity. */
  const double zeta = 1 / setting->tau_corr, noise = 1 / sqrt(step);
  const double sigma_w =
      low_pass / sqrt(4 * zeta * (1 + 2 * zeta * low_pass + low_pass * low_pass));
  const double sigma_h = sigma_w * sqrt(1 + 2 * zeta / low_pass);
  const double g = sigma_w * sigma_w / (setting->lambda * sigma_h);
  const long dropped = setting->flights / 10;

  filters plate = {0};
  plain_means sum = {0};
  bool flying = false;
  double start = 0, last_start = 0, speed = 0, time = 0;
  for (long flights = 0; flights < setting->flights;) {
    const double height = plate.height, w = low_pass * (plate.q - height);
    if (!flying && low_pass * (plate.rate - w) < -g)
      flying = true, start = height, speed = w, time = 0;
    plate = runge_kutta(plate, zeta, setting->gaussian(generator, noise));
    time += step;
    if (!flying || start + time * (speed - g * time / 2) > plate.height)
      continue;
    const double slope = (plate.height - height) / step, lead = speed - slope;
    const double gap = start - (plate.height - slope * time);
    const double landing = (lead + sqrt(fmax(0, lead * lead + 2 * g * gap))) / g;
    if (flights++ >= dropped)
      sum =
          (plain_means){sum.speed + speed, sum.flight + landing, sum.lower + (start < last_start)};
    const double rebound = setting->cor * (g * landing - lead);
    last_start = start;
    time -= landing;
    start = plate.height - slope * time;
    speed = slope + rebound;
    flying = rebound >= 5 * g * step;
  }
  gsl_rng_free(generator);
  const double kept = (double)(setting->flights - dropped);
  return (plain_means){sum.speed / kept / sigma_w, sum.flight / kept * sigma_w / sigma_h,
                       sum.lower / kept};
}
