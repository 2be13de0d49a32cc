#include "model/density.h"

#include "core/algebra.h"

#include <math.h>

/* A spread's coordinate is its logarithm over the least. That is nothing to any engineer, and the
 * most is far out on the prior, whose scale is a factor of e between specimens. */
static const double least_spread = 1e-4, most_spread = 5, spread_scale = 1;

/* Of a coordinate, for the slope of a parameter. */
static const double slope_step = 1e-6;

/* Derivatives need a finer tolerance than the density does. */
static const double precise_tolerance = 1e-7;

double ifit_spread_at(double coordinate) {
  return least_spread * exp(coordinate);
}

double ifit_spread_coordinate(double spread) {
  return log(fmax(least_spread, fmin(most_spread, spread)) / least_spread);
}

static size_t spread_count(const ifit_map *map) {
  return map->source.population ? (size_t)map->source.population->scattered : 0;
}

/* How much the parameter of a slot's prior changes along one of the law's coordinates. */
static double change_along(const ifit_map *map, const double *point, int slot, int j,
                           double value) {
  double moved[IFIT_MAX_PARAMETERS];
  ifit_copy(moved, point, map->law.dimension);
  moved[j] += moved[j] + slope_step > map->upper[j] ? -slope_step : slope_step;
  ifit_contact contact;
  ifit_map_shared_contact(map, moved, &contact);
  return fabs(ifit_contact_value(&contact, slot, map->source.limits->priors[slot].form) - value);
}

/* Each is the density of its value v, times |dv / dx| for the coordinate x that it replaces. A
 * chi-squared already holds their residuals. */
static double log_user_priors(const ifit_density *density, const double *point) {
  const ifit_map *map = density->map;
  ifit_contact contact = {0};
  double sum = 0;
  for (int slot = 0; slot < ifit_map_law(map)->parameter_count; slot++) {
    const ifit_prior *prior = &map->source.limits->priors[slot];
    const int j = density->prior_coordinates[slot];
    if (!prior->setting)
      continue;
    if (!contact.law)
      ifit_map_shared_contact(map, point, &contact);
    const double value = ifit_contact_value(&contact, slot, prior->form);
    if (ifit_prior_has_residual(prior) && !density->chi_squared)
      sum -= pow(ifit_prior_deviations(prior, value), 2) / 2;
    if (j >= 0)
      sum += log(change_along(map, point, slot, j, value) /
                 (prior->shape == IFIT_LOG_NORMAL ? value : 1));
  }
  return sum;
}

static double log_population(const ifit_map *map, const double *point) {
  double spreads[IFIT_MAX_DEVIATIONS], sum = 0;
  for (size_t j = 0; j < spread_count(map); j++) {
    spreads[j] = ifit_spread_at(point[map->dimension + j]);
    sum += log(spreads[j]) - pow(spreads[j] / spread_scale, 2) / 2;
  }
  return spread_count(map) > 0 ? sum + ifit_map_log_scatter(map, point, spreads) : 0;
}

typedef struct {
  ifit_evaluator evaluator;
  double *points; /* a batch of the map's */
} workspace;

static workspace workspace_in(ifit_pool *pool, const ifit_problem *problem) {
  double *points = IFIT_TAKE(pool, double, IFIT_BATCH * problem->dimension);
  return (workspace){ifit_evaluator_in(pool, problem), points};
}

IFIT_HAS_MEMORY static void log_density(const void *context, void *scratch, const double *points,
                                        int count, double *values) {
  const ifit_density *density = context;
  const ifit_map *map = density->map;
  const size_t n = density->target.dimension;
  workspace w = workspace_in(&(ifit_pool){scratch}, &density->objective.problem);
  double log_deviations[IFIT_BATCH] = {0}, *rows = w.evaluator.slopes;
  for (size_t p = 0; p < (size_t)count; p++)
    ifit_copy(w.points + p * map->dimension, points + p * n, map->dimension);
  ifit_objective_evaluate(&density->objective, w.evaluator.scratch, w.points, count, rows,
                          log_deviations);
  for (size_t p = 0; p < (size_t)count; p++) {
    const double *point = points + p * n;
    const double sum =
        ifit_log_likelihood(density->sources, &w.evaluator, rows + p * w.evaluator.width) -
        log_deviations[p] + ifit_map_log_prior(map, point) + log_user_priors(density, point) +
        log_population(map, point);
    values[p] = isfinite(sum) ? sum : -INFINITY;
  }
}

