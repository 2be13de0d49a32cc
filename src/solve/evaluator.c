#include "solve/evaluator.h"

#include "core/algebra.h"
#include "core/statistics.h"

#include <math.h>
#include <stdlib.h>

/* All but the problem's scratch. */
static ifit_evaluator lay_out(ifit_pool *pool, const ifit_problem *problem) {
  const size_t width = ifit_row_width(problem), n = problem->dimension;
  ifit_evaluator e = {.problem = problem, .width = width};
  e.model = ifit_quadratic_in(pool, problem);
  e.stepper = ifit_stepper_in(pool, problem);
  const size_t slope_rows = e.model.columns > IFIT_BATCH ? e.model.columns : IFIT_BATCH;
  e.slopes = IFIT_TAKE(pool, double, slope_rows *width);
  e.here = IFIT_TAKE(pool, double, width);
  e.trial = IFIT_TAKE(pool, double, width);
  e.weights = IFIT_TAKE(pool, double, width);
  e.sorting = IFIT_TAKE(pool, double, problem->loss == IFIT_SQUARES ? 0 : width);
  e.retry = IFIT_TAKE(pool, double, width);
  e.noise = IFIT_TAKE(pool, ifit_noise, (size_t)problem->group_count);
  e.trial_noise = IFIT_TAKE(pool, ifit_noise, (size_t)problem->group_count);
  e.neighbours = IFIT_TAKE(pool, double, e.model.columns *n);
  e.reaches = IFIT_TAKE(pool, double, problem->block_count);
  double **vectors[] = {&e.current, &e.next, &e.kept, &e.step, &e.bent, &e.bent_gradient};
  for (size_t i = 0; i < IFIT_COUNT(vectors); i++)
    *vectors[i] = IFIT_TAKE(pool, double, n);
  return e;
}

ifit_evaluator ifit_evaluator_in(ifit_pool *pool, const ifit_problem *problem) {
  ifit_evaluator evaluator = lay_out(pool, problem);
  evaluator.scratch = IFIT_TAKE(pool, char, problem->scratch_size);
  return evaluator;
}

bool ifit_evaluator_open(ifit_evaluator *evaluator, const ifit_problem *problem,
                         ifit_progress *progress) {
  ifit_pool measured = {0};
  lay_out(&measured, problem);
  ifit_arena arena = {0};
  ifit_pool pool = {IFIT_NEW(&arena, char, measured.used)};
  *evaluator = lay_out(&pool, problem);
  evaluator->progress = progress;
  evaluator->arena = arena;
  /* Not from the arena: most of it is never touched, and clearing it would cost more than a fit. */
  evaluator->scratch = malloc(problem->scratch_size + 1);
  return !arena.failed && evaluator->scratch;
}

void ifit_evaluator_close(ifit_evaluator *evaluator) {
  ifit_arena_free(&evaluator->arena);
  free(evaluator->scratch);
  evaluator->scratch = NULL;
}

void ifit_evaluate(ifit_evaluator *evaluator, const double *points, size_t count, double *rows) {
  const ifit_problem *problem = evaluator->problem;
  for (size_t first = 0; first < count; first += IFIT_BATCH) {
    const size_t batch = count - first < IFIT_BATCH ? count - first : IFIT_BATCH;
    problem->evaluate(problem->context, evaluator->scratch, points + first * problem->dimension,
                      (int)batch, rows + first * evaluator->width);
  }
  evaluator->evaluations += (long)count;
}

ifit_score ifit_score_row(ifit_evaluator *evaluator, const double *row) {
  return ifit_loss_score(evaluator->problem, row, evaluator->trial_noise, evaluator->sorting);
}

ifit_score ifit_settle(ifit_evaluator *evaluator) {
  const ifit_score score =
      ifit_loss_score(evaluator->problem, evaluator->here, evaluator->noise, evaluator->sorting);
  ifit_loss_weights(evaluator->problem, evaluator->here, evaluator->noise, evaluator->weights);
  return score;
}

ifit_score ifit_move_to(ifit_evaluator *evaluator, const double *point) {
  ifit_evaluate(evaluator, point, 1, evaluator->here);
  return ifit_settle(evaluator);
}

const ifit_problem *ifit_accurate_enough(const ifit_evaluator *evaluator, bool of_mean) {
  const ifit_problem *problem = evaluator->problem;
  double tolerance = INFINITY;
  for (int g = 0; g < problem->group_count; g++) {
    const double size = fmax(evaluator->noise[g].spread, evaluator->noise[g].level);
    tolerance = fmin(tolerance, ifit_unfelt_tolerance(&problem->groups[g], size, of_mean));
  }
  return ifit_loosest(problem, tolerance);
}

