/* From an optimum to what the data say about it. */
#include "command/fit/uncertainty.h"

#include <math.h>

/* Intervals rest on derivatives, which need more digits than the search does. */
static const double interval_tolerance = 1e-9, interval_accuracy = 3e-11;

/* Profiles take thousands of evaluations. Beyond this many residuals they use averaged data. */
enum { MOST_RESIDUALS = 300, MOST_RESIDUALS_IF_ASKED = 5000 };

typedef struct {
  ifit_plan *plan;
  const ifit_objective *solved;
  ifit_solution *solution;
  double *variances;
} assessment;

static ifit_objective *objective_at(const assessment *a, ifit_fidelity fidelity, double tolerance) {
  ifit_objective *objective = IFIT_NEW(&a->plan->arena, ifit_objective, 1);
  if (!objective || !ifit_objective_init(objective, a->plan, fidelity, tolerance, NULL))
    return NULL;
  /* The same floors as in the search, so that this is the same optimum. */
  if (fidelity == a->solved->fidelity)
    objective->problem.groups = a->solved->problem.groups;
  return objective;
}

/* The loosest tolerance whose roughness is far below what the data resolve. */
static double quick_tolerance(const assessment *a) {
  const ifit_problem *problem = &a->solved->problem;
  double tolerance = problem->constraint_count > 0 ? 3e-7 : 3e-5;
  for (int g = 0; g < problem->group_count; g++) {
    const ifit_group *group = &problem->groups[g];
    tolerance = fmin(tolerance,
                     0.02 * sqrt(a->variances[g] / (group->points * group->weight)) / group->scale);
  }
  return fmax(tolerance, 1e-8);
}

static const ifit_likelihood *likelihood_at(const assessment *a, ifit_fidelity fidelity) {
  const ifit_objective *precise = objective_at(a, fidelity, interval_tolerance);
  const ifit_objective *quick = objective_at(a, fidelity, quick_tolerance(a));
  ifit_likelihood *likelihood = IFIT_NEW(&a->plan->arena, ifit_likelihood, 1);
  if (a->plan->arena.failed)
    return NULL;
  const ifit_likelihood_source source = {
      &precise->problem, interval_accuracy,
      &quick->problem,   precise->problem.residual_count != a->solved->problem.residual_count,
      a->variances,      &a->solution->linear};
  return ifit_likelihood_build(likelihood, &source, &a->solution->found.best.point, &a->plan->arena)
             ? likelihood
             : NULL;
}

static ifit_fidelity fidelity_for_profiles(const assessment *a) {
  const size_t most =
      a->plan->uncertainty == IFIT_PROFILE_INTERVALS ? MOST_RESIDUALS_IF_ASKED : MOST_RESIDUALS;
  size_t fine = 0;
  for (const ifit_part *part = a->plan->parts; part < a->plan->parts + a->plan->part_count; part++)
    fine += part->experiment.validates ? 0 : part->experiment.layout[IFIT_FINE].residual_count;
  /* Correlated samples hold little that their averages do not. */
  const bool redundant = a->solution->linear.correlated && most == MOST_RESIDUALS;
  return fine > most || redundant ? IFIT_ROUGH : IFIT_FINE;
}

static bool survey(const assessment *a, ifit_region *region) {
  const ifit_objective *precise = objective_at(a, a->solved->fidelity, interval_tolerance);
  ifit_solution *solution = a->solution;
  if (!precise || !ifit_linear_weigh(&solution->linear, &precise->problem,
                                     &solution->found.best.point, interval_accuracy, a->variances))
    return false;
  if (!solution->linear.known)
    return true;
  region->likelihood = likelihood_at(a, fidelity_for_profiles(a));
  if (!region->likelihood || !region->likelihood->inner)
    return region->likelihood != NULL;
  solution->region = region;
  return ifit_region_survey(region, &solution->found.rivals);
}

static bool resample(const assessment *a, ifit_region *region) {
  const ifit_likelihood *likelihood = likelihood_at(a, a->solved->fidelity);
  ifit_resampling resampling;
  return likelihood && ifit_plan_units(a->plan, a->solved, &resampling) &&
         (!likelihood->inner ||
          ifit_bootstrap(region, likelihood, &resampling, a->solution->spread));
}

static bool find_region(const assessment *a, ifit_region *region) {
  const ifit_uncertainty wanted = a->plan->uncertainty;
  ifit_solution *solution = a->solution;
  bool done = false;
  ifit_progress_stage(region->progress, "intervals", 0.92, 1);
  /* One thread leads, and the others take the pieces that the integrator offers. */
#pragma omp parallel num_threads(region->threads)
#pragma omp master
  done = survey(a, region);
  if (!done || !solution->region)
    return done;
  const bool profiles =
      wanted == IFIT_PROFILE_INTERVALS || (wanted != IFIT_LINEAR_INTERVALS && !region->is_ellipse);
  solution->method = wanted == IFIT_BOOTSTRAP_INTERVALS ? IFIT_BY_BOOTSTRAP
                     : profiles                         ? IFIT_BY_PROFILE
                                                        : IFIT_BY_LINEAR;
  return (!profiles || ifit_region_explore(region)) &&
         ifit_region_spread(region, solution->spread) &&
         (wanted != IFIT_BOOTSTRAP_INTERVALS || resample(a, region));
}

bool ifit_assess(ifit_plan *plan, const ifit_objective *solved, ifit_progress *progress,
                 ifit_solution *solution, ifit_error *error) {
  const ifit_point *optimum = &solution->found.best.point;
  if (plan->uncertainty != IFIT_NO_INTERVALS && solution->finished) {
    const assessment a = {plan, solved, solution,
                          IFIT_NEW(&plan->arena, double, (size_t)solved->problem.group_count)};
    ifit_region *region = IFIT_NEW(&plan->arena, ifit_region, 1);
    solution->spread = IFIT_NEW(&plan->arena, ifit_spread, 1);
    if (plan->arena.failed)
      return ifit_no_memory(error);
    region->space = &plan->space;
    region->linear = &solution->linear;
    region->threads = plan->threads;
    region->progress = progress;
    if (!find_region(&a, region))
      return ifit_no_memory(error);
  }
  /* Half a profile would pass for a whole one. */
  if (progress->stopped) {
    solution->finished = false;
    solution->region = NULL;
    solution->method = IFIT_BY_NONE;
  }
  ifit_space_contact(&plan->space, optimum, &solution->contact);
  ifit_estimate_all(&solution->estimates, &plan->space, optimum, solution->region);
  return true;
}
