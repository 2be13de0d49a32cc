#include "result/scatter.h"

#include "core/statistics.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

/* Fewer points cannot show their noise, so every miss in them counts as the law's. */
enum { FEWEST_FOR_NOISE = 5 };

/* Points in order of speed. `place` is the logarithm of the speed. */
typedef struct {
  size_t count;
  double *place, *measured, *residual;
} ordered;

/* How far point i is from the line through its neighbours, scaled so that independent errors keep
 * their variance (Gasser, Sroka and Jennen-Steinmetz): (a y[i-1] + b y[i+1] - y[i]) over
 * sqrt(a^2 + b^2 + 1). Without places, the points are evenly spaced. */
static double off_line(const double *place, const double *y, size_t i) {
  const double span = place ? place[i + 1] - place[i - 1] : 0;
  const double a = place && span > 0 ? (place[i + 1] - place[i]) / span : 0.5, b = 1 - a;
  return (a * y[i - 1] + b * y[i + 1] - y[i]) / sqrt(a * a + b * b + 1);
}

/* The rms of that over the points from `first` to before `end` that have two neighbours. */
static double roughness(const double *place, const double *y, size_t first, size_t end) {
  double squares = 0;
  for (size_t i = first + 1; i + 1 < end; i++)
    squares += pow(off_line(place, y, i), 2);
  return sqrt(squares / (double)(end - first - 2));
}

/* The ratio of rms to noise that chance exceeds in under 1% of tables, as bench/verdicts.c checks.
 * Where a few large values carry the squares, they count as 3 (sum r^2)^2 / sum r^4 points. */
static bool exceeds_noise(const ordered *o, double noise, double caution) {
  double squares = 0, fourths = 0;
  for (size_t i = 0; i < o->count; i++) {
    squares += pow(o->residual[i], 2);
    fourths += pow(o->residual[i], 4);
  }
  const double n = fmin((double)o->count, 3 * squares * squares / fourths);
  return sqrt(squares / (double)o->count) > (1 + caution * (16 / n + 2 / sqrt(n))) * noise;
}

/* A stretch is a tenth of the points. Its noise is its own or the table's, whichever is larger. */
static void find_stretch(ifit_scatter *scatter, const ordered *o, bool dimensionless,
                         double caution, ifit_arena *arena) {
  enum { STRETCHES = 10, MARGIN = 2 };
  const size_t count = o->count, width = (count + STRETCHES - 1) / STRETCHES;
  const double deviations = caution * (4.5 + 12 / (double)count);
  /* A restitution near 0 is not measured to a share of itself. */
  const double mean = ifit_mean_size(o->measured, count);
  const double least_size = dimensionless ? fmax(0.5 * mean, IFIT_LEAST_COR_SIZE) : 1e-3 * mean;
  double *share = IFIT_NEW(arena, double, count);
  if (!share)
    return;
  for (size_t i = 0; i < count; i++)
    share[i] = o->residual[i] / fmax(least_size, fabs(o->measured[i]));
  const bool noisy = count >= FEWEST_FOR_NOISE;
  const double overall = noisy ? roughness(o->place, share, 0, count) : 0;
  for (size_t next = 0; next < count; next += (width + 1) / 2) {
    const size_t first = next + width < count ? next : count - width, end = first + width;
    const double own = noisy ? roughness(o->place, share, first > MARGIN ? first - MARGIN : 0,
                                         end + MARGIN < count ? end + MARGIN : count)
                             : 0;
    double miss = 0, size = 0;
    for (size_t i = first; i < end; i++) {
      miss += o->residual[i];
      size += fmax(least_size, fabs(o->measured[i]));
    }
    miss = fabs(miss) / size;
    if (miss > scatter->stretch_miss &&
        miss > deviations * fmax(own, overall) / sqrt((double)width)) {
      scatter->stretch_miss = miss;
      scatter->stretch_speed = exp(o->place[first + width / 2]);
    }
  }
}

/* `as_listed` gets the residuals in the order of the file. */
static ordered order_by_speed(const ifit_residuals *points, const bool *outliers, double *as_listed,
                              ifit_arena *arena) {
  const size_t most = points->count;
  ordered o = {0, IFIT_NEW(arena, double, most), IFIT_NEW(arena, double, most),
               IFIT_NEW(arena, double, most)};
  double *index = IFIT_NEW(arena, double, most);
  for (size_t i = 0; i < most && !arena->failed; i++) {
    if (outliers[i] || isnan(points->residual[i]) || !(points->at[i] > 0))
      continue;
    as_listed[o.count] = points->residual[i];
    index[o.count] = (double)i;
    o.place[o.count++] = log(points->at[i]);
  }
  gsl_sort2(o.place, 1, index, 1, o.count);
  for (size_t i = 0; i < o.count; i++) {
    o.measured[i] = points->measured[(size_t)index[i]];
    o.residual[i] = points->residual[(size_t)index[i]];
  }
  return o;
}

/* Errors that the file states are believed, where every row has one. */
static void heed_stated(ifit_scatter *scatter, const ifit_residuals *points, const bool *outliers,
                        double caution) {
  double chi_squared = 0, variances = 0, count = 0;
  for (size_t i = 0; i < points->count; i++) {
    if (outliers[i] || isnan(points->residual[i]))
      continue;
    chi_squared += pow(points->residual[i] / points->sd[i], 2);
    variances += pow(points->sd[i], 2);
    count++;
  }
  if (!isfinite(chi_squared))
    return;
  const bool beyond = chi_squared > caution * ifit_chi_squared_limit(count);
  const double stated = sqrt(variances / count);
  if (count >= FEWEST_FOR_NOISE)
    *scatter = (ifit_scatter){fmin(scatter->noise, stated), scatter->beyond_noise || beyond,
                              scatter->stretch_miss, scatter->stretch_speed};
  else
    *scatter =
        (ifit_scatter){stated, beyond, beyond ? scatter->stretch_miss : 0, scatter->stretch_speed};
}

ifit_scatter ifit_scatter_of(const ifit_residuals *points, const bool *outliers, bool dimensionless,
                             size_t tables, ifit_arena *arena) {
  ifit_scatter scatter = {0};
  double *as_listed = IFIT_NEW(arena, double, points->count);
  const ordered o = order_by_speed(points, outliers, as_listed, arena);
  if (o.count == 0)
    return scatter;
  const double caution = 1 + log((double)tables) / 4;
  /* A kink in the law makes its residuals rough where the data are smooth, and a miss that goes
   * with the specimen shows in the order of the file. So the least of three estimates holds. */
  if (o.count >= FEWEST_FOR_NOISE)
    scatter.noise = fmin(roughness(NULL, as_listed, 0, o.count),
                         fmin(roughness(o.place, o.residual, 0, o.count),
                              roughness(o.place, o.measured, 0, o.count)));
  scatter.beyond_noise = exceeds_noise(&o, scatter.noise, caution);
  find_stretch(&scatter, &o, dimensionless, caution, arena);
  if (points->sd)
    heed_stated(&scatter, points, outliers, caution);
  return scatter;
}
