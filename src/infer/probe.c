/* A likelihood as a problem for the least-squares solver. */
#include "infer/probe.h"

#include "core/algebra.h"
#include "core/parallel.h"
#include "solve/least_squares.h"

#include <math.h>

/* A descent ends with a round that gains less cost than this. */
static const double settled_gain = 0.01;

ifit_spot *ifit_spots_new(size_t count, size_t dimension, ifit_arena *arena) {
  ifit_spot *spots = IFIT_NEW(arena, ifit_spot, count);
  double *points = IFIT_NEW(arena, double, count *dimension);
  if (!spots || !points)
    return NULL;
  for (size_t i = 0; i < count; i++)
    spots[i].point = points + i * dimension;
  return spots;
}

void ifit_spot_copy(ifit_spot *to, const ifit_spot *from, size_t dimension) {
  ifit_copy(to->point, from->point, dimension);
  to->rise = from->rise;
}

/* A probe's scratch, which the inner problem's own follows. */
typedef struct {
  double *rows, *along;
  /* The last point that came alone, and its inner row. Each round of a descent starts there. */
  double *last_point, *last_row;
} workspace;

static workspace workspace_in(ifit_pool *pool, const ifit_problem *inner) {
  workspace w = {IFIT_TAKE(pool, double, IFIT_BATCH *ifit_row_width(inner))};
  w.along = IFIT_TAKE(pool, double, inner->dimension);
  w.last_point = IFIT_TAKE(pool, double, inner->dimension);
  w.last_row = IFIT_TAKE(pool, double, ifit_row_width(inner));
  return w;
}

static void weigh_row(const ifit_likelihood *l, const workspace *w, const double *inner,
                      double *restrict row) {
  const size_t count = l->inner->residual_count, n = l->basis ? l->inner->dimension : 0;
  double *along = w->along;
  for (size_t i = 0; i < count; i++)
    row[i] = l->strength[i] * (inner[i] - l->centre[i]);
  for (size_t k = 0; k < n; k++)
    along[k] = ifit_quick_dot(l->basis + k * count, row, count);
  for (size_t k = 0; k < n; k++) {
    const double added = ifit_dot(l->stretch + k * n, along, n);
    for (size_t i = 0; i < count; i++)
      row[i] += added * l->basis[k * count + i];
  }
  for (size_t i = 0; i < count; i++)
    row[i] += l->anchor[i];
}

/* The penalty's residual. */
static double penalty_at(const ifit_penalty *penalty, const double *point) {
  return penalty->measure
             ? penalty->stiffness * (penalty->measure(penalty->context, point) - penalty->target)
             : 0;
}

/* A row is the residuals, the penalty and the constraints. */
IFIT_HAS_MEMORY static void evaluate(const void *context, void *scratch, const double *points,
                                     int count, double *rows) {
  const ifit_probe *probe = context;
  const ifit_problem *inner = probe->likelihood->inner;
  const size_t residuals = inner->residual_count, width = ifit_row_width(inner);
  ifit_pool pool = {scratch};
  const workspace w = workspace_in(&pool, inner);
  double *from = count == 1 ? w.last_row : w.rows;
  bool is_known = count == 1 && inner->dimension > 0;
  for (size_t j = 0; j < inner->dimension && count == 1; j++) {
    is_known &= points[j] == w.last_point[j];
    w.last_point[j] = points[j];
  }
  if (!is_known)
    inner->evaluate(inner->context, pool.memory + pool.used, points, count, from);
  for (int i = 0; i < count; i++, from += width, rows += width + 1) {
    weigh_row(probe->likelihood, &w, from, rows);
    rows[residuals] = penalty_at(&probe->penalty, points + (size_t)i * inner->dimension);
    memcpy(rows + residuals + 1, from + residuals, (width - residuals) * sizeof *rows);
  }
}

IFIT_HAS_MEMORY static void forget_last_point(void *scratch, const ifit_problem *inner) {
  const workspace w = workspace_in(&(ifit_pool){scratch}, inner);
  for (size_t j = 0; j < inner->dimension; j++)
    w.last_point[j] = NAN;
}

