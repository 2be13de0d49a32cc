/* Levenberg-Marquardt with bounds and constraints, which GSL's version lacks. Each step solves a
 * quadratic program. The damping follows Nielsen (1999), and the penalty and the second-order
 * correction follow Nocedal and Wright, Numerical Optimization, chapter 18. */
#include "solve/local.h"
#include "solve/qp.h"

#include <math.h>
#include <string.h>

enum { MOST_REJECTIONS = 12, PATIENCE = 4 };

/* No step moves a coordinate further than this. */
static const double longest_reach = 2;

/* The most that a correction may change a step, as a multiple of its length. */
static const double longest_bend = 1;

/* A gain in cost that moves a point by a few thousandths of a standard deviation. */
static const double negligible_gain = 1e-5;

typedef struct {
  ifit_evaluator *evaluator;
  ifit_point point;
  ifit_quadratic model;
  double damping, reach, penalty;
} descent;

static double excess(const ifit_problem *problem, const double *row) {
  double worst = 0;
  for (int c = 0; c < problem->constraint_count; c++)
    worst = fmax(worst, row[problem->residual_count + (size_t)c] + IFIT_MARGIN);
  return worst;
}

static double merit(const descent *d, const double *row) {
  return ifit_held_score(d->evaluator, row).cost + d->penalty * excess(d->evaluator->problem, row);
}

/* The bounds on a step from `point`, and the constraints linearised through their values in `row`.
 */
static void set_limits(ifit_qp *qp, const ifit_evaluator *evaluator, const ifit_point *point,
                       const double *row, double reach, double margin) {
  const ifit_problem *problem = evaluator->problem;
  qp->size = problem->dimension;
  qp->row_count = problem->constraint_count;
  for (int j = 0; j < qp->size; j++) {
    qp->lower[j] = fmax(-reach, -point->at[j]);
    qp->upper[j] = fmin(reach, problem->upper.at[j] - point->at[j]);
  }
  for (int c = 0; c < qp->row_count; c++) {
    const size_t at = problem->residual_count + (size_t)c;
    qp->limit[c] = -row[at] - margin;
    for (int j = 0; j < qp->size; j++)
      qp->row[c][j] = evaluator->slopes[(size_t)j * evaluator->width + at];
  }
}

static ifit_point stepped(const ifit_problem *problem, ifit_point point, const double *step) {
  for (int j = 0; j < problem->dimension; j++) {
    const double upper = problem->upper.at[j];
    point.at[j] = step[j] >= upper - point.at[j] ? upper : fmax(0, point.at[j] + step[j]);
  }
  return point;
}

/* The damped step, as if the values at the current point were `row`. Returns the excess that the
 * linearised constraints keep. */
static double find_step(const descent *d, const double *row, double *step) {
  ifit_qp qp;
  set_limits(&qp, d->evaluator, &d->point, row, d->reach, IFIT_MARGIN);
  double largest = d->damping;
  for (int j = 0; j < qp.size; j++)
    largest = fmax(largest, d->model.hessian[j][j]);
  if (row == d->evaluator->here)
    memcpy(qp.gradient, d->model.gradient, sizeof d->model.gradient);
  else
    ifit_gradient(d->evaluator, row, qp.gradient);
  for (int j = 0; j < qp.size; j++) {
    qp.gradient[j] /= largest;
    for (int k = 0; k < qp.size; k++)
      qp.hessian[j][k] = d->model.hessian[j][k] / largest;
    qp.hessian[j][j] += fmax(d->damping / largest, 1e-15);
  }
  const double first_limit = qp.row_count > 0 ? qp.limit[0] : 0;
  ifit_qp_find_start(&qp, step);
  ifit_qp_solve(&qp, step);
  return qp.row_count > 0 ? qp.limit[0] - first_limit : 0;
}

/* The fall in merit that the model predicts. It raises the penalty until that is positive. */
static double predict(descent *d, const double *step, double excess_left) {
  const ifit_problem *problem = d->evaluator->problem;
  double rise = 0;
  for (int j = 0; j < problem->dimension; j++) {
    rise += d->model.gradient[j] * step[j];
    for (int k = 0; k < problem->dimension; k++)
      rise += step[j] * d->model.hessian[j][k] * step[k] / 2;
  }
  const double cured = excess(problem, d->evaluator->here) - excess_left;
  if (cured > 1e-3 * IFIT_MARGIN)
    d->penalty = fmax(d->penalty, 2 * rise / cured);
  return d->penalty * cured - rise;
}

