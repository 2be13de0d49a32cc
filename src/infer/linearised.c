#include "infer/linearised.h"

#include "core/algebra.h"
#include "solve/evaluator.h"

#include <math.h>

/* The typical law and the deviations nearly cancel, so the differences are central and long. */
static const double difference_step = 2e-4;

/* Of a block's total curvature. It keeps still the coordinates that change nothing. */
static const double ridge = 1e-12;

/* The independent points that a record keeps where its misfit is common, as in a ranking. */
static const double fewest_record_points = 20;

typedef struct {
  const ifit_objective *objective;
  ifit_evaluator evaluator;
  size_t widest;
  double *factor; /* room for a block's matrix */
} study;

static bool differentiate(ifit_evaluator *evaluator, const double *point) {
  const size_t size = evaluator->model.columns * evaluator->width;
  double *ahead = IFIT_NEW(&evaluator->arena, double, size);
  if (!ahead)
    return false;
  ifit_differentiate(evaluator, point, difference_step);
  ifit_copy(ahead, evaluator->slopes, size);
  ifit_differentiate(evaluator, point, -difference_step);
  for (size_t i = 0; i < size; i++)
    evaluator->slopes[i] = (evaluator->slopes[i] + ahead[i]) / 2;
  return true;
}

static double *row_of(const ifit_quadratic *model, size_t coordinate) {
  return model->hessian + coordinate * model->columns;
}

/* Factors the matrix of a block's coordinates from `skipped` on. */
static bool factor_block(const study *s, const ifit_problem_block *block, size_t skipped) {
  const ifit_quadratic *model = &s->evaluator.model;
  const size_t n = block->count - skipped;
  for (size_t j = 0; j < n; j++) {
    ifit_copy(s->factor + j * n,
              row_of(model, block->first + skipped + j) + model->shared + skipped, n);
    s->factor[j * (n + 1)] += ridge * (1 + s->factor[j * (n + 1)]);
  }
  return ifit_cholesky(s->factor, n);
}

/* Each residual's row of an orthonormal basis of what its block can absorb. */
static void find_basis(study *s, double *basis) {
  ifit_evaluator *evaluator = &s->evaluator;
  const ifit_problem *problem = evaluator->problem;
  for (size_t b = 0; b < problem->block_count; b++) {
    const ifit_problem_block *block = &problem->blocks[b];
    ifit_build_block_model(evaluator, block);
    const bool factored = factor_block(s, block, 0);
    for (size_t i = 0; factored && i < block->residual_count; i++) {
      const size_t at = block->first_residual + i;
      for (size_t j = 0; j < block->count; j++)
        basis[at * s->widest + j] =
            sqrt(evaluator->weights[at]) * ifit_block_slopes(evaluator, block, j)[i];
      ifit_solve_lower(s->factor, block->count, basis + at * s->widest);
    }
  }
}

/* Besides what blocks absorb, measurements pay alike for the shared coordinates that no deviation
 * stands in for. */
static void count_borne(const study *s, const double *basis, double *borne) {
  const ifit_problem *problem = s->evaluator.problem;
  const ifit_map *map = s->objective->map;
  const double others = fmax(0, (double)map->shared - map->source.population->scattered);
  double points = 0;
  for (int g = 0; g < problem->group_count; g++)
    points += problem->groups[g].widening > 0 ? 0 : problem->groups[g].points;
  for (int g = 0; g < problem->group_count; basis += problem->groups[g++].count * s->widest)
    borne[g] = ifit_dot(basis, basis, problem->groups[g].count * s->widest) +
               others * problem->groups[g].points / points;
}

static void allow_for_correlation(const study *s, const ifit_misfit *misfit,
                                  const ifit_group *group, bool is_common, ifit_noise_size *size) {
  ifit_noise_pattern pattern;
  ifit_noise_study(misfit, group, size, &pattern);
  ifit_noise_absorbed(misfit, &pattern, s->factor);
  double felt = 0;
  for (size_t j = 0; j < s->widest; j++)
    felt += s->factor[j * (s->widest + 1)];
  const double most = is_common ? fmax(1, group->points / fewest_record_points) : INFINITY;
  if (felt > 0)
    size->variance *=
        fmin(most, felt / ifit_dot(misfit->basis, misfit->basis, misfit->count * s->widest));
  size->doubt = is_common ? fmin(pattern.doubt, 2 / fewest_record_points) : pattern.doubt;
}