bool ifit_probe_open(ifit_probe *probe, const ifit_likelihood *likelihood,
                     ifit_progress *progress) {
  const ifit_problem *inner = likelihood->inner;
  const size_t count = inner->residual_count + 1;
  *probe = (ifit_probe){likelihood, .group = {count, (double)count, 1, 1, .noise_known = true},
                        .problem = ifit_wrapped_problem(inner, evaluate, probe)};
  ifit_problem *problem = &probe->problem;
  problem->residual_count = count;
  problem->group_count = 1;
  problem->groups = &probe->group;
  problem->loss = IFIT_SQUARES;
  ifit_pool measured = {0};
  workspace_in(&measured, inner);
  problem->scratch_size += measured.used;
  const bool opened = ifit_evaluator_open(&probe->evaluator, problem, progress);
  if (opened && probe->evaluator.scratch)
    forget_last_point(probe->evaluator.scratch, inner);
  ifit_arena *arena = &probe->evaluator.arena;
  probe->batch = IFIT_NEW(arena, double, IFIT_BATCH * inner->dimension);
  for (size_t i = 0; i < IFIT_COUNT(probe->spare); i++)
    probe->spare[i] = IFIT_NEW(arena, double, inner->dimension);
  return opened && !arena->failed;
}

static double rise_of(const ifit_probe *probe, const double *row) {
  const size_t count = probe->likelihood->inner->residual_count;
  const double rise = ifit_dot(row, row, count) - probe->likelihood->least;
  bool allowed = isfinite(rise);
  for (size_t i = count + 1; i < probe->evaluator.width; i++)
    allowed &= row[i] <= IFIT_ACTIVE;
  return allowed ? rise : INFINITY;
}

void ifit_probe_spots(ifit_probe *probe, ifit_spot *spots, size_t count) {
  ifit_evaluator *evaluator = &probe->evaluator;
  const size_t n = probe->problem.dimension;
  for (size_t first = 0; first < count; first += IFIT_BATCH) {
    const size_t batch = count - first < IFIT_BATCH ? count - first : IFIT_BATCH;
    for (size_t i = 0; i < batch; i++) {
      double *point = spots[first + i].point;
      for (size_t j = 0; j < n; j++)
        probe->batch[i * n + j] = point[j] = fmax(0, fmin(probe->problem.upper[j], point[j]));
    }
    ifit_evaluate(evaluator, probe->batch, batch, evaluator->slopes);
    for (size_t i = 0; i < batch; i++)
      spots[first + i].rise = rise_of(probe, evaluator->slopes + i * evaluator->width);
  }
}

double ifit_probe_distance(ifit_probe *probe, const double *point) {
  double *row = probe->evaluator.trial, sum = 0;
  ifit_evaluate(&probe->evaluator, point, 1, row);
  for (size_t i = 0; i < probe->likelihood->inner->residual_count; i++)
    sum += pow(row[i] - probe->likelihood->anchor[i], 2);
  return isfinite(sum) ? sum : INFINITY;
}

static bool is_enough(const ifit_probe *probe, const ifit_spot *spot, double enough) {
  return spot->rise < enough && fabs(penalty_at(&probe->penalty, spot->point)) < 1;
}

void ifit_probe_descend(ifit_probe *probe, ifit_spot *spot, int rounds, double enough) {
  ifit_candidate candidate = {spot->point, {INFINITY}, .damping = 0.03};
  for (int round = 0; round < rounds && !is_enough(probe, spot, enough); round++) {
    const double before = candidate.score.cost;
    ifit_least_squares(&probe->evaluator, &candidate, (ifit_effort){1, settled_gain});
    if (!isfinite(candidate.score.cost) || candidate.score.violation > IFIT_ACTIVE) {
      spot->rise = INFINITY;
      return;
    }
    const ifit_penalty *penalty = &probe->penalty;
    const double miss = penalty_at(penalty, spot->point);
    spot->rise = 2 * candidate.score.cost - miss * miss - probe->likelihood->least;
    const double gain = before - candidate.score.cost;
    /* Far above the threshold, the precise height does not matter. */
    if (candidate.converged || gain < fmax(settled_gain, penalty->measure ? 0.01 * spot->rise : 0))
      return;
  }
}

typedef struct {
  const ifit_likelihood *likelihood;
  ifit_progress *progress;
  ifit_probe_task *task;
  void *context;
  atomic_bool failed;
} probing;

static void take_tasks(void *context, ifit_shared_loop *loop) {
  probing *all = context;
  ifit_probe probe = {0};
  for (size_t index = 0; ifit_next_index(loop, &index);) {
    if (!probe.likelihood && !ifit_probe_open(&probe, all->likelihood, all->progress))
      all->failed = true;
    probe.penalty = (ifit_penalty){0};
    if (!all->failed && !ifit_should_stop(all->progress))
      all->task(&probe, all->context, (int)index);
    ifit_progress_task_done(all->progress);
  }
  ifit_evaluator_close(&probe.evaluator);
}

bool ifit_probe_each(const ifit_likelihood *likelihood, int threads, ifit_progress *progress,
                     ifit_probe_task *task, void *context, int count) {
  probing all = {likelihood, progress, task, context};
  ifit_parallel_share(threads, (size_t)count, take_tasks, &all);
  return !all.failed;
}
