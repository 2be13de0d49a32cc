#include "infer/bootstrap.h"

#include "core/algebra.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* The envelope of this many refits is a band at this level. */
enum { BAND_REFITS = 39 };
static const double envelope_level = 0.95;

/* One more draw falls within the envelope of n others with the chance (n - 1) / (n + 1). */
size_t ifit_refits_for(double level) {
  return (size_t)lround((1 + level) / (1 - level));
}

typedef struct {
  const ifit_likelihood *likelihood;
  const ifit_resampling *resampling;
  ifit_spot *refits;
  atomic_bool failed;
} job;

static size_t unit_count(const ifit_resampling *resampling) {
  return resampling->stratum_count > 0 ? resampling->stratum_end[resampling->stratum_count - 1] : 0;
}

static void draw_units(const ifit_resampling *resampling, gsl_rng *random, double *times) {
  for (size_t s = 0, first = 0; s < resampling->stratum_count; first = resampling->stratum_end[s++])
    for (size_t i = first; i < resampling->stratum_end[s]; i++)
      times[first + gsl_rng_uniform_int(random, resampling->stratum_end[s] - first)]++;
}

static void refit(ifit_probe *probe, void *context, int index) {
  job *j = context;
  const ifit_resampling *resampling = j->resampling;
  const size_t count = j->likelihood->inner->residual_count;
  ifit_arena arena = {0};
  double *times = IFIT_NEW(&arena, double, unit_count(resampling));
  double *strength = IFIT_NEW(&arena, double, count), *anchor = IFIT_NEW(&arena, double, count);
  if (arena.failed) {
    j->failed = true;
    ifit_arena_free(&arena);
    return;
  }
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, resampling->seed * 1000003 + (uint64_t)index + 1);
  draw_units(resampling, random, times);
  for (size_t i = 0; i < count; i++) {
    const ptrdiff_t unit = resampling->unit[i];
    const double factor = unit < 0 ? 1 : sqrt(times[unit]);
    strength[i] = factor * j->likelihood->strength[i];
    anchor[i] =
        unit == IFIT_FRESH_NOISE ? gsl_ran_ugaussian(random) : factor * j->likelihood->anchor[i];
  }
  ifit_likelihood resampled = *j->likelihood;
  resampled.strength = strength;
  resampled.anchor = anchor;
  /* The stretch stands in for correlation, which drawing whole units keeps by itself. */
  resampled.basis = unit_count(resampling) > 0 ? NULL : resampled.basis;
  probe->likelihood = &resampled;
  ifit_copy(j->refits[index].point, resampled.optimum, resampled.inner->dimension);
  j->refits[index].rise = INFINITY;
  ifit_probe_descend(probe, &j->refits[index], 40, -INFINITY);
  probe->likelihood = j->likelihood;
  gsl_rng_free(random);
  ifit_arena_free(&arena);
}

/* By Student's t and the freedom that the fit took (Hesterberg, 2015). */
double ifit_bootstrap_widening(const ifit_region *region, const ifit_resampling *resampling) {
  const double upper = (1 + region->linear->level) / 2;
  const double normal = gsl_cdf_ugaussian_Pinv(upper), units = (double)unit_count(resampling);
  if (units == 0)
    return region->linear->quantile / normal;
  const bool has_records = (double)region->likelihood->inner->residual_count > 4 * units;
  const double freedom = fmax(units / 2, units - (has_records ? 1 : (double)region->map->shared));
  return gsl_cdf_tdist_Pinv(upper, freedom) / normal * sqrt(units / freedom);
}

static void take_percentiles(ifit_profile *profile, const ifit_spot *refits, size_t count,
                             const ifit_region *region, const ifit_resampling *resampling,
                             double *values) {
  const double level = region->linear->level, factor = ifit_bootstrap_widening(region, resampling);
  for (size_t i = 0; i < count; i++)
    values[i] = ifit_quantity_measure(&profile->quantity, refits[i].point);
  gsl_sort(values, 1, count);
  for (int side = 0; side < IFIT_SIDES; side++) {
    ifit_flank *flank = &profile->flanks[side];
    const double share = (side == IFIT_UP ? 1 + level : 1 - level) / 2;
    const double change =
        factor * (gsl_stats_quantile_from_sorted_data(values, 1, count, share) - profile->scaled);
    if (resampling->stated_errors && fabs(change) < fabs(flank->end - profile->scaled))
      continue;
    /* Refits that all sit on a bound say nothing of how far the data would let them leave it. */
    if (flank->stop == IFIT_DATA_STOP && (side == IFIT_UP ? change > 0 : change < 0)) {
      flank->end = profile->scaled + change;
      profile->method = IFIT_BY_BOOTSTRAP;
    }
  }
}

/* For another level, each refit's move from the optimum is scaled as the normal quantile is. */
static void add_envelope(const ifit_region *region, const ifit_spot *refits, size_t count,
                         ifit_spread *spread) {
  const ifit_map *map = region->map;
  const double *optimum = region->likelihood->optimum;
  const double scale = gsl_cdf_ugaussian_Pinv((1 + region->linear->level) / 2) /
                       gsl_cdf_ugaussian_Pinv((1 + envelope_level) / 2);
  for (size_t i = 0; i < count && i < BAND_REFITS && spread->count < IFIT_MOST_SPREAD; i++) {
    double *point = refits[i].point;
    for (size_t j = 0; j < map->shared; j++)
      point[j] = fmax(0, fmin(map->upper[j], optimum[j] + scale * (point[j] - optimum[j])));
    ifit_map_shared_contact(map, point, &spread->laws[spread->count++]);
  }
}

static bool keep_refits(const ifit_region *region, const ifit_spot *refits, size_t count,
                        ifit_sample *sample) {
  const size_t n = region->map->shared;
  *sample = (ifit_sample){region->map, count, n, IFIT_NEW(region->arena, double, count *n)};
  for (size_t i = 0; sample->points && i < count; i++)
    ifit_copy(sample->points + i * n, refits[i].point, n);
  return sample->points != NULL;
}

bool ifit_bootstrap(ifit_region *region, const ifit_likelihood *likelihood,
                    const ifit_resampling *resampling, ifit_spread *spread, ifit_sample *sample) {
  ifit_arena arena = {0};
  job j = {likelihood, resampling,
           ifit_spots_new(resampling->replicates, region->map->shared, &arena)};
  double *values = IFIT_NEW(&arena, double, resampling->replicates);
  ifit_progress_stage(region->progress, "bootstrap", 1, (int)resampling->replicates);
  const bool done = !arena.failed &&
                    ifit_probe_each(likelihood, region->threads, region->progress, refit, &j,
                                    (int)resampling->replicates) &&
                    !j.failed;
  size_t count = 0;
  for (size_t i = 0; done && !region->progress->stopped && i < resampling->replicates; i++)
    if (isfinite(j.refits[i].rise))
      j.refits[count++] = j.refits[i];
  const size_t needed = ifit_refits_for(region->linear->level);
  for (int q = 0; q < region->profile_count && count >= needed; q++)
    if (region->profiles[q].quantity.role == IFIT_ITSELF)
      take_percentiles(&region->profiles[q], j.refits, count, region, resampling, values);
  const bool kept = done && keep_refits(region, j.refits, count, sample);
  add_envelope(region, j.refits, count, spread);
  ifit_arena_free(&arena);
  return kept;
}
