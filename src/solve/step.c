/* Without blocks, a step is one dense quadratic program. With them, write s for the shared part of
 * the step and y for one block's part, whose terms are h'y + y'Cs + y'Ky/2. For a given s, each y
 * is a small program of its own. With the y that it leaves on bounds held there, the rest are
 * y = -K^-1 (h + Cs), and putting that in leaves a program in s alone, with the Schur complement
 *
 *   H - sum C' K^-1 C   and the gradient   g - sum C' K^-1 h.
 *
 * The two alternate until the same y are held twice. This is Newton's method on a convex, piecewise
 * quadratic function of s, so it ends at the exact minimum. */
#include "solve/step.h"

#include "core/algebra.h"

#include <math.h>

enum { MOST_ALTERNATIONS = 20, MOST_HALVINGS = 10 };

/* Of the largest curvature. It keeps the matrix positive definite despite rounding. */
static const double least_damping = 1e-15;

ifit_quadratic ifit_quadratic_in(ifit_pool *pool, const ifit_problem *problem) {
  const size_t shared = ifit_shared_dimension(problem);
  ifit_quadratic model = {problem, shared, shared + ifit_widest_block(problem)};
  model.gradient = IFIT_TAKE(pool, double, problem->dimension);
  model.hessian = IFIT_TAKE(pool, double, problem->dimension *model.columns);
  return model;
}

ifit_stepper ifit_stepper_in(ifit_pool *pool, const ifit_problem *problem) {
  const size_t shared = ifit_shared_dimension(problem), widest = ifit_widest_block(problem);
  ifit_stepper stepper = {ifit_qp_in(pool, shared, (size_t)problem->constraint_count)};
  stepper.block = ifit_qp_in(pool, widest, 0);
  stepper.factor = IFIT_TAKE(pool, double, widest *widest);
  stepper.whitened = IFIT_TAKE(pool, double, (shared + 1) * widest);
  stepper.trial = IFIT_TAKE(pool, double, problem->dimension);
  return stepper;
}

static const double *hessian_row(const ifit_quadratic *model, size_t coordinate) {
  return model->hessian + coordinate * model->columns;
}

double ifit_quadratic_rise(const ifit_quadratic *model, const double *step) {
  const size_t shared = model->shared;
  double rise = 0;
  for (size_t j = 0; j < shared; j++) {
    rise += model->gradient[j] * step[j];
    for (size_t k = 0; k < shared; k++)
      rise += step[j] * hessian_row(model, j)[k] * step[k] / 2;
  }
  for (size_t b = 0; b < model->problem->block_count; b++) {
    const ifit_problem_block *block = &model->problem->blocks[b];
    for (size_t j = block->first; j < block->first + block->count; j++) {
      const double *row = hessian_row(model, j);
      rise += step[j] * (model->gradient[j] + ifit_dot(row, step, shared) +
                         ifit_dot(row + shared, step + block->first, block->count) / 2);
    }
  }
  return rise;
}

static double largest_curvature(const ifit_quadratic *model) {
  double largest = 0;
  for (size_t j = 0; j < model->shared; j++)
    largest = fmax(largest, hessian_row(model, j)[j]);
  for (size_t b = 0; b < model->problem->block_count; b++) {
    const ifit_problem_block *block = &model->problem->blocks[b];
    for (size_t j = 0; j < block->count; j++)
      largest = fmax(largest, hessian_row(model, block->first + j)[model->shared + j]);
  }
  return largest;
}

static double lowest_step(const ifit_step_request *request, size_t j) {
  return fmax(-request->reach, -request->point[j]);
}

static double highest_step(const ifit_step_request *request, size_t j) {
  return fmin(request->reach, request->model.problem->upper[j] - request->point[j]);
}

/* -1 or +1 if the step puts coordinate j on its lower or upper bound, and otherwise 0. */
static int held_side(const ifit_step_request *request, const double *step, size_t j) {
  return (step[j] >= highest_step(request, j)) - (step[j] <= lowest_step(request, j));
}

