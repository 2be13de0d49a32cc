/* An error changes the residuals by d, and so moves the optimum by the Gauss-Newton step for the
 * gradient J'Wd. */
#include "command/rig/budget.h"

#include "command/rig/place.h"
#include "core/algebra.h"
#include "experiment/rig/catalogue.h"
#include "result/phrase.h"
#include "solve/evaluator.h"

#include <math.h>

/* Keeps the step finite along directions that the data leave open. */
static const double damping = 0.1, longest_move = 1;

/* A curvature that no data come near. */
static const double rigid = 1e14;

/* The parameters' slopes along the step are taken over this share of it. */
static const double slope_share = 1e-3;

/* A longer list of speeds would swamp the verdict. */
enum { MOST_LISTED = 12 };

/* A shift below this share of the interval is rounding. */
static const double least_ratio = 1e-3;

typedef struct {
  const ifit_objective *objective;
  const ifit_solution *solution;
  ifit_evaluator evaluator;
  /* The same problem, on copies of the experiments that have the error. */
  ifit_map map;
  ifit_experiment *experiments;
  double *erring; /* the optimum, with the error in it if that is one of the doubts */
} estimator;

static bool is_exposed(const ifit_experiment *experiment, ifit_rig_quantity q) {
  return !experiment->validates && experiment->rig.offers[q].percent > 0 &&
         (!ifit_rig_is_free(&experiment->rig, q) || experiment->rig.terms[q].hinted);
}

static double assumed(const ifit_record_rig *rig, ifit_rig_quantity q) {
  return ifit_effect_of(q)->is_condition ? rig->offers[q].start : ifit_rig_stated(rig).of[q];
}

/* Gives the error to every experiment that is exposed to it. Returns the last of them, or NULL. */
static const ifit_experiment *introduce(estimator *e, ifit_rig_quantity q) {
  const ifit_map *map = e->objective->map;
  const ifit_experiment *last = NULL;
  const double *optimum = e->solution->found.best.point;
  ifit_copy(e->erring, optimum, map->dimension);
  for (size_t i = 0; i < map->source.experiment_count; i++) {
    const ifit_experiment *experiment = map->entries[i].experiment;
    e->map.entries[i] = map->entries[i];
    if (!is_exposed(experiment, q))
      continue;
    last = experiment;
    const ifit_place *doubt = ifit_rig_place(&map->entries[i], q);
    if (doubt) {
      e->erring[doubt->coordinate] =
          optimum[doubt->coordinate] + experiment->rig.offers[q].percent / doubt->owner->scale;
      continue;
    }
    e->experiments[i] = *experiment;
    e->experiments[i].rig.terms[q] = (ifit_rig_term){
        IFIT_RIG_KNOWN, assumed(&experiment->rig, q) + experiment->rig.offers[q].percent};
    e->map.entries[i].experiment = &e->experiments[i];
  }
  return last;
}

/* The law a little way along the move that the error causes. False if that cannot be told. */
static bool moved_law(estimator *e, ifit_contact *moved) {
  ifit_evaluator *at = &e->evaluator;
  const double *optimum = e->solution->found.best.point;
  const size_t count = at->problem->residual_count;
  ifit_objective with_error = *e->objective;
  with_error.map = &e->map;
  ifit_objective_evaluate(&with_error, at->scratch, e->erring, 1, at->trial, NULL);
  for (size_t i = 0; i < count; i++)
    at->trial[i] -= at->here[i];
  if (!isfinite(ifit_dot(at->trial, at->trial, count)))
    return false;
  ifit_gradient(at, at->trial, at->model.gradient);
  const ifit_step_request request = {at->model, optimum,          longest_move,      damping,
                                     damping,   at->here + count, at->slopes + count};
  ifit_find_step(&at->stepper, request, at->step);
  for (size_t j = 0; j < at->problem->dimension; j++)
    at->next[j] = optimum[j] + slope_share * at->step[j];
  return ifit_map_shared_contact(&e->map, at->next, moved);
}

static void add_shifts(const estimator *e, const ifit_fit_result *fit, const ifit_contact *moved,
                       ifit_budget_line *line) {
  const ifit_contact *fitted = &e->solution->contact;
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
    for (int slot = 0; slot < fitted->law->parameter_count; slot++) {
      const ifit_parameter_result *parameter = &fit->parameters[form].items[slot];
      const ifit_estimate *estimate = &parameter->estimate;
      const double shift =
          (ifit_contact_value(moved, slot, form) - ifit_contact_value(fitted, slot, form)) /
          slope_share;
      const double ratio = fabs(shift) / ((estimate->interval.high - estimate->interval.low) / 2);
      if (estimate->standing != IFIT_IS_DETERMINED || !isfinite(ratio) ||
          ifit_fit_parameter(fit, parameter->name) != parameter)
        continue;
      const bool is_rounding = ratio < least_ratio;
      line->shifts[line->count++] = (ifit_budget_shift){
          parameter->name, is_rounding ? 0 : shift, is_rounding ? 0 : shift / fabs(estimate->value),
          is_rounding ? 0 : ratio};
    }
}

/* The values that the exposed experiments assumed: one if they agree, or else each in its turn, as
 * --speed takes them. NULL if no flag could state them. */
