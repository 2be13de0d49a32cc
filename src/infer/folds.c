#include "infer/folds.h"

#include "core/algebra.h"
#include "core/parallel.h"
#include "solve/least_squares.h"

#include <math.h>

static const ifit_effort refit_effort = {30, 0.05};

/* The problem without the residuals of one fold. */
typedef struct {
  ifit_problem problem;
  const ifit_folds *folds;
  int left_out;
} remainder_problem;

/* The scratch holds the whole problem's rows, and then its own scratch. */
static void evaluate(const void *context, void *scratch, const double *points, int count,
                     double *rows) {
  const remainder_problem *rest = context;
  const ifit_problem *whole = rest->folds->problem;
  const size_t width = ifit_row_width(whole);
  double *full = scratch;
  whole->evaluate(whole->context, full + IFIT_BATCH * width, points, count, full);
  for (int p = 0; p < count; p++, full += width)
    for (size_t i = 0; i < width; i++)
      if (i >= whole->residual_count || rest->folds->fold[i] != rest->left_out)
        *rows++ = full[i];
}

static bool leave_out(remainder_problem *rest, ifit_arena *arena) {
  const ifit_problem *whole = rest->folds->problem;
  ifit_group *groups = IFIT_NEW(arena, ifit_group, (size_t)whole->group_count);
  ifit_problem *problem = &rest->problem;
  *problem = ifit_wrapped_problem(whole, evaluate, rest);
  problem->groups = groups;
  problem->group_count = 0;
  problem->residual_count = 0;
  problem->scratch_size += IFIT_BATCH * ifit_row_width(whole) * sizeof(double);
  const int *fold = rest->folds->fold;
  for (int g = 0; g < whole->group_count && groups; g++) {
    ifit_group group = whole->groups[g];
    size_t kept = 0;
    for (size_t i = 0; i < group.count; i++)
      kept += *fold++ != rest->left_out;
    group.points *= (double)kept / (double)group.count;
    group.count = kept;
    problem->residual_count += kept;
    if (kept > 0)
      groups[problem->group_count++] = group;
  }
  return groups != NULL;
}

/* Refits, and writes the fold's residuals. */
static void predict(const remainder_problem *rest, ifit_evaluator *evaluator, double *point,
                    double *row) {
  const ifit_folds *folds = rest->folds;
  const ifit_problem *whole = folds->problem;
  const size_t kept = rest->problem.residual_count;
  const bool possible = kept > 0 && kept >= (size_t)folds->parameters;
  ifit_candidate refit = {point};
  ifit_copy(point, folds->optimum, whole->dimension);
  if (possible) {
    ifit_least_squares(evaluator, &refit, refit_effort);
    ifit_evaluate(evaluator, point, 1, evaluator->trial);
  }
  const double *full = evaluator->scratch;
  for (size_t i = 0; i < whole->residual_count; i++)
    if (folds->fold[i] == rest->left_out)
      row[i] = possible ? full[i] : NAN;
}

static bool run_fold(const ifit_folds *folds, int fold, double *row) {
  remainder_problem rest = {.folds = folds, .left_out = fold};
  ifit_arena arena = {0};
  ifit_evaluator evaluator = {0};
  double *point = IFIT_NEW(&arena, double, folds->problem->dimension);
  bool ready = point && leave_out(&rest, &arena);
  if (ready && rest.problem.residual_count < folds->problem->residual_count) {
    ready = ifit_evaluator_open(&evaluator, &rest.problem, folds->progress);
    if (ready)
      predict(&rest, &evaluator, point, row);
  }
  ifit_evaluator_close(&evaluator);
  ifit_arena_free(&arena);
  return ready;
}

typedef struct {
  const ifit_folds *folds;
  double *row;
  atomic_bool failed;
} validation;

static void take_fold(void *context, size_t fold) {
  validation *all = context;
  if (!run_fold(all->folds, (int)fold, all->row))
    all->failed = true;
}

bool ifit_cross_validate(const ifit_folds *folds, double *row) {
  validation all = {folds};
  all.row = row;
  ifit_parallel_for(folds->threads, IFIT_FOLDS, take_fold, &all);
  return !all.failed;
}
