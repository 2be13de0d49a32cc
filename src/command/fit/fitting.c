#include "command/fit/fitting.h"

#include "command/fit/assess.h"
#include "command/fit/draws_result.h"
#include "command/fit/fit_result.h"
#include "command/fit/sampling.h"
#include "command/rig/budget.h"
#include "command/rig/doubt.h"
#include "command/rig/entries.h"
#include "command/rig/look.h"
#include "command/specimens/results.h"
#include "command/specimens/scatter.h"
#include "core/algebra.h"
#include "solve/evaluator.h"

#include <math.h>

/* A move by z standard deviations costs z^2 / 2. These are the costs of next to no move, of a fifth
 * of a deviation and of a whole one. */
static const double no_cost = 1e-6, slight_cost = 0.02, one_deviation = 0.5;

/* A gain in cost that does not change how a law compares with another. */
static const double brief_resolution = 0.02;

/* A share above this is as good as the whole. */
static const double nearly_whole = 0.9999;

/* Residuals that differ by this chi-squared have optima within a tenth of a deviation. */
static const double faithful = 0.01;

static bool pose(ifit_fitting *f) {
  return ifit_plan_objective(&f->plan, IFIT_ROUGH, IFIT_ROUGH_TOLERANCE, &f->rough) &&
         ifit_plan_objective(&f->plan, IFIT_FINE, IFIT_FINE_TOLERANCE, &f->fine) &&
         ifit_plan_objective(&f->plan, IFIT_EXACT, IFIT_FINE_TOLERANCE, &f->exact);
}

bool ifit_fitting_search(ifit_fitting *f, ifit_error *error) {
  ifit_plan *plan = &f->plan;
  f->start = IFIT_NEW(&plan->arena, double, plan->map.dimension);
  if (!f->start || !pose(f))
    return ifit_no_memory(error);
  f->solved = &f->fine;
  f->progress.reserved = ifit_share_for_sampling(plan);
  f->search = (ifit_search){.rough = &f->rough.problem,
                            .fine = &f->fine.problem,
                            .solver = plan->settings.solver,
                            .place = ifit_map_place,
                            .place_context = &plan->map,
                            .sampled = plan->map.whole_law.dimension,
                            .start = ifit_map_start(&plan->map, f->start) ? f->start : NULL,
                            .brief = f->brief,
                            .resolution = f->brief ? brief_resolution : 0,
                            .seed = plan->settings.seed,
                            .threads = plan->settings.threads,
                            .progress = &f->progress,
                            .arena = &plan->arena};
  return ifit_search_run(&f->search, &f->solution.found, error);
}

/* The floors of the noise stay as they were, since a comparison has made them the same for all. */
static bool search_again(ifit_fitting *f, const ifit_contact *suggested, ifit_error *error) {
  ifit_plan *plan = &f->plan;
  ifit_found *found = &f->solution.found;
  const size_t matchable = plan->matchable;
  const long evaluations = found->evaluations;
  if (!ifit_plan_take_law(plan, plan->law, error))
    return false;
  plan->matchable = matchable;
  if (!ifit_fitting_search(f, error))
    return false;
  found->evaluations += evaluations;
  if (!suggested->law)
    return true;
  double *point = IFIT_NEW(&plan->arena, double, plan->map.dimension);
  if (!point)
    return ifit_no_memory(error);
  ifit_map_locate(&plan->map, suggested->base, point);
  return ifit_search_also(&f->search, point, found, error);
}

bool ifit_fitting_allow_for_rig(ifit_fitting *const *fittings, size_t count, ifit_error *error) {
  bool stopped = count == 0;
  for (size_t i = 0; i < count; i++)
    stopped |= fittings[i]->progress.stopped;
  if (stopped)
    return true;
  ifit_rig_witness *witnesses = IFIT_NEW(&fittings[0]->plan.arena, ifit_rig_witness, count);
  if (!witnesses)
    return ifit_no_memory(error);
  for (size_t i = 0; i < count; i++) {
    const ifit_candidate *best = &fittings[i]->solution.found.best;
    witnesses[i] = (ifit_rig_witness){&fittings[i]->plan, best->point, best->score.cost};
  }
  bool changed = false, done = ifit_look_for_rig(witnesses, count, &changed, error);
  for (size_t i = 0; i < count && changed && done; i++)
    done = search_again(fittings[i], &witnesses[i].suggested, error);
  return done;
}

bool ifit_fitting_allow_for_specimens(ifit_fitting *f, ifit_error *error) {
  ifit_found *found = &f->solution.found;
  bool changed = false;
  f->specimens = (ifit_specimen_trial){&f->plan, &f->progress};
  if (!ifit_allow_for_scatter(&f->specimens, found, &changed) || (changed && !pose(f)))
    return ifit_no_memory(error);
  return !changed || ifit_search_refine(&f->search, &f->fine.problem, found, error);
}

