#include "command/rig/trial.h"

#include "core/algebra.h"
#include "core/statistics.h"
#include "solve/least_squares.h"
#include "solve/search.h"

#include <math.h>

/* Enough to tell a chi-squared to within a unit. */
static const ifit_effort few_steps = {20, 0.1};

/* A descent is taken up again if it has come to call for a tolerance this many times smaller. */
static const double much_finer = 2.5;

double ifit_rig_correlation_factor(const ifit_rig_guess *guess) {
  return ifit_correlation_inflation(guess->correlation - 1 / sqrt((double)guess->count));
}

static bool pose(ifit_rig_trial *trial, ifit_fidelity fidelity, double tolerance,
                 ifit_objective *objective) {
  const ifit_plan *plan = trial->of->plan;
  const ifit_objective_settings settings = {fidelity, tolerance, plan->settings.loss,
                                            plan->matchable};
  return ifit_objective_init(objective, &trial->map, settings, &trial->arena);
}

static bool set_up(ifit_rig_trial *trial, const ifit_rig_guess *guess) {
  const ifit_rig_case *of = trial->of;
  ifit_experiment *experiment = &trial->experiment;
  ifit_experiment_unfilter(experiment);
  experiment->weight = 1;
  memcpy(experiment->rig.terms, guess->rig.terms, sizeof guess->rig.terms);
  const ifit_map_source source = {&trial->only, 1, of->limits, of->constraints,
                                  &of->plan->settings.setup.loading};
  if (!ifit_experiment_declare_rig(experiment, &trial->arena) ||
      !ifit_map_init(&trial->map, &source, &trial->arena, NULL))
    return false;
  trial->point = IFIT_NEW(&trial->arena, double, trial->map.dimension + 1);
  if (!trial->point || !pose(trial, IFIT_FINE, IFIT_FINE_TOLERANCE, &trial->objective))
    return false;
  ifit_map_locate(&trial->map, guess->contact.law ? guess->contact.base : NULL, trial->point);
  ifit_map_set_rig(&trial->map, 0, &guess->values, trial->point);
  return ifit_evaluator_open(&trial->evaluator, &trial->objective.problem, NULL);
}

bool ifit_rig_trial_open(ifit_rig_trial *trial, ifit_rig_case *of, const ifit_rig_guess *guess) {
  *trial = (ifit_rig_trial){of, *of->experiment, &trial->experiment};
  const bool done = set_up(trial, guess);
  of->no_memory |= !done;
  return done;
}

void ifit_rig_trial_close(ifit_rig_trial *trial) {
  ifit_evaluator_close(&trial->evaluator);
  ifit_arena_free(&trial->arena);
}

/* The record is the first group of residuals. Their weights keep outliers from hiding a pattern. */
static void judge_residuals(ifit_evaluator *evaluator, ifit_rig_guess *guess) {
  const ifit_group *group = evaluator->problem->groups;
  double *weighted = evaluator->trial;
  for (size_t i = 0; i < group->count; i++)
    weighted[i] = sqrt(evaluator->weights[i]) * evaluator->here[i];
  guess->count = group->count;
  guess->correlation = ifit_neighbour_correlation(weighted, group->count);
  guess->excess = ifit_dot(weighted, weighted, group->count) / (double)group->count;
  guess->misfit = evaluator->noise->spread / group->scale;
}

ifit_rig_guess ifit_rig_trial_judge(ifit_rig_trial *trial) {
  ifit_rig_guess guess = {trial->experiment.rig, .deviance = INFINITY, .correlation = 1};
  ifit_experiment fitted;
  if (!ifit_map_experiment_at(&trial->map, 0, trial->point, &fitted, &guess.contact,
                              &trial->arena)) {
    trial->of->no_memory = true;
    return guess;
  }
  guess.values = ifit_requested_rig(&fitted, NULL, 0);
  guess.deviance = 2 * ifit_move_to(&trial->evaluator, trial->point).cost;
  if (isfinite(guess.deviance))
    judge_residuals(&trial->evaluator, &guess);
  return guess;
}

