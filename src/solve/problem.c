#include "solve/problem.h"

#include <math.h>

/* An error of this share of what the data resolve does not show in a fit. */
static const double unfelt_share = 0.02;

const char *const ifit_loss_names[] = {"squares", "huber", "cauchy", NULL};

size_t ifit_shared_dimension(const ifit_problem *problem) {
  return problem->block_count > 0 ? problem->blocks[0].first : problem->dimension;
}

size_t ifit_widest_block(const ifit_problem *problem) {
  size_t widest = 0;
  for (size_t b = 0; b < problem->block_count; b++)
    if (problem->blocks[b].count > widest)
      widest = problem->blocks[b].count;
  return widest;
}

size_t ifit_row_width(const ifit_problem *problem) {
  return problem->residual_count + (size_t)problem->constraint_count;
}

bool ifit_leads_pool(const ifit_problem *problem, int group) {
  const int pool = problem->groups[group].pool;
  for (int g = group - 1; g >= 0 && pool > 0; g--)
    if (problem->groups[g].pool == pool)
      return false;
  return true;
}

int ifit_next_in_pool(const ifit_problem *problem, int group) {
  const int pool = problem->groups[group].pool;
  for (int g = group + 1; g < problem->group_count && pool > 0; g++)
    if (problem->groups[g].pool == pool)
      return g;
  return problem->group_count;
}

void ifit_sum_over_pools(const ifit_problem *problem, double *values) {
  for (int first = 0; first < problem->group_count; first++) {
    if (!ifit_leads_pool(problem, first))
      continue;
    double sum = 0;
    for (int g = first; g < problem->group_count; g = ifit_next_in_pool(problem, g))
      sum += values[g];
    for (int g = first; g < problem->group_count; g = ifit_next_in_pool(problem, g))
      values[g] = sum;
  }
}

bool ifit_is_better(ifit_score a, ifit_score b) {
  if (a.violation > IFIT_FEASIBLE || b.violation > IFIT_FEASIBLE)
    return a.violation < b.violation;
  return a.cost < b.cost;
}

ifit_problem ifit_wrapped_problem(const ifit_problem *inner, ifit_evaluation *evaluate,
                                  const void *context) {
  ifit_problem outer = *inner;
  outer.evaluate = evaluate;
  outer.context = context;
  outer.looser = NULL;
  return outer;
}

double ifit_unfelt_tolerance(const ifit_group *group, double deviation, bool of_mean) {
  return unfelt_share * deviation / group->scale /
         (of_mean ? sqrt(group->points * group->weight) : 1);
}

const ifit_problem *ifit_loosest(const ifit_problem *problem, double tolerance) {
  while (problem->looser && problem->looser->tolerance <= tolerance)
    problem = problem->looser;
  return problem;
}