/* `noise` is that of every group of the fine problem. Returns whether the errors changed. */
static bool reweigh_experiment(ifit_fitting *f, size_t index, const ifit_noise *noise) {
  ifit_experiment *experiment = &f->plan.parts[index].experiment;
  if (experiment->validates || !experiment->kind->reweigh)
    return false;
  const double *best = f->solution.found.best.point;
  ifit_contact contact;
  ifit_map_shared_contact(&f->plan.map, best, &contact);
  ifit_map_own_contact(&f->plan.map, index, best, &contact);
  const ifit_span *span = &f->fine.spans[index];
  double levels[IFIT_MAX_GROUPS];
  for (int g = 0; g < span->group_count; g++)
    levels[g] = noise[span->first_group + g].level;
  return ifit_experiment_reweigh(experiment, &contact, levels);
}

bool ifit_fitting_reweigh(ifit_fitting *f, bool *changed, ifit_error *error) {
  ifit_evaluator evaluator;
  const bool opened = ifit_evaluator_open(&evaluator, &f->fine.problem, NULL);
  *changed = false;
  if (opened && isfinite(ifit_move_to(&evaluator, f->solution.found.best.point).cost))
    for (size_t i = 0; i < f->plan.part_count; i++)
      *changed |= reweigh_experiment(f, i, evaluator.noise);
  ifit_evaluator_close(&evaluator);
  return opened || ifit_no_memory(error);
}

/* Settles at the best point, and returns its held cost plus a margin. */
static double cost_limit(ifit_evaluator *evaluator, const double *best, double margin) {
  ifit_move_to(evaluator, best);
  return ifit_held_score(evaluator, evaluator->here).cost + margin;
}

/* Sets one coordinate of a point, unless that breaks a constraint or takes the cost over a limit.
 */
static bool try_setting(ifit_evaluator *evaluator, double *coordinate, double value,
                        const double *point, double limit) {
  const double before = *coordinate;
  *coordinate = value;
  const ifit_score score = ifit_try_point(evaluator, point);
  const bool allowed = score.violation <= IFIT_FEASIBLE && score.cost <= limit;
  *coordinate = allowed ? value : before;
  return allowed;
}

/* A stiffness that has no effect drifts in the search. It goes back to where it began. */
static void recall_stiffness(ifit_fitting *f, ifit_evaluator *evaluator) {
  const ifit_map *map = &f->plan.map;
  const int j = ifit_map_coordinate(map, ifit_stiffness_slot(ifit_map_law(map)));
  double *best = f->solution.found.best.point;
  if (j >= 0)
    try_setting(evaluator, &best[j], f->start[j], best, cost_limit(evaluator, best, no_cost));
}

/* What the data cannot tell from nothing at all is set to its bound, so that the law is the simpler
 * one. Amounts together may have a slight cost, and a share that is nearly whole a little more. */
static void drop_needless_terms(ifit_fitting *f, ifit_evaluator *evaluator) {
  const ifit_map *map = &f->plan.map;
  const ifit_law *law = ifit_map_law(map);
  double *best = f->solution.found.best.point;
  double limit = cost_limit(evaluator, best, slight_cost);
  for (int i = 0; i < law->parameter_count; i++) {
    const int slot = map->law.order[i], j = ifit_map_coordinate(map, slot);
    const ifit_nature nature = law->parameters[slot].nature;
    if (j < 0)
      continue;
    if (nature >= IFIT_AMOUNT && best[j] != 0)
      try_setting(evaluator, &best[j], 0, best, limit);
    if (nature == IFIT_SHARE && best[j] > nearly_whole * map->upper[j] &&
        try_setting(evaluator, &best[j], map->upper[j], best, limit + one_deviation))
      limit = cost_limit(evaluator, best, slight_cost);
  }
}

static bool simplify(ifit_fitting *f, ifit_error *error) {
  ifit_evaluator evaluator;
  const bool opened = ifit_evaluator_open(&evaluator, &f->solved->problem, NULL);
  if (opened) {
    recall_stiffness(f, &evaluator);
    drop_needless_terms(f, &evaluator);
  }
  ifit_evaluator_close(&evaluator);
  return opened || ifit_no_memory(error);
}

/* Scores the best point on the exact data, and turns to those if the search's approximation could
 * have moved the optimum. */
static bool verify(ifit_fitting *f, ifit_error *error) {
  ifit_candidate *best = &f->solution.found.best;
  ifit_evaluator fine, exact;
  bool opened = ifit_evaluator_open(&fine, &f->fine.problem, NULL);
  opened = ifit_evaluator_open(&exact, &f->exact.problem, NULL) && opened;
  if (opened) {
    best->score = ifit_move_to(&exact, best->point);
    const size_t count = f->exact.problem.residual_count;
    double squares = fine.width == exact.width ? 0 : INFINITY;
    ifit_evaluate(&fine, best->point, squares == 0, fine.here);
    for (size_t i = 0; i < count && isfinite(squares); i++)
      squares += exact.weights[i] * pow(exact.here[i] - fine.here[i], 2);
    f->solved = squares < faithful ? f->solved : &f->exact;
    ifit_copy(f->solution.constraints, exact.here + count, exact.width - count);
  }
  ifit_evaluator_close(&fine);
  ifit_evaluator_close(&exact);
  return opened || ifit_no_memory(error);
}