void ifit_find_block_step(ifit_stepper *stepper, const ifit_step_request *request,
                          const ifit_problem_block *block, const double *shared_step,
                          double *step) {
  const ifit_quadratic *model = &request->model;
  ifit_qp *qp = &stepper->block;
  qp->size = block->count;
  for (size_t a = 0; a < block->count; a++) {
    const size_t j = block->first + a;
    const double *row = hessian_row(model, j);
    ifit_copy(qp->hessian + a * qp->stride, row + model->shared, block->count);
    qp->hessian[a * qp->stride + a] += request->block_damping;
    qp->gradient[a] =
        model->gradient[j] + (shared_step ? ifit_dot(row, shared_step, model->shared) : 0);
    qp->lower[a] = lowest_step(request, j);
    qp->upper[a] = highest_step(request, j);
    qp->x[a] = 0;
  }
  ifit_qp_solve(qp);
  ifit_copy(step + block->first, qp->x, block->count);
}

/* Completes a step from its shared part, and returns its damped cost. */
static double complete_step(ifit_stepper *stepper, const ifit_step_request *request, double *step) {
  const ifit_problem *problem = request->model.problem;
  const size_t shared = request->model.shared;
  for (size_t b = 0; b < problem->block_count; b++)
    ifit_find_block_step(stepper, request, &problem->blocks[b], step, step);
  const double *own = step + shared;
  return ifit_quadratic_rise(&request->model, step) +
         request->damping * ifit_dot(step, step, shared) / 2 +
         request->block_damping * ifit_dot(own, own, problem->dimension - shared) / 2;
}

/* The shared program's objective is divided by `scale`, which brings its entries to 1 or less. */
static void load_objective(ifit_qp *qp, const ifit_step_request *request, double scale) {
  for (size_t j = 0; j < qp->size; j++) {
    qp->gradient[j] = request->model.gradient[j] / scale;
    for (size_t k = 0; k < qp->size; k++)
      qp->hessian[j * qp->stride + k] = hessian_row(&request->model, j)[k] / scale;
    qp->hessian[j * qp->stride + j] += fmax(request->damping / scale, least_damping);
  }
}

static void load_limits(ifit_qp *qp, const ifit_step_request *request) {
  const size_t width = ifit_row_width(request->model.problem);
  for (size_t j = 0; j < qp->size; j++) {
    qp->lower[j] = lowest_step(request, j);
    qp->upper[j] = highest_step(request, j);
  }
  for (size_t c = 0; c < qp->row_count; c++) {
    qp->limit[c] = -request->constraints[c] - IFIT_MARGIN;
    for (size_t j = 0; j < qp->size; j++)
      qp->rows[c * qp->stride + j] = request->constraint_slopes[j * width + c];
  }
}

/* Puts a block's K in `factor`, and the columns of C and then h in `whitened`. A coordinate that
 * `step` holds gets a row of the identity in K and zeros in C and h, and adds to the others' h. */
static void load_block(ifit_stepper *stepper, const ifit_step_request *request,
                       const ifit_problem_block *block, const double *step) {
  const size_t shared = request->model.shared, n = block->count;
  for (size_t a = 0; a < n; a++) {
    const double *row = hessian_row(&request->model, block->first + a);
    const bool held = held_side(request, step, block->first + a) != 0;
    double slope = request->model.gradient[block->first + a];
    for (size_t b = 0; b < n; b++) {
      const bool other_held = held_side(request, step, block->first + b) != 0;
      stepper->factor[a * n + b] = held || other_held ? 0 : row[shared + b];
      slope += other_held ? row[shared + b] * step[block->first + b] : 0;
    }
    stepper->factor[a * n + a] += held ? 1 : request->block_damping;
    for (size_t j = 0; j < shared; j++)
      stepper->whitened[j * n + a] = held ? 0 : row[j];
    stepper->whitened[shared * n + a] = held ? 0 : slope;
  }
}

