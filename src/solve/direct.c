/* Both methods crawl along the narrow valleys of these costs. So each is restarted often, along
 * axes that the Gauss-Newton matrix makes round. The box is not a box on those axes: a point
 * outside it is evaluated at the nearest one inside, with a penalty. */
#include "solve/direct.h"

#include "core/algebra.h"
#include "solve/least_squares.h"
#include "solve/marginal.h"

#include <math.h>
#include <nlopt.h>

/* It has converged after this many restarts in a row that gain nothing. */
enum { IDLE_RESTARTS = 3 };

/* NLopt mistakes NaN for success and BOBYQA breaks on infinity, so costs beyond this many units are
 * compressed, and a failed point costs more than any of those. */
static const double high_cost = 1e3, failure_cost = 2e4;

/* A constraint that is met by less than this may come into play within one restart. */
static const double nearly_active = 1e-3;

/* One run of NLopt, over y, which stands for the point origin + sum(y[a] axes[a]). */
typedef struct {
  ifit_evaluator *evaluator;
  size_t dimension;
  const double *origin;
  ifit_candidate best; /* seen in this restart, by its held score */
  nlopt_opt optimiser;
  unsigned axis_count;
  double *axes;                  /* one a row */
  double origin_cost, unit_cost; /* a step of 1 along an axis changes the cost by about the unit */
  double reach;                  /* and moves the point no further than this */
  double *constraint_unit;

  bool cached;
  double *cached_at, cached_value;

  size_t *movable;
  double *y, *point, *matrix, *vectors, *curvature;
} restart;

static bool allocate(restart *r, ifit_arena *arena) {
  const size_t n = r->dimension;
  r->constraint_unit = IFIT_NEW(arena, double, (size_t)r->evaluator->problem->constraint_count);
  r->movable = IFIT_NEW(arena, size_t, n);
  double **vectors[] = {&r->best.point, &r->cached_at, &r->y, &r->point, &r->curvature};
  double **matrices[] = {&r->axes, &r->matrix, &r->vectors};
  for (size_t i = 0; i < IFIT_COUNT(vectors); i++)
    *vectors[i] = IFIT_NEW(arena, double, n);
  for (size_t i = 0; i < IFIT_COUNT(matrices); i++)
    *matrices[i] = IFIT_NEW(arena, double, n *n);
  return !arena->failed;
}

/* Sets `point` to the nearest one in the box, and returns its squared distance. */
static double locate(restart *r, const double *y) {
  double outside = 0;
  for (size_t j = 0; j < r->dimension; j++) {
    double x = r->origin[j];
    for (unsigned a = 0; a < r->axis_count; a++)
      x += y[a] * r->axes[a * r->dimension + j];
    r->point[j] = fmin(r->evaluator->problem->upper[j], fmax(0, x));
    outside += (x - r->point[j]) * (x - r->point[j]);
  }
  return outside;
}

static void keep_if_best(restart *r, ifit_score score) {
  if (!ifit_is_better(score, r->best.score))
    return;
  ifit_copy(r->best.point, r->point, r->dimension);
  r->best.score = score;
}

static double compressed(double rise) {
  if (!isfinite(rise))
    return failure_cost;
  return rise < high_cost ? rise : high_cost * (1 + log(rise / high_cost));
}

/* NLopt asks for the cost and the constraints separately, so the last point is remembered. */
static void visit(restart *r, const double *y) {
  ifit_evaluator *evaluator = r->evaluator;
  if (r->cached && memcmp(y, r->cached_at, r->axis_count * sizeof *y) == 0)
    return;
  memcpy(r->cached_at, y, r->axis_count * sizeof *y);
  r->cached = true;
  const double outside = locate(r, y) / (r->reach * r->reach);
  const ifit_score score = ifit_try_point(evaluator, r->point);
  r->cached_value = compressed((score.cost - r->origin_cost) / r->unit_cost + outside);
  keep_if_best(r, score);
  if (ifit_should_stop(evaluator->progress))
    nlopt_force_stop(r->optimiser);
}

/* NOLINTBEGIN(readability-non-const-parameter): NLopt fixes these signatures. */
static double cost_at(unsigned size, const double *y, double *gradient, void *context) {
  (void)size, (void)gradient;
  visit(context, y);
  return ((restart *)context)->cached_value;
}

static void constraints_at(unsigned count, double *values, unsigned size, const double *y,
                           double *gradient, void *context) {
  (void)size, (void)gradient;
  restart *r = context;
  visit(r, y);
  const double *found = r->evaluator->trial + r->evaluator->problem->residual_count;
  for (unsigned c = 0; c < count; c++)
    values[c] = isfinite(found[c]) ? (found[c] + IFIT_MARGIN) / r->constraint_unit[c] : 1;
}
/* NOLINTEND(readability-non-const-parameter) */

