/* Fits several laws to a study, and ranks them. docs/compare.md describes how. */
#include "command/compare/conclusions.h"
#include "command/compare/nesting.h"
#include "command/compare/scores.h"
#include "command/compare/validation.h"
#include "command/fit/fit_result.h"
#include "core/escape.h"

#include <impactfit/compare.h>

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static_assert(IFIT_MOST_GIVEN >= 2 * IFIT_MOST_COMPARED,
              "each law gives another two starts at most");

/* The shares of a law's work that are done after its search, and after its intervals. */
static const double searched = 0.3, finished = 0.85;

/* Every law's progress comes here, and that of the whole is passed on. */
static bool relay_progress(void *context, const char *stage, double fraction) {
  (void)fraction;
  ifit_comparison *c = context;
  const ifit_listener *listener = &c->plan.settings.listener;
  double done = 0;
  for (int i = 0; i < c->count; i++)
    done += ifit_has_failed(c->fits[i]) ? 1 : c->fits[i]->done;
  c->stopped =
      c->stopped || !listener->on_progress(listener->progress_context, stage, done / c->count);
  return !c->stopped;
}

/* Costs can be compared only under the same floors of the noise. They are those of the richest law
 * that the data could support. */
static void share_floors(ifit_comparison *c) {
  double points = 0;
  for (size_t i = 0; i < c->plan.part_count; i++) {
    const ifit_experiment *experiment = &c->plan.parts[i].experiment;
    const ifit_layout *layout = &experiment->layout[IFIT_EXACT];
    for (int g = 0; g < layout->group_count && !experiment->validates; g++)
      points += layout->groups[g].points;
  }
  size_t supported = 0, richest = 0;
  for (int i = 0; i < c->count; i++) {
    const size_t own = c->fits[i]->fitting.plan.matchable;
    richest = own > richest ? own : richest;
    supported = own > supported && (double)own + 2 < points ? own : supported;
  }
  for (int i = 0; i < c->count; i++)
    c->fits[i]->fitting.plan.matchable = supported > 0 ? supported : richest;
}

static bool plan_fits(ifit_comparison *c, const ifit_options *flags, ifit_error *error) {
  if (!ifit_compared_laws_read(&c->laws, &c->plan.settings, flags, c->plan.mass, &c->plan.arena,
                               error))
    return false;
  for (int i = 0; i < c->laws.count; i++) {
    const ifit_compared_law *law = c->laws.items[i];
    ifit_compared_fit *fit = IFIT_NEW(&c->plan.arena, ifit_compared_fit, 1);
    if (!fit)
      return ifit_no_memory(error);
    c->fits[c->count++] = fit;
    fit->law = law->law;
    fit->label = law->label;
    fit->name = law->name;
    fit->error = law->refusal;
    if (!ifit_plan_borrow(&fit->fitting.plan, &c->plan, error))
      return false;
    if (!ifit_has_failed(fit))
      (void)ifit_plan_take_law(&fit->fitting.plan, &law->choice, &fit->error);
  }
  share_floors(c);
  return true;
}

static bool has_less_freedom(const ifit_compared_fit *a, const ifit_compared_fit *b) {
  const size_t first = a->fitting.plan.map.dimension, second = b->fitting.plan.map.dimension;
  return first != second ? first < second : a->law->parameter_count < b->law->parameter_count;
}

/* Simple laws come first, so that the richer ones can start from them. */
static void sort_by_freedom(ifit_comparison *c) {
  for (int i = 1; i < c->count; i++) {
    ifit_compared_fit *next = c->fits[i];
    int place = i;
    for (; place > 0 && has_less_freedom(next, c->fits[place - 1]); place--)
      c->fits[place] = c->fits[place - 1];
    c->fits[place] = next;
  }
}

static void search(ifit_comparison *c, ifit_compared_fit *fit) {
  ifit_progress *progress = &fit->fitting.progress;
  progress->handler = c->plan.settings.listener.on_progress ? relay_progress : NULL;
  progress->context = c;
  if (c->stopped)
    (void)ifit_fail(&fit->error, "the comparison was interrupted before this law's turn");
  else
    (void)ifit_fitting_search(&fit->fitting, &fit->error);
  fit->done = searched;
}

static void finish(ifit_comparison *c, int index, bool reweighed, ifit_arena *arena) {
  ifit_compared_fit *fit = c->fits[index];
  for (int i = 0; i < index; i++)
    if (!ifit_has_failed(c->fits[i]))
      ifit_give_nested(&fit->fitting, &c->fits[i]->fitting);
  fit->fitting.progress.stopped = c->stopped;
  (void)ifit_fitting_finish(&fit->fitting, reweighed, &fit->result, arena, &fit->error);
  fit->done = finished;
}

/* Likelihoods can be compared only under the same errors, so where those depend on the fit, the
 * closest fit sets them for all. */
static bool fit_all(ifit_comparison *c, ifit_arena *arena, ifit_error *error) {
  sort_by_freedom(c);
  for (int i = 0; i < c->count; i++)
    if (!ifit_has_failed(c->fits[i]))
      search(c, c->fits[i]);
  ifit_compared_fit *closest = ifit_closest_fit(c);
  bool reweighed = false;
  if (closest && !ifit_fitting_reweigh(&closest->fitting, &reweighed, error))
    return false;
  for (int i = 0; i < c->count; i++)
    if (!ifit_has_failed(c->fits[i]))
      finish(c, i, reweighed, arena);
  if (ifit_closest_fit(c))
    return true;
  const ifit_compared_fit *first = c->fits[0];
  ifit_error_set(error, first->error.status, "no law could be fitted; %s: %s", first->name,
                 first->error.message);
  return false;
}

