#include "infer/posterior.h"

#include "core/algebra.h"
#include "core/statistics.h"
#include "model/density.h"
#include "solve/sampler.h"

#include <math.h>

enum { MOST_STARTS = 32 };

/* Starts that are this near in every shared coordinate are one. */
static const double same_start = 0.2;

void ifit_carry_point(const ifit_map *to, double *point, const ifit_map *from,
                      const double *source) {
  ifit_copy(point, source, to->shared);
  for (size_t i = 0; i < to->source.experiment_count; i++) {
    const ifit_map_entry *mine = &to->entries[i], *other = &from->entries[i];
    ifit_copy(point + mine->first_deviation, source + other->first_deviation,
              mine->deviation_count);
    ifit_copy(point + mine->first, source + other->first, mine->count - mine->unknown_count);
    for (int u = 0; u < mine->experiment->unknown_count; u++)
      if (mine->places[u].owner && other->places[u].owner)
        point[mine->places[u].coordinate] = source[other->places[u].coordinate];
  }
}

/* Gives the unknowns that the fit's map eliminates the values that their kind finds for them. */
static void place_eliminated(const ifit_map *fitted, size_t index, const double *source,
                             const ifit_objective *objective, double *point, ifit_arena *arena) {
  const ifit_map_entry *entry = &objective->map->entries[index];
  const ifit_experiment *experiment = entry->experiment;
  const ifit_layout *layout = &experiment->layout[objective->fidelity];
  const size_t count = (size_t)experiment->unknown_count;
  if (entry->placed == fitted->entries[index].placed)
    return;
  double *given = IFIT_NEW(arena, double, count), *found = IFIT_NEW(arena, double, count);
  ifit_contact contact;
  const ifit_request request = {objective->fidelity,
                                objective->accuracy,
                                &contact,
                                1,
                                IFIT_NEW(arena, double, layout->residual_count),
                                layout->residual_count,
                                IFIT_NEW(arena, char, layout->scratch_size),
                                given,
                                found};
  if (arena->failed || !ifit_map_shared_contact(fitted, source, &contact) ||
      !ifit_map_own_contact(fitted, index, source, &contact))
    return;
  ifit_map_unknowns(fitted, index, source, given);
  ifit_experiment_residuals(experiment, &request);
  ifit_map_unknowns(objective->map, index, point, given);
  for (size_t u = 0; u < count; u++) {
    const ifit_place *place = &entry->places[u];
    if (!place->owner || fitted->entries[index].places[u].owner || !isfinite(found[u]))
      continue;
    const double moved = point[place->coordinate] + (found[u] - given[u]) / place->owner->scale;
    point[place->coordinate] = fmax(0, fmin(objective->map->upper[place->coordinate], moved));
  }
}

/* A point of the density that has these shared coordinates, and the optimum's others. False if
 * memory runs out. */
static bool complete_start(const ifit_region *region, const ifit_density *density,
                           const double *shared, double *point) {
  const ifit_map *fitted = region->map, *map = density->map;
  if (density->chi_squared) {
    ifit_copy(point, shared, map->shared);
    return true;
  }
  ifit_arena arena = {0};
  double *source = IFIT_NEW(&arena, double, fitted->dimension);
  if (source) {
    ifit_copy(source, region->likelihood->optimum, fitted->dimension);
    ifit_copy(source, shared, fitted->shared);
    ifit_map_place(map, NULL, point);
    ifit_carry_point(map, point, fitted, source);
    for (size_t i = 0; i < map->source.experiment_count; i++)
      place_eliminated(fitted, i, source, &density->objective, point, &arena);
  }
  for (size_t j = map->dimension; j < density->target.dimension; j++)
    point[j] = ifit_spread_coordinate(map->source.population->spread[j - map->dimension]);
  const bool done = !arena.failed;
  ifit_arena_free(&arena);
  return done;
}

static double distance_to_nearest(const double *point, const double *const *chosen, size_t count,
                                  size_t n) {
  double nearest = INFINITY;
  for (size_t c = 0; c < count; c++) {
    double distance = 0;
    for (size_t j = 0; j < n; j++)
      distance = fmax(distance, fabs(point[j] - chosen[c][j]));
    nearest = fmin(nearest, distance);
  }
  return nearest;
}

/* The optimum and the other optima; and then, of the points that the profiles and the search's
 * other starts reached, always the one that is farthest from those before. */
