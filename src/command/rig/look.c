/* Each record is judged by itself, so that no effect makes up for a law that cannot suit two of
 * them. Of several laws, the one that accounts best for the record says what its rig is. */
#include "command/rig/look.h"

#include "command/rig/pool.h"
#include "io/limit_settings.h"
#include "law/catalogue.h"

#include <math.h>
#include <string.h>

/* Fewer residuals cannot show whether what is left is noise. */
enum { FEWEST_RESIDUALS = 40 };

/* So many records stand for the rest, when other laws are tried on them all. */
enum { MOST_CHALLENGED = 8 };

/* A law without effects overrules one with them if its AIC is lower by this much. */
static const double clear_lead = 4;

/* The factor within which a frequency that the raw record showed stays, when it is fitted to a
 * filtered one that may no longer show it. */
static const double filtered_reach = 1.1;

static bool has_questions(const ifit_experiment *experiment) {
  bool any = false;
  for (size_t e = 0; e < IFIT_EFFECT_COUNT; e++)
    any |= ifit_rig_is_sought(&experiment->rig, ifit_effects[e]);
  const ifit_layout *layouts = experiment->raw ? experiment->raw->layout : experiment->layout;
  return any && !experiment->validates && layouts[IFIT_FINE].groups->count >= FEWEST_RESIDUALS;
}

static ifit_rig_case case_of(const ifit_plan *plan, size_t index) {
  return (ifit_rig_case){plan, plan->experiments[index], &plan->law->limits,
                         &plan->law->constraints};
}

static double penalty_of(const ifit_limits *limits) {
  double free = 0;
  for (int slot = 0; slot < limits->blank.law->parameter_count; slot++)
    free += !limits->fixed[slot].setting;
  return 2 * free;
}

static ifit_rig_finding inquire(ifit_rig_case *of, size_t index, const double *point) {
  ifit_rig_guess guess = {of->experiment->rig};
  ifit_arena arena = {0};
  ifit_experiment fitted;
  of->no_memory |=
      !ifit_map_experiment_at(&of->plan->map, index, point, &fitted, &guess.contact, &arena);
  guess.values = ifit_requested_rig(&fitted, NULL, 0);
  ifit_arena_free(&arena);
  if (of->plan->part_count > 1 || of->experiment->raw)
    guess = ifit_rig_refined(of, &guess);
  return ifit_rig_inquire(of, &guess);
}

static bool is_witness(const ifit_rig_witness *witnesses, size_t count, const ifit_law *law) {
  bool is = false;
  for (size_t w = 0; w < count; w++)
    is |= ifit_map_law(&witnesses[w].plan->map) == law && !witnesses[w].plan->law->limited;
  return is;
}

/* The AIC of a law that was not asked for, with nothing added to the rig that only misfit shows. */
static double rival_merit(ifit_rig_case *of, const ifit_law *law, const ifit_rig_finding *plain) {
  static const ifit_constraints none = {0};
  ifit_limits limits;
  ifit_contact blank = ifit_blank_contact(law, of->plan->mass);
  blank.radius = of->plan->settings.radius;
  if (!ifit_limits_read_for(&limits, &blank, NULL, NULL))
    return INFINITY;
  ifit_rig_case rival = {of->plan, of->experiment, &limits, &none};
  const ifit_rig_guess start = {plain->guess.rig, plain->guess.values};
  const double deviance = ifit_rig_searched(&rival, &start).deviance;
  of->no_memory |= rival.no_memory;
  return deviance + penalty_of(&limits) + 2 * plain->added;
}

typedef struct {
  ifit_rig_finding finding;
  ifit_rig_case of;
  size_t witness;
  double merit, plain_merit; /* AIC: its own, and the lowest of any law with nothing added */
} account;

static size_t closest_of(const ifit_rig_witness *witnesses, size_t count) {
  size_t closest = 0;
  for (size_t w = 0; w < count; w++)
    closest = witnesses[w].cost < witnesses[closest].cost ? w : closest;
  return closest;
}

/* That of the law which does best with a changed rig, or else of the law that is closest to all
 * the records. */
static account best_account(const ifit_rig_witness *witnesses, size_t count, size_t index,
                            bool *no_memory) {
  const size_t closest = closest_of(witnesses, count);
  account best = {.merit = INFINITY, .plain_merit = INFINITY};
  for (size_t w = 0; w < count; w++) {
    ifit_rig_case of = case_of(witnesses[w].plan, index);
    of.thorough = w == closest;
    const ifit_rig_finding finding = inquire(&of, index, witnesses[w].point);
    const double penalty = penalty_of(of.limits),
                 merit = finding.guess.deviance + penalty + 2 * finding.added;
    *no_memory |= of.no_memory;
    best.plain_merit = fmin(best.plain_merit, finding.plain_deviance + penalty);
    const bool is_first = !best.finding.changed;
    if (finding.changed ? is_first || merit < best.merit : is_first && w == closest)
      best = (account){finding, of, w, merit, best.plain_merit};
  }
  return best;
}

static int most_parameters(void) {
  int most = 0;
  for (size_t i = 0; ifit_law_at(i, IFIT_PORTABLE); i++)
    most = (int)fmax(most, ifit_law_at(i, IFIT_PORTABLE)->parameter_count);
  return most;
}

static bool is_richest(const ifit_law *law) {
  return law->parameter_count == most_parameters();
}