static void add_ranking(const ifit_comparison *c, ifit_result *result) {
  ifit_place_result *places = IFIT_NEW(&result->arena, ifit_place_result, (size_t)c->ranked_count);
  for (int i = 0; places && i < c->ranked_count; i++) {
    const ifit_compared_fit *fit = c->ranked[i];
    places[i] = (ifit_place_result){.label = ifit_arena_valid_text(&result->arena, fit->label),
                                    .aicc = fit->merit.aicc,
                                    .delta_aicc = fit->merit.aicc - c->lowest_aicc,
                                    .bic = fit->merit.bic,
                                    .cv_error = isfinite(fit->cv_error) ? fit->cv_error : NAN,
                                    .free_parameters = (size_t)fit->merit.parameters,
                                    .tied = ifit_is_tied(c, fit)};
    result->fits[i] = fit->result;
    result->fits[i].place = &places[i];
    result->fit_count++;
  }
}

static void add_failures(const ifit_comparison *c, ifit_comparison_result *result,
                         ifit_arena *arena) {
  result->failures = IFIT_NEW(arena, ifit_failed_law, (size_t)c->count);
  for (int i = 0; result->failures && i < c->count; i++) {
    const ifit_compared_fit *fit = c->fits[i];
    if (!ifit_has_failed(fit))
      continue;
    ifit_warn(c->plan.warnings, "law-failed", "%s is not ranked: %s", fit->name,
              fit->error.message);
    result->failures[result->failure_count++] = (ifit_failed_law){
        ifit_arena_valid_text(arena, fit->label), ifit_arena_valid_text(arena, fit->law->name),
        ifit_arena_valid_text(arena, fit->error.message)};
  }
}

/* False if memory runs out. */
static bool build_result(const ifit_comparison *c, ifit_result *result) {
  ifit_arena *arena = &result->arena;
  ifit_comparison_result *whole = result->comparison = IFIT_NEW(arena, ifit_comparison_result, 1);
  if (!whole)
    return false;
  *whole =
      (ifit_comparison_result){ifit_version(), c->ranked[0]->result.title, c->stopped, c->points};
  if (!ifit_comparison_conclude(c, whole, arena))
    return false;
  add_ranking(c, result);
  add_failures(c, whole, arena);
  whole->warnings = ifit_warnings_for_result(c->plan.warnings, arena);
  return !arena->failed;
}

/* The comparison's warnings, and then those that are about the first law alone. */
static void announce(const ifit_comparison *c) {
  ifit_arena arena = {0};
  ifit_warnings *all = ifit_warnings_new(&arena, c->plan.warnings);
  const ifit_warnings *own = c->ranked[0]->fitting.plan.warnings, *shared = c->plan.warnings;
  for (size_t i = 0; i < own->count && !c->stopped; i++) {
    const ifit_warning *warning = &own->items[i];
    if (i >= shared->count || strcmp(warning->message, shared->items[i].message) != 0)
      ifit_warn(all, warning->code, "%s: %s", c->ranked[0]->name, warning->message);
  }
  ifit_announce(all ? all : shared, c->plan.settings.listener);
  ifit_arena_free(&arena);
}

static bool run(ifit_comparison *c, ifit_result *result, ifit_error *error) {
  if (!fit_all(c, &result->arena, error))
    return false;
  if (!ifit_comparison_score(c, error) || !ifit_comparison_validate(c, error))
    return false;
  if (!build_result(c, result))
    return ifit_no_memory(error);
  if (!ifit_result_complete(result))
    return ifit_no_memory(error);
  announce(c);
  return true;
}

static void release(ifit_comparison *c) {
  for (int i = 0; i < c->count; i++)
    ifit_plan_free(&c->fits[i]->fitting.plan);
  ifit_compared_laws_free(&c->laws);
  ifit_plan_free(&c->plan);
  free(c);
}

ifit_result *ifit_compare(const ifit_study *study, const ifit_options *options, ifit_error *error) {
  ifit_comparison *c = study ? calloc(1, sizeof *c) : NULL;
  if (!c) {
    (void)(study ? ifit_no_memory(error) : ifit_reject(error, "ifit_compare needs a study"));
    return NULL;
  }
  const bool planned =
      ifit_plan_load(&c->plan, study, options, true, error) && plan_fits(c, options, error);
  ifit_result *result = planned ? ifit_result_prepare(&c->plan, (size_t)c->count, error) : NULL;
  if (result && !run(c, result, error)) {
    ifit_result_free(result);
    result = NULL;
  }
  release(c);
  return result;
}

bool ifit_result_ranked(const ifit_result *result, size_t place, ifit_ranked *ranked) {
  if (!result->comparison || place >= result->fit_count)
    return false;
  const ifit_place_result *own = result->fits[place].place;
  *ranked = (ifit_ranked){.label = own->label,
                          .model = result->fits[place].model,
                          .aicc = own->aicc,
                          .bic = own->bic,
                          .cv_error = own->cv_error,
                          .free_parameters = (int)fmin(INT_MAX, (double)own->free_parameters),
                          .tied = own->tied};
  return true;
}
