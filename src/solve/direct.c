/* NLopt's BOBYQA and COBYLA (Powell 2009 and 1994).
 *
 * Both crawl along the narrow valleys of these costs. So each is restarted often, along axes that
 * the Gauss-Newton matrix makes round. The box is not a box on those axes: a point outside it is
 * evaluated at the nearest one inside, with a penalty. */
#include "core/algebra.h"
#include "solve/local.h"

#include <math.h>
#include <nlopt.h>
#include <string.h>

typedef struct {
  ifit_evaluator *evaluator;
  ifit_candidate best; /* seen in this restart, by its held score */
  nlopt_opt optimiser;
  ifit_point origin, axes[IFIT_MAX_DIMENSION];
  unsigned axis_count;
  double origin_cost, unit_cost; /* a step of 1 along an axis changes the cost by about the unit */
  double reach;                  /* and moves the point no further than this */
  double constraint_unit[IFIT_MAX_CONSTRAINTS];

  bool cached;
  double cached_at[IFIT_MAX_DIMENSION], cached_value;
} restart;

/* NLopt mistakes NaN for success and BOBYQA breaks on infinity, so failure costs this many units.
 */
static const double failure_cost = 1e3;

/* The nearest point in the box, and its squared distance. */
static double locate(const restart *r, const double *y, ifit_point *point) {
  const ifit_problem *problem = r->evaluator->problem;
  double outside = 0;
  *point = r->origin;
  for (int j = 0; j < problem->dimension; j++) {
    double x = r->origin.at[j];
    for (unsigned a = 0; a < r->axis_count; a++)
      x += y[a] * r->axes[a].at[j];
    point->at[j] = fmin(problem->upper.at[j], fmax(0, x));
    outside += (x - point->at[j]) * (x - point->at[j]);
  }
  return outside;
}

