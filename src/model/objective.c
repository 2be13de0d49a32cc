#include "model/objective.h"

#include "core/algebra.h"
#include "core/pool.h"

#include <assert.h>
#include <math.h>

static_assert((int)IFIT_MAX_CONTACTS >= (int)IFIT_BATCH, "a batch of points is one request");

/* Beyond this the integrator takes hardly fewer steps. */
static const double loosest_tolerance = 1.1e-3;

/* A law that the integrator gives up at once. */
static ifit_contact impossible_contact(const ifit_map *map) {
  ifit_contact contact = map->source.limits->blank;
  contact.base[0] = NAN;
  return contact;
}

/* The scratch holds a request's unknowns, and then the kinds' own scratch. */
static double *take_unknowns(const ifit_objective *objective, ifit_pool *pool) {
  return IFIT_TAKE(pool, double, IFIT_BATCH * objective->most_unknowns);
}

static void write_priors(const ifit_map *map, size_t index, const double *point,
                         double *residuals) {
  ifit_map_prior_residuals(map, index, point, residuals);
  if (!map->entries[index].leads)
    return;
  double u[IFIT_MAX_DEVIATIONS];
  ifit_map_deviations(map, index, point, u);
  ifit_whiten_deviations(map->source.population, u);
  ifit_copy(residuals + map->entries[index].prior_count, u, ifit_map_scatter_count(map, index));
}

/* `request` has the shared laws, and the rows of this experiment. */
static void evaluate_with_block(const ifit_objective *objective, size_t index, const double *points,
                                ifit_request request, double *unknowns) {
  const ifit_map *map = objective->map;
  const ifit_experiment *experiment = map->entries[index].experiment;
  ifit_contact contacts[IFIT_BATCH];
  for (size_t p = 0; p < (size_t)request.count; p++) {
    const double *point = points + p * map->dimension;
    contacts[p] = request.contacts[p];
    if (isnan(contacts[p].base[0]) || !ifit_map_own_contact(map, index, point, &contacts[p]))
      contacts[p] = impossible_contact(map);
    ifit_map_unknowns(map, index, point, unknowns + p * (size_t)experiment->unknown_count);
    write_priors(map, index, point,
                 request.rows + p * request.stride + objective->spans[index].residual_count);
  }
  request.contacts = contacts;
  request.unknowns = map->entries[index].placed > 0 ? unknowns : NULL;
  ifit_experiment_residuals(experiment, &request);
}

static void evaluate_constraints(const ifit_objective *objective, const ifit_contact *contact,
                                 double *values) {
  const ifit_map_source *source = &objective->map->source;
  ifit_accuracy accuracy = objective->accuracy;
  accuracy.find_peak = true;
  for (int c = 0; c < source->constraints->count; c++)
    values[c] =
        ifit_constraint_value(&source->constraints->items[c], contact, source->loading, &accuracy);
}

void ifit_objective_evaluate(const ifit_objective *objective, void *scratch, const double *points,
                             int count, double *rows, double *log_deviations) {
  const ifit_map *map = objective->map;
  const size_t width = ifit_row_width(&objective->problem);
  ifit_contact contacts[IFIT_BATCH];
  for (size_t p = 0; p < (size_t)count; p++) {
    if (!ifit_map_shared_contact(map, points + p * map->dimension, &contacts[p]))
      contacts[p] = impossible_contact(map);
    double *end = rows + p * width + objective->problem.residual_count;
    ifit_prior_residuals(map->source.limits->priors, &contacts[p], end - objective->prior_count);
    evaluate_constraints(objective, &contacts[p], end);
  }
  ifit_pool pool = {scratch};
  double *unknowns = take_unknowns(objective, &pool);
  ifit_request request = {objective->fidelity,
                          objective->accuracy,
                          contacts,
                          count,
                          .stride = width,
                          .scratch = pool.memory + pool.used};
  for (size_t i = 0; i < map->source.experiment_count; i++) {
    const ifit_experiment *experiment = map->entries[i].experiment;
    request.rows = rows + objective->spans[i].first_residual;
    double own[IFIT_BATCH] = {0};
    request.log_deviations = log_deviations ? own : NULL;
    if (experiment->validates)
      continue;
    if (map->entries[i].count + map->entries[i].placed + map->entries[i].deviation_count > 0)
      evaluate_with_block(objective, i, points, request, unknowns);
    else
      ifit_experiment_residuals(experiment, &request);
    for (int p = 0; log_deviations && p < count; p++)
      log_deviations[p] += experiment->weight * own[p];
  }
}

static void evaluate(const void *objective, void *scratch, const double *points, int count,
                     double *rows) {
  ifit_objective_evaluate(objective, scratch, points, count, rows, NULL);
}

/* A group with no more points than parameters can be matched exactly, which would give it endless
 * weight. So its noise counts as at least 1%, and that floor falls tenfold with every two more. */
static double relative_floor(const ifit_objective_settings *settings, double points, double own) {
  /* A median needs only half the points to be matched. */
  const double per_parameter = settings->loss == IFIT_SQUARES ? 1 : 2;
  const double matchable = per_parameter * ((double)settings->matchable + own) + 1;
  return fmax(3 * settings->tolerance, 0.01 * pow(10, -fmax(0, points - matchable) / 2));
}

/* `own` has, for each group, the coordinates of blocks that can match its points. */
static void set_floors(const ifit_objective *objective, ifit_group *groups, double *own,
                       double *points, const ifit_objective_settings *settings) {
  const ifit_problem *problem = &objective->problem;
  for (int g = 0; g < problem->group_count; g++)
    points[g] = groups[g].points;
  ifit_sum_over_pools(problem, points);
  ifit_sum_over_pools(problem, own);
  for (size_t i = 0; i < objective->map->source.experiment_count; i++) {
    const ifit_span *span = &objective->spans[i];
    for (int g = span->first_group; g < span->first_group + span->group_count; g++)
      groups[g].floor =
          hypot(groups[g].floor, groups[g].scale * relative_floor(settings, points[g], own[g]));
  }
}