double ifit_serial_inflation(const ifit_evaluator *evaluator) {
  const ifit_problem *problem = evaluator->problem;
  const double *r = evaluator->here;
  double least = INFINITY;
  for (int g = 0; g < problem->group_count; r += problem->groups[g++].count) {
    const size_t count = problem->groups[g].count;
    const double rho = problem->groups[g].serial ? ifit_neighbour_correlation(r, count) : 0;
    least = fmin(least, ifit_correlation_inflation(rho));
  }
  return least;
}

ifit_score ifit_held_score(const ifit_evaluator *evaluator, const double *row) {
  return ifit_loss_held(evaluator->problem, row, evaluator->noise);
}

ifit_score ifit_try_point(ifit_evaluator *evaluator, const double *point) {
  ifit_evaluate(evaluator, point, 1, evaluator->trial);
  return ifit_held_score(evaluator, evaluator->trial);
}

static double *slope_row(const ifit_evaluator *evaluator, size_t column) {
  return evaluator->slopes + column * evaluator->width;
}

double *ifit_block_slopes(const ifit_evaluator *evaluator, const ifit_problem_block *block,
                          size_t j) {
  return slope_row(evaluator, evaluator->model.shared + j) + block->first_residual;
}

/* Turns a neighbour's values into slopes. If the neighbour failed, they are 0 and this is false. */
static bool to_slopes(double *values, const double *here, size_t count, double step) {
  const double inverse = 1 / step;
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < count; i++) {
    values[i] = (values[i] - here[i]) * inverse;
    sum += values[i];
  }
  if (!isfinite(sum))
    ifit_zero(values, count);
  return isfinite(sum);
}

static bool is_inside(const ifit_problem *problem, size_t j, double value) {
  return !(value < 0 || value > problem->upper[j]);
}

static void nudge(const ifit_problem *problem, double *point, size_t j, double step) {
  point[j] += is_inside(problem, j, point[j] + step) ? step : -step;
}

/* Evaluates the neighbours behind the rows of `slopes` from `first` on, into those rows. */
static void visit_neighbours(ifit_evaluator *evaluator, const double *point, double step,
                             size_t first) {
  const ifit_problem *problem = evaluator->problem;
  const size_t n = problem->dimension, shared = evaluator->model.shared;
  for (size_t column = first; column < evaluator->model.columns; column++) {
    double *neighbour = evaluator->neighbours + column * n;
    ifit_copy(neighbour, point, n);
    if (column < shared) {
      nudge(problem, neighbour, column, step);
      continue;
    }
    for (size_t b = 0; b < problem->block_count; b++)
      if (column - shared < problem->blocks[b].count)
        nudge(problem, neighbour, problem->blocks[b].first + column - shared, step);
  }
  ifit_evaluate(evaluator, evaluator->neighbours + first * n, evaluator->model.columns - first,
                slope_row(evaluator, first));
}

static void finish_shared_slopes(ifit_evaluator *evaluator, const double *point, size_t j) {
  double *row = slope_row(evaluator, j);
  double *neighbour = evaluator->neighbours + j * evaluator->problem->dimension;
  const double taken = neighbour[j] - point[j], behind = point[j] - taken;
  if (to_slopes(row, evaluator->here, evaluator->width, taken) ||
      !is_inside(evaluator->problem, j, behind))
    return;
  neighbour[j] = behind;
  ifit_evaluate(evaluator, neighbour, 1, row);
  to_slopes(row, evaluator->here, evaluator->width, -taken);
}

/* For coordinate j of every block. Those whose neighbours failed try the other side together. */
static void finish_block_slopes(ifit_evaluator *evaluator, const double *point, size_t j) {
  const ifit_problem *problem = evaluator->problem;
  const ifit_problem_block *end = problem->blocks + problem->block_count;
  double *neighbour = evaluator->neighbours + (evaluator->model.shared + j) * problem->dimension;
  bool retries = false;
  for (const ifit_problem_block *block = problem->blocks; block < end; block++) {
    if (j >= block->count)
      continue;
    const size_t at = block->first + j;
    const double taken = neighbour[at] - point[at];
    const bool found =
        to_slopes(ifit_block_slopes(evaluator, block, j), evaluator->here + block->first_residual,
                  block->residual_count, taken);
    const bool turns = !found && is_inside(problem, at, point[at] - taken);
    neighbour[at] = turns ? point[at] - taken : point[at];
    retries |= turns;
  }
  if (!retries)
    return;
  ifit_evaluate(evaluator, neighbour, 1, evaluator->retry);
  for (const ifit_problem_block *block = problem->blocks; block < end; block++) {
    const size_t at = block->first + j;
    if (j >= block->count || neighbour[at] == point[at])
      continue;
    double *slopes = ifit_block_slopes(evaluator, block, j);
    ifit_copy(slopes, evaluator->retry + block->first_residual, block->residual_count);
    to_slopes(slopes, evaluator->here + block->first_residual, block->residual_count,
              neighbour[at] - point[at]);
  }
}