static void keep_sizes(const study *s, const ifit_noise_size *sizes, ifit_specimen_noise *noise) {
  double doubt = 0, count = 0;
  bool shown = false;
  for (size_t i = 0; i < s->objective->map->source.experiment_count; i++) {
    const ifit_span *span = &s->objective->spans[i];
    for (int g = 0; g < span->group_count; g++) {
      const ifit_noise_size *size = &sizes[span->first_group + g];
      noise->sizes[i * IFIT_MAX_GROUPS + (size_t)g] = *size;
      shown |= !size->assumed;
      doubt += size->assumed ? 2 / IFIT_LEAST_FREEDOM : size->doubt;
      count++;
    }
  }
  noise->freedom = shown ? fmax(IFIT_LEAST_FREEDOM, 2 / (doubt / count + 1e-6)) : 0;
}

static bool find_noise(study *s, ifit_specimen_noise *noise, ifit_arena *arena) {
  ifit_evaluator *evaluator = &s->evaluator;
  const ifit_problem *problem = evaluator->problem;
  ifit_arena *own = &evaluator->arena;
  double *basis = IFIT_NEW(own, double, problem->residual_count * s->widest);
  double *borne = IFIT_NEW(own, double, (size_t)problem->group_count), *weighted = evaluator->trial;
  ifit_noise_size *sizes = IFIT_NEW(own, ifit_noise_size, (size_t)problem->group_count);
  const ifit_noise_workspace work = ifit_noise_workspace_new(s->widest, own);
  noise->sizes = IFIT_NEW(arena, ifit_noise_size,
                          s->objective->map->source.experiment_count * IFIT_MAX_GROUPS);
  if (own->failed || !noise->sizes)
    return false;
  find_basis(s, basis);
  count_borne(s, basis, borne);
  ifit_noise_sizes(problem, evaluator->noise, borne, sizes);
  for (size_t i = 0; i < problem->residual_count; i++)
    weighted[i] = sqrt(evaluator->weights[i]) * evaluator->here[i];
  size_t first = 0;
  for (int g = 0; g < problem->group_count; first += problem->groups[g++].count) {
    const ifit_misfit misfit = {problem->groups[g].count, s->widest, weighted + first,
                                basis + first * s->widest, &work};
    if (problem->groups[g].serial)
      allow_for_correlation(s, &misfit, &problem->groups[g], noise->misfit_is_common, &sizes[g]);
  }
  keep_sizes(s, sizes, noise);
  return true;
}

/* Measurements are weighted by their noise, and the deviations' own prior not at all. */
static void weigh(study *s, const ifit_specimen_noise *noise) {
  ifit_evaluator *evaluator = &s->evaluator;
  const ifit_problem *problem = evaluator->problem;
  const ifit_map *map = s->objective->map;
  for (size_t i = 0; i < map->source.experiment_count; i++) {
    const ifit_span *span = &s->objective->spans[i];
    double *weight = evaluator->weights + span->first_residual;
    for (int g = 0; g < span->group_count; g++) {
      const double level = evaluator->noise[span->first_group + g].level;
      const double variance = noise->sizes[i * IFIT_MAX_GROUPS + (size_t)g].variance;
      for (size_t r = 0; r < problem->groups[span->first_group + g].count; r++)
        *weight++ *= level * level / (variance * ifit_loss_consistency(problem->loss));
    }
    ifit_zero(weight + map->entries[i].prior_count, ifit_map_scatter_count(map, i));
  }
}

/* Eliminates a block's coordinates after the first `kept` from the rest of the model. `whitened`
 * has room for a row of the model, and one more number, for each of them. */
