/* Runs a study: search, check against the exact data, intervals, result. */
#include "command/fit/fitting.h"
#include "io/json.h"

#include <math.h>
#include <stdlib.h>

static const double rough_tolerance = 1e-4, fine_tolerance = 3e-7;

bool ifit_fitting_search(ifit_fitting *f, ifit_error *error) {
  ifit_plan *plan = &f->plan;
  f->solved = &f->fine;
  f->search = (ifit_search){.rough = &f->rough.problem,
                            .fine = &f->fine.problem,
                            .solver = plan->solver,
                            .place = ifit_space_place,
                            .place_context = &plan->space,
                            .start = ifit_space_start(&plan->space, &f->start) ? &f->start : NULL,
                            .seed = (uint64_t)plan->seed,
                            .threads = plan->threads,
                            .progress = &f->progress};
  return ifit_objective_init(&f->rough, plan, IFIT_ROUGH, rough_tolerance, error) &&
         ifit_objective_init(&f->fine, plan, IFIT_FINE, fine_tolerance, error) &&
         ifit_objective_init(&f->exact, plan, IFIT_EXACT, fine_tolerance, error) &&
         ifit_search_run(&f->search, &f->solution.found, error);
}

bool ifit_fitting_reweigh(ifit_fitting *f, bool *changed, ifit_error *error) {
  ifit_found *found = &f->solution.found;
  ifit_evaluator evaluator;
  const bool opened = ifit_evaluator_open(&evaluator, &f->fine.problem, NULL);
  *changed = false;
  if (opened && isfinite(ifit_move_to(&evaluator, &found->best.point).cost)) {
    ifit_contact contact;
    ifit_space_contact(&f->plan.space, &found->best.point, &contact);
    const ifit_noise *noise = evaluator.noise;
    for (size_t i = 0; i < f->plan.part_count; i++) {
      ifit_experiment *experiment = &f->plan.parts[i].experiment;
      double levels[IFIT_MAX_GROUPS];
      for (int g = 0; g < experiment->layout[IFIT_FINE].group_count && !experiment->validates; g++)
        levels[g] = noise++->level;
      if (experiment->kind->reweigh && !experiment->validates)
        *changed |= experiment->kind->reweigh(experiment, &contact, levels);
    }
  }
  ifit_evaluator_close(&evaluator);
  return opened || ifit_no_memory(error);
}

/* Settles at the best point, and returns its held cost plus a margin. */
static double cost_limit(ifit_evaluator *evaluator, const ifit_point *best, double margin) {
  ifit_move_to(evaluator, best);
  return ifit_held_score(evaluator, evaluator->here).cost + margin;
}

static bool is_within(ifit_score score, double limit) {
  return score.violation <= IFIT_FEASIBLE && score.cost <= limit;
}

/* A stiffness that has no effect drifts in the search. It goes back to where it began. */
static void recall_stiffness(ifit_fitting *f, ifit_evaluator *evaluator) {
  const int j = f->plan.space.coordinate[ifit_stiffness_slot(f->plan.limits.blank.law)];
  ifit_point *best = &f->solution.found.best.point, begun = *best;
  if (j < 0)
    return;
  begun.at[j] = f->start.at[j];
  const double limit = cost_limit(evaluator, best, 1e-6);
  if (is_within(ifit_try_point(evaluator, &begun), limit))
    *best = begun;
}

/* What the data cannot tell from nothing at all is set to its bound, so that the law is the simpler
 * one. Amounts together may cost what a fifth of a standard deviation does, and a share that is
 * within a ten-thousandth of the whole may cost what one does. */
