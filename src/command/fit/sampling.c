#include "command/fit/sampling.h"

#include "core/algebra.h"
#include "infer/posterior.h"

#include <math.h>

/* A band traces every experiment's curves for each of its draws. The first count gives the ends of
 * a 95% band to a seventh of a deviation. A study of several experiments takes half as many. */
enum { TRACED = 400, TRACED_OF_SEVERAL = 200 };

double ifit_share_for_sampling(const ifit_plan *plan) {
  const ifit_uncertainty method = plan->settings.uncertainty;
  return method == IFIT_POSTERIOR_INTERVALS || method == IFIT_BOOTSTRAP_INTERVALS ? 0.8 : 0;
}

/* Sets `drawn` and its points from the first draws. False if memory runs out. */
static bool prepare_bands(const ifit_region *region, const ifit_marginal *marginal, double widening,
                          ifit_solution *solution) {
  const ifit_map *map = region->map;
  const ifit_sample *sample = &solution->draws;
  const double usual = map->source.experiment_count > 2 ? TRACED_OF_SEVERAL : TRACED;
  const double wanted = fmax(usual, 2 * (double)ifit_refits_for(region->linear->level));
  const size_t count = (size_t)fmin(fmin((double)sample->count, IFIT_MOST_SPREAD), wanted);
  ifit_spread *drawn = solution->drawn = IFIT_NEW(region->arena, ifit_spread, 1);
  solution->drawn_points = IFIT_NEW(region->arena, double, count * map->dimension);
  void *scratch = IFIT_NEW(region->arena, char, marginal->problem.scratch_size);
  if (region->arena->failed)
    return false;
  drawn->level = region->linear->level;
  for (size_t i = 0; i < count; i++) {
    const double *draw = sample->points + i * sample->width;
    double *point = solution->drawn_points + i * map->dimension;
    if (sample->map == map) {
      ifit_copy(point, draw, map->shared);
      ifit_marginal_complete(marginal, scratch, point);
    } else {
      ifit_carry_point(map, point, sample->map, draw);
    }
    ifit_map_shared_contact(map, point, &drawn->laws[i]);
    drawn->scale[drawn->count++] = widening;
  }
  return true;
}

bool ifit_draw_posterior(ifit_plan *plan, ifit_region *region, ifit_objective_settings objective,
                         const ifit_marginal *marginal, ifit_solution *solution,
                         ifit_error *error) {
  const ifit_posterior_settings settings = {objective, &solution->found.rivals,
                                            plan->settings.draws, plan->settings.seed};
  const ifit_sample *sample = &solution->draws;
  region->progress->reserved = 0;
  if (!region->progress->stopped &&
      !ifit_sample_posterior(region, &settings, &solution->draws, error))
    return false;
  if (region->progress->stopped)
    return true;
  if (sample->count == 0) {
    ifit_warn(plan->warnings, "no-draws",
              "The sampler could not reach the posterior, so there are no draws, and the intervals "
              "are those of --uncertainty auto. Check that --prior, --bound and --constraint leave "
              "the parameters some room.");
    return true;
  }
  solution->method = IFIT_BY_POSTERIOR;
  if (sample->map == region->map)
    ifit_warn(
        plan->warnings, "approximate-posterior",
        "The draws rest on the likelihood that profiles use, with the noise and each record's "
        "and specimen's own unknowns at their best values. The exact posterior takes at most "
        "%d unknowns, and no files that disagree without --group.",
        IFIT_MOST_SAMPLED);
  return (ifit_take_credible_intervals(region, sample) &&
          prepare_bands(region, marginal, 1, solution)) ||
         ifit_no_memory(error);
}

bool ifit_draw_bootstrap(ifit_region *region, const ifit_likelihood *likelihood,
                         const ifit_resampling *resampling, const ifit_marginal *marginal,
                         ifit_solution *solution) {
  const ifit_sample *sample = &solution->draws;
  region->progress->reserved = 0;
  if (!ifit_bootstrap(region, likelihood, resampling, solution->spread, &solution->draws))
    return false;
  /* Stated errors may be shared, as rounding is, and then no refit shows them. */
  if (sample->count < ifit_refits_for(region->linear->level) || resampling->stated_errors)
    return true;
  return prepare_bands(region, marginal, ifit_bootstrap_widening(region, resampling), solution);
}
