#include "model/measurement_density.h"

#include "core/algebra.h"

#include <math.h>

/* As a share of a group's scale: the integrator's own error is no smaller. */
static const double least_noise = 1e-5;

/* A stated error was found too small if the variance is above this. */
static const double understated = 1.05;

/* The trapezoid rule on a bell errs by 1e-5 with steps of this many deviations, and its terms are
 * negligible this far below the highest. */
static const double step_deviations = 1.2, negligible = 12;

/* What the residuals themselves cannot show of the noise, such as the rounding of equal values. */
static void raise_floor(ifit_group *group, const double *variance) {
  const bool rounded = variance && *variance <= pow(group->least_noise, 2) * understated;
  group->floor =
      fmax(group->floor, fmax(least_noise * group->scale, rounded ? group->least_noise : 0));
}

static void describe_group(ifit_group *group, const ifit_group *own, const double *variance,
                           ifit_noise_source *source, ifit_arena *arena) {
  source->measured = true;
  if (group->noise_known && group->count > 1 && variance && *variance > understated)
    group->noise_known = false;
  else if (!group->noise_known)
    raise_floor(group, variance);
  if (!group->serial || group->noise_known || group->count < IFIT_FEWEST_BINS)
    return;
  /* The kind's own floor is scatter within the bins. */
  const double floor = sqrt(fmax(0, group->floor * group->floor - own->floor * own->floor));
  source->correlation = ifit_correlation_new(group, fmax(floor, least_noise * group->scale), arena);
  group->pool = 0;
}

const ifit_noise_source *ifit_noise_sources(ifit_objective *objective, const double *variances,
                                            ifit_arena *arena) {
  ifit_problem *problem = &objective->problem;
  const size_t count = (size_t)problem->group_count;
  ifit_noise_source *sources = IFIT_NEW(arena, ifit_noise_source, count);
  ifit_group *groups = IFIT_NEW(arena, ifit_group, count);
  if (arena->failed)
    return NULL;
  memcpy(groups, problem->groups, count * sizeof *groups);
  problem->groups = groups;
  for (size_t g = 1; g < count; g++)
    sources[g].first = sources[g - 1].first + groups[g - 1].count;
  for (size_t i = 0; i < objective->map->source.experiment_count; i++) {
    const ifit_span *span = &objective->spans[i];
    const ifit_layout *layout = &objective->map->entries[i].experiment->layout[objective->fidelity];
    for (int own = 0, g = span->first_group; own < span->group_count; own++, g++)
      describe_group(&groups[g], &layout->groups[own], variances ? &variances[g] : NULL,
                     &sources[g], arena);
  }
  return arena->failed ? NULL : sources;
}

/* The groups that share a noise level, from the first of them on. */
typedef struct {
  const ifit_problem *problem;
  const ifit_noise_source *sources;
  const double *row;
  int first;
} pool;

static double pool_points(const pool *p) {
  double points = 0;
  for (int g = p->first; g < p->problem->group_count; g = ifit_next_in_pool(p->problem, g))
    points += p->problem->groups[g].weight * p->problem->groups[g].points;
  return points;
}

static double pool_loss(const pool *p, double level) {
  const ifit_problem *problem = p->problem;
  double sum = 0;
  for (int g = p->first; g < problem->group_count; g = ifit_next_in_pool(problem, g)) {
    const ifit_group *group = &problem->groups[g];
    sum += group->weight *
           (ifit_loss_sum(problem->loss, p->row + p->sources[g].first, group->count, level) +
            group->points * ifit_loss_sum(problem->loss, &group->floor, 1, level));
  }
  return sum;
}

/* Under a robust loss, the integrand has one peak in log(sigma), near the residuals' spread. */
static double integrate_level(const pool *p, double spread) {
  enum { MOST_STEPS = 1000 };
  const double points = pool_points(p), step = fmin(1, step_deviations / sqrt(2 * points));
  double highest = -INFINITY, total = 0;
  for (int side = -1; side <= 1; side += 2)
    for (int i = side > 0; i < MOST_STEPS; i++) {
      const double t = log(spread) + side * i * step, term = -pool_loss(p, exp(t)) - points * t;
      if (!(term > highest - negligible))
        break;
      total = term > highest ? total * exp(highest - term) + 1 : total + exp(term - highest);
      highest = fmax(highest, term);
    }
  return highest + log(total);
}

static double pool_log_likelihood(const pool *p, const ifit_noise *noise) {
  if (p->problem->groups[p->first].noise_known)
    return -pool_loss(p, 1);
  if (p->problem->loss == IFIT_SQUARES)
    return -pool_points(p) / 2 * log(pool_loss(p, 1));
  return integrate_level(p, noise->spread);
}

/* A robust loss has no form for correlated noise. So each residual is first shrunk to the one that
 * would have the same loss under squares. */
static void shrink_outliers(ifit_loss loss, double spread, double *residuals, size_t count) {
  for (size_t i = 0; i < count && loss != IFIT_SQUARES; i++)
    residuals[i] =
        copysign(spread * sqrt(2 * ifit_loss_sum(loss, &residuals[i], 1, spread)), residuals[i]);
}

double ifit_log_likelihood(const ifit_noise_source *sources, ifit_evaluator *evaluator,
                           double *row) {
  const ifit_problem *problem = evaluator->problem;
  if (!(ifit_score_row(evaluator, row).violation <= IFIT_FEASIBLE))
    return -INFINITY;
  double sum = 0;
  for (int g = 0; g < problem->group_count; g++) {
    const ifit_correlation *correlation = sources[g].correlation;
    const ifit_noise *noise = &evaluator->trial_noise[g];
    double *residuals = row + sources[g].first;
    if (correlation) {
      shrink_outliers(problem->loss, noise->spread, residuals, correlation->count);
      ifit_to_coefficients(correlation, residuals);
      sum += ifit_correlated_log_likelihood(correlation, residuals, NULL);
    } else if (sources[g].measured && ifit_leads_pool(problem, g)) {
      sum += pool_log_likelihood(&(pool){problem, sources, row, g}, noise);
    }
  }
  return sum;
}

void ifit_decorrelate(const ifit_noise_source *sources, ifit_evaluator *evaluator) {
  const ifit_problem *problem = evaluator->problem;
  for (int g = 0; g < problem->group_count; g++) {
    const ifit_correlation *correlation = sources[g].correlation;
    if (!correlation)
      continue;
    double *residuals = evaluator->here + sources[g].first;
    shrink_outliers(problem->loss, evaluator->noise[g].spread, residuals, correlation->count);
    ifit_to_coefficients(correlation, residuals);
    ifit_correlated_log_likelihood(correlation, residuals, evaluator->weights + sources[g].first);
    for (size_t j = 0; j < evaluator->model.columns; j++)
      ifit_to_coefficients(correlation,
                           evaluator->slopes + j * evaluator->width + sources[g].first);
  }
}
