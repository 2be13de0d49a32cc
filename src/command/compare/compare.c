/* Runs a comparison, and writes it down as a result. docs/compare.md describes it. */
#include "command/compare/contest.h"
#include "core/escape.h"
#include "io/json.h"

#include <impactfit/compare.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The shares of a law's work that are done after its search, and after its intervals. */
static const double searched = 0.3, finished = 0.85;

/* Every law's progress comes here, and that of the whole is passed on. */
static bool relay_progress(void *context, const char *stage, double fraction) {
  (void)fraction;
  ifit_contest *c = context;
  double done = 0;
  for (int i = 0; i < c->count; i++)
    done += ifit_is_running(c->contenders[i]) ? c->contenders[i]->done : 1;
  c->stopped =
      c->stopped || !c->flags->on_progress(c->flags->progress_context, stage, done / c->count);
  return !c->stopped;
}

static bool has_less_freedom(const ifit_contender *a, const ifit_contender *b) {
  const int more = a->fitting.plan.space.dimension - b->fitting.plan.space.dimension;
  return more != 0 ? more < 0 : a->law->parameter_count < b->law->parameter_count;
}

/* Simple laws come first, so that the richer ones can start from them. */
static void sort_by_freedom(ifit_contest *c) {
  for (int i = 1; i < c->count; i++) {
    ifit_contender *next = c->contenders[i];
    int place = i;
    for (; place > 0 && has_less_freedom(next, c->contenders[place - 1]); place--)
      c->contenders[place] = c->contenders[place - 1];
    c->contenders[place] = next;
  }
}

static void search(ifit_contest *c, ifit_contender *contender) {
  ifit_progress *progress = &contender->fitting.progress;
  progress->handler = c->flags && c->flags->on_progress ? relay_progress : NULL;
  progress->context = c;
  if (c->stopped)
    (void)ifit_fail(&contender->error, "the comparison was interrupted before this law's turn");
  else
    (void)ifit_fitting_search(&contender->fitting, &contender->error);
  contender->done = searched;
}

static void finish(ifit_contest *c, int index, bool reweighed) {
  ifit_contender *contender = c->contenders[index];
  for (int i = 0; i < index; i++)
    if (ifit_is_running(c->contenders[i]))
      ifit_give_nested(&contender->fitting, &c->contenders[i]->fitting.solution.contact);
  contender->fitting.progress.stopped = c->stopped;
  (void)ifit_fitting_finish(&contender->fitting, reweighed, &contender->error);
  contender->done = finished;
}

/* Likelihoods can be compared only under the same errors, so where those depend on the fit, the
 * closest fit sets them for all. */
static bool fit_all(ifit_contest *c, ifit_error *error) {
  sort_by_freedom(c);
  for (int i = 0; i < c->count; i++)
    if (ifit_is_running(c->contenders[i]))
      search(c, c->contenders[i]);
  ifit_contender *closest = ifit_closest_fit(c);
  bool reweighed = false;
  if (closest && !ifit_fitting_reweigh(&closest->fitting, &reweighed, error))
    return false;
  for (int i = 0; i < c->count; i++)
    if (ifit_is_running(c->contenders[i]))
      finish(c, i, reweighed);
  if (ifit_closest_fit(c))
    return true;
  const ifit_contender *first = c->contenders[0];
  ifit_error_set(error, first->error.status, "no law could be fitted; %s: %s", first->name,
                 first->error.message);
  return false;
}

static json_t *record_place(const ifit_contest *c, const ifit_contender *contender) {
  const ifit_merit *merit = &contender->merit;
  json_t *place =
      json_pack("{so sf sf sf so si sb}", "label", ifit_json_string(contender->label), "aicc",
                merit->aicc, "delta_aicc", merit->aicc - c->lowest_aicc, "bic", merit->bic,
                "cv_error", ifit_json_number(contender->cv_error), "free_parameters",
                merit->parameters, "tied", ifit_is_tied(c, contender));
  if (json_object_update(place, contender->fitting.json) == 0)
    return place;
  json_decref(place);
  return NULL;
}

static json_t *record_failure(const ifit_contest *c, const ifit_contender *contender) {
  ifit_warn(c->plan.warnings, "law-failed", "%s is not ranked: %s", contender->name,
            contender->error.message);
  return json_pack("{so ss so}", "label", ifit_json_string(contender->label), "model",
                   contender->law->name, "message", ifit_json_string(contender->error.message));
}