/* NLopt asks for the cost and the constraints separately, so the last point is remembered. */
static void visit(restart *r, const double *y) {
  ifit_evaluator *evaluator = r->evaluator;
  if (r->cached && memcmp(y, r->cached_at, r->axis_count * sizeof *y) == 0)
    return;
  memcpy(r->cached_at, y, r->axis_count * sizeof *y);
  r->cached = true;
  ifit_point point;
  const double outside = locate(r, y, &point) / (r->reach * r->reach);
  const ifit_score score = ifit_try_point(evaluator, &point);
  const double rise = (score.cost - r->origin_cost) / r->unit_cost + outside;
  r->cached_value = !isfinite(rise)       ? 20 * failure_cost
                    : rise < failure_cost ? rise
                                          : failure_cost * (1 + log(rise / failure_cost));
  if (ifit_is_better(score, r->best.score))
    r->best = (ifit_candidate){point, score};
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
static bool is_movable(const restart *r, const ifit_quadratic *model, int j) {
  const ifit_evaluator *evaluator = r->evaluator;
  const ifit_problem *problem = evaluator->problem;
  for (size_t i = problem->residual_count; i < evaluator->width; i++)
    if (evaluator->slopes[(size_t)j * evaluator->width + i] != 0 && evaluator->here[i] > -1e-3)
      return true;
  const double x = r->origin.at[j], slope = model->gradient[j];
  return model->hessian[j][j] > 0 && !(x <= 0 && slope > 0) &&
         !(x >= problem->upper.at[j] && slope < 0);
}

static bool choose_axes(restart *r, const ifit_quadratic *model) {
  int movable[IFIT_MAX_DIMENSION];
  size_t n = 0;
  for (int j = 0; j < r->evaluator->problem->dimension; j++)
    if (is_movable(r, model, j))
      movable[n++] = j;
  r->axis_count = (unsigned)n;
  double matrix[IFIT_MAX_DIMENSION * IFIT_MAX_DIMENSION], curvature[IFIT_MAX_DIMENSION];
  double vectors[IFIT_MAX_DIMENSION * IFIT_MAX_DIMENSION];
  for (size_t a = 0; a < n * n; a++)
    matrix[a] = model->hessian[movable[a / n]][movable[a % n]];
  if (n == 0 || !ifit_svd(matrix, n, n, curvature, vectors))
    return false;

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
  memset(r->axes, 0, sizeof r->axes);
  for (size_t a = 0; a < n; a++) {
    const double length = 1 / sqrt(curvature[a] / r->unit_cost + 1 / (r->reach * r->reach));
    for (size_t j = 0; j < n; j++)
      r->axes[a].at[movable[j]] = length * vectors[j * n + a];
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
      for (int j = 0; j < problem->dimension; j++)
        change += slopes[(size_t)j * evaluator->width] * r->axes[a].at[j];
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

/* Returns NLopt's last point, which may be just outside a constraint. Its return code adds nothing:
 * whatever stopped it, the best point seen stands. */
static ifit_point run_nlopt(restart *r, nlopt_algorithm algorithm) {
  const unsigned constraints = (unsigned)r->evaluator->problem->constraint_count;
  const int evaluations = 10 + 10 * (int)r->axis_count;
  /* BOBYQA would run without the constraints that it refuses. */
  const bool wrapped = constraints > 0 && algorithm == NLOPT_LN_BOBYQA;
  nlopt_opt inner = wrapped ? create(algorithm, r->axis_count, evaluations) : NULL;
  r->optimiser =
      create(wrapped ? NLOPT_AUGLAG : algorithm, r->axis_count, evaluations * (wrapped ? 4 : 1));
  double y[IFIT_MAX_DIMENSION] = {0}, value = 0;
  if (r->optimiser && (!wrapped || (inner && nlopt_set_local_optimizer(r->optimiser, inner) > 0)) &&
      nlopt_set_min_objective(r->optimiser, cost_at, r) > 0 &&
      (constraints == 0 ||
       nlopt_add_inequality_mconstraint(r->optimiser, constraints, constraints_at, r, NULL) > 0))
    nlopt_optimize(r->optimiser, y, &value);
  nlopt_destroy(r->optimiser);
  nlopt_destroy(inner);
  ifit_point last;
  locate(r, y, &last);
  return last;
}

/* NLopt nears a constraint from outside, so its last point may be the best once it is moved in. */
static void adopt_restored(restart *r, ifit_point last) {
  ifit_evaluator *evaluator = r->evaluator;
  ifit_candidate restored = {last, ifit_move_to(evaluator, &last)};
  ifit_restore(evaluator, &restored);
  ifit_move_to(evaluator, &r->origin);
  restored.score = ifit_try_point(evaluator, &restored.point);
  if (ifit_is_better(restored.score, r->best.score))
    r->best = restored;
}

/* Moves the candidate, whose row is `here`. Returns whether that was worth the effort. */
static bool restart_once(ifit_evaluator *evaluator, ifit_candidate *candidate,
                         nlopt_algorithm algorithm, double tolerance) {
  const ifit_score before = ifit_held_score(evaluator, evaluator->here);
  restart r = {evaluator,
               {candidate->point, before},
               .origin = candidate->point,
               .origin_cost = before.cost,
               .reach = candidate->reach};
  ifit_quadratic model;
  ifit_linearise(evaluator, &r.origin, evaluator->problem->difference_step, &model);
  if (!choose_axes(&r, &model))
    return false;
  scale_constraints(&r);
  const ifit_point last = run_nlopt(&r, algorithm);
  if (evaluator->problem->constraint_count > 0)
    adopt_restored(&r, last);
  double moved = 0;
  for (int j = 0; j < evaluator->problem->dimension; j++)
    moved = hypot(moved, r.best.point.at[j] - r.origin.at[j]);
  candidate->reach = fmin(1, fmax(candidate->reach / 4, moved));
  candidate->point = r.best.point;
  candidate->score = ifit_move_to(evaluator, &candidate->point);
  return before.violation > IFIT_FEASIBLE ? r.best.score.violation < 0.99 * before.violation
                                          : before.cost - r.best.score.cost > tolerance / 2;
}

static void search(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort,
                   nlopt_algorithm algorithm) {
  candidate->score = ifit_move_to(evaluator, &candidate->point);
  candidate->reach = candidate->reach > 0 && !candidate->converged ? candidate->reach : 0.5;
  candidate->converged = false;
  for (int round = 0, idle = 0; round < effort.rounds && !candidate->converged; round++) {
    if (!isfinite(candidate->score.cost) || ifit_should_stop(evaluator->progress))
      return;
    idle = restart_once(evaluator, candidate, algorithm, effort.tolerance) ? 0 : idle + 1;
    candidate->converged = idle == 3;
  }
}

void ifit_bobyqa(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort) {
  search(evaluator, candidate, effort, NLOPT_LN_BOBYQA);
}

void ifit_cobyla(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort) {
  search(evaluator, candidate, effort, NLOPT_LN_COBYLA);
}
