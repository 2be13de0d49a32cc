/* Steps are judged by a merit: the held cost plus a penalty times the worst constraint's excess.
 * The damping follows Nielsen (1999), and the penalty and the second-order correction follow
 * Nocedal and Wright, Numerical Optimization, chapter 18. */
#include "solve/least_squares.h"

#include "core/algebra.h"

#include <math.h>

enum { MOST_REJECTIONS = 12, MOST_BENDS = 2, MOST_RESTORING_STEPS = 8 };

/* Convergence is judged by the gain of this many rounds together. */
enum { PATIENCE = 4 };

/* No step moves a coordinate further than this. */
static const double longest_reach = 2;

/* The most by which a rejection shortens the next step. */
static const double most_shortening = 5;

/* The most that a correction may change a step, as a multiple of its length. */
static const double longest_bend = 1;

/* Shares of the predicted gain. Below the first a step is rejected, and below the second bent. */
static const double acceptable_gain = 1e-3, good_gain = 0.3;

/* A bend is evaluated only if it promises this share of the predicted gain more. */
static const double worthwhile_bend = 0.1;

/* Once a step has been rejected, a shorter one must promise this share of the tolerance. */
static const double worthwhile_retry = 0.1;

/* A predicted gain or a step that is smaller than these is lost in rounding. */
static const double least_gain = 1e-14, shortest_step = 1e-11;

/* A gain in cost that moves a point by a few thousandths of a standard deviation. */
static const double negligible_gain = 1e-5;

/* The gain of a move by two standard deviations, and how much longer the differences are made when
 * a descent stops that far short of its own model's minimum. */
static const double missed_gain = 2, longer_differences = 50;