static json_t *record(const ifit_contest *c, ifit_error *error) {
  json_t *ranking = json_array(), *failures = json_array(), *verdict = json_array();
  bool whole = ifit_contest_verdict(c, verdict, error);
  for (int i = 0; i < c->ranked_count; i++)
    whole &= json_array_append_new(ranking, record_place(c, c->ranked[i])) == 0;
  for (int i = 0; i < c->count; i++)
    if (!ifit_is_running(c->contenders[i]))
      whole &= json_array_append_new(failures, record_failure(c, c->contenders[i])) == 0;
  json_t *json =
      json_pack("{ss si ss sO sb sf so so so so}", "format", IFIT_RESULT_FORMAT, "version",
                IFIT_RESULT_VERSION, "impactfit", ifit_version(), "title",
                json_object_get(c->ranked[0]->fitting.json, "title"), "unfinished", c->stopped,
                "effective_points", c->points, "verdict", verdict, "warnings",
                ifit_json_warnings(c->plan.warnings), "failures", failures, "ranking", ranking);
  if (json && whole)
    return json;
  json_decref(json);
  (void)ifit_no_memory(error);
  return NULL;
}

/* The comparison's warnings, and then those that are about the first law alone. */
static void announce(const ifit_contest *c) {
  ifit_arena arena = {0};
  ifit_warnings *all = ifit_warnings_new(&arena, c->plan.warnings);
  const ifit_warnings *own = c->ranked[0]->fitting.plan.warnings, *shared = c->plan.warnings;
  for (size_t i = 0; i < own->count && !c->stopped; i++) {
    const ifit_warning *warning = &own->items[i];
    if (i >= shared->count || strcmp(warning->message, shared->items[i].message) != 0)
      ifit_warn(all, warning->code, "%s: %s", c->ranked[0]->name, warning->message);
  }
  ifit_announce(all ? all : shared, ifit_options_listener(c->flags));
  ifit_arena_free(&arena);
}

static void release(ifit_contest *c) {
  for (int i = 0; i < c->count; i++) {
    json_decref(c->contenders[i]->fitting.json);
    ifit_plan_free(&c->contenders[i]->fitting.plan);
    ifit_arena_free(&c->contenders[i]->own.arena);
  }
  ifit_plan_free(&c->plan);
  free(c);
}

ifit_result *ifit_compare(const ifit_study *study, const ifit_options *options, ifit_error *error) {
  ifit_contest *c = study ? calloc(1, sizeof *c) : NULL;
  if (!c) {
    (void)(study ? ifit_no_memory(error) : ifit_reject(error, "ifit_compare needs a study"));
    return NULL;
  }
  c->flags = options;
  const unsigned uses = IFIT_FOR_COMPARISON | IFIT_FOR_FIT | IFIT_FOR_EXPERIMENT;
  const bool planned = ifit_options_check_uses(options, uses, "a comparison", error) &&
                       ifit_plan_load(&c->plan, study, options, error) &&
                       ifit_contest_enter(c, error) && ifit_contest_plan(c, error);
  ifit_result *result = planned ? ifit_result_prepare(&c->plan, error) : NULL;
  if (result && fit_all(c, error) && ifit_contest_score(c, error) &&
      ifit_contest_validate(c, error))
    result->json = record(c, error);
  if (result && result->json && ifit_result_sync(result, error)) {
    announce(c);
  } else {
    ifit_result_free(result);
    result = NULL;
  }
  release(c);
  return result;
}

bool ifit_result_ranked(const ifit_result *result, size_t place, ifit_ranked *ranked) {
  const json_t *fit = json_array_get(json_object_get(result->json, "ranking"), place);
  if (fit)
    *ranked =
        (ifit_ranked){.label = ifit_json_text(fit, "label"),
                      .model = ifit_json_text(fit, "model"),
                      .aicc = ifit_json_value(json_object_get(fit, "aicc")),
                      .bic = ifit_json_value(json_object_get(fit, "bic")),
                      .cv_error = ifit_json_value(json_object_get(fit, "cv_error")),
                      .free_parameters = (int)fmax(
                          0, fmin(IFIT_MAX_PARAMETERS,
                                  json_number_value(json_object_get(fit, "free_parameters")))),
                      .tied = json_is_true(json_object_get(fit, "tied"))};
  return fit != NULL;
}
