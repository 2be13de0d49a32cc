/* `fit`: one law, which the user names or which leads a comparison. It is fitted as the only entry
 * of a comparison, so that simpler laws can then be set beside it. */
#include "command/compare/fits.h"
#include "command/compare/scores.h"
#include "command/compare/selection.h"
#include "command/compare/simpler.h"
#include "command/fit/fit_result.h"
#include "core/parallel.h"
#include "io/repeat_command.h"
#include "io/variation.h"
#include "result/phrase.h"

#include <stdlib.h>

/* Under --model auto, the share of the work that choosing the law takes. */
static const double choosing_share = 0.7;

/* Passes on the progress of one part of the work, which spans `from` to `to` of the whole. */
typedef struct {
  ifit_listener listener;
  double from, to;
  bool stopped;
} relay;

static bool relay_progress(void *context, const char *stage, double fraction) {
  relay *r = context;
  const double done = r->from + fraction * (r->to - r->from);
  r->stopped = r->stopped || !r->listener.on_progress(r->listener.progress_context, stage, done);
  return !r->stopped;
}

typedef struct {
  const ifit_study *study;
  const ifit_options *flags;
  ifit_comparison *ranking; /* that chose the law, or NULL */
  ifit_comparison *main;
  relay progress;
} job;

static bool load(const job *j, ifit_comparison **c, ifit_error *error) {
  *c = calloc(1, sizeof **c);
  return *c ? ifit_plan_load(&(*c)->plan, j->study, j->flags, false, error) : ifit_no_memory(error);
}

/* It loads the data again, because a fit may widen their errors, and the leader's final fit is to
 * be the one that naming it would give. */
static const ifit_law_choice *choose_best_law(job *j, ifit_error *error) {
  if (!load(j, &j->ranking, error))
    return NULL;
  ifit_comparison *c = j->ranking;
  ifit_fit_settings *settings = &c->plan.settings;
  settings->uncertainty = IFIT_NO_INTERVALS;
  settings->listener = (ifit_listener){j->progress.listener.on_progress ? relay_progress : NULL,
                                       .progress_context = &j->progress};
  j->progress.to = choosing_share;
  if (!ifit_comparison_plan(c, j->flags, error))
    return NULL;
  ifit_leave_out_unsuited(c);
  if (!ifit_comparison_fit_all(c, &c->plan.arena, error))
    return NULL;
  j->progress.from = choosing_share;
  j->progress.to = 1;
  return ifit_comparison_score(c, error) ? c->ranked[0]->fitting.plan.law : NULL;
}

/* The intervals hold only if the law does, so the user must hear of others that fit as well. */
static void warn_of_ties(const ifit_comparison *ranking, ifit_plan *plan) {
  ifit_listing tied = {0};
  for (int i = 0; i < ranking->ranked_count; i++)
    if (ifit_is_tied(ranking, ranking->ranked[i]))
      ifit_list_item(&tied, ranking->ranked[i]->name);
  if (tied.count > 0)
    ifit_warn(plan->warnings, "tied",
              "%s was chosen from %d laws, but the data cannot tell it from %s. Its intervals and "
              "bands hold only if it is the right one; `impactfit compare` shows them all.",
              ranking->ranked[0]->name, ranking->ranked_count, ifit_list_end(&plan->arena, &tied));
}

static const ifit_law_choice *choose_law(job *j, ifit_error *error) {
  ifit_plan *plan = &j->main->plan;
  if (ifit_asks_best_law(plan->settings.options)) {
    const ifit_law_choice *best = choose_best_law(j, error);
    if (best)
      warn_of_ties(j->ranking, plan);
    return best;
  }
  ifit_law_choice *named = IFIT_NEW(&plan->arena, ifit_law_choice, 1);
  if (!named) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  if (!ifit_law_choice_read(named, plan->settings.options, plan->mass, &plan->settings, error))
    return NULL;
  const ifit_law_choice *law = named;
  return ifit_variation_check(&law, 1, plan->parts->specimens->count, error) ? law : NULL;
}

static void name_simpler_law(const job *j, ifit_fit_result *fit, ifit_arena *arena) {
  const ifit_compared_fit *found = ifit_find_simpler_law(j->main);
  fit->simpler = found ? IFIT_NEW(arena, ifit_simpler_law, 1) : NULL;
  if (!fit->simpler)
    return;
  const char *command = ifit_command_for_law(j->study, j->flags, found->law->name, arena);
  *fit->simpler = (ifit_simpler_law){ifit_arena_printf(arena, "%s", found->law->name),
                                     found->fitting.plan.map.shared, command ? command : ""};
}

static bool run(job *j, ifit_result *result, ifit_error *error) {
  const ifit_law_choice *law = choose_law(j, error);
  ifit_compared_fit *fit = law ? ifit_comparison_add(j->main, law, error) : NULL;
  if (!fit)
    return false;
  if (ifit_has_failed(fit)) {
    ifit_error_set(error, fit->error.status, "%s", fit->error.message);
    return false;
  }
  ifit_fitting *f = &fit->fitting;
  f->progress.handler = j->progress.listener.on_progress ? relay_progress : NULL;
  f->progress.context = &j->progress;
  if (!ifit_fitting_run(f, &fit->result, &result->arena, error))
    return false;
  result->fits[result->fit_count++] = fit->result;
  /* A law that led a comparison has already been set against the simpler ones. */
  if (!j->ranking && ifit_is_mostly_undetermined(result->fits))
    name_simpler_law(j, result->fits, &result->arena);
  if (!ifit_result_complete(result))
    return ifit_no_memory(error);
  ifit_announce(&result->fits->warnings, j->progress.listener);
  return true;
}

ifit_result *ifit_fit(const ifit_study *study, const ifit_options *options, ifit_error *error) {
  if (!study) {
    (void)ifit_reject(error, "ifit_fit needs a study");
    return NULL;
  }
  job j = {study, options};
  ifit_result *result = NULL;
  if (load(&j, &j.main, error)) {
    j.progress = (relay){j.main->plan.settings.listener, .to = 1};
    result = ifit_result_prepare(&j.main->plan, 1, error);
  }
  ifit_team team;
  ifit_team_begin(&team, result ? j.main->plan.settings.threads : 1);
  if (result && !run(&j, result, error)) {
    ifit_result_free(result);
    result = NULL;
  }
  ifit_team_end(&team);
  ifit_comparison_free(j.main);
  ifit_comparison_free(j.ranking);
  return result;
}