/* A misfit that runs through the residuals makes a unit of chi-squared mean less. */
static double resolution_of(const ifit_rig_guess *guess) {
  return few_steps.tolerance * (isfinite(guess->deviance) ? ifit_rig_correlation_factor(guess) : 1);
}

/* It works only as finely as the misfit calls for, and goes on if that has fallen much. */
static ifit_rig_guess refine(ifit_rig_trial *trial) {
  ifit_evaluator *evaluator = &trial->evaluator;
  ifit_effort effort = {few_steps.rounds, INFINITY};
  for (double tolerance = INFINITY;;) {
    const ifit_rig_guess guess = ifit_rig_trial_judge(trial);
    if (!isfinite(guess.deviance))
      return guess;
    const ifit_problem *enough = ifit_accurate_enough(evaluator, true);
    if (!(much_finer * resolution_of(&guess) < effort.tolerance ||
          much_finer * enough->tolerance < tolerance))
      return guess;
    effort.tolerance = fmin(effort.tolerance, resolution_of(&guess));
    tolerance = fmin(tolerance, enough->tolerance);
    evaluator->problem = enough;
    ifit_least_squares(evaluator, &(ifit_candidate){trial->point, {INFINITY, INFINITY}}, effort);
    evaluator->problem = &trial->objective.problem;
  }
}

/* Moves the trial's point. False if memory runs out. */
static bool search(ifit_rig_trial *trial) {
  const ifit_fit_settings *settings = &trial->of->plan->settings;
  ifit_objective rough;
  ifit_progress unseen = {0};
  const ifit_rig_guess before = ifit_rig_trial_judge(trial);
  const double resolution = resolution_of(&before);
  const ifit_search whole = {.rough = &rough.problem,
                             .fine = &trial->objective.problem,
                             .place = ifit_map_place,
                             .place_context = &trial->map,
                             .sampled = trial->map.whole_law.dimension,
                             .start = trial->point,
                             .resolution = resolution / 2,
                             .brief = true,
                             .seed = settings->seed,
                             .threads = settings->threads,
                             .progress = &unseen,
                             .arena = &trial->arena};
  ifit_found found;
  if (!pose(trial, IFIT_ROUGH, IFIT_ROUGH_TOLERANCE, &rough) ||
      !ifit_search_run(&whole, &found, NULL))
    return false;
  ifit_copy(trial->point, found.best.point, trial->map.dimension);
  return true;
}

static ifit_rig_guess improved(ifit_rig_case *of, const ifit_rig_guess *guess, bool globally) {
  /* A search starts each unknown at its term's value. */
  ifit_rig_guess start = *guess;
  ifit_rig_start_from(&start.rig, &guess->values);
  ifit_rig_trial trial;
  const bool done = ifit_rig_trial_open(&trial, of, &start) && (!globally || search(&trial));
  of->no_memory |= !done;
  start.deviance = INFINITY;
  const ifit_rig_guess better = done ? refine(&trial) : start;
  ifit_rig_trial_close(&trial);
  return better;
}

ifit_rig_guess ifit_rig_refined(ifit_rig_case *of, const ifit_rig_guess *guess) {
  return improved(of, guess, false);
}

ifit_rig_guess ifit_rig_held_at(ifit_rig_case *of, const ifit_rig_guess *guess,
                                const ifit_effect *effect, double value) {
  ifit_rig_guess with = *guess;
  with.rig.terms[effect->first] = (ifit_rig_term){IFIT_RIG_KNOWN, value};
  with.values.of[effect->first] = value;
  return ifit_rig_refined(of, &with);
}

ifit_rig_guess ifit_rig_searched(ifit_rig_case *of, const ifit_rig_guess *guess) {
  return improved(of, guess, true);
}
