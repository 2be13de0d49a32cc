#include "command/fit/curve_bands.h"

#include "core/algebra.h"
#include "core/parallel.h"
#include "result/evidence.h"

#include <math.h>

/* A curve counts as no steeper than this many times its overall slope. */
static const double steepest_ratio = 4;

/* NaN where there is no finite number. */
static double item(const double *values, size_t count, size_t i) {
  return i < count && isfinite(values[i]) ? values[i] : NAN;
}

static double at_of(const ifit_law_curve *curve, size_t i) {
  return item(curve->at, curve->count, i);
}

static double value_of(const ifit_law_curve *curve, size_t i) {
  return item(curve->value, curve->count, i);
}

static double extent(const double *values, size_t count) {
  ifit_range range = {INFINITY, -INFINITY};
  for (size_t i = 0; i < count; i++)
    range = (ifit_range){fmin(range.low, item(values, count, i)),
                         fmax(range.high, item(values, count, i))};
  return range.high - range.low;
}

static double steepest_of(const ifit_law_curve *curve) {
  return steepest_ratio * extent(curve->value, curve->count) / extent(curve->at, curve->count);
}

/* Another law's point on a loop or a track is also shifted along the curve, which is no departure.
 * Where the curve is steeper than `steepest`, the departure is that of a curve so steep. */
static double departure(const ifit_law_curve *fit, const ifit_law_curve *other, size_t i,
                        double steepest) {
  const double up = value_of(other, i) - value_of(fit, i), aside = at_of(other, i) - at_of(fit, i);
  if (aside == 0)
    return up;
  const size_t before = i > 0 && !isnan(value_of(fit, i - 1)) ? i - 1 : i;
  const size_t after = isnan(value_of(fit, i + 1)) ? i : i + 1;
  const double run = at_of(fit, after) - at_of(fit, before);
  const double rise = value_of(fit, after) - value_of(fit, before);
  return (up * run - aside * rise) / copysign(fmax(fabs(run), fabs(rise) / steepest), run);
}

/* The curves at one end of an axis. It has no series if that law cannot be simulated. */
typedef struct {
  ifit_description description;
  ifit_arena arena;
} axis_end;

static void add_band(ifit_law_curve *fit, size_t series, const ifit_spread *axes,
                     const axis_end *ends, ifit_arena *arena) {
  static const ifit_law_curve none = {0};
  const double steepest = steepest_of(fit);
  fit->low = IFIT_NEW(arena, double, fit->count);
  fit->high = IFIT_NEW(arena, double, fit->count);
  for (size_t i = 0; i < fit->count && !arena->failed; i++) {
    double departures[IFIT_MOST_SPREAD];
    for (int e = 0; e < axes->count; e++) {
      const ifit_description *other = &ends[e].description;
      departures[e] = departure(
          fit, series < other->series_count ? &other->series[series].curve : &none, i, steepest);
    }
    const ifit_range reach = ifit_band_reach(axes, departures);
    fit->low[i] = isfinite(reach.low) ? value_of(fit, i) + reach.low : NAN;
    fit->high[i] = isfinite(reach.high) ? value_of(fit, i) + reach.high : NAN;
  }
}

static double *copy_of(const double *values, size_t count, ifit_arena *arena) {
  double *copy = IFIT_NEW(arena, double, count);
  for (size_t i = 0; copy && i < count; i++)
    copy[i] = values[i];
  return copy;
}

/* Keeps only the curves, so that a long record is not held once for every law. */
static void trace_end(const ifit_map *map, size_t index, const double *point, axis_end *end) {
  ifit_arena arena = {0};
  ifit_experiment experiment;
  ifit_contact contact;
  ifit_description whole = {0}, *kept = &end->description;
  if (ifit_map_experiment_at(map, index, point, &experiment, &contact, &arena) &&
      ifit_experiment_curves(&experiment, &contact, &whole, &arena))
    kept->series = IFIT_NEW(&end->arena, ifit_data_series, whole.series_count);
  for (size_t s = 0; kept->series && s < whole.series_count; s++) {
    const ifit_law_curve *curve = &whole.series[s].curve;
    kept->series[kept->series_count++].curve =
        (ifit_law_curve){curve->count, copy_of(curve->at, curve->count, &end->arena),
                         copy_of(curve->value, curve->count, &end->arena)};
  }
  ifit_arena_free(&arena);
}

typedef struct {
  const ifit_map *map;
  const double *points;
  size_t experiment;
  axis_end *ends;
} tracing;