static bool check_feasible(const ifit_fitting *f, ifit_error *error) {
  const ifit_plan *plan = &f->plan;
  const ifit_score score = f->solution.found.best.score;
  const bool limited = plan->law->limited;
  if (score.violation <= IFIT_FEASIBLE)
    return true;
  if (f->progress.stopped)
    return ifit_fail(error,
                     "the fit was interrupted before it found a law that meets the constraints");
  if (!isfinite(score.cost) && limited)
    return ifit_reject(error, "no admissible law that can be simulated is left within --fix "
                              "and --bound; check their values and units");
  if (!isfinite(score.cost))
    return ifit_fail(error,
                     "no law could be simulated at the scales of these data; check their units");
  ifit_text names = {0};
  for (int c = 0; c < plan->law->constraints.count; c++) {
    const ifit_setting *s = plan->law->constraints.items[c].setting;
    if (f->solution.constraints[c] > -IFIT_ACTIVE)
      ifit_text_printf(&names, "%s%s \"%s%s%.200s\"", names.length ? " and " : "", s->origin,
                       s->name, *s->name ? "=" : "", s->value);
  }
  (void)ifit_reject(error,
                    "the constraints cannot be met: no admissible %s law%s was found with %s",
                    ifit_map_law(&plan->map)->name, limited ? " within --fix and --bound" : "",
                    ifit_text_view(&names));
  ifit_text_free(&names);
  return false;
}

static bool settle(ifit_fitting *f, ifit_error *error) {
  return simplify(f, error) && verify(f, error);
}

/* Simplifying may cost a little, and so may the search's approximation. Neither may leave the fit
 * behind a point that it was given. */
static bool catch_up(ifit_fitting *f, ifit_error *error) {
  ifit_candidate *best = &f->solution.found.best;
  ifit_evaluator exact;
  const bool opened = ifit_evaluator_open(&exact, &f->exact.problem, NULL);
  bool moved = false;
  for (int i = 0; i < f->given_count && opened; i++) {
    const ifit_score score = ifit_move_to(&exact, f->given[i]);
    if (!ifit_is_better(score, best->score))
      continue;
    ifit_copy(best->point, f->given[i], f->plan.map.dimension);
    best->score = score;
    moved = true;
  }
  ifit_evaluator_close(&exact);
  if (!opened)
    return ifit_no_memory(error);
  return !moved || verify(f, error);
}

static bool converge(ifit_fitting *f, bool reweighed, ifit_error *error) {
  ifit_found *found = &f->solution.found;
  if (reweighed && !ifit_search_refine(&f->search, &f->fine.problem, found, error))
    return false;
  for (int i = 0; i < f->given_count; i++)
    if (!ifit_search_also(&f->search, f->given[i], found, error))
      return false;
  if (!settle(f, error))
    return false;
  if (f->solved == &f->exact && !f->progress.stopped) {
    if (!ifit_search_refine(&f->search, &f->exact.problem, found, error) || !settle(f, error))
      return false;
  }
  return f->given_count == 0 || catch_up(f, error);
}

bool ifit_fitting_converge(ifit_fitting *f, bool reweighed, ifit_error *error) {
  if (!converge(f, reweighed, error))
    return false;
  f->solution.finished = !f->progress.stopped;
  return check_feasible(f, error) &&
         ifit_free_rig_doubts(&f->plan, &f->fine, &f->exact, &f->solution.found, error);
}

bool ifit_fitting_assess(ifit_fitting *f, ifit_error *error) {
  return ifit_assess(&f->plan, f->solved, &f->progress, &f->solution, error);
}

bool ifit_fitting_describe(ifit_fitting *f, ifit_fit_result *fit, ifit_arena *arena,
                           ifit_error *error) {
  ifit_warn_of_rig(&f->plan, &f->solution);
  const bool built = ifit_fit_result_build(fit, &f->plan, &f->solution, arena, error);
  return built && ((ifit_add_specimens(fit, &f->specimens, &f->solution, arena) &&
                    ifit_add_rig_entries(fit, &f->plan, f->solved, &f->solution, arena) &&
                    ifit_add_budget(fit, &f->fine, &f->solution, arena) &&
                    ifit_add_draws(fit, &f->plan, &f->solution, arena)) ||
                   ifit_no_memory(error));
}

bool ifit_fitting_run(ifit_fitting *f, ifit_fit_result *fit, ifit_arena *arena, ifit_error *error) {
  bool reweighed = false;
  if (!ifit_fitting_search(f, error) || !ifit_fitting_allow_for_rig(&f, 1, error) ||
      !ifit_fitting_allow_for_specimens(f, error) || !ifit_fitting_reweigh(f, &reweighed, error))
    return false;
  return ifit_fitting_converge(f, reweighed, error) && ifit_fitting_assess(f, error) &&
         ifit_fitting_describe(f, fit, arena, error);
}
