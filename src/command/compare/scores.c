/* Puts every fit on one scale: the same points, each worth the same, at the exact fidelity. */
#include "command/compare/contest.h"
#include "core/statistics.h"
#include "infer/jacobian.h"

#include <math.h>

/* A record never counts for fewer points than this. What a law misses looks like correlated noise,
 * and without a limit a list of poor laws would leave no evidence to rank them by. */
static const double fewest_record_points = 20;

/* A slope counts when it is well above the error of differences at this tolerance. */
static const double rank_tolerance = 1e-9, rank_accuracy = 3e-10;

static const ifit_point *optimum_of(const ifit_contender *contender) {
  return &contender->fitting.solution.found.best.point;
}

static ifit_evidence evidence_of(const ifit_evaluator *closest, int g, ifit_evidence e) {
  const ifit_group *group = &closest->problem->groups[g];
  const double spread = closest->noise[g].spread;
  const double length = group->serial
                            ? ifit_correlation_length(closest->here + e.first, group->count,
                                                      group->points / fewest_record_points)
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
static bool weigh_evidence(ifit_contest *c, const ifit_contender *closest) {
  ifit_evaluator evaluator;
  const ifit_problem *problem = &closest->fitting.exact.problem;
  c->evidence = IFIT_NEW(&c->plan.arena, ifit_evidence, (size_t)problem->group_count);
  const bool ready = ifit_evaluator_open(&evaluator, problem, NULL) && c->evidence;
  if (ready)
    ifit_move_to(&evaluator, optimum_of(closest));
  size_t first = 0;
  for (size_t part = 0; part < c->plan.part_count && ready; part++) {
    const ifit_experiment *experiment = &c->plan.parts[part].experiment;
    for (int i = 0; i < experiment->layout[IFIT_EXACT].group_count && !experiment->validates; i++) {
      const int g = c->group_count++;
      c->evidence[g] = evidence_of(&evaluator, g, (ifit_evidence){part, first, i});
      c->points += c->evidence[g].points;
      first += problem->groups[g].count;
    }
  }
  ifit_evaluator_close(&evaluator);
  return ready;
}

/* Sets the deviance and the spreads, and counts the noise levels among the estimates. */
static bool find_deviance(ifit_contest *c, ifit_contender *contender) {
  ifit_problem problem = contender->fitting.exact.problem;
  ifit_group *groups = IFIT_NEW(&c->plan.arena, ifit_group, (size_t)c->group_count);
  contender->spreads = IFIT_NEW(&c->plan.arena, double, (size_t)c->group_count);
  if (c->plan.arena.failed)
    return false;
  for (int g = 0; g < c->group_count; g++) {
    const ifit_evidence *e = &c->evidence[g];
    groups[g] = problem.groups[g];
    groups[g].weight = e->points / groups[g].points / (e->understated ? e->noise * e->noise : 1);
    contender->merit.estimates += !groups[g].noise_known || e->understated;
  }
  problem.groups = groups;
  ifit_evaluator evaluator;
  const bool opened = ifit_evaluator_open(&evaluator, &problem, NULL);
  if (opened)
    contender->merit.deviance =
        2 * ifit_move_to(&evaluator, optimum_of(contender)).cost + c->points * log(2 * M_PI);
  for (int g = 0; g < c->group_count && opened; g++)
    contender->spreads[g] = evaluator.noise[g].spread;
  ifit_evaluator_close(&evaluator);
  return opened;
}

static bool raise_to_rank(const ifit_problem *problem, const ifit_point *point, int *most) {
  ifit_jacobian jacobian;
  const bool opened = ifit_jacobian_open(&jacobian, problem, point, rank_accuracy);
  if (opened && jacobian.known) {
    ifit_jacobian_decompose(&jacobian, NULL);
    *most = jacobian.rank > *most ? jacobian.rank : *most;
  }
  ifit_evaluator_close(&jacobian.evaluator);
  return opened;
}

/* The rank of the Jacobian. On a bound one parameter can hide others that the search did use, as
 * beta = 0 hides n, so the middle of the starts is looked at too. */
static bool count_parameters(ifit_contender *contender) {
  ifit_objective precise;
  if (!ifit_objective_init(&precise, &contender->fitting.plan, IFIT_FINE, rank_tolerance, NULL))
    return false;
  const ifit_problem *problem = &precise.problem;
  ifit_point middle;
  ifit_space_place(&contender->fitting.plan.space, NULL, &middle);
  int *count = &contender->merit.parameters;
  contender->merit.searched = problem->dimension;
  return problem->dimension == 0 ||
         (raise_to_rank(problem, optimum_of(contender), count) &&
          (*count == problem->dimension || raise_to_rank(problem, &middle, count)));
}

static bool judge(ifit_contest *c, ifit_contender *contender) {
  if (!count_parameters(contender) || !find_deviance(c, contender))
    return false;
  contender->merit.estimates += contender->merit.parameters;
  contender->has_enough_points = ifit_merit_judge(&contender->merit, c->points);
  return true;
}

bool ifit_contest_score(ifit_contest *c, ifit_error *error) {
  if (!weigh_evidence(c, ifit_closest_fit(c)))
    return ifit_no_memory(error);
  ifit_contender *finished[IFIT_MOST_CONTENDERS];
  ifit_merit merits[IFIT_MOST_CONTENDERS];
  int order[IFIT_MOST_CONTENDERS], count = 0;
  c->lowest_aicc = INFINITY;
  for (int i = 0; i < c->count; i++) {
    ifit_contender *contender = c->contenders[i];
    if (!ifit_is_running(contender))
      continue;
    if (!judge(c, contender))
      return ifit_no_memory(error);
    c->lowest_aicc = fmin(c->lowest_aicc, contender->merit.aicc);
    finished[count] = contender;
    merits[count++] = contender->merit;
  }
  ifit_merits_order(merits, count, order);
  for (int i = 0; i < count; i++)
    c->ranked[c->ranked_count++] = finished[order[i]];
  return true;
}

ifit_contender *ifit_closest_fit(const ifit_contest *c) {
  ifit_contender *closest = NULL;
  for (int i = 0; i < c->count; i++) {
    ifit_contender *next = c->contenders[i];
    if (ifit_is_running(next) &&
        (!closest || ifit_is_better(next->fitting.solution.found.best.score,
                                    closest->fitting.solution.found.best.score)))
      closest = next;
  }
  return closest;
}