static void trace_axis_end(void *context, size_t e) {
  const tracing *t = context;
  trace_end(t->map, t->experiment, t->points + e * t->map->dimension, &t->ends[e]);
}

/* Along the axes of the shared coordinates, a specimen's deviations follow its data. This adds the
 * axes of their own error. NULL if memory runs out. */
static const double *with_own_axes(const ifit_solution *solution, size_t experiment,
                                   ifit_spread *axes, ifit_arena *arena) {
  const ifit_map *map = solution->region->map;
  const ifit_population *population = map->source.population;
  const ifit_map_entry *entry = &map->entries[experiment];
  if (entry->deviation_count == 0 || !population->errors)
    return solution->axis_ends;
  const size_t q = (size_t)population->deviation_count, n = map->dimension;
  double factor[IFIT_MAX_DEVIATIONS * IFIT_MAX_DEVIATIONS];
  ifit_copy(factor, population->errors[population->specimen[experiment]], q * q);
  if (!ifit_cholesky(factor, q))
    return solution->axis_ends;
  double *points = IFIT_NEW(arena, double, n *((size_t)axes->count + IFIT_SIDES * q));
  if (!points)
    return NULL;
  ifit_copy(points, solution->axis_ends, n * (size_t)axes->count);
  for (size_t end = 0; end < IFIT_SIDES * entry->deviation_count; end++) {
    double *point = points + n * (size_t)axes->count;
    const double reach = (end % 2 ? 1 : -1) * solution->linear.quantile;
    ifit_copy(point, solution->found.best.point, n);
    for (size_t j = end / 2; j < entry->deviation_count; j++)
      point[entry->first_deviation + j] += reach * factor[j * q + end / 2];
    axes->scale[axes->count++] = 1;
  }
  axes->axis_count = axes->count / IFIT_SIDES;
  return points;
}

void ifit_add_curve_bands(const ifit_solution *solution, size_t experiment,
                          ifit_description *description, ifit_arena *arena) {
  /* Within the measurements, the axes alone span what the data allow. */
  ifit_spread axes = solution->drawn ? *solution->drawn : *solution->spread;
  axes.count = solution->drawn ? axes.count : IFIT_SIDES * axes.axis_count;
  ifit_arena work = {0};
  const double *points =
      solution->drawn ? solution->drawn_points : with_own_axes(solution, experiment, &axes, &work);
  axes.count = work.failed ? 0 : axes.count;
  arena->failed |= work.failed;
  axis_end ends[IFIT_MOST_SPREAD] = {0};
  ifit_parallel_for(IFIT_IDLE_THREADS, (size_t)axes.count, trace_axis_end,
                    &(tracing){solution->region->map, points, experiment, ends});
  for (int e = 0; e < axes.count; e++)
    arena->failed |= ends[e].arena.failed;
  for (size_t s = 0; s < description->series_count; s++)
    add_band(&description->series[s].curve, s, &axes, ends, arena);
  for (int e = 0; e < axes.count; e++)
    ifit_arena_free(&ends[e].arena);
  ifit_arena_free(&work);
}

/* An end that is open in either band stays open. */
static void span_curve(ifit_law_curve *leader, const ifit_law_curve *rival) {
  if (!leader->low || !rival->low || rival->count != leader->count)
    return;
  const double steepest = steepest_of(leader);
  for (size_t i = 0; i < leader->count; i++) {
    /* What moves the rival's point, and so its band, to the place of the leader's. */
    const double shift =
        value_of(leader, i) + departure(leader, rival, i, steepest) - value_of(rival, i);
    if (isnan(shift))
      continue;
    if (!isnan(leader->low[i]) && !(rival->low[i] + shift >= leader->low[i]))
      leader->low[i] = rival->low[i] + shift;
    if (!isnan(leader->high[i]) && !(rival->high[i] + shift <= leader->high[i]))
      leader->high[i] = rival->high[i] + shift;
  }
}

void ifit_span_plausible_laws(ifit_result *result) {
  const ifit_fit_result *leader = result->fits;
  for (const ifit_fit_result *rival = leader + 1; rival < leader + result->fit_count; rival++)
    for (size_t e = 0; e < leader->experiment_count && ifit_is_plausible(rival); e++) {
      const ifit_description *own = &leader->experiments[e].description;
      const ifit_description *other = &rival->experiments[e].description;
      for (size_t s = 0; s < own->series_count && s < other->series_count; s++)
        span_curve(&own->series[s].curve, &other->series[s].curve);
    }
}