/* Adds a block's terms to the shared program. With K = LL', C' K^-1 C is (L^-1 C)'(L^-1 C). A block
 * whose K is singular to rounding is held where `step` puts it. */
static void eliminate_block(ifit_stepper *stepper, const ifit_step_request *request,
                            const ifit_problem_block *block, const double *step, double scale) {
  ifit_qp *qp = &stepper->shared;
  const size_t shared = qp->size, n = block->count;
  load_block(stepper, request, block, step);
  const bool factored = ifit_cholesky(stepper->factor, n);
  for (size_t i = block->first; i < block->first + n; i++) {
    if (factored && held_side(request, step, i) == 0)
      continue;
    for (size_t j = 0; j < shared; j++)
      qp->gradient[j] += hessian_row(&request->model, i)[j] * step[i] / scale;
  }
  if (!factored)
    return;
  double *columns = stepper->whitened;
  for (size_t j = 0; j <= shared; j++)
    ifit_solve_lower(stepper->factor, n, columns + j * n);
  for (size_t j = 0; j < shared; j++) {
    qp->gradient[j] -= ifit_dot(columns + j * n, columns + shared * n, n) / scale;
    for (size_t k = 0; k < shared; k++)
      qp->hessian[j * qp->stride + k] -= ifit_dot(columns + j * n, columns + k * n, n) / scale;
  }
}

static bool hold_the_same(const ifit_step_request *request, const double *a, const double *b) {
  for (size_t j = request->model.shared; j < request->model.problem->dimension; j++)
    if (held_side(request, a, j) != held_side(request, b, j))
      return false;
  return true;
}

/* The shared program's `x` is feasible on entry. */
static void alternate(ifit_stepper *stepper, const ifit_step_request *request, double scale,
                      double *step) {
  const ifit_problem *problem = request->model.problem;
  ifit_qp *qp = &stepper->shared;
  double *trial = stepper->trial;
  ifit_copy(step, qp->x, qp->size);
  double cost = complete_step(stepper, request, step);
  for (int round = 0; round < MOST_ALTERNATIONS; round++) {
    load_objective(qp, request, scale);
    for (size_t b = 0; b < problem->block_count; b++)
      eliminate_block(stepper, request, &problem->blocks[b], step, scale);
    ifit_copy(qp->x, step, qp->size);
    ifit_qp_solve(qp);
    ifit_copy(trial, qp->x, qp->size);
    double trial_cost = complete_step(stepper, request, trial);
    const bool exact = hold_the_same(request, step, trial);
    for (int i = 0; i < MOST_HALVINGS && !exact && !(trial_cost < cost); i++) {
      for (size_t j = 0; j < qp->size; j++)
        trial[j] = (trial[j] + step[j]) / 2;
      trial_cost = complete_step(stepper, request, trial);
    }
    if (!(trial_cost < cost))
      return;
    ifit_copy(step, trial, problem->dimension);
    cost = trial_cost;
    if (exact)
      return;
  }
}

double ifit_find_step(ifit_stepper *stepper, ifit_step_request request, double *step) {
  ifit_qp *qp = &stepper->shared;
  const double scale = fmax(request.damping, largest_curvature(&request.model));
  load_limits(qp, &request);
  const double first_limit = qp->row_count > 0 ? qp->limit[0] : 0;
  ifit_qp_find_start(qp);
  if (request.model.problem->block_count > 0) {
    request.block_damping = fmax(request.block_damping, least_damping * scale);
    alternate(stepper, &request, scale, step);
  } else {
    load_objective(qp, &request, scale);
    ifit_qp_solve(qp);
    ifit_copy(step, qp->x, qp->size);
  }
  return qp->row_count > 0 ? qp->limit[0] - first_limit : 0;
}

void ifit_take_step(const ifit_problem *problem, const double *step, double *point) {
  for (size_t j = 0; j < problem->dimension; j++) {
    const double upper = problem->upper[j];
    point[j] = step[j] >= upper - point[j] ? upper : fmax(0, point[j] + step[j]);
  }
}
