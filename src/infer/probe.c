/* A likelihood as a problem for the least-squares solver. */
#include "infer/likelihood.h"
#include "solve/local.h"

#include <math.h>
#include <string.h>

static size_t inner_width(const ifit_problem *inner) {
  return inner->residual_count + (size_t)inner->constraint_count;
}

/* The inner problem's rows come first in the scratch, padded to keep its own aligned. */
static size_t rows_size(const ifit_problem *inner) {
  return (inner_width(inner) + 1) / 2 * 2 * IFIT_MAX_DIMENSION * sizeof(double);
}

static void weigh_row(const ifit_likelihood *l, const double *inner, double *row) {
  const size_t count = l->inner->residual_count, n = l->basis ? (size_t)l->inner->dimension : 0;
  double along[IFIT_MAX_DIMENSION] = {0}, added[IFIT_MAX_DIMENSION];
  for (size_t i = 0; i < count; i++) {
    row[i] = l->strength[i] * (inner[i] - l->centre[i]);
    for (size_t k = 0; k < n; k++)
      along[k] += l->basis[i * n + k] * row[i];
  }
  for (size_t k = 0; k < n; k++)
    added[k] = ifit_dot(l->stretch.at[k], along, n);
  for (size_t i = 0; i < count; i++)
    row[i] += l->anchor[i] + (n > 0 ? ifit_dot(l->basis + i * n, added, n) : 0);
}

/* The spring's residual. */
static double pull_at(const ifit_spring *spring, const ifit_point *point) {
  return spring->measure
             ? spring->stiffness * (spring->measure(spring->context, point) - spring->target)
             : 0;
}

/* A row is the residuals, the spring and the constraints. */
static void evaluate(const void *context, void *scratch, const ifit_point *points, int count,
                     double *rows) {
  const ifit_probe *probe = context;
  const ifit_problem *inner = probe->likelihood->inner;
  const size_t residuals = inner->residual_count, width = inner_width(inner);
  double *from = scratch;
  inner->evaluate(inner->context, (char *)scratch + rows_size(inner), points, count, from);
  for (int i = 0; i < count; i++, from += width, rows += width + 1) {
    weigh_row(probe->likelihood, from, rows);
    rows[residuals] = pull_at(&probe->spring, &points[i]);
    memcpy(rows + residuals + 1, from + residuals, (width - residuals) * sizeof *rows);
  }
}

bool ifit_probe_open(ifit_probe *probe, const ifit_likelihood *likelihood,
                     ifit_progress *progress) {
  const ifit_problem *inner = likelihood->inner;
  const size_t count = inner->residual_count + 1;
  *probe = (ifit_probe){likelihood, .group = {count, (double)count, 1, 1, .noise_known = true},
                        .problem = *inner};
  ifit_problem *problem = &probe->problem;
  problem->residual_count = count;
  problem->group_count = 1;
  problem->groups = &probe->group;
  problem->loss = IFIT_SQUARES;
  problem->evaluate = evaluate;
  problem->context = probe;
  problem->scratch_size += rows_size(inner);
  return ifit_evaluator_open(&probe->evaluator, problem, progress);
}

static double rise_of(const ifit_probe *probe, const double *row) {
  const size_t count = probe->likelihood->inner->residual_count;
  const double rise = ifit_dot(row, row, count) - probe->likelihood->least;
  bool allowed = isfinite(rise);
  for (size_t i = count + 1; i < probe->evaluator.width; i++)
    allowed &= row[i] <= IFIT_ACTIVE;
  return allowed ? rise : INFINITY;
}

void ifit_probe_spots(ifit_probe *probe, ifit_spot *spots, int count) {
  ifit_evaluator *evaluator = &probe->evaluator;
  for (int first = 0; first < count; first += IFIT_MAX_DIMENSION) {
    const int batch = count - first < IFIT_MAX_DIMENSION ? count - first : IFIT_MAX_DIMENSION;
    ifit_point points[IFIT_MAX_DIMENSION];
    for (int i = 0; i < batch; i++) {
      double *at = spots[first + i].point.at;
      for (int j = 0; j < probe->problem.dimension; j++)
        at[j] = fmax(0, fmin(probe->problem.upper.at[j], at[j]));
      points[i] = spots[first + i].point;
    }
    ifit_evaluate(evaluator, points, batch, evaluator->slopes);
    for (int i = 0; i < batch; i++)
      spots[first + i].rise = rise_of(probe, evaluator->slopes + (size_t)i * evaluator->width);
  }
}

double ifit_probe_distance(ifit_probe *probe, const ifit_point *point) {
  double *row = probe->evaluator.trial, sum = 0;
  ifit_evaluate(&probe->evaluator, point, 1, row);
  for (size_t i = 0; i < probe->likelihood->inner->residual_count; i++)
    sum += pow(row[i] - probe->likelihood->anchor[i], 2);
  return isfinite(sum) ? sum : INFINITY;
}

static bool is_enough(const ifit_probe *probe, const ifit_spot *spot, double enough) {
  return spot->rise < enough && fabs(pull_at(&probe->spring, &spot->point)) < 1;
}

void ifit_probe_descend(ifit_probe *probe, ifit_spot *spot, int rounds, double enough) {
  ifit_candidate candidate = {spot->point, {INFINITY}, .damping = 0.03};
  for (int round = 0; round < rounds && !is_enough(probe, spot, enough); round++) {
    const double before = candidate.score.cost;
    ifit_least_squares(&probe->evaluator, &candidate, (ifit_effort){1});
    spot->point = candidate.point;
    if (!isfinite(candidate.score.cost) || candidate.score.violation > IFIT_ACTIVE) {
      spot->rise = INFINITY;
      return;
    }
    const ifit_spring *spring = &probe->spring;
    const double pull = pull_at(spring, &spot->point);
    spot->rise = 2 * candidate.score.cost - pull * pull - probe->likelihood->least;
    const double gain = before - candidate.score.cost;
    /* Far above the threshold, the precise height does not matter. */
    if (candidate.converged || gain < fmax(0.01, spring->measure ? 0.01 * spot->rise : 0))
      return;
  }
}

bool ifit_probe_each(const ifit_likelihood *likelihood, int threads, ifit_progress *progress,
                     ifit_probe_task *task, void *context, int count) {
  atomic_bool opened = true;
#pragma omp parallel num_threads(threads)
  {
    ifit_probe probe = {0};
#pragma omp for schedule(dynamic) nowait
    for (int index = 0; index < count; index++) {
      if (!probe.likelihood && !ifit_probe_open(&probe, likelihood, progress))
        opened = false;
      probe.spring = (ifit_spring){0};
      if (opened && !ifit_should_stop(progress))
        task(&probe, context, index);
      ifit_progress_task_done(progress);
    }
    ifit_evaluator_close(&probe.evaluator);
  }
  return opened;
}