IFIT_HAS_MEMORY static void log_density_of_squares(const void *context, void *scratch,
                                                   const double *points, int count,
                                                   double *values) {
  const ifit_density *density = context;
  ifit_evaluator e = workspace_in(&(ifit_pool){scratch}, density->chi_squared).evaluator;
  ifit_evaluate(&e, points, (size_t)count, e.slopes);
  for (size_t p = 0; p < (size_t)count; p++) {
    const ifit_score score = ifit_score_row(&e, e.slopes + p * e.width);
    const double sum =
        log_user_priors(density, points + p * density->target.dimension) - score.cost;
    values[p] = score.violation <= IFIT_FEASIBLE && isfinite(sum) ? sum : -INFINITY;
  }
}

/* The residuals of the specimens' deviations are for the fit's spreads, and not for the point's. */
static void reweigh_deviations(const ifit_density *density, const double *point,
                               ifit_evaluator *evaluator) {
  const ifit_map *map = density->map;
  for (size_t i = 0; i < map->source.experiment_count; i++) {
    const ifit_span *span = &density->objective.spans[i];
    double *weights = evaluator->weights + span->first_residual + span->residual_count +
                      map->entries[i].prior_count;
    for (size_t j = 0; j < ifit_map_scatter_count(map, i); j++)
      weights[j] =
          pow(map->source.population->spread[j] / ifit_spread_at(point[map->dimension + j]), 2);
  }
}

/* Spreads the arrow of the Gauss-Newton matrix over a whole one, of `n` columns. */
static void unfold(const ifit_quadratic *model, size_t n, double *matrix) {
  const ifit_problem *problem = model->problem;
  ifit_zero(matrix, n * n);
  for (size_t i = 0; i < problem->dimension; i++)
    for (size_t j = 0; j < model->shared; j++)
      matrix[i * n + j] = matrix[j * n + i] = model->hessian[i * model->columns + j];
  for (const ifit_problem_block *b = problem->blocks; b < problem->blocks + problem->block_count;
       b++)
    for (size_t i = b->first; i < b->first + b->count; i++)
      ifit_copy(matrix + i * n + b->first, model->hessian + i * model->columns + model->shared,
                b->count);
}

/* Where the step ends against a bound or a constraint, the slope g that is left makes the density
 * fall off as exp(-g x), whose variance is 1 / g^2. */
static void add_walls(const ifit_evaluator *evaluator, const double *mean, size_t n,
                      double *precision) {
  const ifit_problem *problem = evaluator->problem;
  double *slope = evaluator->bent;
  for (size_t i = 0; i < problem->dimension; i++)
    slope[i] = evaluator->model.gradient[i] +
               ifit_dot(precision + i * n, evaluator->step, problem->dimension);
  for (size_t i = 0; i < problem->dimension; i++)
    if (mean[i] <= 0 || mean[i] >= problem->upper[i]) {
      precision[i * n + i] += slope[i] * slope[i];
      slope[i] = 0;
    }
  for (size_t i = 0; i < evaluator->model.shared && problem->constraint_count > 0; i++)
    for (size_t j = 0; j < evaluator->model.shared; j++)
      precision[i * n + j] += slope[i] * slope[j];
}

/* Of m normal deviations, the logarithm of the spread has the information 2 m. */
static void add_spreads(const ifit_map *map, const double *point, size_t n, double *mean,
                        double *precision) {
  for (size_t j = map->dimension; j < n; j++) {
    mean[j] = point[j];
    precision[j * n + j] = 2 * (double)map->source.population->count;
  }
}

