/* The rig's intervals are linear. With S the information on the shared coordinates, D that on a
 * block and B their cross terms, the block's covariance is D^-1 + D^-1 B' S^-1 B D^-1. */
#include "command/rig/entries.h"

#include "command/rig/place.h"
#include "core/algebra.h"
#include "experiment/rig/catalogue.h"
#include "result/phrase.h"
#include "result/rig.h"
#include "solve/evaluator.h"

#include <math.h>

/* An interval that spans more than this share of the unknown's range says nothing. */
static const double widest_share = 0.5;

/* A stated value is contradicted by a fit that takes it so many of its deviations away. */
static const double contradicting_sds = 3;

static ifit_rig_values fitted_rig(ifit_plan *plan, size_t index, const ifit_solution *solution) {
  ifit_experiment fitted;
  ifit_contact contact;
  (void)ifit_map_experiment_at(&plan->map, index, solution->found.best.point, &fitted, &contact,
                               &plan->arena);
  return ifit_requested_rig(&fitted, NULL, 0);
}

/* Effects that the record cannot tell apart have one clause between them, which the first bears. */
static const char *doubtful_finding(const ifit_record_rig *rig, const ifit_effect *effect,
                                    ifit_arena *arena) {
  ifit_text nouns = {0};
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++) {
    if (!rig->terms[ifit_effects[e]->first].in_doubt)
      continue;
    if (ifit_effects[e]->first < effect->first)
      return NULL;
    ifit_text_join(&nouns, " or ", ifit_effects[e]->noun);
  }
  return ifit_phrase(arena,
                     "%s shows in the record, which cannot tell them apart; each was allowed for",
                     ifit_keep(arena, &nouns));
}

/* NULL unless the effect was found. */
static const char *finding_of(const ifit_record_rig *rig, const ifit_effect *effect,
                              const ifit_rig_values *values, ifit_arena *arena) {
  if (rig->terms[effect->first].mode != IFIT_RIG_FOUND || rig->terms[effect->first].hinted)
    return NULL;
  if (rig->terms[effect->first].in_doubt)
    return doubtful_finding(rig, effect, arena);
  ifit_text clause = {0};
  effect->say(values, ifit_rig_unit(rig, effect->first), &clause);
  ifit_text_add(&clause, "; this was allowed for");
  for (size_t e = 0; e < IFIT_EFFECT_COUNT && effect->spacing == 0; e++)
    if (rig->terms[ifit_effects[e]->first].could_be)
      ifit_text_printf(&clause,
                       ", but %s would look the same, and the intervals do not allow for that",
                       ifit_effects[e]->slight);
  return ifit_keep(arena, &clause);
}

static void warn_of_contradictions(const ifit_experiment *experiment, const ifit_rig_values *values,
                                   ifit_warnings *warnings) {
  for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT; q++) {
    const ifit_rig_term *term = &experiment->rig.terms[q];
    const double miss = fabs(values->of[q] - term->value);
    const char *unit = ifit_rig_unit(&experiment->rig, q);
    if (term->mode == IFIT_RIG_ROUGHLY && miss > contradicting_sds * term->sd)
      ifit_warn(warnings, "tolerance-exceeded",
                "%s: the fit takes %s to be %.4g%s%s, which is %.1f standard deviations from the "
                "stated %.4g. Check that value, and whether the law suits the record.",
                experiment->name, ifit_rig_number_of(q)->name, values->of[q], *unit ? " " : "",
                unit, miss / term->sd, term->value);
  }
}

void ifit_warn_of_rig(ifit_plan *plan, const ifit_solution *solution) {
  for (size_t i = 0; i < plan->part_count; i++) {
    const ifit_record_rig *rig = &plan->experiments[i]->rig;
    const ifit_rig_values values = fitted_rig(plan, i, solution);
    warn_of_contradictions(plan->experiments[i], &values, plan->warnings);
    for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++) {
      const char *finding = finding_of(rig, ifit_effects[e], &values, &plan->arena),
                 *name = ifit_effects[e]->numbers[0].name;
      if (finding)
        ifit_warn(plan->warnings, "rig-effect",
                  "%s: %s. If you know better, add --rig %s=VALUE or --rig %s=none.",
                  plan->experiments[i]->name, finding, name, name);
    }
  }
}

typedef struct {
  const ifit_plan *plan;
  const ifit_objective *solved;
  const ifit_solution *solution;
  double *shared_factor; /* of S; NULL without intervals */
  double *work;
  ifit_evaluator evaluator; /* linearised, if there are blocks */
} covariance;

/* v' S^-1 v, for the v in `work`. */
static double shared_variance(const covariance *c) {
  const size_t n = c->plan->map.shared;
  ifit_solve_lower(c->shared_factor, n, c->work);
  return ifit_dot(c->work, c->work, n);
}

static double block_variance(covariance *c, size_t index, size_t coordinate) {
  const ifit_map_entry *entry = &c->plan->map.entries[index];
  const ifit_quadratic *model = &c->evaluator.model;
  const size_t n = entry->count;
  double *factor = IFIT_NEW(&c->evaluator.arena, double, n *(n + 2));
  if (!factor)
    return INFINITY;
  double *unit = factor + n * n, *cross = unit + n;
  const double *rows = model->hessian + entry->first * model->columns;
  for (size_t j = 0; j < n; j++)
    ifit_copy(factor + j * n, rows + j * model->columns + model->shared, n);
  if (!ifit_cholesky(factor, n))
    return INFINITY;
  unit[coordinate - entry->first] = 1;
  ifit_solve_lower(factor, n, unit);
  for (size_t s = 0; s < model->shared; s++) {
    for (size_t j = 0; j < n; j++)
      cross[j] = rows[j * model->columns + s];
    ifit_solve_lower(factor, n, cross);
    c->work[s] = ifit_dot(cross, unit, n);
  }
  /* The linear view has allowed for correlated noise. */
  const int group = c->solved->spans[index].first_group;
  const double inflation =
      fmax(1, c->solution->linear.variances[group] / pow(c->evaluator.noise[group].level, 2));
  return inflation * ifit_dot(unit, unit, n) + shared_variance(c);
}