static void differentiate_from(ifit_evaluator *evaluator, const double *point, double step,
                               size_t first) {
  const size_t shared = evaluator->model.shared;
  visit_neighbours(evaluator, point, step, first);
  for (size_t j = first; j < shared; j++)
    finish_shared_slopes(evaluator, point, j);
  for (size_t j = 0; shared + j < evaluator->model.columns; j++)
    finish_block_slopes(evaluator, point, j);
}

void ifit_differentiate(ifit_evaluator *evaluator, const double *point, double step) {
  differentiate_from(evaluator, point, step, 0);
}

void ifit_differentiate_blocks(ifit_evaluator *evaluator, const double *point, double step) {
  differentiate_from(evaluator, point, step, evaluator->model.shared);
}

static double weighted_dot(const double *weights, const double *a, const double *b, size_t count) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < count; i++)
    sum += weights[i] * a[i] * b[i];
  return sum;
}

/* The weighted product of a row with the slopes along shared coordinate j. */
static double shared_product(const ifit_evaluator *evaluator, size_t j, const double *row) {
  return weighted_dot(evaluator->weights, slope_row(evaluator, j), row,
                      evaluator->problem->residual_count);
}

/* The same along a block's coordinate j. */
static double block_product(const ifit_evaluator *evaluator, const ifit_problem_block *block,
                            size_t j, const double *row) {
  return weighted_dot(evaluator->weights + block->first_residual,
                      ifit_block_slopes(evaluator, block, j), row + block->first_residual,
                      block->residual_count);
}

void ifit_gradient(const ifit_evaluator *evaluator, const double *row, double *gradient) {
  const ifit_problem *problem = evaluator->problem;
  for (size_t j = 0; j < evaluator->model.shared; j++)
    gradient[j] = shared_product(evaluator, j, row);
  for (size_t b = 0; b < problem->block_count; b++)
    for (size_t j = 0; j < problem->blocks[b].count; j++)
      gradient[problem->blocks[b].first + j] =
          block_product(evaluator, &problem->blocks[b], j, row);
}

/* Builds a block's gradient, and its rows of the Hessian from column `first` on. */
static void build_block_rows(ifit_evaluator *evaluator, const ifit_problem_block *block,
                             size_t first) {
  const ifit_quadratic *model = &evaluator->model;
  for (size_t j = 0; j < block->count; j++) {
    double *row = model->hessian + (block->first + j) * model->columns;
    model->gradient[block->first + j] = block_product(evaluator, block, j, evaluator->here);
    for (size_t column = first; column < model->shared + block->count; column++)
      row[column] = block_product(evaluator, block, j, slope_row(evaluator, column));
  }
}

void ifit_build_block_model(ifit_evaluator *evaluator, const ifit_problem_block *block) {
  build_block_rows(evaluator, block, evaluator->model.shared);
}

void ifit_build_model(ifit_evaluator *evaluator) {
  const ifit_quadratic *model = &evaluator->model;
  for (size_t j = 0; j < model->shared; j++) {
    model->gradient[j] = shared_product(evaluator, j, evaluator->here);
    for (size_t k = 0; k <= j; k++)
      model->hessian[j * model->columns + k] = model->hessian[k * model->columns + j] =
          shared_product(evaluator, j, slope_row(evaluator, k));
  }
  for (size_t b = 0; b < evaluator->problem->block_count; b++)
    build_block_rows(evaluator, &evaluator->problem->blocks[b], 0);
}

void ifit_linearise(ifit_evaluator *evaluator, const double *point, double step) {
  ifit_differentiate(evaluator, point, step);
  ifit_build_model(evaluator);
}

void ifit_add_block_change(const ifit_evaluator *evaluator, const ifit_problem_block *block,
                           const double *step, double sign, double *row) {
  for (size_t j = 0; j < block->count; j++) {
    const double *slopes = ifit_block_slopes(evaluator, block, j);
    for (size_t i = 0; i < block->residual_count; i++)
      row[block->first_residual + i] += sign * slopes[i] * step[block->first + j];
  }
}
