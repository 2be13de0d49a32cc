/* From residuals to a cost: each group is weighted by its noise level, stated or estimated. */
#include "core/statistics.h"
#include "solve/evaluator.h"

#include <math.h>
#include <string.h>

const char *const ifit_loss_names[] = {"squares", "huber", "cauchy", NULL};

/* In standard deviations; these keep 95% of the efficiency of squares on normal errors. */
static const double knee_at[] = {[IFIT_SQUARES] = 1, [IFIT_HUBER] = 1.345, [IFIT_CAUCHY] = 2.385};

/* 1 / E[r rho'(r)] for normal errors. With this factor the cost is level in the noise estimate,
 * so a point does not win by the luck of a small median. */
static const double consistency[] = {
    [IFIT_SQUARES] = 1, [IFIT_HUBER] = 1.2175, [IFIT_CAUCHY] = 1.4339};

double ifit_loss_consistency(ifit_loss loss) {
  return consistency[loss];
}

bool ifit_is_better(ifit_score a, ifit_score b) {
  if (a.violation > IFIT_FEASIBLE || b.violation > IFIT_FEASIBLE)
    return a.violation < b.violation;
  return a.cost < b.cost;
}

static double sum_of_squares(const double *r, size_t count) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < count; i++)
    sum += r[i] * r[i];
  return sum;
}

static double summed_loss(ifit_loss loss, const double *r, size_t count, double knee) {
  if (loss == IFIT_SQUARES)
    return sum_of_squares(r, count) / 2;
  double sum = 0;
  for (size_t i = 0; i < count; i++) {
    const double size = fabs(r[i]) / knee;
    sum += loss == IFIT_CAUCHY ? log1p(size * size) / 2 : size < 1 ? size * size / 2 : size - 0.5;
  }
  return consistency[loss] * knee * knee * sum;
}

static double relative_weight(ifit_loss loss, double size) {
  if (loss == IFIT_SQUARES)
    return 1;
  return consistency[loss] / (loss == IFIT_CAUCHY ? 1 + size * size : size < 1 ? 1 : size);
}

static ifit_noise noise_of(ifit_evaluator *evaluator, const ifit_group *group, const double *r) {
  const ifit_loss loss = evaluator->problem->loss;
  double squares = sum_of_squares(r, group->count);
  if (loss != IFIT_SQUARES && isfinite(squares)) {
    memcpy(evaluator->sorting, r, group->count * sizeof *r);
    squares =
        (double)group->count * pow(ifit_robust_deviation(evaluator->sorting, group->count), 2);
  }
  const double spread = sqrt(squares / group->points + group->floor * group->floor);
  return (ifit_noise){spread, group->noise_known ? 1 : spread, knee_at[loss] * spread};
}

static ifit_score with_violation(const ifit_problem *problem, double cost,
                                 const double *constraints) {
  ifit_score total = {cost};
  for (int c = 0; c < problem->constraint_count; c++) {
    total.violation = fmax(total.violation, constraints[c]);
    cost += constraints[c];
  }
  return isfinite(cost) ? total : (ifit_score){INFINITY, INFINITY};
}

static ifit_score score(ifit_evaluator *evaluator, const double *row, ifit_noise *noise) {
  const ifit_problem *problem = evaluator->problem;
  ifit_score total = {0};
  for (int g = 0; g < problem->group_count; row += problem->groups[g++].count) {
    const ifit_group *group = &problem->groups[g];
    noise[g] = noise_of(evaluator, group, row);
    const double variance = noise[g].level * noise[g].level;
    /* Huber's loss grows fast enough that a gross outlier would reward a wide spread, and so a bad
     * fit. Between points with different spreads, Cauchy's is the judge. */
    const ifit_loss judge = problem->loss == IFIT_HUBER ? IFIT_CAUCHY : problem->loss;
    double cost =
        summed_loss(judge, row, group->count, knee_at[judge] * noise[g].spread) / variance;
    if (!group->noise_known)
      cost += group->points * (log(variance) + group->floor * group->floor / variance) / 2;
    total.cost += group->weight * cost;
  }
  return with_violation(problem, total.cost, row);
}

ifit_score ifit_score_row(ifit_evaluator *evaluator, const double *row) {
  return score(evaluator, row, evaluator->trial_noise);
}

ifit_score ifit_settle(ifit_evaluator *evaluator) {
  const ifit_problem *problem = evaluator->problem;
  const ifit_score total = score(evaluator, evaluator->here, evaluator->noise);
  size_t i = 0;
  for (int g = 0; g < problem->group_count; g++) {
    const ifit_noise noise = evaluator->noise[g];
    const double weight = problem->groups[g].weight / (noise.level * noise.level);
    for (const size_t end = i + problem->groups[g].count; i < end; i++)
      evaluator->weights[i] =
          weight * relative_weight(problem->loss, fabs(evaluator->here[i]) / noise.knee);
  }
  return total;
}

ifit_score ifit_held_score(const ifit_evaluator *evaluator, const double *row) {
  const ifit_problem *problem = evaluator->problem;
  double cost = 0;
  for (int g = 0; g < problem->group_count; row += problem->groups[g++].count) {
    const ifit_noise noise = evaluator->noise[g];
    cost += problem->groups[g].weight / (noise.level * noise.level) *
            summed_loss(problem->loss, row, problem->groups[g].count, noise.knee);
  }
  return with_violation(problem, cost, row);
}

ifit_score ifit_try_point(ifit_evaluator *evaluator, const ifit_point *point) {
  ifit_evaluate(evaluator, point, 1, evaluator->trial);
  return ifit_held_score(evaluator, evaluator->trial);
}
