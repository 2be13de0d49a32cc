#include "solve/marginal.h"

#include "core/algebra.h"
#include "solve/evaluator.h"

#include <math.h>
#include <string.h>

enum { MOST_ROUNDS = 25 };

/* This near the centre, the slopes there serve. The residuals are then a fixed projection of the
 * whole problem's, and are as smooth as those for the differences of a linear analysis. */
static const double near_centre = 1e-3;

/* Differences at the centre are central. Elsewhere they are long, since their noise would become
 * roughness of the marginal residuals, and their bias costs only its square. */
static const double central_step = 2e-4, one_sided_step = 3e-3;

/* A gain in cost that moves a block by a twentieth of a standard deviation: a step so short is as
 * good as linear, and is not evaluated. */
static const double linear_gain = 1e-3;

/* The largest gain of many blocks lies far above the usual one, and a round costs them all. So
 * beyond this many blocks it may be larger in proportion, up to a seventh of a deviation. */
static const double few_blocks = 10, most_linear_gain = 0.01;

/* No step moves a coordinate further than this. */
static const double longest_reach = 1;

/* Of a block's total curvature. It keeps still the coordinates that change nothing. */
static const double ridge = 1e-12;

/* However much the blocks absorb, a group keeps this many points; or these, in a pool. */
static const double fewest_points = 0.5, fewest_pooled_points = 1e-3;

static const double *own_entries(const ifit_quadratic *model, size_t coordinate) {
  return model->hessian + coordinate * model->columns + model->shared;
}

static double ridge_of(const ifit_quadratic *model, const ifit_problem_block *block) {
  double trace = 1e-100;
  for (size_t j = 0; j < block->count; j++)
    trace += own_entries(model, block->first + j)[j];
  return ridge * trace;
}

/* Finds each block's Gauss-Newton step within its reach. Returns the largest predicted gain. */
static double plan_steps(ifit_evaluator *evaluator, const double *point) {
  const ifit_problem *problem = evaluator->problem;
  const ifit_quadratic *model = &evaluator->model;
  double largest = 0, *step = evaluator->step;
  ifit_zero(step, model->shared);
  for (size_t b = 0; b < problem->block_count; b++) {
    const ifit_problem_block *block = &problem->blocks[b];
    ifit_build_block_model(evaluator, block);
    const ifit_step_request request = {*model, point, evaluator->reaches[b],
                                       .block_damping = ridge_of(model, block)};
    ifit_find_block_step(&evaluator->stepper, &request, block, NULL, step);
    const double *own = step + block->first;
    double gain = 0;
    for (size_t j = block->first; j < block->first + block->count; j++)
      gain -=
          step[j] * (model->gradient[j] + ifit_dot(own_entries(model, j), own, block->count) / 2);
    largest = fmax(largest, gain);
  }
  return largest;
}

static void take_linear_steps(ifit_evaluator *evaluator, double *point) {
  const ifit_problem *problem = evaluator->problem;
  for (size_t b = 0; b < problem->block_count; b++)
    ifit_add_block_change(evaluator, &problem->blocks[b], evaluator->step, 1, evaluator->here);
  ifit_take_step(problem, evaluator->step, point);
}

static double block_cost(const ifit_evaluator *evaluator, const ifit_problem_block *block,
                         const double *row) {
  double sum = 0;
  for (size_t i = block->first_residual; i < block->first_residual + block->residual_count; i++)
    sum += evaluator->weights[i] * row[i] * row[i];
  return sum / 2;
}

/* Evaluates all the steps at once. A block keeps its step if that helps, and else shortens it. */
static void try_steps(ifit_evaluator *evaluator, double *point) {
  const ifit_problem *problem = evaluator->problem;
  ifit_copy(evaluator->next, point, problem->dimension);
  ifit_take_step(problem, evaluator->step, evaluator->next);
  ifit_evaluate(evaluator, evaluator->next, 1, evaluator->trial);
  for (size_t b = 0; b < problem->block_count; b++) {
    const ifit_problem_block *block = &problem->blocks[b];
    const double *step = evaluator->step + block->first;
    if (block_cost(evaluator, block, evaluator->trial) <=
        block_cost(evaluator, block, evaluator->here) + linear_gain) {
      ifit_copy(point + block->first, evaluator->next + block->first, block->count);
      ifit_copy(evaluator->here + block->first_residual, evaluator->trial + block->first_residual,
                block->residual_count);
    } else {
      evaluator->reaches[b] = sqrt(ifit_dot(step, step, block->count) / (double)block->count) / 4;
    }
  }
}

static void reset_reaches(ifit_evaluator *evaluator) {
  for (size_t b = 0; b < evaluator->problem->block_count; b++)
    evaluator->reaches[b] = longest_reach;
}

/* Moves every block of `point`, and its row `here`, towards its least weighted sum of squares.
 * Returns whether only a linear step is left, which is then planned. */