/* What one of the richest built-in laws does without an effect is the contact's own doing. */
static void challenge(account *best, const ifit_rig_witness *witnesses, size_t count) {
  ifit_rig_finding plain = best->finding;
  ifit_rig_keep_plain_effects(&best->of, &plain);
  for (size_t r = 0; ifit_law_at(r, IFIT_PORTABLE) && best->merit < best->plain_merit + clear_lead;
       r++) {
    const ifit_law *law = ifit_law_at(r, ifit_isa_best());
    if (is_richest(law) && !is_witness(witnesses, count, law))
      best->plain_merit = fmin(best->plain_merit, rival_merit(&best->of, law, &plain));
  }
  if (best->merit >= best->plain_merit + clear_lead)
    best->finding = plain;
}

/* The same for an effect that the records show only together. A slight misfit of the law is the
 * same in each, and adds up just as an effect does. */
static bool withstands_challenge(const ifit_rig_pool *pool, const ifit_rig_finding *plain) {
  for (size_t r = 0; ifit_law_at(r, IFIT_PORTABLE); r++) {
    const ifit_law *law = ifit_law_at(r, ifit_isa_best());
    double lead = -2;
    for (size_t i = 0, tried = 0; i < pool->count && tried < MOST_CHALLENGED; i++) {
      const ifit_rig_finding *finding = &pool->findings[i];
      if (!finding->pooled || !is_richest(law) || law == pool->cases[i].limits->blank.law)
        continue;
      tried++;
      lead += rival_merit(&pool->cases[i], law, &plain[i]) -
              (finding->guess.deviance + penalty_of(pool->cases[i].limits) + 2 * finding->added);
    }
    if (lead < -clear_lead)
      return false;
  }
  return true;
}

/* Once the rig accounts for all that a filter was to hide, the filter only loses information. */
static bool adopt(ifit_experiment *experiment, const ifit_rig_finding *finding) {
  const ifit_rig_guess *guess = &finding->guess;
  if (finding->explains_all && finding->added > 0)
    ifit_experiment_unfilter(experiment);
  ifit_record_rig *rig = &experiment->rig;
  memcpy(rig->terms, guess->rig.terms, sizeof rig->terms);
  ifit_rig_start_from(rig, &guess->values);
  for (size_t e = 0; e < IFIT_EFFECT_COUNT && experiment->raw; e++) {
    const ifit_rig_term *term = &rig->terms[ifit_effects[e]->first];
    if (term->mode == IFIT_RIG_FOUND && ifit_effects[e]->spacing > 0)
      rig->offers[ifit_effects[e]->first].real =
          (ifit_range){term->value / filtered_reach, term->value * filtered_reach};
  }
  return ifit_experiment_declare_rig(experiment, &experiment->arena);
}

/* Writes each record's case and finding. One that has no questions keeps an empty finding. */
static bool judge_each(ifit_rig_witness *witnesses, size_t count, const ifit_rig_pool *pool) {
  bool no_memory = false;
  for (size_t i = 0; i < pool->count && !no_memory; i++) {
    if (!has_questions(witnesses->plan->experiments[i]))
      continue;
    account best = best_account(witnesses, count, i, &no_memory);
    if (best.finding.rests_on_law)
      challenge(&best, witnesses, count);
    if (best.finding.changed)
      witnesses[best.witness].suggested = best.finding.guess.contact;
    pool->cases[i] = best.of;
    pool->findings[i] = best.finding;
  }
  return !no_memory;
}

static bool judge_together(const ifit_rig_pool *pool, ifit_arena *arena) {
  ifit_rig_finding *plain = IFIT_NEW(arena, ifit_rig_finding, pool->count);
  if (!plain)
    return false;
  memcpy(plain, pool->findings, pool->count * sizeof *plain);
  if (ifit_rig_add_pooled(pool) && !withstands_challenge(pool, plain))
    memcpy(pool->findings, plain, pool->count * sizeof *plain);
  return true;
}

static bool adopt_all(const ifit_plan *plan, const ifit_rig_pool *pool, bool *changed) {
  bool done = true;
  for (size_t i = 0; i < pool->count && done; i++) {
    const ifit_rig_finding *finding = &pool->findings[i];
    ifit_experiment *experiment = &plan->parts[i].experiment;
    *changed |= finding->changed;
    done = !pool->cases[i].no_memory && (!finding->changed || adopt(experiment, finding));
    for (ifit_rig_quantity q = 0; q < IFIT_RIG_COUNT; q++)
      experiment->rig.terms[q].hinted |= finding->guess.rig.terms[q].hinted;
  }
  return done;
}

bool ifit_look_for_rig(ifit_rig_witness *witnesses, size_t count, bool *changed,
                       ifit_error *error) {
  const ifit_plan *plan = witnesses->plan;
  ifit_arena arena = {0};
  const ifit_rig_pool pool = {plan->part_count, IFIT_NEW(&arena, ifit_rig_case, plan->part_count),
                              IFIT_NEW(&arena, ifit_rig_finding, plan->part_count)};
  *changed = false;
  bool done = !arena.failed && judge_each(witnesses, count, &pool) && judge_together(&pool, &arena);
  /* A ranking has no use for doubts. */
  if (done && count == 1 && plan->settings.uncertainty != IFIT_NO_INTERVALS)
    ifit_rig_mark_doubts(&pool);
  done = done && adopt_all(plan, &pool, changed);
  ifit_arena_free(&arena);
  return done || ifit_no_memory(error);
}