/* A coordinate sits a restart out if it changes nothing, or if the cost presses it to its bound. */
static bool is_movable(const restart *r, size_t j) {
  const ifit_evaluator *evaluator = r->evaluator;
  const ifit_problem *problem = evaluator->problem;
  for (size_t i = problem->residual_count; i < evaluator->width; i++)
    if (evaluator->slopes[j * evaluator->width + i] != 0 && evaluator->here[i] > -nearly_active)
      return true;
  const double x = r->origin[j], slope = evaluator->model.gradient[j];
  const bool pressed = (x <= 0 && slope > 0) || (x >= problem->upper[j] && slope < 0);
  return evaluator->model.hessian[j * r->dimension + j] > 0 && !pressed;
}

static bool choose_axes(restart *r) {
  const ifit_quadratic *model = &r->evaluator->model;
  size_t n = 0, *movable = r->movable;
  for (size_t j = 0; j < r->dimension; j++)
    if (is_movable(r, j))
      movable[n++] = j;
  r->axis_count = (unsigned)n;
  for (size_t a = 0; a < n * n; a++)
    r->matrix[a] = model->hessian[movable[a / n] * r->dimension + movable[a % n]];
  if (n == 0 || !ifit_svd(r->matrix, n, n, r->curvature, r->vectors))
    return false;
  const double *curvature = r->curvature, *vectors = r->vectors;

  /* The cost that could be gained within reach. */
  r->unit_cost = 1e-13;
  for (size_t a = 0; a < n; a++) {
    double slope = 0;
    for (size_t j = 0; j < n; j++)
      slope += vectors[j * n + a] * model->gradient[movable[j]];
    r->unit_cost += slope * slope / (2 * curvature[a] + fabs(slope) / r->reach + 1e-300);
  }
  if (r->evaluator->problem->constraint_count > 0)
    r->unit_cost = fmax(r->unit_cost, r->origin_cost * fmin(1, r->best.score.violation * 100));
  ifit_zero(r->axes, n * r->dimension);
  for (size_t a = 0; a < n; a++) {
    const double length = 1 / sqrt(curvature[a] / r->unit_cost + 1 / (r->reach * r->reach));
    for (size_t j = 0; j < n; j++)
      r->axes[a * r->dimension + movable[j]] = length * vectors[j * n + a];
  }
  return true;
}

static void scale_constraints(restart *r) {
  const ifit_evaluator *evaluator = r->evaluator;
  const ifit_problem *problem = evaluator->problem;
  for (int c = 0; c < problem->constraint_count; c++) {
    const double *slopes = evaluator->slopes + problem->residual_count + c;
    double squares = 1e-18;
    for (unsigned a = 0; a < r->axis_count; a++) {
      double change = 0;
      for (size_t j = 0; j < r->dimension; j++)
        change += slopes[j * evaluator->width] * r->axes[a * r->dimension + j];
      squares += change * change;
    }
    r->constraint_unit[c] = sqrt(squares);
  }
}

static nlopt_opt create(nlopt_algorithm algorithm, unsigned size, int evaluations) {
  nlopt_opt optimiser = nlopt_create(algorithm, size);
  if (optimiser) {
    nlopt_set_lower_bounds1(optimiser, -50);
    nlopt_set_upper_bounds1(optimiser, 50);
    nlopt_set_initial_step1(optimiser, 0.5);
    /* COBYLA can spin for ever without a relative tolerance. */
    nlopt_set_xtol_rel(optimiser, 3e-3);
    nlopt_set_xtol_abs1(optimiser, 3e-3);
    nlopt_set_maxeval(optimiser, evaluations);
  }
  return optimiser;
}

static bool set_objective(restart *r, unsigned constraints) {
  if (!r->optimiser || nlopt_set_min_objective(r->optimiser, cost_at, r) <= 0)
    return false;
  return constraints == 0 ||
         nlopt_add_inequality_mconstraint(r->optimiser, constraints, constraints_at, r, NULL) > 0;
}

/* Leaves NLopt's last point in `point`, which may be just outside a constraint. Its return code
 * adds nothing: whatever stopped it, the best point seen stands. */
