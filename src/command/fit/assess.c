#include "command/fit/assess.h"

#include "command/fit/resampling.h"
#include "command/fit/sampling.h"
#include "core/algebra.h"
#include "infer/explore.h"
#include "infer/spread.h"
#include "infer/survey.h"
#include "solve/marginal.h"

#include <math.h>
#include <stdlib.h>

/* Intervals rest on derivatives, which need more digits than the search does. */
static const double interval_tolerance = 1e-9, interval_accuracy = 3e-11;

/* Profiles take thousands of evaluations. Beyond the first number of residuals they use the rough
 * data. The second holds if they were asked for, or if the rough data are only a thin sample. */
enum { MOST_RESIDUALS = 300, MOST_RESIDUALS_AT_NEED = 5000 };

typedef struct {
  ifit_plan *plan;
  const ifit_objective *solved;
  ifit_solution *solution;
} assessment;

/* The problem in the shared coordinates alone, on which all intervals rest; or NULL. */
static const ifit_marginal *marginal_at(const assessment *a, ifit_fidelity fidelity,
                                        double tolerance) {
  ifit_arena *arena = &a->plan->arena;
  ifit_objective *objective = IFIT_NEW(arena, ifit_objective, 1);
  ifit_marginal *marginal = IFIT_NEW(arena, ifit_marginal, 1);
  if (arena->failed || !ifit_plan_objective(a->plan, fidelity, tolerance, objective))
    return NULL;
  /* The same floors as in the search, so that this is the same optimum. */
  if (fidelity == a->solved->fidelity)
    objective->problem.groups = a->solved->problem.groups;
  if (!ifit_marginal_init(marginal, &objective->problem, a->solution->found.best.point, arena))
    return NULL;
  return ifit_marginal_discount(marginal, arena) ? marginal : NULL;
}

/* The loosest tolerance whose roughness is far below what the data resolve. */
static double quick_tolerance(const assessment *a) {
  const ifit_problem *problem = &a->solved->problem;
  double tolerance = problem->constraint_count > 0 ? 3e-7 : 3e-5;
  for (int g = 0; g < problem->group_count; g++) {
    const double deviation = sqrt(a->solution->linear.variances[g]);
    tolerance = fmin(tolerance, ifit_unfelt_tolerance(&problem->groups[g], deviation, true));
  }
  return fmax(tolerance, 1e-8);
}

/* `jacobian` is that of the residuals at this fidelity. `fitted` is the likelihood at the fidelity
 * that was solved, unless this is it. */
static ifit_likelihood *likelihood_from(const assessment *a, ifit_fidelity fidelity,
                                        ifit_jacobian *jacobian, const ifit_likelihood *fitted) {
  const ifit_marginal *quick = marginal_at(a, fidelity, quick_tolerance(a));
  ifit_likelihood *likelihood = IFIT_NEW(&a->plan->arena, ifit_likelihood, 1);
  if (!quick || !likelihood)
    return NULL;
  const bool stands_in = quick->problem.residual_count != a->solved->problem.residual_count;
  const ifit_likelihood_source source = {jacobian, &quick->problem, stands_in ? fitted : NULL,
                                         &a->solution->linear};
  return ifit_likelihood_build(likelihood, &source, a->solution->found.best.point, &a->plan->arena)
             ? likelihood
             : NULL;
}

static ifit_likelihood *likelihood_at(const assessment *a, ifit_fidelity fidelity,
                                      const ifit_likelihood *fitted) {
  const ifit_marginal *precise = marginal_at(a, fidelity, interval_tolerance);
  ifit_jacobian jacobian = {0};
  const bool opened =
      precise && ifit_jacobian_open(&jacobian, &precise->problem, a->solution->found.best.point,
                                    interval_accuracy);
  ifit_likelihood *likelihood = opened ? likelihood_from(a, fidelity, &jacobian, fitted) : NULL;
  ifit_evaluator_close(&jacobian.evaluator);
  return likelihood;
}

static ifit_fidelity fidelity_for_profiles(const assessment *a) {
  const bool asked = a->plan->settings.uncertainty == IFIT_PROFILE_INTERVALS;
  /* Correlated samples hold little that the rough ones do not. */
  if (a->solution->linear.correlated && !asked)
    return IFIT_ROUGH;
  size_t fine = 0;
  bool thinned = false;
  for (const ifit_part *part = a->plan->parts; part < a->plan->parts + a->plan->part_count;
       part++) {
    if (part->experiment.validates)
      continue;
    fine += part->experiment.layout[IFIT_FINE].residual_count;
    thinned |= part->experiment.layout[IFIT_ROUGH].thinned;
  }
  return fine > (asked || thinned ? MOST_RESIDUALS_AT_NEED : MOST_RESIDUALS) ? IFIT_ROUGH
                                                                             : IFIT_FINE;
}

