#include "command/compare/scores.h"

#include "command/compare/each.h"
#include "command/specimens/scatter.h"
#include "core/statistics.h"
#include "infer/jacobian.h"
#include "solve/marginal.h"

#include <math.h>

/* A record never counts for fewer points than this. What a law misses looks like correlated noise,
 * and without a limit a list of poor laws would leave no evidence to rank them by. */
static const double fewest_record_points = 20;

/* A slope counts when it is well above the error of differences at this tolerance. */
static const double rank_tolerance = 1e-9, rank_accuracy = 3e-10;

static const double *optimum_of(const ifit_compared_fit *fit) {
  return fit->fitting.solution.found.best.point;
}

static ifit_effective_group effective_group(const ifit_evaluator *closest, const ifit_span *span,
                                            ifit_effective_group e) {
  const int g = span->first_group + e.index;
  const ifit_group *group = &closest->problem->groups[g];
  const double spread = closest->noise[g].spread;
  const double length =
      group->serial ? ifit_correlation_length(closest->here + span->first_residual + e.first,
                                              group->count, group->points / fewest_record_points)
                    : 1;
  const double chi_squared = group->points * (spread * spread - group->floor * group->floor);
  e.points = group->weight * group->points / length;
  e.correlated = length > 2;
  e.understated = group->noise_known && group->points > 1 &&
                  chi_squared > ifit_chi_squared_limit(group->points);
  e.noise = group->noise_known && !e.understated ? 1 : spread;
  return e;
}

/* The closest fit's residuals are the nearest that there is to the noise itself. */
static bool weigh_groups(ifit_comparison *c, const ifit_compared_fit *closest) {
  ifit_evaluator evaluator;
  const ifit_problem *problem = &closest->fitting.exact.problem;
  c->groups = IFIT_NEW(&c->plan.arena, ifit_effective_group, (size_t)problem->group_count);
  const bool ready = ifit_evaluator_open(&evaluator, problem, NULL) && c->groups;
  if (ready)
    ifit_move_to(&evaluator, optimum_of(closest));
  for (size_t part = 0; part < c->plan.part_count && ready; part++) {
    const ifit_span *span = &closest->fitting.exact.spans[part];
    size_t first = 0;
    const int count = span->group_count + (closest->fitting.plan.map.entries[part].prior_count > 0);
    for (int i = 0; i < count; i++) {
      const int g = c->group_count++;
      c->groups[g] = effective_group(&evaluator, span, (ifit_effective_group){part, first, i});
      c->points += c->groups[g].points;
      first += problem->groups[span->first_group + i].count;
    }
  }
  ifit_evaluator_close(&evaluator);
  return ready;
}

/* Sets the deviance and the spreads, and counts the noise levels among the estimates. */
static bool find_deviance(ifit_comparison *c, ifit_compared_fit *fit) {
  ifit_problem problem = fit->fitting.exact.problem;
  ifit_group *groups = IFIT_NEW(&c->plan.arena, ifit_group, (size_t)problem.group_count);
  fit->spreads = IFIT_NEW(&c->plan.arena, double, (size_t)c->group_count);
  if (c->plan.arena.failed)
    return false;
  for (int g = 0; g < problem.group_count; g++)
    groups[g] = problem.groups[g];
  for (const ifit_effective_group *e = c->groups; e < c->groups + c->group_count; e++) {
    const int g = ifit_group_in(fit, e);
    groups[g].weight = e->points / groups[g].points / (e->understated ? e->noise * e->noise : 1);
    fit->merit.estimates +=
        (!groups[g].noise_known || e->understated) && ifit_leads_pool(&problem, g);
  }
  problem.groups = groups;
  /* Laws are ranked by the data alone, so the last group, of a law's own priors, is left out. */
  problem.group_count -= fit->fitting.exact.prior_count > 0;
  ifit_evaluator evaluator;
  const bool opened = ifit_evaluator_open(&evaluator, &problem, NULL);
  if (opened)
    fit->merit.deviance =
        2 * ifit_move_to(&evaluator, optimum_of(fit)).cost + c->points * log(2 * M_PI);
  for (int g = 0; g < c->group_count && opened; g++)
    fit->spreads[g] = evaluator.noise[ifit_group_in(fit, &c->groups[g])].spread;
  ifit_evaluator_close(&evaluator);
  return opened;
}

