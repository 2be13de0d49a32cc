#include "solve/loss.h"

#include "core/statistics.h"

#include <math.h>
#include <string.h>

/* In standard deviations; these keep 95% of the efficiency of squares on normal errors. */
static const double knee_at[] = {[IFIT_SQUARES] = 1, [IFIT_HUBER] = 1.345, [IFIT_CAUCHY] = 2.385};

/* 1 / E[r rho'(r)] for normal errors. With this factor the cost is level in the noise estimate,
 * so a point does not win by the luck of a small median. */
static const double consistency[] = {
    [IFIT_SQUARES] = 1, [IFIT_HUBER] = 1.2175, [IFIT_CAUCHY] = 1.4339};

double ifit_loss_consistency(ifit_loss loss) {
  return consistency[loss];
}

static double sum_of_squares(const double *r, size_t count) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < count; i++)
    sum += r[i] * r[i];
  return sum;
}

static double huber(double size) {
  return size < 1 ? size * size / 2 : size - 0.5;
}

static double summed_loss(ifit_loss loss, const double *r, size_t count, double knee) {
  if (loss == IFIT_SQUARES)
    return sum_of_squares(r, count) / 2;
  double sum = 0;
  for (size_t i = 0; i < count; i++) {
    const double size = fabs(r[i]) / knee;
    sum += loss == IFIT_CAUCHY ? log1p(size * size) / 2 : huber(size);
  }
  return consistency[loss] * knee * knee * sum;
}

static double relative_weight(ifit_loss loss, double size) {
  if (loss == IFIT_SQUARES)
    return 1;
  return consistency[loss] / (loss == IFIT_CAUCHY ? 1 + size * size : fmax(1, size));
}

/* Sets the noise of a group, whose residuals are `r`, and of the later ones of its pool. */
static void set_noise(const ifit_problem *problem, int first, const double *r, ifit_noise *noise,
                      double *sorting) {
  const ifit_loss loss = problem->loss;
  double squares = 0, points = 0, hidden = 0;
  size_t count = 0;
  for (int g = first, at = first; g < problem->group_count; g = ifit_next_in_pool(problem, g)) {
    const ifit_group *group = &problem->groups[g];
    for (; at < g; at++)
      r += problem->groups[at].count;
    squares += sum_of_squares(r, group->count);
    points += group->points;
    hidden += group->points * group->floor * group->floor;
    if (loss != IFIT_SQUARES)
      memcpy(sorting + count, r, group->count * sizeof *r);
    count += group->count;
  }
  if (loss != IFIT_SQUARES && isfinite(squares))
    squares = (double)count * pow(ifit_robust_deviation(sorting, count), 2);
  const double spread = sqrt((squares + hidden) / points);
  for (int g = first; g < problem->group_count; g = ifit_next_in_pool(problem, g))
    noise[g] =
        (ifit_noise){spread, problem->groups[g].noise_known ? 1 : spread, knee_at[loss] * spread};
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

ifit_score ifit_loss_score(const ifit_problem *problem, const double *row, ifit_noise *noise,
                           double *sorting) {
  ifit_score total = {0};
  for (int g = 0; g < problem->group_count; row += problem->groups[g++].count) {
    const ifit_group *group = &problem->groups[g];
    if (ifit_leads_pool(problem, g))
      set_noise(problem, g, row, noise, sorting);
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

ifit_score ifit_loss_held(const ifit_problem *problem, const double *row, const ifit_noise *noise) {
  double cost = 0;
  for (int g = 0; g < problem->group_count; row += problem->groups[g++].count)
    cost += problem->groups[g].weight / (noise[g].level * noise[g].level) *
            summed_loss(problem->loss, row, problem->groups[g].count, noise[g].knee);
  return with_violation(problem, cost, row);
}

void ifit_loss_weights(const ifit_problem *problem, const double *row, const ifit_noise *noise,
                       double *weights) {
  size_t i = 0;
  for (int g = 0; g < problem->group_count; g++) {
    const double weight = problem->groups[g].weight / (noise[g].level * noise[g].level);
    for (const size_t end = i + problem->groups[g].count; i < end; i++)
      weights[i] = weight * relative_weight(problem->loss, fabs(row[i]) / noise[g].knee);
  }
}

double ifit_loss_sum(ifit_loss loss, const double *residuals, size_t count, double level) {
  return summed_loss(loss, residuals, count, knee_at[loss] * level) /
         (consistency[loss] * level * level);
}