/* Builds the linear view and, if that is known, the likelihood. The caller closes `jacobian`. */
static bool take_views(const assessment *a, ifit_region *region, ifit_jacobian *jacobian) {
  const ifit_marginal *precise = marginal_at(a, a->solved->fidelity, interval_tolerance);
  ifit_solution *solution = a->solution;
  if (!precise ||
      !ifit_linear_build(&solution->linear, &precise->problem, solution->found.best.point,
                         interval_accuracy, jacobian, &a->plan->arena))
    return false;
  ifit_linear_set_level(&solution->linear, a->plan->settings.level);
  if (!solution->linear.known)
    return true;
  const ifit_population *population = a->plan->population;
  if (population && population->disagreement &&
      !ifit_linear_widen(&solution->linear, population->disagreement, a->plan->map.law.dimension,
                         &a->plan->arena))
    return false;
  region->likelihood = likelihood_from(a, a->solved->fidelity, jacobian, NULL);
  const ifit_fidelity fidelity = fidelity_for_profiles(a);
  if (region->likelihood && fidelity != a->solved->fidelity) {
    ifit_evaluator_close(&jacobian->evaluator);
    region->likelihood = likelihood_at(a, fidelity, region->likelihood);
  }
  return region->likelihood != NULL;
}

static bool survey(const assessment *a, ifit_region *region) {
  ifit_jacobian jacobian = {0};
  const bool taken = take_views(a, region, &jacobian);
  ifit_evaluator_close(&jacobian.evaluator);
  if (!taken || !region->likelihood || !region->likelihood->inner)
    return taken;
  a->solution->region = region;
  return ifit_region_survey(region, &a->solution->found.rivals);
}

static bool resample(const assessment *a, ifit_region *region) {
  const ifit_likelihood *likelihood = likelihood_at(a, a->solved->fidelity, NULL);
  ifit_resampling resampling;
  const ifit_marginal *marginal =
      marginal_at(a, a->solved->fidelity, a->solved->accuracy.tolerance);
  if (!likelihood || !marginal || !ifit_plan_resampling(a->plan, a->solved, &resampling))
    return false;
  return !likelihood->inner ||
         ifit_draw_bootstrap(region, likelihood, &resampling, marginal, a->solution);
}

static bool sample(const assessment *a, ifit_region *region, ifit_error *error) {
  const ifit_objective_settings objective = {a->solved->fidelity, quick_tolerance(a),
                                             a->plan->settings.loss, a->plan->matchable};
  const ifit_marginal *marginal = marginal_at(a, objective.fidelity, objective.tolerance);
  return marginal ? ifit_draw_posterior(a->plan, region, objective, marginal, a->solution, error)
                  : ifit_no_memory(error);
}

/* Finds the spread, and the experiments' own coordinates at the ends of its axes. */
static bool find_spread(const assessment *a, const ifit_region *region) {
  ifit_solution *solution = a->solution;
  const ifit_map *map = region->map;
  const ifit_spot *ends = ifit_region_spread(region, solution->spread);
  const ifit_marginal *marginal =
      marginal_at(a, a->solved->fidelity, a->solved->accuracy.tolerance);
  if (!ends || !marginal)
    return false;
  const size_t count = IFIT_SIDES * (size_t)solution->spread->axis_count;
  solution->axis_ends = IFIT_NEW(&a->plan->arena, double, count * map->dimension);
  void *scratch = malloc(marginal->problem.scratch_size + 1);
  const bool ready = solution->axis_ends && scratch;
  for (size_t i = 0; i < count && ready; i++) {
    double *point = solution->axis_ends + i * map->dimension;
    ifit_copy(point, ends[i].point, map->shared);
    ifit_marginal_complete(marginal, scratch, point);
  }
  free(scratch);
  return ready;
}

static bool find_region(const assessment *a, ifit_region *region) {
  const ifit_uncertainty wanted = a->plan->settings.uncertainty;
  ifit_solution *solution = a->solution;
  ifit_progress_stage(region->progress, "intervals", 0.92, 1);
  bool done = survey(a, region);
  if (!done || !solution->region)
    return done;
  const bool profiles =
      wanted == IFIT_PROFILE_INTERVALS || (wanted != IFIT_LINEAR_INTERVALS && !region->is_ellipse);
  solution->method = profiles ? IFIT_BY_PROFILE : IFIT_BY_LINEAR;
  if (profiles && !ifit_region_explore(region))
    return false;
  if (!find_spread(a, region))
    return false;
  if (wanted != IFIT_BOOTSTRAP_INTERVALS)
    return true;
  solution->method = IFIT_BY_BOOTSTRAP;
  return resample(a, region);
}

bool ifit_assess(ifit_plan *plan, const ifit_objective *solved, ifit_progress *progress,
                 ifit_solution *solution, ifit_error *error) {
  const double *optimum = solution->found.best.point;
  if (plan->settings.uncertainty != IFIT_NO_INTERVALS && solution->finished) {
    const assessment a = {plan, solved, solution};
    ifit_region *region = IFIT_NEW(&plan->arena, ifit_region, 1);
    solution->spread = IFIT_NEW(&plan->arena, ifit_spread, 1);
    if (plan->arena.failed)
      return ifit_no_memory(error);
    region->map = &plan->map;
    region->arena = &plan->arena;
    region->linear = &solution->linear;
    region->threads = plan->settings.threads;
    region->progress = progress;
    if (!find_region(&a, region))
      return ifit_no_memory(error);
    if (plan->settings.uncertainty == IFIT_POSTERIOR_INTERVALS && solution->region &&
        !sample(&a, region, error))
      return false;
  }
  /* Half a profile would pass for a whole one. */
  if (progress->stopped) {
    solution->finished = false;
    solution->region = NULL;
    solution->method = IFIT_BY_NONE;
  }
  ifit_map_shared_contact(&plan->map, optimum, &solution->contact);
  ifit_estimate_all(&solution->estimates, &plan->map, optimum, solution->region);
  return true;
}