static bool approach(ifit_evaluator *evaluator, double *point) {
  const double blocks = (double)evaluator->problem->block_count;
  const double enough = fmin(most_linear_gain, linear_gain * fmax(1, blocks / few_blocks));
  reset_reaches(evaluator);
  for (int round = 0; round < MOST_ROUNDS; round++) {
    ifit_differentiate_blocks(evaluator, point, one_sided_step);
    if (plan_steps(evaluator, point) < enough)
      return true;
    try_steps(evaluator, point);
  }
  return false;
}

static void fit_blocks(ifit_evaluator *evaluator, double *point) {
  if (approach(evaluator, point))
    take_linear_steps(evaluator, point);
}

/* One thread's memory, within the marginal problem's scratch. */
typedef struct {
  ifit_evaluator evaluator;
  double *points; /* a batch of the whole problem's */
} workspace;

static workspace workspace_in(ifit_pool *pool, const ifit_problem *whole) {
  double *points = IFIT_TAKE(pool, double, IFIT_BATCH * whole->dimension);
  return (workspace){ifit_evaluator_in(pool, whole), points};
}

static bool are_near(const double *a, const double *b, size_t shared) {
  bool near = true;
  for (size_t j = 0; j < shared; j++)
    near &= fabs(a[j] - b[j]) <= near_centre;
  return near;
}

static bool is_sound(const ifit_evaluator *evaluator) {
  return isfinite(ifit_dot(evaluator->here, evaluator->here, evaluator->width));
}

/* Fits the blocks of a point whose row is `here`. The evaluator is a copy, so that it can borrow
 * the centre's arrays, which it then only reads. */
static void project(const ifit_marginal *marginal, ifit_evaluator evaluator, double *point) {
  if (!is_sound(&evaluator))
    return;
  evaluator.evaluations = 0;
  if (are_near(point, marginal->centre, marginal->problem.dimension)) {
    evaluator.slopes = marginal->slopes;
    reset_reaches(&evaluator);
    plan_steps(&evaluator, point);
    take_linear_steps(&evaluator, point);
  } else {
    fit_blocks(&evaluator, point);
  }
  atomic_fetch_add(marginal->evaluations, evaluator.evaluations);
}

/* The neighbours behind a derivative differ so little that the blocks and the slopes of the first
 * serve them all (Kaufman, 1975). False if those are not such points, or the first fails. */
static bool project_together(const ifit_marginal *marginal, ifit_evaluator evaluator,
                             double *points, size_t count, double *rows) {
  const size_t shared = marginal->problem.dimension, n = marginal->whole->dimension;
  bool together = count > 1 && !are_near(points, marginal->centre, shared);
  for (size_t i = 1; i < count; i++)
    together &= are_near(points + i * n, points, shared);
  if (!together)
    return false;
  evaluator.evaluations = 0;
  evaluator.here = rows;
  ifit_evaluate(&evaluator, points, 1, rows);
  together = is_sound(&evaluator) && approach(&evaluator, points);
  for (size_t i = 0; i < count; i++)
    memmove(points + i * n + shared, (together ? points : marginal->centre) + shared,
            (n - shared) * sizeof *points);
  if (together)
    ifit_evaluate(&evaluator, points + n, count - 1, rows + evaluator.width);
  for (size_t i = 0; i < count && together; i++) {
    evaluator.here = rows + i * evaluator.width;
    if (!is_sound(&evaluator))
      continue;
    plan_steps(&evaluator, points + i * n);
    take_linear_steps(&evaluator, points + i * n);
  }
  atomic_fetch_add(marginal->evaluations, evaluator.evaluations);
  return together;
}

/* Leaves the completed points in the workspace. */
static void evaluate_in(const ifit_marginal *marginal, workspace *w, const double *points,
                        size_t count, double *rows) {
  const size_t shared = marginal->problem.dimension, n = marginal->whole->dimension;
  for (size_t i = 0; i < count; i++) {
    ifit_copy(w->points + i * n, marginal->centre, n);
    ifit_copy(w->points + i * n, points + i * shared, shared);
  }
  w->evaluator.weights = marginal->weights;
  if (project_together(marginal, w->evaluator, w->points, count, rows))
    return;
  ifit_evaluate(&w->evaluator, w->points, count, rows);
  atomic_fetch_add(marginal->evaluations, (long)count);
  for (size_t i = 0; i < count; i++) {
    w->evaluator.here = rows + i * w->evaluator.width;
    project(marginal, w->evaluator, w->points + i * n);
  }
}

IFIT_HAS_MEMORY static void evaluate(const void *context, void *scratch, const double *points,
                                     int count, double *rows) {
  const ifit_marginal *marginal = context;
  workspace w = workspace_in(&(ifit_pool){scratch}, marginal->whole);
  evaluate_in(marginal, &w, points, (size_t)count, rows);
}