/* Raises `most` to the rank of the Jacobian at a point, with the blocks eliminated. */
static bool raise_to_rank(const ifit_problem *problem, const double *point, int *most,
                          ifit_arena *arena) {
  ifit_marginal marginal;
  if (!ifit_marginal_init(&marginal, problem, point, arena))
    return false;
  ifit_jacobian jacobian;
  const bool opened = ifit_jacobian_open(&jacobian, &marginal.problem, point, rank_accuracy);
  if (opened && jacobian.known) {
    ifit_jacobian_decompose(&jacobian, NULL);
    *most = jacobian.rank > *most ? jacobian.rank : *most;
  }
  ifit_evaluator_close(&jacobian.evaluator);
  return opened;
}

/* The shared parameters count by the rank of the Jacobian. On a bound one parameter can hide others
 * that the search did use, as beta = 0 hides n, so the middle of the starts is looked at too. */
static bool count_parameters(const ifit_comparison *c, ifit_compared_fit *fit) {
  (void)c;
  /* The count does not depend on the other laws, so it is kept if they are scored again. */
  if (fit->spreads)
    return true;
  ifit_plan *plan = &fit->fitting.plan;
  const int shared = (int)plan->map.shared;
  ifit_objective precise;
  double *middle = IFIT_NEW(&plan->arena, double, plan->map.dimension);
  if (!middle || !ifit_plan_objective(plan, IFIT_FINE, rank_tolerance, &precise))
    return false;
  ifit_map_place(&plan->map, NULL, middle);
  const double *points[] = {optimum_of(fit), middle};
  int rank = 0;
  for (size_t i = 0; i < IFIT_COUNT(points) && rank < shared; i++)
    if (!raise_to_rank(&precise.problem, points[i], &rank, &plan->arena))
      return false;
  fit->merit.searched =
      (int)plan->map.dimension - ifit_merit_of_scatter(&fit->fitting.specimens, 1).deviations;
  fit->merit.parameters = rank + fit->merit.searched - shared;
  return true;
}

static bool judge(ifit_comparison *c, ifit_compared_fit *fit) {
  const ifit_scatter_merit scatter = ifit_merit_of_scatter(&fit->fitting.specimens, c->points);
  fit->merit.estimates = scatter.estimates;
  if (!find_deviance(c, fit))
    return false;
  fit->merit.deviance += scatter.deviance;
  fit->merit.estimates += fit->merit.parameters;
  fit->has_enough_points = ifit_merit_judge(&fit->merit, c->points);
  return true;
}

bool ifit_comparison_score(ifit_comparison *c, ifit_error *error) {
  c->ranked_count = c->group_count = 0;
  c->points = 0;
  if (!weigh_groups(c, ifit_closest_fit(c)) || !ifit_each_law(c, 0, count_parameters))
    return ifit_no_memory(error);
  ifit_compared_fit *finished[IFIT_MOST_COMPARED];
  ifit_merit merits[IFIT_MOST_COMPARED];
  int order[IFIT_MOST_COMPARED], count = 0;
  c->lowest_aicc = INFINITY;
  for (int i = 0; i < c->count; i++) {
    ifit_compared_fit *fit = c->fits[i];
    if (ifit_has_failed(fit))
      continue;
    if (!judge(c, fit))
      return ifit_no_memory(error);
    c->lowest_aicc = fmin(c->lowest_aicc, fit->merit.aicc);
    finished[count] = fit;
    merits[count++] = fit->merit;
  }
  ifit_merits_order(merits, count, order);
  for (int i = 0; i < count; i++)
    c->ranked[c->ranked_count++] = finished[order[i]];
  return true;
}

ifit_compared_fit *ifit_closest_fit(const ifit_comparison *c) {
  ifit_compared_fit *closest = NULL;
  for (int i = 0; i < c->count; i++) {
    ifit_compared_fit *next = c->fits[i];
    if (!ifit_has_failed(next) &&
        (!closest || ifit_is_better(next->fitting.solution.found.best.score,
                                    closest->fitting.solution.found.best.score)))
      closest = next;
  }
  return closest;
}
