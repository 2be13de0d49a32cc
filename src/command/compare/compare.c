/* Fits several laws to a study, and ranks them. docs/compare.md describes how. */
#include "command/compare/conclusions.h"
#include "command/compare/fits.h"
#include "command/compare/scores.h"
#include "command/compare/selection.h"
#include "command/compare/validation.h"
#include "command/fit/curve_bands.h"
#include "command/fit/fit_result.h"
#include "core/escape.h"
#include "core/parallel.h"

#include <impactfit/compare.h>

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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

/* A law that lacks a linked parameter cannot follow that link, which counts against it. */
static void warn_of_unlinked(const ifit_comparison *c) {
  const ifit_link_set *set = c->plan.settings.links;
  for (const ifit_link *link = set->items; link < set->items + set->count; link++) {
    ifit_text names = {0};
    for (int i = 0; i < c->ranked_count; i++)
      if (!ifit_law_takes(c->ranked[i]->law, link->target))
        ifit_text_join(&names, ", ", c->ranked[i]->name);
    if (names.length > 0)
      ifit_warn(c->plan.warnings, "link-left-out",
                "These laws have no %s, so they are ranked without its link: %s.", link->target,
                ifit_text_view(&names));
    ifit_text_free(&names);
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
  ifit_span_plausible_laws(result);
  add_failures(c, whole, arena);
  warn_of_unlinked(c);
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
  ifit_leave_out_unsuited(c);
  if (!ifit_comparison_fit_all(c, &result->arena, error))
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

ifit_result *ifit_compare(const ifit_study *study, const ifit_options *options, ifit_error *error) {
  ifit_comparison *c = study ? calloc(1, sizeof *c) : NULL;
  if (!c) {
    (void)(study ? ifit_no_memory(error) : ifit_reject(error, "ifit_compare needs a study"));
    return NULL;
  }
  const bool planned = ifit_plan_load(&c->plan, study, options, true, error) &&
                       ifit_comparison_plan(c, options, error);
  ifit_result *result = planned ? ifit_result_prepare(&c->plan, (size_t)c->count, error) : NULL;
  ifit_team team;
  ifit_team_begin(&team, c->plan.settings.threads);
  if (result && !run(c, result, error)) {
    ifit_result_free(result);
    result = NULL;
  }
  ifit_team_end(&team);
  ifit_comparison_free(c);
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