/* With a floor of one deviation, a robust loss does not take a prior for an outlier. */
static void add_priors(ifit_problem *problem, ifit_group *groups, size_t count, double widening) {
  if (count == 0)
    return;
  groups[problem->group_count++] = (ifit_group){count,
                                                (double)count,
                                                .weight = 1,
                                                .scale = 1,
                                                .floor = problem->loss != IFIT_SQUARES,
                                                .noise_known = true,
                                                .widening = widening};
  problem->residual_count += count;
}

/* Appends an experiment's groups to the problem's. */
static ifit_span add_groups(ifit_objective *objective, size_t index, ifit_group *groups,
                            double *own) {
  ifit_problem *problem = &objective->problem;
  const ifit_map_entry *entry = &objective->map->entries[index];
  const ifit_layout *layout = &entry->experiment->layout[objective->fidelity];
  const size_t scattered = ifit_map_scatter_count(objective->map, index);
  const ifit_span span = {problem->group_count, layout->group_count, problem->residual_count,
                          layout->residual_count, entry->prior_count + scattered};
  for (int g = 0; g < layout->group_count; g++) {
    /* A specimen's deviations serve all that was measured of it. */
    own[problem->group_count] =
        (double)entry->count + (double)entry->deviation_count / layout->group_count;
    groups[problem->group_count] = layout->groups[g];
    groups[problem->group_count++].weight = entry->experiment->weight;
  }
  problem->residual_count += layout->residual_count;
  add_priors(problem, groups, entry->prior_count, 0);
  if (scattered > 0)
    add_priors(problem, groups, scattered, objective->map->source.population->widening);
  return span;
}

/* Ends the problem with a block for an experiment, or takes that into its specimen's. */
static void add_block(ifit_problem *problem, ifit_problem_block *blocks,
                      const ifit_map_entry *entry, const ifit_span *span) {
  if (entry->count + entry->deviation_count == 0)
    return;
  if (entry->leads || entry->deviation_count == 0)
    blocks[problem->block_count++] = (ifit_problem_block){entry->first - entry->deviation_count,
                                                          .first_residual = span->first_residual};
  ifit_problem_block *block = &blocks[problem->block_count - 1];
  block->count = entry->first + entry->count - block->first;
  block->residual_count = problem->residual_count - block->first_residual;
}

static size_t larger(size_t a, size_t b) {
  return a > b ? a : b;
}

static void set_tolerance(ifit_objective *objective, double tolerance) {
  objective->accuracy.tolerance = objective->problem.tolerance = tolerance;
  objective->problem.difference_step = 0.03 * sqrt(tolerance);
  objective->problem.context = objective;
}

/* Each takes about a fifth fewer steps than the one before. Constraints have to be met closely, so
 * a problem with any has none. */
static bool add_looser_versions(ifit_objective *objective, ifit_arena *arena) {
  const double factor = sqrt(10);
  while (objective->problem.constraint_count == 0 &&
         factor * objective->problem.tolerance < loosest_tolerance) {
    ifit_objective *looser = IFIT_NEW(arena, ifit_objective, 1);
    if (!looser)
      return false;
    *looser = *objective;
    set_tolerance(looser, factor * objective->problem.tolerance);
    objective->problem.looser = &looser->problem;
    objective = looser;
  }
  return true;
}

bool ifit_objective_init(ifit_objective *objective, const ifit_map *map,
                         ifit_objective_settings settings, ifit_arena *arena) {
  const size_t count = map->source.experiment_count;
  const size_t most_groups = count * (IFIT_MAX_GROUPS + 2) + 1;
  ifit_group *groups = IFIT_NEW(arena, ifit_group, most_groups);
  double *own = IFIT_NEW(arena, double, 2 * most_groups);
  ifit_problem_block *blocks = IFIT_NEW(arena, ifit_problem_block, count);
  *objective = (ifit_objective){.map = map,
                                .fidelity = settings.fidelity,
                                .accuracy = {.searching = true},
                                .spans = IFIT_NEW(arena, ifit_span, count)};
  if (arena->failed)
    return false;
  ifit_problem *problem = &objective->problem;
  *problem = (ifit_problem){.dimension = map->dimension,
                            .constraint_count = map->source.constraints->count,
                            .upper = map->upper,
                            .groups = groups,
                            .loss = settings.loss,
                            .evaluate = evaluate,
                            .blocks = blocks};
  for (size_t i = 0; i < count; i++) {
    const ifit_map_entry *entry = &map->entries[i];
    const ifit_experiment *experiment = entry->experiment;
    if (experiment->validates)
      continue;
    objective->spans[i] = add_groups(objective, i, groups, own);
    add_block(problem, blocks, entry, &objective->spans[i]);
    problem->scratch_size =
        larger(problem->scratch_size, experiment->layout[settings.fidelity].scratch_size);
    objective->most_unknowns = larger(objective->most_unknowns, (size_t)experiment->unknown_count);
  }
  objective->prior_count = ifit_prior_residual_count(map->source.limits->priors, ifit_map_law(map));
  add_priors(problem, groups, objective->prior_count, 0);
  set_floors(objective, groups, own, own + most_groups, &settings);
  ifit_pool measured = {0};
  take_unknowns(objective, &measured);
  problem->scratch_size += measured.used;
  set_tolerance(objective, settings.tolerance);
  return add_looser_versions(objective, arena);
}