static void eliminate_unknowns(const study *s, const ifit_problem_block *block, size_t kept,
                               double *whitened) {
  const ifit_quadratic *model = &s->evaluator.model;
  const size_t n = block->count - kept, p = model->shared, first = block->first + kept;
  if (n == 0 || !factor_block(s, block, kept))
    return;
  for (size_t column = 0; column <= p + kept; column++) {
    for (size_t j = 0; j < n; j++)
      whitened[column * n + j] =
          column < p + kept ? row_of(model, first + j)[column] : model->gradient[first + j];
    ifit_solve_lower(s->factor, n, whitened + column * n);
  }
  for (size_t i = 0; i < p + kept; i++) {
    const size_t coordinate = i < p ? i : block->first + i - p;
    model->gradient[coordinate] -= ifit_dot(whitened + i * n, whitened + (p + kept) * n, n);
    for (size_t j = 0; j < (i < p ? p : p + kept); j++)
      row_of(model, coordinate)[j] -= ifit_dot(whitened + i * n, whitened + j * n, n);
  }
}

/* The model is about the specimen's present deviations, and the mixed model about none. */
static void take_specimen(ifit_mixed *mixed, const study *s, size_t index, const double *point) {
  const ifit_map *map = s->objective->map;
  const ifit_quadratic *model = &s->evaluator.model;
  const ifit_map_entry *entry = &map->entries[index];
  ifit_mixed_specimen *own = &mixed->specimens[map->source.population->specimen[index]];
  const size_t p = mixed->shared, q = mixed->deviation_count, n = entry->deviation_count;
  double u[IFIT_MAX_DEVIATIONS] = {0};
  ifit_map_deviations(map, index, point, u);
  for (size_t j = 0; j < n; j++) {
    const double *row = row_of(model, entry->first_deviation + j);
    ifit_copy(own->coupling + j * p, row, p);
    ifit_copy(own->information + j * q, row + p, n);
    own->gradient[j] = model->gradient[entry->first_deviation + j] - ifit_dot(row + p, u, n);
    for (size_t k = 0; k < p; k++)
      mixed->gradient[k] -= row[k] * u[j];
  }
}

static bool reduce(ifit_mixed *mixed, study *s, const double *point) {
  const ifit_map *map = s->objective->map;
  const ifit_problem *problem = s->evaluator.problem;
  const ifit_quadratic *model = &s->evaluator.model;
  const size_t p = map->shared;
  double *whitened = IFIT_NEW(&s->evaluator.arena, double, (model->columns + 1) * s->widest + p);
  if (!whitened)
    return false;
  ifit_build_model(&s->evaluator);
  const ifit_problem_block *block = problem->blocks;
  for (size_t i = 0; i < map->source.experiment_count; i++) {
    const ifit_map_entry *entry = &map->entries[i];
    if (entry->leads || (entry->deviation_count == 0 && entry->count > 0))
      eliminate_unknowns(s, block++, entry->deviation_count, whitened);
    if (entry->leads)
      take_specimen(mixed, s, i, point);
  }
  /* What the data do not see is held by its range alone. */
  double *room = whitened;
  ifit_map_room(map, point, room);
  for (size_t j = 0; j < p; j++) {
    ifit_copy(mixed->information + j * p, row_of(model, j), p);
    mixed->information[j * (p + 1)] += 1 / (room[j] * room[j]) + ridge * row_of(model, j)[j];
    mixed->gradient[j] += model->gradient[j];
  }
  return true;
}

static bool analyse(ifit_mixed *mixed, study *s, const double *point, ifit_specimen_noise *noise,
                    ifit_arena *arena) {
  const ifit_map *map = s->objective->map;
  s->factor = IFIT_NEW(&s->evaluator.arena, double, s->widest * s->widest);
  if (!s->factor || !differentiate(&s->evaluator, point) ||
      (!noise->sizes && !find_noise(s, noise, arena)))
    return false;
  weigh(s, noise);
  return ifit_mixed_init(mixed, map->shared, map->source.population, arena) &&
         reduce(mixed, s, point);
}

bool ifit_linearise_specimens(ifit_mixed *mixed, const ifit_objective *objective,
                              const double *point, ifit_specimen_noise *noise, ifit_arena *arena) {
  study s = {objective, .widest = ifit_widest_block(&objective->problem)};
  *mixed = (ifit_mixed){0};
  bool done = ifit_evaluator_open(&s.evaluator, &objective->problem, NULL);
  if (done && isfinite(ifit_move_to(&s.evaluator, point).cost))
    done = analyse(mixed, &s, point, noise, arena);
  ifit_evaluator_close(&s.evaluator);
  return done;
}