/* Bends a step to follow the valley: what the linear model missed at the trial point is curvature,
 * so take it as known and solve again. It overwrites `trial`. A bend that outgrows its step is no
 * small correction, and can throw a coordinate onto a plateau: then the step stays, and this is
 * false. */
static bool correct_step(descent *d, double *step, double length) {
  const ifit_evaluator *evaluator = d->evaluator;
  for (int j = 0; j < evaluator->problem->dimension; j++)
    for (size_t i = 0; i < evaluator->width; i++)
      evaluator->trial[i] -= evaluator->slopes[(size_t)j * evaluator->width + i] * step[j];
  double bent[IFIT_QP_SIZE];
  find_step(d, evaluator->trial, bent);
  for (int j = 0; j < evaluator->problem->dimension; j++)
    if (fabs(bent[j] - step[j]) > longest_bend * length)
      return false;
  memcpy(step, bent, sizeof bent);
  return true;
}

static double try_step(descent *d, const double *step, ifit_point *point) {
  *point = stepped(d->evaluator->problem, d->point, step);
  ifit_evaluate(d->evaluator, point, 1, d->evaluator->trial);
  return merit(d, d->evaluator->trial);
}

/* Takes one step down, into `trial` and the point. Returns the merit gained: 0 if there is no way.
 */
static double descend(descent *d) {
  ifit_evaluator *evaluator = d->evaluator;
  for (int rejections = 0; rejections < MOST_REJECTIONS; rejections++) {
    double step[IFIT_QP_SIZE], length = 0;
    const double predicted = predict(d, step, find_step(d, evaluator->here, step));
    for (int j = 0; j < evaluator->problem->dimension; j++)
      length = fmax(length, fabs(step[j]));
    if (!(predicted > 1e-14) || length < 1e-11)
      return 0;
    const double before = merit(d, evaluator->here);
    ifit_point point;
    double gain = before - try_step(d, step, &point);
    for (int bends = 0; bends < 2 && gain < 0.3 * predicted && isfinite(gain); bends++) {
      const double straight = gain;
      const bool bent = correct_step(d, step, length);
      if (bent || gain > 1e-3 * predicted)
        gain = before - try_step(d, step, &point);
      if (!bent || (gain < 0 && gain < 0.3 * straight))
        break;
    }
    if (gain > 1e-3 * predicted) {
      d->damping *= fmax(0.2, 1 - pow(2 * fmin(1, gain / predicted) - 1, 3));
      d->reach = fmin(longest_reach, 3 * d->reach);
      d->point = point;
      return gain;
    }
    d->damping *= 3 << rejections / 2;
    d->reach = length / 2;
  }
  return 0;
}

/* The quadratic at `point`, by central differences. `ahead` has room for the slopes. */
static void linearise_centrally(descent *d, double *ahead) {
  ifit_evaluator *evaluator = d->evaluator;
  const size_t width = evaluator->width, size = (size_t)evaluator->problem->dimension * width;
  const double step = pow(evaluator->problem->difference_step, 0.75);
  ifit_differentiate(evaluator, &d->point, step);
  memcpy(ahead, evaluator->slopes, size * sizeof *ahead);
  ifit_differentiate(evaluator, &d->point, -step);
  for (size_t i = 0; i < size; i++)
    evaluator->slopes[i] = (evaluator->slopes[i] + ahead[i]) / 2;
  ifit_gradient(evaluator, evaluator->here, d->model.gradient);
  for (int j = 0; j < evaluator->problem->dimension; j++)
    ifit_gradient(evaluator, evaluator->slopes + (size_t)j * width, d->model.hessian[j]);
}

/* The last digits. One-sided differences bias the optimum, and rounding hides gains in the cost, so
 * this takes undamped steps on central differences for as long as the gain that they predict falls.
 */
static void polish(ifit_evaluator *evaluator, ifit_candidate *candidate, int rounds) {
  ifit_arena arena = {0};
  double *ahead = IFIT_NEW(&arena, double, evaluator->width *IFIT_MAX_DIMENSION);
  descent d = {evaluator, candidate->point, .reach = longest_reach};
  const double most = candidate->score.cost + negligible_gain;
  double least = INFINITY;
  for (int round = 0; round < rounds && ahead; round++) {
    const ifit_score score = ifit_move_to(evaluator, &d.point);
    if (score.cost > most || score.violation > IFIT_FEASIBLE)
      break;
    linearise_centrally(&d, ahead);
    double step[IFIT_QP_SIZE];
    const double predicted = predict(&d, step, find_step(&d, evaluator->here, step));
    if (!(predicted < least))
      break;
    least = predicted;
    candidate->point = d.point;
    candidate->score = score;
    d.point = stepped(evaluator->problem, d.point, step);
  }
  ifit_arena_free(&arena);
}