static const char *stated_roughly(const ifit_map *map, ifit_rig_quantity q, ifit_arena *arena) {
  ifit_text each = {0};
  double common = NAN;
  bool agree = true, all_take_one = true;
  for (size_t i = 0; i < map->source.experiment_count; i++) {
    const ifit_record_rig *rig = &map->entries[i].experiment->rig;
    const bool takes_one = rig->offers[q].percent > 0 && !rig->offers[q].has_no_flag;
    all_take_one &= takes_one;
    if (!takes_one)
      continue;
    agree &= isnan(common) || assumed(rig, q) == common;
    common = assumed(rig, q);
    ifit_text_printf(&each, "%s%.6g+-1%%", each.length ? "," : "", common);
  }
  const char *list = ifit_keep(arena, &each);
  if (agree)
    return ifit_arena_printf(arena, "%.6g+-1%%", common);
  return q == IFIT_RIG_SPEED && all_take_one && map->source.experiment_count <= MOST_LISTED ? list
                                                                                            : NULL;
}

/* What would put the error into the intervals; NULL if nothing would, or it was stated. It can be
 * pasted: a flag, or else a key for one experiment of a study file. */
static const char *flag_for(const ifit_map *map, const ifit_experiment *experiment,
                            ifit_rig_quantity q, ifit_arena *arena) {
  const ifit_record_rig *rig = &experiment->rig;
  const ifit_rig_number *number = ifit_rig_number_of(q);
  if (rig->terms[q].setting || rig->offers[q].has_no_flag)
    return NULL;
  if (!ifit_effect_of(q)->is_condition) {
    const double percent = rig->offers[q].percent;
    return number->ideal == 1
               ? ifit_arena_printf(arena, "--rig %s=1+-1%%", number->name)
               : ifit_arena_printf(arena, "--rig %s=%.2g+-%.2g", number->name, percent, percent);
  }
  /* The speed goes as the root of a height that was given for it. */
  const double height = rig->offers[IFIT_RIG_HEIGHT].start;
  if (q == IFIT_RIG_SPEED && height > 0)
    return ifit_arena_printf(arena, "%s %.6g+-2%%",
                             map->source.experiment_count == 1 ? "--height" : "height:", height);
  const char *values = stated_roughly(map, q, arena);
  return values ? ifit_arena_printf(arena, "--%s %s", number->name, values)
                : ifit_arena_printf(arena, "%s: %.6g+-1%%", number->name, assumed(rig, q));
}

static void add_line(estimator *e, ifit_fit_result *fit, const ifit_effect *effect,
                     ifit_arena *arena) {
  const ifit_rig_quantity q = effect->first;
  const ifit_experiment *exposed = introduce(e, q);
  ifit_contact moved;
  if (!exposed || !moved_law(e, &moved))
    return;
  /* Base parameters belong to the true mass. */
  if (q == IFIT_RIG_MASS)
    moved = ifit_contact_with_mass(
        &moved,
        moved.mass *
            (1 + slope_share *
                     (exposed->setup.mass2 > 0 ? exposed->mass / exposed->setup.mass1 : 1) / 100));
  ifit_budget_line line = {
      effect->numbers[0].name,
      effect->percent ? effect->percent
                      : ifit_arena_printf(arena, "An error of 1%% in %s", effect->noun),
      flag_for(e->objective->map, exposed, q, arena),
      .shifts = IFIT_NEW(arena, ifit_budget_shift, (size_t)IFIT_FORM_COUNT * IFIT_MAX_PARAMETERS)};
  if (arena->failed)
    return;
  add_shifts(e, fit, &moved, &line);
  ifit_region_result *region = fit->inference.region;
  if (line.count > 0)
    region->budget[region->budget_count++] = line;
}

/* The estimates take what is in doubt as ideal, so no error may move it. */
static void hold_doubts(const ifit_map *map, const ifit_quadratic *model) {
  for (size_t i = 0; i < map->source.experiment_count; i++)
    for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT; q++) {
      const ifit_place *place = ifit_rig_place(&map->entries[i], q);
      if (place && map->entries[i].experiment->rig.terms[q].hinted)
        model->hessian[place->coordinate * (model->columns + 1)] = rigid;
    }
}

static bool has_exposure(const ifit_map *map) {
  for (size_t i = 0; i < map->source.experiment_count; i++)
    for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT; q++)
      if (is_exposed(map->entries[i].experiment, q))
        return true;
  return false;
}

bool ifit_add_budget(ifit_fit_result *fit, const ifit_objective *objective,
                     const ifit_solution *solution, ifit_arena *arena) {
  if (!fit->inference.region || !has_exposure(objective->map))
    return true;
  const double *optimum = solution->found.best.point;
  estimator e = {objective, solution, .map = *objective->map};
  bool ready = ifit_evaluator_open(&e.evaluator, &objective->problem, NULL);
  e.map.entries = IFIT_NEW(&e.evaluator.arena, ifit_map_entry, fit->experiment_count);
  e.experiments = IFIT_NEW(&e.evaluator.arena, ifit_experiment, fit->experiment_count);
  e.erring = IFIT_NEW(&e.evaluator.arena, double, e.map.dimension);
  fit->inference.region->budget = IFIT_NEW(arena, ifit_budget_line, IFIT_EFFECT_COUNT);
  ready = ready && !e.evaluator.arena.failed && !arena->failed;
  if (ready && isfinite(ifit_move_to(&e.evaluator, optimum).cost)) {
    ifit_linearise(&e.evaluator, optimum, objective->problem.difference_step);
    hold_doubts(objective->map, &e.evaluator.model);
    for (size_t i = 0; i < IFIT_EFFECT_COUNT; i++)
      add_line(&e, fit, ifit_effects[i], arena);
  }
  ifit_evaluator_close(&e.evaluator);
  return ready && !arena->failed;
}