typedef struct {
  ifit_evaluator *evaluator;
  double *point; /* whose row is `here` */
  double damping, reach, penalty;
  double tolerance; /* as in ifit_effort */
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

static void adopt(ifit_candidate *candidate, const descent *d, ifit_score score) {
  ifit_copy(candidate->point, d->point, d->evaluator->problem->dimension);
  candidate->score = score;
}

/* The damped step, as if the values at the current point were `row`. Returns the excess that the
 * linearised constraints keep. The damping is of the order of the whole cost, so each block gets an
 * equal share of it: the number of blocks then does not change the number of rounds. */
static double find_step(const descent *d, const double *row, double *step) {
  ifit_evaluator *evaluator = d->evaluator;
  const ifit_problem *problem = evaluator->problem;
  ifit_step_request request = {.model = evaluator->model,
                               .point = d->point,
                               .reach = d->reach,
                               .damping = d->damping,
                               .block_damping = d->damping / fmax(1, (double)problem->block_count),
                               .constraints = row + problem->residual_count,
                               .constraint_slopes = evaluator->slopes + problem->residual_count};
  if (row != evaluator->here) {
    request.model.gradient = evaluator->bent_gradient;
    ifit_gradient(evaluator, row, request.model.gradient);
  }
  return ifit_find_step(&evaluator->stepper, request, step);
}

/* Finds the evaluator's `step`, and returns the fall in merit that the model predicts for it. It
 * raises the penalty until that is positive. */
static double plan_step(descent *d) {
  const ifit_evaluator *evaluator = d->evaluator;
  const double excess_left = find_step(d, evaluator->here, evaluator->step);
  const double rise = ifit_quadratic_rise(&evaluator->model, evaluator->step);
  const double cured = excess(evaluator->problem, evaluator->here) - excess_left;
  if (cured > 1e-3 * IFIT_MARGIN)
    d->penalty = fmax(d->penalty, 2 * rise / cured);
  return d->penalty * cured - rise;
}

/* What the bent step should gain over the straight one, by the model that made it. */
static double promise_of_bend(const ifit_evaluator *evaluator) {
  ifit_quadratic model = evaluator->model;
  model.gradient = evaluator->bent_gradient;
  return ifit_quadratic_rise(&model, evaluator->step) -
         ifit_quadratic_rise(&model, evaluator->bent);
}

/* Bends the step to follow the valley: what the linear model missed at the trial point is
 * curvature, so take it as known and solve again. The step stays, and this is false, unless the
 * bend promises the `needed` gain. So it does if the bend outgrows the step, which is then no small
 * correction, and can throw a coordinate onto a plateau. */
static bool bend_step(const descent *d, double length, double needed) {
  const ifit_evaluator *evaluator = d->evaluator;
  const ifit_problem *problem = evaluator->problem;
  double *step = evaluator->step, *missed = evaluator->retry;
  ifit_copy(missed, evaluator->trial, evaluator->width);
  for (size_t j = 0; j < evaluator->model.shared; j++)
    for (size_t i = 0; i < evaluator->width; i++)
      missed[i] -= evaluator->slopes[j * evaluator->width + i] * step[j];
  for (size_t b = 0; b < problem->block_count; b++)
    ifit_add_block_change(evaluator, &problem->blocks[b], step, -1, missed);
  find_step(d, missed, evaluator->bent);
  for (size_t j = 0; j < problem->dimension; j++)
    if (fabs(evaluator->bent[j] - step[j]) > longest_bend * length)
      return false;
  if (promise_of_bend(evaluator) + d->penalty * excess(problem, evaluator->trial) < needed)
    return false;
  ifit_copy(step, evaluator->bent, problem->dimension);
  return true;
}

/* Takes the step into `next` and `trial`, and returns the merit there. */
static double try_step(const descent *d) {
  ifit_evaluator *evaluator = d->evaluator;
  ifit_copy(evaluator->next, d->point, evaluator->problem->dimension);
  ifit_take_step(evaluator->problem, evaluator->step, evaluator->next);
  ifit_evaluate(evaluator, evaluator->next, 1, evaluator->trial);
  return merit(d, evaluator->trial);
}

/* Tries the step, bent if it falls short, and returns the merit gained. */
static double try_bent_step(const descent *d, double predicted, double length) {
  const double before = merit(d, d->evaluator->here);
  double gain = before - try_step(d);
  for (int bends = 0; bends < MOST_BENDS && gain < good_gain * predicted && isfinite(gain);
       bends++) {
    const double straight = gain;
    if (!bend_step(d, length, fmax(worthwhile_bend * predicted, -gain)))
      break;
    gain = before - try_step(d);
    if (gain < 0 && gain < good_gain * straight)
      break;
  }
  return gain;
}

/* Moves the point one step down, with its row in `trial`. Returns the merit gained, or 0. */
static double descend(descent *d) {
  const ifit_evaluator *evaluator = d->evaluator;
  const size_t dimension = evaluator->problem->dimension;
  for (int rejections = 0; rejections < MOST_REJECTIONS; rejections++) {
    const double predicted = plan_step(d);
    double length = 0;
    for (size_t j = 0; j < dimension; j++)
      length = fmax(length, fabs(evaluator->step[j]));
    const double worthwhile = rejections > 0 ? worthwhile_retry * d->tolerance : 0;
    if (!(predicted > fmax(least_gain, worthwhile)) || length < shortest_step)
      return 0;
    const double gain = try_bent_step(d, predicted, length);
    if (gain > acceptable_gain * predicted) {
      d->damping *= fmax(0.2, 1 - pow(2 * fmin(1, gain / predicted) - 1, 3));
      d->reach = fmin(longest_reach, 3 * d->reach);
      ifit_copy(d->point, evaluator->next, dimension);
      return gain;
    }
    d->damping *= 3 << rejections / 2;
    /* What the model misses grows about as the square of the step. */
    d->reach = length / fmin(most_shortening, fmax(2, 1.5 * sqrt(1 - gain / predicted)));
  }
  return 0;
}

/* The model at the point, by central differences. `ahead` has room for the slopes. */
static void linearise_centrally(const descent *d, double *ahead) {
  ifit_evaluator *evaluator = d->evaluator;
  const size_t size = evaluator->model.columns * evaluator->width;
  const double step = pow(evaluator->problem->difference_step, 0.75);
  ifit_differentiate(evaluator, d->point, step);
  ifit_copy(ahead, evaluator->slopes, size);
  ifit_differentiate(evaluator, d->point, -step);
  for (size_t i = 0; i < size; i++)
    evaluator->slopes[i] = (evaluator->slopes[i] + ahead[i]) / 2;
  ifit_build_model(evaluator);
}

/* The last digits. One-sided differences bias the optimum, and rounding hides gains in the cost, so
 * this takes undamped steps on central differences while the gain that they predict falls. */
static void polish(ifit_evaluator *evaluator, ifit_candidate *candidate, int rounds) {
  ifit_arena arena = {0};
  double *ahead = IFIT_NEW(&arena, double, evaluator->width * evaluator->model.columns);
  descent d = {evaluator, evaluator->current, .reach = longest_reach};
  ifit_copy(d.point, candidate->point, evaluator->problem->dimension);
  const double most = candidate->score.cost + negligible_gain;
  double least = INFINITY;
  for (int round = 0; round < rounds && ahead; round++) {
    const ifit_score score = ifit_move_to(evaluator, d.point);
    if (score.cost > most || score.violation > IFIT_FEASIBLE)
      break;
    linearise_centrally(&d, ahead);
    const double predicted = plan_step(&d);
    if (!(predicted < least))
      break;
    least = predicted;
    adopt(candidate, &d, score);
    ifit_take_step(evaluator->problem, evaluator->step, d.point);
  }
  ifit_arena_free(&arena);
}

/* Whether a descent that has stopped would, by its own model, still gain several deviations. Then
 * roughness has spoilt the differences, and longer ones may see past it. */
static bool is_stuck(descent d) {
  d.damping = 1;
  d.reach = longest_reach;
  return plan_step(&d) > missed_gain;
}

void ifit_least_squares(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort) {
  const ifit_problem *problem = evaluator->problem;
  descent d = {evaluator, evaluator->current, candidate->damping, longest_reach,
               1,         effort.tolerance};
  ifit_copy(d.point, candidate->point, problem->dimension);
  candidate->score = ifit_move_to(evaluator, d.point);
  candidate->converged = problem->dimension == 0;
  ifit_candidate last = {d.point, candidate->score};
  double gains[PATIENCE] = {0}, difference_step = problem->difference_step;
  int round = 0;
  for (; round < effort.rounds && !candidate->converged; round++) {
    if (!isfinite(last.score.cost) || ifit_should_stop(evaluator->progress))
      break;
    ifit_linearise(evaluator, d.point, difference_step);
    if (d.damping == 0)
      d.damping = 0.3 * ifit_held_score(evaluator, evaluator->here).cost + 1e-9;
    d.penalty = fmax(1, d.penalty / 2);
    const double gain = gains[round % PATIENCE] = descend(&d);
    double recent = 0;
    for (int i = 0; i < PATIENCE; i++)
      recent += gains[i];
    candidate->converged = gain == 0 || (round >= PATIENCE - 1 && recent < effort.tolerance);
    const bool may_lengthen = round > 0 && difference_step == problem->difference_step;
    if (candidate->converged && may_lengthen && is_stuck(d)) {
      difference_step *= longer_differences;
      candidate->converged = false;
      d.damping = 1;
      d.reach = longest_reach;
    }
    if (gain == 0)
      continue;
    ifit_copy(evaluator->here, evaluator->trial, evaluator->width);
    last.score = ifit_settle(evaluator);
    /* A robust cost wobbles with the median, so there the end of the descent is the answer. */
    if (ifit_is_better(last.score, candidate->score) ||
        (problem->loss != IFIT_SQUARES && last.score.violation <= IFIT_FEASIBLE))
      adopt(candidate, &d, last.score);
  }
  ifit_restore(evaluator, &last);
  if (ifit_is_better(last.score, candidate->score))
    adopt(candidate, &d, last.score);
  const int rounds_left = effort.rounds - round - 1;
  const bool has_optimum = candidate->converged && isfinite(candidate->score.cost);
  if (effort.tolerance == 0 && rounds_left > 0 && has_optimum)
    polish(evaluator, candidate, rounds_left);
  candidate->damping = candidate->converged ? 0 : d.damping;
}

/* With no gradient, a step is the way back that spoils the fit least. After three of those, a huge
 * damping makes it the shortest way back. */
/* The shortest step that meets the linearised constraints with their margin. */
static ifit_score step_inside(descent *d, double caution) {
  ifit_evaluator *evaluator = d->evaluator;
  const ifit_problem *problem = evaluator->problem;
  ifit_linearise(evaluator, d->point, problem->difference_step);
  ifit_zero(evaluator->model.gradient, problem->dimension);
  d->damping = 1e3 * ifit_held_score(evaluator, evaluator->here).cost * caution + 1;
  find_step(d, evaluator->here, evaluator->step);
  ifit_take_step(problem, evaluator->step, d->point);
  return ifit_move_to(evaluator, d->point);
}

void ifit_regain_margin(ifit_evaluator *evaluator, ifit_candidate *candidate) {
  const ifit_problem *problem = evaluator->problem;
  const double used = excess(problem, evaluator->here);
  if (!(candidate->score.violation <= IFIT_FEASIBLE && used > IFIT_MARGIN / 2))
    return;
  descent d = {evaluator, evaluator->next, .reach = 0.5};
  ifit_copy(d.point, candidate->point, problem->dimension);
  const ifit_score score = step_inside(&d, 1);
  if (isfinite(score.cost) && excess(problem, evaluator->here) < used / 2)
    adopt(candidate, &d, score);
  else
    ifit_move_to(evaluator, candidate->point);
}

void ifit_restore(ifit_evaluator *evaluator, ifit_candidate *candidate) {
  const ifit_problem *problem = evaluator->problem;
  if (candidate->score.violation <= IFIT_FEASIBLE || !isfinite(candidate->score.cost))
    return;
  descent d = {evaluator, evaluator->next, .reach = 0.5};
  ifit_copy(d.point, candidate->point, problem->dimension);
  ifit_move_to(evaluator, d.point);
  for (int round = 0; round < MOST_RESTORING_STEPS && candidate->score.violation > IFIT_FEASIBLE;
       round++) {
    const ifit_score score = step_inside(&d, round > 2 ? 1e6 : 1);
    if (!isfinite(score.cost))
      return;
    if (ifit_is_better(score, candidate->score))
      adopt(candidate, &d, score);
  }
}