static double variance_of(covariance *c, size_t index, size_t coordinate) {
  const size_t shared = c->plan->map.shared;
  if (coordinate >= shared)
    return block_variance(c, index, coordinate);
  ifit_zero(c->work, shared);
  c->work[coordinate] = 1;
  return shared_variance(c);
}

/* False if memory runs out. */
static bool prepare(covariance *c, ifit_arena *arena) {
  const ifit_map *map = &c->plan->map;
  const ifit_region *region = c->solution->region;
  const double *optimum = c->solution->found.best.point;
  if (!region || map->dimension == map->law.dimension)
    return true;
  double *factor = IFIT_NEW(arena, double, map->shared * map->shared + 1);
  c->work = IFIT_NEW(arena, double, map->shared + 1);
  if (arena->failed)
    return false;
  ifit_linear_information(&c->solution->linear, region->room, factor);
  c->shared_factor = ifit_cholesky(factor, map->shared) ? factor : NULL;
  if (map->dimension == map->shared)
    return true;
  if (!ifit_evaluator_open(&c->evaluator, &c->solved->problem, NULL))
    return false;
  ifit_move_to(&c->evaluator, optimum);
  ifit_linearise(&c->evaluator, optimum, c->solved->problem.difference_step);
  return true;
}

static ifit_estimate estimate_of(covariance *c, size_t index, const ifit_place *place,
                                 double value) {
  if (!place || !place->owner)
    return (ifit_estimate){value, {value, value}, IFIT_IS_FIXED};
  if (!c->shared_factor)
    return (ifit_estimate){value, {-INFINITY, INFINITY}, IFIT_IS_UNDETERMINED};
  const ifit_unknown *unknown = place->owner;
  const ifit_range range = unknown->range;
  const double reach = c->solution->linear.quantile * unknown->scale *
                       sqrt(variance_of(c, index, place->coordinate));
  const double at = c->solution->found.best.point[place->coordinate];
  ifit_estimate estimate = {value,
                            {fmax(range.low, value - reach), fmin(range.high, value + reach)},
                            IFIT_IS_DETERMINED,
                            IFIT_BY_LINEAR};
  if (estimate.interval.high - estimate.interval.low > widest_share * (range.high - range.low) &&
      unknown->prior_sd == 0)
    estimate.standing = IFIT_IS_UNDETERMINED;
  else if (at <= 0 || at >= c->plan->map.upper[place->coordinate])
    estimate.standing = IFIT_IS_AT_BOUND;
  return estimate;
}

static ifit_rig_source source_of(const ifit_rig_term *term) {
  if (term->mode == IFIT_RIG_KNOWN)
    return IFIT_WAS_STATED;
  if (term->mode == IFIT_RIG_ROUGHLY)
    return IFIT_WAS_STATED_ROUGHLY;
  return term->mode == IFIT_RIG_FITTED ? IFIT_WAS_FITTED : IFIT_WAS_FOUND;
}

static void list_entries(covariance *c, size_t index, const ifit_rig_values *values,
                         ifit_description *description, ifit_arena *arena) {
  const ifit_map_entry *entry = &c->plan->map.entries[index];
  const ifit_record_rig *rig = &entry->experiment->rig;
  ifit_listing hints = {0};
  description->rig = IFIT_NEW(arena, ifit_rig_entry, IFIT_RIG_COUNT);
  for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT && description->rig; q++) {
    const ifit_rig_quantity first = ifit_effect_of(q)->first;
    if (rig->terms[q].hinted && ifit_rig_has(rig, q))
      ifit_list_item(&hints, ifit_effect_of(q)->noun);
    if (!ifit_rig_has(rig, first) || rig->terms[q].hinted)
      continue;
    const bool is_second_drift = q == IFIT_RIG_TILT && ifit_rig_has(rig, IFIT_RIG_DRIFT);
    description->rig[description->rig_count++] =
        (ifit_rig_entry){{is_second_drift ? "drift_along_travel" : ifit_rig_number_of(q)->name,
                          ifit_arena_printf(arena, "%s", ifit_rig_unit(rig, q)),
                          estimate_of(c, index, ifit_rig_place(entry, q), values->of[q])},
                         source_of(&rig->terms[rig->terms[q].setting ? q : first]),
                         q == first ? finding_of(rig, ifit_effect_of(q), values, arena) : NULL};
  }
  const char *hinted = ifit_list_end(arena, &hints);
  description->rig_doubt = *hinted ? hinted : NULL;
}

bool ifit_add_rig_entries(ifit_fit_result *fit, ifit_plan *plan, const ifit_objective *solved,
                          const ifit_solution *solution, ifit_arena *arena) {
  covariance c = {plan, solved, solution};
  const bool prepared = prepare(&c, &plan->arena);
  for (size_t i = 0; i < plan->part_count && prepared; i++) {
    const ifit_rig_values values = fitted_rig(plan, i, solution);
    list_entries(&c, i, &values, &fit->experiments[i].description, arena);
  }
  ifit_evaluator_close(&c.evaluator);
  return prepared && !arena->failed && !plan->arena.failed;
}