static bool simplify(ifit_fitting *f, ifit_error *error) {
  const ifit_space *space = &f->plan.space;
  const ifit_law *law = f->plan.limits.blank.law;
  ifit_point *best = &f->solution.found.best.point;
  ifit_evaluator evaluator;
  const bool opened = ifit_evaluator_open(&evaluator, &f->solved->problem, NULL);
  if (opened)
    recall_stiffness(f, &evaluator);
  double limit = opened ? cost_limit(&evaluator, best, 0.02) : 0;
  for (int i = 0; i < law->parameter_count && opened; i++) {
    const int j = space->coordinate[space->order[i]];
    const ifit_nature nature = law->parameters[space->order[i]].nature;
    const bool whole = j >= 0 && nature == IFIT_SHARE && best->at[j] > 0.9999 * space->upper.at[j];
    if (!whole && (j < 0 || nature < IFIT_AMOUNT || best->at[j] == 0))
      continue;
    ifit_point simpler = *best;
    simpler.at[j] = whole ? space->upper.at[j] : 0;
    if (!is_within(ifit_try_point(&evaluator, &simpler), limit + (whole ? 0.5 : 0)))
      continue;
    *best = simpler;
    limit = whole ? cost_limit(&evaluator, best, 0.02) : limit;
  }
  ifit_evaluator_close(&evaluator);
  return opened || ifit_no_memory(error);
}

/* Scores the best point on the exact data, and turns to those if the search's approximation could
 * have moved the optimum by a tenth of a standard deviation. */
static bool verify(ifit_fitting *f, ifit_error *error) {
  ifit_candidate *best = &f->solution.found.best;
  ifit_evaluator fine, exact;
  bool opened = ifit_evaluator_open(&fine, &f->fine.problem, NULL);
  opened = ifit_evaluator_open(&exact, &f->exact.problem, NULL) && opened;
  if (opened) {
    best->score = ifit_move_to(&exact, &best->point);
    const size_t count = f->exact.problem.residual_count;
    double squares = fine.width == exact.width ? 0 : INFINITY;
    ifit_evaluate(&fine, &best->point, squares == 0, fine.here);
    for (size_t i = 0; i < count && isfinite(squares); i++)
      squares += exact.weights[i] * pow(exact.here[i] - fine.here[i], 2);
    f->solved = squares < 0.01 ? f->solved : &f->exact;
    for (size_t i = count; i < exact.width; i++)
      f->solution.constraints[i - count] = exact.here[i];
  }
  ifit_evaluator_close(&fine);
  ifit_evaluator_close(&exact);
  return opened || ifit_no_memory(error);
}

static bool check_feasible(const ifit_fitting *f, ifit_error *error) {
  const ifit_plan *plan = &f->plan;
  const ifit_score score = f->solution.found.best.score;
  const bool limited =
      ifit_options_get(&plan->options, "fix") || ifit_options_get(&plan->options, "bound");
  if (score.violation <= IFIT_FEASIBLE)
    return true;
  if (f->progress.stopped)
    return ifit_fail(error,
                     "the fit was interrupted before it found a law that meets the constraints");
  if (!isfinite(score.cost))
    return limited
               ? ifit_reject(error, "no admissible law that can be simulated is left within --fix "
                                    "and --bound; check their values and units")
               : ifit_fail(
                     error,
                     "no law could be simulated at the scales of these data; check their units");
  ifit_text names = {0};
  for (int c = 0; c < plan->constraints.count; c++) {
    const ifit_setting *s = plan->constraints.items[c].setting;
    if (f->solution.constraints[c] > -IFIT_ACTIVE)
      ifit_text_printf(&names, "%s%s \"%s%s%.200s\"", names.length ? " and " : "", s->origin,
                       s->name, *s->name ? "=" : "", s->value);
  }
  (void)ifit_reject(error,
                    "the constraints cannot be met: no admissible %s law%s was found with %s",
                    plan->limits.blank.law->name, limited ? " within --fix and --bound" : "",
                    ifit_text_view(&names));
  ifit_text_free(&names);
  return false;
}

static bool settle(ifit_fitting *f, ifit_error *error) {
  return simplify(f, error) && verify(f, error);
}

static bool record(ifit_fitting *f, ifit_error *error) {
  f->json = ifit_record_fit(&f->plan, &f->solution, error);
  return f->json != NULL;
}

/* One thread leads, and the others take the pieces that the integrator offers. */
static bool with_helpers(bool (*stage)(ifit_fitting *, ifit_error *), ifit_fitting *f,
                         ifit_error *error) {
  bool done = false;
#pragma omp parallel num_threads(f->plan.threads)
#pragma omp master
  done = stage(f, error);
  return done;
}

/* Simplifying may cost a little, and so may the search's approximation. Neither may leave the fit
 * behind a point that it was given. */
