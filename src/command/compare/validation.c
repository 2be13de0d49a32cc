#include "command/compare/validation.h"

#include "command/compare/each.h"
#include "core/algebra.h"
#include "infer/folds.h"
#include "infer/pattern.h"
#include "solve/marginal.h"

#include <math.h>
#include <stdlib.h>

bool ifit_experiment_bands(const ifit_experiment *experiment, ifit_fidelity fidelity, size_t first,
                           size_t count, int bands, int *band) {
  const ifit_layout *layout = &experiment->layout[fidelity];
  double *places = calloc(layout->residual_count, sizeof *places);
  if (!places)
    return false;
  if (experiment->kind->speeds)
    experiment->kind->speeds(experiment, fidelity, places);
  else
    for (size_t i = 0; i < layout->residual_count; i++)
      places[i] = i < layout->groups[0].count ? (double)i : NAN;
  const bool cut = ifit_cut_bands(places + first, count, bands, band);
  free(places);
  return cut;
}

static void leave_out_specimens(const ifit_fitting *f, int *fold) {
  for (size_t i = 0; i < f->plan.part_count; i++) {
    const ifit_span *span = &f->fine.spans[i];
    for (size_t r = 0; r < span->residual_count + span->prior_count; r++)
      fold[span->first_residual + r] = (int)(f->plan.parts->specimens->of_part[i] % IFIT_FOLDS);
    for (size_t r = 0; r < f->plan.map.entries[i].prior_count; r++)
      fold[span->first_residual + span->residual_count + r] = IFIT_NO_BAND;
  }
}

/* Tables go by bands of speed and records whole. The only record of a study goes by blocks, since
 * nothing else may tell what it does. */
static bool assign_folds(const ifit_plan *plan, int *fold) {
  int records = 0, dealt = 0;
  for (size_t i = 0; i < plan->part_count; i++)
    records += ifit_is_fitted_record(&plan->parts[i].experiment);
  for (size_t i = 0; i < plan->part_count; i++) {
    const ifit_experiment *experiment = &plan->parts[i].experiment;
    const size_t count = experiment->layout[IFIT_FINE].residual_count;
    if (experiment->validates)
      continue;
    if (records > 1 && ifit_is_fitted_record(experiment)) {
      for (size_t r = 0; r < count; r++)
        fold[r] = dealt % IFIT_FOLDS;
      dealt++;
    } else if (!ifit_experiment_bands(experiment, IFIT_FINE, 0, count, IFIT_FOLDS, fold)) {
      return false;
    }
    fold += count;
    for (size_t r = 0; r < plan->map.entries[i].prior_count; r++)
      *fold++ = IFIT_NO_BAND;
  }
  return true;
}

/* Of each residual of the fine problem; NULL if memory runs out. */
static int *fold_of_each(ifit_fitting *f) {
  const size_t count = f->fine.problem.residual_count;
  int *fold = IFIT_NEW(&f->plan.arena, int, count);
  for (size_t r = 0; fold && r < count; r++)
    fold[r] = IFIT_NO_BAND;
  if (!fold || !ifit_specimens_are_units(f->plan.parts->specimens))
    return fold && assign_folds(&f->plan, fold) ? fold : NULL;
  leave_out_specimens(f, fold);
  return fold;
}

/* A group's share of the mean square error, in units of its noise. */
static double share_of(const ifit_comparison *c, int g, double spread) {
  return c->groups[g].points / c->points * pow(spread / c->groups[g].noise, 2);
}

/* Of the evaluator's row. NaN if a residual is. A specimen that is left out takes the deviations
 * that suit it, and is charged for them as the population's spread has it. */
static double mean_square(const ifit_comparison *c, const ifit_compared_fit *fit,
                          ifit_evaluator *evaluator) {
  double sum = isfinite(ifit_settle(evaluator).cost) ? 0 : NAN;
  for (int g = 0; g < c->group_count; g++)
    sum += share_of(c, g, evaluator->noise[ifit_group_in(fit, &c->groups[g])].spread);
  const ifit_group *groups = evaluator->problem->groups;
  const double *row = evaluator->here;
  for (int g = 0; g < evaluator->problem->group_count; row += groups[g++].count)
    sum += groups[g].widening > 0 ? ifit_dot(row, row, groups[g].count) / c->points : 0;
  return sum;
}

/* The refits are on averaged data, so what leaving out adds there is added to the exact error. */
static bool validate(const ifit_comparison *c, ifit_compared_fit *fit) {
  ifit_fitting *f = &fit->fitting;
  int *fold = fold_of_each(f);
  ifit_marginal marginal;
  if (!fold || !ifit_marginal_init(&marginal, &f->fine.problem, f->solution.found.best.point,
                                   &f->plan.arena))
    return false;
  const ifit_folds folds = {.problem = &marginal.problem,
                            .optimum = f->solution.found.best.point,
                            .fold = fold,
                            .parameters = fit->merit.parameters -
                                          (fit->merit.searched - (int)f->plan.map.shared),
                            .threads = c->plan.settings.threads,
                            .progress = &f->progress};
  ifit_progress_stage(&f->progress, "validating", 1, 1);
  ifit_evaluator evaluator;
  bool done = ifit_evaluator_open(&evaluator, folds.problem, NULL);
  double total = 0;
  for (int g = 0; g < c->group_count; g++)
    total += share_of(c, g, fit->spreads[g]);
  if (done) {
    ifit_evaluate(&evaluator, folds.optimum, 1, evaluator.here);
    total -= mean_square(c, fit, &evaluator);
    done = ifit_cross_validate(&folds, evaluator.here);
    total += mean_square(c, fit, &evaluator);
  }
  fit->cv_error = c->stopped ? NAN : sqrt(total);
  fit->done = 1;
  ifit_evaluator_close(&evaluator);
  return done;
}

bool ifit_comparison_validate(ifit_comparison *c, ifit_error *error) {
  return ifit_each_law(c, 0, validate) || ifit_no_memory(error);
}
