#include "solve/evaluator.h"

#include <math.h>
#include <stdlib.h>

bool ifit_evaluator_open(ifit_evaluator *evaluator, const ifit_problem *problem,
                         ifit_progress *progress) {
  const size_t width = problem->residual_count + (size_t)problem->constraint_count;
  *evaluator = (ifit_evaluator){.problem = problem, .progress = progress, .width = width};
  ifit_arena *arena = &evaluator->arena;
  evaluator->here = IFIT_NEW(arena, double, width);
  evaluator->trial = IFIT_NEW(arena, double, width);
  evaluator->slopes = IFIT_NEW(arena, double, width *IFIT_MAX_DIMENSION);
  evaluator->weights = IFIT_NEW(arena, double, width);
  evaluator->sorting = IFIT_NEW(arena, double, problem->loss == IFIT_SQUARES ? 0 : width);
  evaluator->noise = IFIT_NEW(arena, ifit_noise, (size_t)problem->group_count);
  evaluator->trial_noise = IFIT_NEW(arena, ifit_noise, (size_t)problem->group_count);
  /* Not from the arena: most of it is never touched, and clearing it would cost more than a fit. */
  evaluator->scratch = malloc(problem->scratch_size + 1);
  return !arena->failed && evaluator->scratch;
}

void ifit_evaluator_close(ifit_evaluator *evaluator) {
  ifit_arena_free(&evaluator->arena);
  free(evaluator->scratch);
  evaluator->scratch = NULL;
}

void ifit_evaluate(ifit_evaluator *evaluator, const ifit_point *points, int count, double *rows) {
  const ifit_problem *problem = evaluator->problem;
  if (count > 0)
    problem->evaluate(problem->context, evaluator->scratch, points, count, rows);
  evaluator->evaluations += count;
}

ifit_score ifit_move_to(ifit_evaluator *evaluator, const ifit_point *point) {
  ifit_evaluate(evaluator, point, 1, evaluator->here);
  return ifit_settle(evaluator);
}

/* Turns a neighbour's row into slopes. If the neighbour failed, they are 0 and this is false. */
static bool to_slopes(const ifit_evaluator *evaluator, double *row, double step) {
  const double *here = evaluator->here, inverse = 1 / step;
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < evaluator->width; i++) {
    row[i] = (row[i] - here[i]) * inverse;
    sum += row[i];
  }
  for (size_t i = 0; !isfinite(sum) && i < evaluator->width; i++)
    row[i] = 0;
  return isfinite(sum);
}

void ifit_differentiate(ifit_evaluator *evaluator, const ifit_point *point, double step) {
  const ifit_problem *problem = evaluator->problem;
  ifit_point neighbours[IFIT_MAX_DIMENSION];
  for (int j = 0; j < problem->dimension; j++) {
    const double ahead = point->at[j] + step;
    neighbours[j] = *point;
    neighbours[j].at[j] += ahead < 0 || ahead > problem->upper.at[j] ? -step : step;
  }
  ifit_evaluate(evaluator, neighbours, problem->dimension, evaluator->slopes);
  for (int j = 0; j < problem->dimension; j++) {
    double *row = evaluator->slopes + (size_t)j * evaluator->width;
    const double taken = neighbours[j].at[j] - point->at[j], behind = point->at[j] - taken;
    if (to_slopes(evaluator, row, taken) || behind < 0 || behind > problem->upper.at[j])
      continue;
    neighbours[j].at[j] = behind;
    ifit_evaluate(evaluator, &neighbours[j], 1, row);
    to_slopes(evaluator, row, -taken);
  }
}

static double weighted_product(const ifit_evaluator *evaluator, int coordinate, const double *row) {
  const double *slope = evaluator->slopes + (size_t)coordinate * evaluator->width;
  const double *weights = evaluator->weights;
  const size_t count = evaluator->problem->residual_count;
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < count; i++)
    sum += weights[i] * slope[i] * row[i];
  return sum;
}

void ifit_gradient(const ifit_evaluator *evaluator, const double *row, double *gradient) {
  for (int j = 0; j < evaluator->problem->dimension; j++)
    gradient[j] = weighted_product(evaluator, j, row);
}

void ifit_linearise(ifit_evaluator *evaluator, const ifit_point *point, double step,
                    ifit_quadratic *model) {
  ifit_differentiate(evaluator, point, step);
  ifit_gradient(evaluator, evaluator->here, model->gradient);
  for (int j = 0; j < evaluator->problem->dimension; j++)
    for (int k = 0; k <= j; k++)
      model->hessian[j][k] = model->hessian[k][j] =
          weighted_product(evaluator, j, evaluator->slopes + (size_t)k * evaluator->width);
}