IFIT_HAS_MEMORY static bool approximate(const void *context, void *scratch, const double *point,
                                        double reach, double *mean, double *precision) {
  const ifit_density *density = context;
  const ifit_problem *problem =
      density->chi_squared ? density->chi_squared : &density->precise.problem;
  const size_t n = density->target.dimension;
  ifit_evaluator e = workspace_in(&(ifit_pool){scratch}, problem).evaluator;
  if (!isfinite(ifit_move_to(&e, point).cost))
    return false;
  ifit_zero(e.slopes, e.model.columns * e.width);
  ifit_differentiate(&e, point, problem->difference_step);
  if (!density->chi_squared) {
    ifit_decorrelate(density->sources, &e);
    reweigh_deviations(density, point, &e);
  }
  ifit_build_model(&e);
  const double damping = 1 / (reach * reach);
  const ifit_step_request request = {e.model,
                                     point,
                                     INFINITY,
                                     damping,
                                     damping,
                                     e.here + problem->residual_count,
                                     e.slopes + problem->residual_count};
  ifit_find_step(&e.stepper, request, e.step);
  ifit_copy(mean, point, problem->dimension);
  ifit_take_step(problem, e.step, mean);
  unfold(&e.model, n, precision);
  for (size_t j = 0; j < problem->dimension; j++)
    precision[j * n + j] += damping;
  add_walls(&e, mean, n, precision);
  add_spreads(density->map, point, n, mean, precision);
  return true;
}

/* A slot's own coordinate. One that follows from others, as a link's level does, takes the last
 * that moves it and that has no prior of its own. */
static int prior_coordinate(const ifit_map *map, int slot) {
  const ifit_prior *priors = map->source.limits->priors;
  if (ifit_map_coordinate(map, slot) >= 0 || !priors[slot].setting)
    return ifit_map_coordinate(map, slot);
  double middle[IFIT_MAX_PARAMETERS];
  ifit_contact contact;
  ifit_space_place(&map->law, NULL, middle);
  ifit_map_shared_contact(map, middle, &contact);
  const double value = ifit_contact_value(&contact, slot, priors[slot].form);
  for (int i = contact.law->parameter_count; i-- > 0;) {
    const int other = map->law.order[i], j = ifit_map_coordinate(map, other);
    if (j >= 0 && !priors[other].setting &&
        change_along(map, middle, slot, j, value) > slope_step * slope_step * fabs(value))
      return j;
  }
  return -1;
}

static bool eliminates_unknowns(const ifit_map *map) {
  for (size_t i = 0; i < map->source.experiment_count; i++) {
    const ifit_map_entry *entry = &map->entries[i];
    if (!entry->experiment->validates && entry->placed < (size_t)entry->experiment->unknown_count)
      return true;
  }
  return false;
}

static void finish(ifit_density *density, const ifit_problem *problem) {
  for (int slot = 0; slot < ifit_map_law(density->map)->parameter_count; slot++)
    density->prior_coordinates[slot] = prior_coordinate(density->map, slot);
  ifit_pool measured = {0};
  workspace_in(&measured, problem);
  density->target.approximate = approximate;
  density->target.context = density;
  density->target.scratch_size = measured.used;
}

void ifit_density_of_squares(ifit_density *density, const ifit_map *map,
                             const ifit_problem *chi_squared) {
  *density = (ifit_density){{map->shared, map->upper, log_density_of_squares}, map, chi_squared};
  finish(density, chi_squared);
}

bool ifit_density_init(ifit_density *density, const ifit_map *map, ifit_objective_settings settings,
                       const double *variances, ifit_arena *arena, ifit_error *error) {
  if (eliminates_unknowns(map))
    return ifit_fail(error, "a density needs a coordinate for every unknown");
  const size_t n = map->dimension + spread_count(map);
  double *upper = IFIT_NEW(arena, double, n);
  *density = (ifit_density){{n, upper, log_density}, map};
  ifit_objective_settings precise = settings;
  precise.tolerance = fmin(settings.tolerance, precise_tolerance);
  if (!upper || !ifit_objective_init(&density->objective, map, settings, arena) ||
      !ifit_objective_init(&density->precise, map, precise, arena))
    return ifit_no_memory(error);
  density->sources = ifit_noise_sources(&density->objective, variances, arena);
  if (!density->sources)
    return ifit_no_memory(error);
  density->precise.problem.groups = density->objective.problem.groups;
  for (size_t j = 0; j < n; j++)
    upper[j] = j < map->dimension ? map->upper[j] : ifit_spread_coordinate(most_spread);
  finish(density, &density->objective.problem);
  return true;
}
