/* From an optimum to what the data say about it. */
#include "study/result.h"

/* Intervals rest on derivatives, which need more digits than the search does. */
static const double interval_tolerance = 1e-9, interval_accuracy = 3e-11;

/* Drops the rivals that fit worse than the best by more than `margin`. */
static bool keep_close_rivals(const ifit_problem *problem, ifit_found *found, double margin) {
  ifit_evaluator evaluator;
  const bool opened = ifit_evaluator_open(&evaluator, problem, NULL);
  if (opened)
    ifit_move_to(&evaluator, &found->best.point);
  const double limit = opened ? ifit_held_score(&evaluator, evaluator.here).cost + margin : 0;
  ifit_rivals *rivals = &found->rivals;
  int kept = 0;
  for (int r = 0; r < rivals->count && opened; r++) {
    const int place = r % IFIT_MAX_DIMENSION, left = rivals->count - r;
    if (place == 0)
      ifit_evaluate(&evaluator, &rivals->points[r],
                    left < IFIT_MAX_DIMENSION ? left : IFIT_MAX_DIMENSION, evaluator.slopes);
    const ifit_score score =
        ifit_held_score(&evaluator, evaluator.slopes + (size_t)place * evaluator.width);
    if (score.violation <= IFIT_FEASIBLE && score.cost <= limit)
      rivals->points[kept++] = rivals->points[r];
  }
  rivals->count = kept;
  ifit_evaluator_close(&evaluator);
  return opened;
}

bool ifit_assess(ifit_plan *plan, const ifit_objective *solved, ifit_progress *progress,
                 ifit_solution *solution, ifit_error *error) {
  const ifit_point *optimum = &solution->found.best.point;
  solution->has_linear = plan->uncertainty != IFIT_NO_INTERVALS && solution->finished;
  if (solution->has_linear) {
    ifit_progress_stage(progress, "intervals", 1, 1);
    ifit_should_stop(progress);
    ifit_objective precise;
    if (!ifit_objective_init(&precise, plan, solved->fidelity, interval_tolerance, error))
      return false;
    /* The same floors as in the search, so that this is the same optimum. */
    precise.problem.groups = solved->problem.groups;
    if (!ifit_linear_build(&solution->linear, &precise.problem, optimum, interval_accuracy) ||
        !keep_close_rivals(&solved->problem, &solution->found, solution->linear.margin))
      return ifit_no_memory(error);
  }
  ifit_space_contact(&plan->space, optimum, &solution->contact);
  ifit_estimate_all(&solution->estimates, &plan->space, optimum,
                    solution->has_linear ? &solution->linear : NULL, &solution->found.rivals);
  return true;
}