static size_t choose_starts(const ifit_region *region, const ifit_rivals *rivals,
                            const double **chosen) {
  const size_t n = region->map->shared, members = (size_t)region->member_count;
  size_t count = 0;
  chosen[count++] = region->likelihood->optimum;
  for (int i = 0; i < region->optimum_count; i++)
    chosen[count++] = region->optima[i].point;
  for (; count < MOST_STARTS; count++) {
    double farthest = same_start;
    chosen[count] = NULL;
    for (size_t i = 0; i < members + rivals->count; i++) {
      const double *point =
          i < members ? region->members[i].point : rivals->points + (i - members) * n;
      const double distance = distance_to_nearest(point, chosen, count, n);
      chosen[count] = distance > farthest ? point : chosen[count];
      farthest = fmax(farthest, distance);
    }
    if (!chosen[count])
      break;
  }
  return count;
}

static bool draw(const ifit_region *region, const ifit_posterior_settings *settings,
                 const ifit_density *density, ifit_sample *sample) {
  const size_t n = density->target.dimension;
  const double *chosen[MOST_STARTS];
  const size_t count = choose_starts(region, settings->rivals, chosen);
  double *starts = IFIT_NEW(region->arena, double, count *n);
  for (size_t i = 0; i < count; i++)
    if (!starts || !complete_start(region, density, chosen[i], starts + i * n))
      return false;
  const ifit_sampling sampling = {&density->target, starts,         count,
                                  settings->draws,  settings->seed, region->threads,
                                  region->progress};
  ifit_sampled sampled;
  if (!ifit_sample_target(&sampling, &sampled, region->arena))
    return false;
  *sample = (ifit_sample){density->map, sampled.count, n, sampled.points, sampled.evaluations};
  return true;
}

/* Chi-squared is scaled so that a normal interval reaches as far as the region's own. */
static bool draw_by_likelihood(const ifit_region *region, const ifit_posterior_settings *settings,
                               ifit_sample *sample) {
  ifit_probe probe;
  bool done = ifit_probe_open(&probe, region->likelihood, NULL);
  probe.group.weight =
      ifit_chi_squared_quantile(region->linear->level, 1) / region->likelihood->threshold;
  ifit_density density;
  ifit_density_of_squares(&density, region->map, &probe.problem);
  done = done && draw(region, settings, &density, sample);
  ifit_evaluator_close(&probe.evaluator);
  return done;
}

bool ifit_sample_posterior(const ifit_region *region, const ifit_posterior_settings *settings,
                           ifit_sample *sample, ifit_error *error) {
  ifit_map_source source = region->map->source;
  source.all_explicit = true;
  ifit_map *map = IFIT_NEW(region->arena, ifit_map, 1);
  if (!map)
    return ifit_no_memory(error);
  if (!ifit_map_init(map, &source, region->arena, error))
    return false;
  if (map->dimension > IFIT_MOST_SAMPLED || (source.population && source.population->disagreement))
    return draw_by_likelihood(region, settings, sample) || ifit_no_memory(error);
  ifit_density density;
  return ifit_density_init(&density, map, settings->objective, region->linear->variances,
                           region->arena, error) &&
         (draw(region, settings, &density, sample) || ifit_no_memory(error));
}

static bool is_open(const ifit_profile *profile) {
  return profile->flanks[IFIT_DOWN].stop == IFIT_NONE_STOPS ||
         profile->flanks[IFIT_UP].stop == IFIT_NONE_STOPS;
}

bool ifit_take_credible_intervals(ifit_region *region, const ifit_sample *sample) {
  double *values = IFIT_NEW(region->arena, double, sample->count);
  /* Last to first, since the first profile's method tells whether the others are vouched for. */
  for (int q = region->profile_count; values && q-- > 0;) {
    ifit_profile *profile = &region->profiles[q];
    const bool combination = profile->quantity.role != IFIT_ITSELF;
    if (combination && (is_open(profile) || !ifit_region_vouches(region, profile)))
      continue;
    for (size_t i = 0; i < sample->count; i++)
      values[i] = ifit_quantity_measure(&profile->quantity, sample->points + i * sample->width);
    const ifit_range range =
        ifit_credible_range(values, sample->count, region->linear->level, profile->scaled);
    profile->flanks[IFIT_DOWN].end = range.low;
    profile->flanks[IFIT_UP].end = range.high;
    profile->method = IFIT_BY_POSTERIOR;
  }
  return values != NULL;
}
