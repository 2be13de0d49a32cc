#include "solve/problem.h"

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

bool ifit_is_better(ifit_score a, ifit_score b) {
  if (a.violation > IFIT_FEASIBLE || b.violation > IFIT_FEASIBLE)
    return a.violation < b.violation;
  return a.cost < b.cost;
}
