#include "model/density.h"

#include "core/algebra.h"
#include "core/pool.h"
#include "solve/loss.h"

#include <math.h>

/* As shares of a group's scale: from the integrator's own error to data that are all noise. */
static const double lowest_noise = 1e-6, highest_noise = 100;

double ifit_density_noise(const ifit_group *group, double coordinate) {
  return lowest_noise * group->scale * exp(coordinate);
}

static bool eliminates_unknowns(const ifit_map *map) {
  for (size_t i = 0; i < map->source.experiment_count; i++) {
    const ifit_map_entry *entry = &map->entries[i];
    if (!entry->experiment->validates && entry->placed < (size_t)entry->experiment->unknown_count)
      return true;
  }
  return false;
}

bool ifit_density_init(ifit_density *density, const ifit_map *map, ifit_loss loss, double tolerance,
                       ifit_arena *arena, ifit_error *error) {
  if (eliminates_unknowns(map))
    return ifit_fail(error, "a density needs a coordinate for every unknown");
  const ifit_objective_settings settings = {IFIT_EXACT, tolerance, loss};
  if (!ifit_objective_init(&density->objective, map, settings, arena))
    return ifit_no_memory(error);
  const ifit_problem *problem = &density->objective.problem;
  density->upper = IFIT_NEW(arena, double, map->dimension + (size_t)problem->group_count);
  if (!density->upper)
    return ifit_no_memory(error);
  ifit_copy(density->upper, map->upper, map->dimension);
  density->dimension = map->dimension;
  for (int g = 0; g < problem->group_count; g++)
    if (!problem->groups[g].noise_known)
      density->upper[density->dimension++] = log(highest_noise / lowest_noise);
  ifit_pool measured = {0};
  IFIT_TAKE(&measured, double, ifit_row_width(problem));
  density->scratch_size = measured.used + problem->scratch_size;
  return true;
}

/* `noise` holds the coordinates of the noise levels. The groups are the kinds' own, without the
 * floors that steady a search: their `floor` is scatter that averaging hid, and counts as error. */
static double log_likelihood(const ifit_objective *objective, const double *row,
                             const double *noise) {
  const ifit_loss loss = objective->problem.loss;
  const double log_normaliser = ifit_loss_log_normaliser(loss);
  double sum = 0;
  for (size_t i = 0; i < objective->map->source.experiment_count; i++) {
    const ifit_experiment *experiment = objective->map->entries[i].experiment;
    const double *residuals = row + objective->spans[i].first_residual;
    for (int g = 0; g < objective->spans[i].group_count; g++) {
      const ifit_group *group = &experiment->layout[IFIT_EXACT].groups[g];
      const double sigma = group->noise_known ? 1 : ifit_density_noise(group, *noise++);
      const double hidden = ifit_loss_sum(loss, &group->floor, 1, sigma);
      sum -= experiment->weight * (ifit_loss_sum(loss, residuals, group->count, sigma) +
                                   group->points * (hidden + log(sigma) + log_normaliser));
      residuals += group->count;
    }
  }
  return sum;
}

double ifit_log_density(const ifit_density *density, const double *point, void *scratch) {
  const ifit_problem *problem = &density->objective.problem;
  for (size_t j = 0; j < density->dimension; j++)
    if (!(point[j] >= 0 && point[j] <= density->upper[j]))
      return -INFINITY;
  ifit_pool pool = {scratch};
  double *row = IFIT_TAKE(&pool, double, ifit_row_width(problem));
  double log_deviations = 0;
  ifit_objective_evaluate(&density->objective, pool.memory + pool.used, point, 1, row,
                          &log_deviations);
  for (size_t i = problem->residual_count; i < ifit_row_width(problem); i++)
    if (!(row[i] <= IFIT_FEASIBLE))
      return -INFINITY;
  double sum = log_likelihood(&density->objective, row, point + problem->dimension) -
               log_deviations + ifit_map_log_prior(density->objective.map, point);
  for (size_t j = problem->dimension; j < density->dimension; j++)
    sum -= log(density->upper[j]);
  return isfinite(sum) ? sum : -INFINITY;
}