IFIT_HAS_MEMORY void ifit_marginal_complete(const ifit_marginal *marginal, void *scratch,
                                            double *point) {
  if (marginal->whole->block_count == 0)
    return;
  workspace w = workspace_in(&(ifit_pool){scratch}, marginal->whole);
  evaluate_in(marginal, &w, point, 1, w.evaluator.here);
  ifit_copy(point, w.points, marginal->whole->dimension);
}

/* The leverage w a'(A'WA)^-1 a of each of a block's residuals, where w is its weight and a is its
 * row of the slopes A. */
static void find_leverages(ifit_evaluator *evaluator, const ifit_problem_block *block,
                           double *leverages) {
  const size_t n = block->count;
  double *factor = evaluator->stepper.factor, *slopes = evaluator->stepper.whitened;
  ifit_build_block_model(evaluator, block);
  for (size_t j = 0; j < n; j++) {
    ifit_copy(factor + j * n, own_entries(&evaluator->model, block->first + j), n);
    factor[j * n + j] += ridge_of(&evaluator->model, block);
  }
  if (!ifit_cholesky(factor, n))
    return;
  for (size_t i = 0; i < block->residual_count; i++) {
    for (size_t j = 0; j < n; j++)
      slopes[j] = ifit_block_slopes(evaluator, block, j)[i];
    ifit_solve_lower(factor, n, slopes);
    const size_t at = block->first_residual + i;
    leverages[at] = evaluator->weights[at] * ifit_dot(slopes, slopes, n);
  }
}

static void count_fitted_points(ifit_marginal *marginal, ifit_evaluator *evaluator) {
  const ifit_problem *whole = marginal->whole;
  double *leverage = evaluator->trial;
  ifit_zero(leverage, whole->residual_count);
  for (size_t b = 0; b < whole->block_count; b++)
    find_leverages(evaluator, &whole->blocks[b], leverage);
  for (int g = 0; g < whole->group_count; g++)
    for (size_t i = 0; i < whole->groups[g].count; i++)
      marginal->fitted_points[g] += *leverage++;
}

static void study_centre(ifit_marginal *marginal, ifit_evaluator *evaluator) {
  if (!isfinite(ifit_move_to(evaluator, marginal->centre).cost))
    return;
  ifit_copy(marginal->weights, evaluator->weights, marginal->whole->residual_count);
  fit_blocks(evaluator, marginal->centre);
  ifit_evaluate(evaluator, marginal->centre, 1, evaluator->here);
  const size_t size = evaluator->model.columns * evaluator->width;
  ifit_differentiate_blocks(evaluator, marginal->centre, central_step);
  ifit_copy(marginal->slopes, evaluator->slopes, size);
  ifit_differentiate_blocks(evaluator, marginal->centre, -central_step);
  for (size_t i = 0; i < size; i++)
    marginal->slopes[i] = evaluator->slopes[i] = (marginal->slopes[i] + evaluator->slopes[i]) / 2;
  count_fitted_points(marginal, evaluator);
}

bool ifit_marginal_init(ifit_marginal *marginal, const ifit_problem *whole, const double *centre,
                        ifit_arena *arena) {
  *marginal = (ifit_marginal){*whole, whole};
  if (whole->block_count == 0)
    return true;
  ifit_pool measured = {0};
  const size_t columns = workspace_in(&measured, whole).evaluator.model.columns;
  ifit_problem *problem = &marginal->problem;
  *problem = ifit_wrapped_problem(whole, evaluate, marginal);
  problem->dimension = ifit_shared_dimension(whole);
  problem->block_count = 0;
  problem->scratch_size = measured.used;

  marginal->centre = IFIT_NEW(arena, double, whole->dimension);
  marginal->weights = IFIT_NEW(arena, double, whole->residual_count);
  marginal->slopes = IFIT_NEW(arena, double, columns *ifit_row_width(whole));
  marginal->fitted_points = IFIT_NEW(arena, double, (size_t)whole->group_count);
  marginal->evaluations = IFIT_NEW(arena, atomic_long, 1);
  ifit_evaluator evaluator;
  const bool ready = ifit_evaluator_open(&evaluator, whole, NULL) && !arena->failed;
  if (ready) {
    ifit_copy(marginal->centre, centre, whole->dimension);
    study_centre(marginal, &evaluator);
    atomic_store(marginal->evaluations, evaluator.evaluations);
  }
  ifit_evaluator_close(&evaluator);
  return ready;
}

bool ifit_marginal_discount(ifit_marginal *marginal, ifit_arena *arena) {
  const ifit_problem *whole = marginal->whole;
  if (whole->block_count == 0)
    return true;
  ifit_group *groups = IFIT_NEW(arena, ifit_group, (size_t)whole->group_count);
  if (!groups)
    return false;
  for (int g = 0; g < whole->group_count; g++) {
    groups[g] = whole->groups[g];
    groups[g].points = fmax(groups[g].pool > 0 ? fewest_pooled_points : fewest_points,
                            groups[g].points - marginal->fitted_points[g]);
  }
  marginal->problem.groups = groups;
  return true;
}