static void run_nlopt(restart *r, nlopt_algorithm algorithm) {
  const unsigned constraints = (unsigned)r->evaluator->problem->constraint_count;
  const int evaluations = 10 + 10 * (int)r->axis_count;
  /* BOBYQA would run without the constraints that it refuses. */
  const bool wrapped = constraints > 0 && algorithm == NLOPT_LN_BOBYQA;
  nlopt_opt inner = wrapped ? create(algorithm, r->axis_count, evaluations) : NULL;
  r->optimiser =
      create(wrapped ? NLOPT_AUGLAG : algorithm, r->axis_count, evaluations * (wrapped ? 4 : 1));
  bool ready = set_objective(r, constraints);
  if (ready && wrapped)
    ready = inner && nlopt_set_local_optimizer(r->optimiser, inner) > 0;
  double value = 0;
  ifit_zero(r->y, r->dimension);
  if (ready)
    nlopt_optimize(r->optimiser, r->y, &value);
  nlopt_destroy(r->optimiser);
  nlopt_destroy(inner);
  locate(r, r->y);
}

/* NLopt nears a constraint from outside, so its last point may be the best once it is moved in. */
static void adopt_restored(restart *r) {
  ifit_evaluator *evaluator = r->evaluator;
  ifit_candidate restored = {r->point, ifit_move_to(evaluator, r->point)};
  ifit_restore(evaluator, &restored);
  ifit_move_to(evaluator, r->origin);
  keep_if_best(r, ifit_try_point(evaluator, r->point));
}

/* Moves the candidate, whose row is `here`. Returns whether that was worth the effort. */
static bool restart_once(restart *r, ifit_candidate *candidate, nlopt_algorithm algorithm,
                         double tolerance) {
  ifit_evaluator *evaluator = r->evaluator;
  const ifit_score before = ifit_held_score(evaluator, evaluator->here);
  ifit_copy(r->best.point, r->origin, r->dimension);
  r->best.score = before;
  r->origin_cost = before.cost;
  r->reach = candidate->reach;
  r->cached = false;
  ifit_linearise(evaluator, r->origin, evaluator->problem->difference_step);
  if (!choose_axes(r))
    return false;
  scale_constraints(r);
  run_nlopt(r, algorithm);
  if (evaluator->problem->constraint_count > 0)
    adopt_restored(r);
  double moved = 0;
  for (size_t j = 0; j < r->dimension; j++)
    moved = hypot(moved, r->best.point[j] - r->origin[j]);
  candidate->reach = fmin(1, fmax(candidate->reach / 4, moved));
  ifit_copy(candidate->point, r->best.point, r->dimension);
  candidate->score = ifit_move_to(evaluator, candidate->point);
  if (before.violation > IFIT_FEASIBLE)
    return r->best.score.violation < 0.99 * before.violation;
  return before.cost - r->best.score.cost > tolerance / 2;
}

/* For a problem without blocks. If memory runs out, the candidate stays where it is. */
static void search_dense(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort,
                         nlopt_algorithm algorithm) {
  candidate->score = ifit_move_to(evaluator, candidate->point);
  candidate->reach = candidate->reach > 0 && !candidate->converged ? candidate->reach : 0.5;
  candidate->converged = false;
  ifit_arena arena = {0};
  restart r = {evaluator, evaluator->problem->dimension, candidate->point};
  const int rounds = allocate(&r, &arena) ? effort.rounds : 0;
  for (int round = 0, idle = 0; round < rounds && !candidate->converged; round++) {
    if (!isfinite(candidate->score.cost) || ifit_should_stop(evaluator->progress))
      break;
    idle = restart_once(&r, candidate, algorithm, effort.tolerance) ? 0 : idle + 1;
    candidate->converged = idle == IDLE_RESTARTS;
  }
  ifit_regain_margin(evaluator, candidate);
  ifit_arena_free(&arena);
}

static void search(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort,
                   nlopt_algorithm algorithm) {
  if (evaluator->problem->block_count == 0) {
    search_dense(evaluator, candidate, effort, algorithm);
    return;
  }
  ifit_arena arena = {0};
  ifit_marginal marginal;
  ifit_evaluator shared = {0};
  if (ifit_marginal_init(&marginal, evaluator->problem, candidate->point, &arena) &&
      ifit_evaluator_open(&shared, &marginal.problem, evaluator->progress)) {
    search_dense(&shared, candidate, effort, algorithm);
    ifit_marginal_complete(&marginal, shared.scratch, candidate->point);
    evaluator->evaluations += atomic_load(marginal.evaluations);
  }
  candidate->score = ifit_move_to(evaluator, candidate->point);
  ifit_evaluator_close(&shared);
  ifit_arena_free(&arena);
}

void ifit_bobyqa(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort) {
  search(evaluator, candidate, effort, NLOPT_LN_BOBYQA);
}

void ifit_cobyla(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort) {
  search(evaluator, candidate, effort, NLOPT_LN_COBYLA);
}