static bool catch_up(ifit_fitting *f, ifit_error *error) {
  ifit_candidate *best = &f->solution.found.best;
  ifit_evaluator exact;
  const bool opened = ifit_evaluator_open(&exact, &f->exact.problem, NULL);
  bool moved = false;
  for (int i = 0; i < f->given_count && opened; i++) {
    const ifit_score score = ifit_move_to(&exact, &f->given[i]);
    if (!ifit_is_better(score, best->score))
      continue;
    best->point = f->given[i];
    best->score = score;
    moved = true;
  }
  ifit_evaluator_close(&exact);
  return (opened || ifit_no_memory(error)) && (!moved || verify(f, error));
}

static bool converge(ifit_fitting *f, bool reweighed, ifit_error *error) {
  ifit_found *found = &f->solution.found;
  if (reweighed && !ifit_search_refine(&f->search, &f->fine.problem, found, error))
    return false;
  for (int i = 0; i < f->given_count; i++)
    if (!ifit_search_also(&f->search, &f->given[i], found, error))
      return false;
  if (!with_helpers(settle, f, error))
    return false;
  if (f->solved == &f->exact && !f->progress.stopped &&
      !(ifit_search_refine(&f->search, &f->exact.problem, found, error) &&
        with_helpers(settle, f, error)))
    return false;
  return f->given_count == 0 || with_helpers(catch_up, f, error);
}

bool ifit_fitting_finish(ifit_fitting *f, bool reweighed, ifit_error *error) {
  if (!converge(f, reweighed, error))
    return false;
  f->solution.finished = !f->progress.stopped;
  return check_feasible(f, error) &&
         ifit_assess(&f->plan, f->solved, &f->progress, &f->solution, error) &&
         with_helpers(record, f, error);
}

static bool solve(ifit_fitting *f, const ifit_options *flags, ifit_error *error) {
  f->progress.handler = flags ? flags->on_progress : NULL;
  f->progress.context = flags ? flags->progress_context : NULL;
  bool reweighed = false;
  return ifit_fitting_search(f, error) && ifit_fitting_reweigh(f, &reweighed, error) &&
         ifit_fitting_finish(f, reweighed, error);
}

static ifit_result *begin_result(const ifit_plan *plan, ifit_error *error) {
  ifit_result *result = calloc(1, sizeof *result);
  if (result) {
    const ifit_setting *out = ifit_options_get(&plan->options, "out");
    result->threads = plan->threads;
    result->folder = out ? ifit_arena_printf(&result->arena, "%s", out->value)
                         : ifit_default_folder(ifit_study_name(plan->study), &result->arena);
    result->inputs = IFIT_NEW(&result->arena, const char *, 2 * plan->part_count + 1);
    ifit_result_add_input(result, plan->study->path);
    for (size_t i = 0; i < plan->part_count; i++) {
      const ifit_setting *push = ifit_options_get(&plan->parts[i].options, "push-table");
      ifit_result_add_input(result, plan->parts[i].entry->path);
      ifit_result_add_input(result, push ? push->value : NULL);
    }
  }
  if (result && !result->arena.failed)
    return result;
  ifit_result_free(result);
  (void)ifit_no_memory(error);
  return NULL;
}

ifit_result *ifit_result_prepare(const ifit_plan *plan, ifit_error *error) {
  ifit_result *result = begin_result(plan, error);
  if (!result || !ifit_options_get(&plan->options, "out") ||
      ifit_result_check_folder(result, result->folder, error))
    return result;
  ifit_result_free(result);
  return NULL;
}

ifit_result *ifit_fit(const ifit_study *study, const ifit_options *options, ifit_error *error) {
  ifit_fitting *f = study ? calloc(1, sizeof *f) : NULL;
  if (!f) {
    (void)(study ? ifit_no_memory(error) : ifit_reject(error, "ifit_fit needs a study"));
    return NULL;
  }
  ifit_result *result =
      ifit_plan_make(&f->plan, study, options, error) ? ifit_result_prepare(&f->plan, error) : NULL;
  if (result && solve(f, options, error))
    result->json = f->json;
  if (result && result->json && ifit_result_sync(result, error)) {
    ifit_announce(f->plan.warnings, ifit_options_listener(options));
  } else {
    ifit_result_free(result);
    result = NULL;
  }
  ifit_plan_free(&f->plan);
  free(f);
  return result;
}