/* Whether a descent that has stopped would, by its own model, still gain several deviations. Then
 * roughness has spoilt the differences, and longer ones may see past it. */
static bool is_stuck(descent d) {
  double step[IFIT_QP_SIZE];
  d.damping = 1;
  d.reach = longest_reach;
  return predict(&d, step, find_step(&d, d.evaluator->here, step)) > 2;
}

void ifit_least_squares(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort) {
  const ifit_problem *problem = evaluator->problem;
  descent d = {evaluator, candidate->point, .damping = candidate->damping, .reach = longest_reach,
               .penalty = 1};
  candidate->score = ifit_move_to(evaluator, &d.point);
  candidate->converged = problem->dimension == 0;
  ifit_candidate last = *candidate;
  double gains[PATIENCE] = {0}, difference_step = problem->difference_step;
  int round = 0;
  for (; round < effort.rounds && !candidate->converged; round++) {
    if (!isfinite(last.score.cost) || ifit_should_stop(evaluator->progress))
      break;
    ifit_linearise(evaluator, &d.point, difference_step, &d.model);
    if (d.damping == 0)
      d.damping = 0.3 * ifit_held_score(evaluator, evaluator->here).cost + 1e-9;
    d.penalty = fmax(1, d.penalty / 2);
    const double gain = gains[round % PATIENCE] = descend(&d);
    double recent = 0;
    for (int i = 0; i < PATIENCE; i++)
      recent += gains[i];
    candidate->converged = gain == 0 || (round >= PATIENCE - 1 && recent < effort.tolerance);
    if (candidate->converged && round > 0 && difference_step == problem->difference_step &&
        is_stuck(d)) {
      difference_step *= 50;
      candidate->converged = false;
      d.damping = 1;
      d.reach = longest_reach;
    }
    if (gain == 0)
      continue;
    memcpy(evaluator->here, evaluator->trial, evaluator->width * sizeof(double));
    last = (ifit_candidate){d.point, ifit_settle(evaluator)};
    /* A robust cost wobbles with the median, so there the end of the descent is the answer. */
    if (ifit_is_better(last.score, candidate->score) ||
        (problem->loss != IFIT_SQUARES && last.score.violation <= IFIT_FEASIBLE)) {
      candidate->point = last.point;
      candidate->score = last.score;
    }
  }
  ifit_restore(evaluator, &last);
  if (ifit_is_better(last.score, candidate->score)) {
    candidate->point = last.point;
    candidate->score = last.score;
  }
  /* A tolerance of 0 asks for all that double precision can give, in the rounds left. */
  const int rounds_left = effort.rounds - round - 1;
  if (effort.tolerance == 0 && rounds_left > 0 && candidate->converged &&
      isfinite(candidate->score.cost))
    polish(evaluator, candidate, rounds_left);
  candidate->damping = candidate->converged ? 0 : d.damping;
}

void ifit_restore(ifit_evaluator *evaluator, ifit_candidate *candidate) {
  const ifit_problem *problem = evaluator->problem;
  if (candidate->score.violation <= IFIT_FEASIBLE || !isfinite(candidate->score.cost))
    return;
  ifit_point point = candidate->point;
  ifit_move_to(evaluator, &point);
  for (int round = 0; round < 8 && candidate->score.violation > IFIT_FEASIBLE; round++) {
    descent d = {evaluator, point, .reach = 0.5};
    ifit_linearise(evaluator, &point, problem->difference_step, &d.model);
    /* The way back that spoils the fit least. */
    memset(d.model.gradient, 0, sizeof d.model.gradient);
    d.damping = 1e3 * ifit_held_score(evaluator, evaluator->here).cost * (round > 2 ? 1e6 : 1) + 1;
    double step[IFIT_QP_SIZE];
    find_step(&d, evaluator->here, step);
    point = stepped(problem, point, step);
    const ifit_score score = ifit_move_to(evaluator, &point);
    if (!isfinite(score.cost))
      return;
    if (ifit_is_better(score, candidate->score)) {
      candidate->point = point;
      candidate->score = score;
    }
  }
}
