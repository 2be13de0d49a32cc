#include "command/compare/fits.h"

#include "command/compare/each.h"
#include "command/compare/nesting.h"
#include "command/compare/scores.h"
#include "io/variation.h"

#include <assert.h>
#include <stdlib.h>

static_assert(IFIT_MOST_GIVEN >= 2 * IFIT_MOST_COMPARED,
              "each law gives another two starts at most");

/* The shares of a law's work that are done after its search, and after its intervals. */
static const double searched = 0.3, finished = 0.85;

/* Every law's progress comes here, and that of the whole is passed on. */
static bool relay_progress(void *context, const char *stage, double fraction) {
  (void)fraction;
  ifit_comparison *c = context;
  double done = 0;
  for (int i = 0; i < c->count; i++)
    done += c->fits[i]->done;
  return ifit_comparison_report(c, stage, done / c->count);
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

ifit_compared_fit *ifit_comparison_add(ifit_comparison *c, const ifit_law_choice *choice,
                                       ifit_error *error) {
  ifit_compared_fit *fit = IFIT_NEW(&c->plan.arena, ifit_compared_fit, 1);
  if (!fit) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  c->fits[c->count++] = fit;
  if (!ifit_plan_borrow(&fit->fitting.plan, &c->plan, error))
    return NULL;
  if (choice) {
    fit->law = choice->limits.blank.law;
    (void)ifit_plan_take_law(&fit->fitting.plan, choice, &fit->error);
  }
  return fit;
}

bool ifit_comparison_plan(ifit_comparison *c, const ifit_options *flags, ifit_error *error) {
  if (!ifit_compared_laws_read(&c->laws, &c->plan.settings, flags, c->plan.mass, &c->plan.arena,
                               error))
    return false;
  const ifit_law_choice *usable[IFIT_MOST_COMPARED];
  size_t count = 0;
  for (int i = 0; i < c->laws.count; i++) {
    const ifit_compared_law *law = c->laws.items[i];
    const bool refused = law->refusal.status != IFIT_OK;
    ifit_compared_fit *fit = ifit_comparison_add(c, refused ? NULL : &law->choice, error);
    if (!fit)
      return false;
    fit->law = law->law;
    fit->label = law->label;
    fit->name = law->name;
    if (refused)
      fit->error = law->refusal;
    else
      usable[count++] = &law->choice;
  }
  share_floors(c);
  return count == 0 || ifit_variation_check(usable, count, c->plan.parts->specimens->count, error);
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

static bool search(const ifit_comparison *c, ifit_compared_fit *fit) {
  if (c->stopped)
    (void)ifit_fail(&fit->error, "the comparison was interrupted before this law's turn");
  else
    (void)ifit_fitting_search(&fit->fitting, &fit->error);
  fit->done = ifit_has_failed(fit) ? 1 : searched;
  return true;
}

static void converge(ifit_comparison *c, int index, bool reweighed) {
  ifit_compared_fit *fit = c->fits[index];
  for (int i = 0; i < index; i++)
    if (!ifit_has_failed(c->fits[i]))
      ifit_give_nested(&fit->fitting, &c->fits[i]->fitting);
  fit->fitting.progress.stopped = c->stopped;
  (void)ifit_fitting_converge(&fit->fitting, reweighed, &fit->error);
}

static bool assess(const ifit_comparison *c, ifit_compared_fit *fit) {
  fit->fitting.progress.stopped = c->stopped;
  (void)ifit_fitting_assess(&fit->fitting, &fit->error);
  fit->done = ifit_has_failed(fit) ? 1 : finished;
  return true;
}

void ifit_comparison_finish(ifit_comparison *c, int first, ifit_arena *arena) {
  (void)ifit_each_law(c, first, assess);
  for (ifit_compared_fit **fit = c->fits + first; fit < c->fits + c->count; fit++)
    if (!ifit_has_failed(*fit))
      (void)ifit_fitting_describe(&(*fit)->fitting, &(*fit)->result, arena, &(*fit)->error);
}

/* The rig is the same for all. */
static bool allow_for_rig(ifit_comparison *c, ifit_error *error) {
  ifit_fitting *fittings[IFIT_MOST_COMPARED];
  size_t count = 0;
  for (int i = 0; i < c->count; i++)
    if (!ifit_has_failed(c->fits[i]))
      fittings[count++] = &c->fits[i]->fitting;
  return ifit_fitting_allow_for_rig(fittings, count, error);
}

/* What a poorer law misses could pass for a difference, so the closest one tests the specimens. */
static bool allow_for_specimens(ifit_comparison *c, ifit_error *error) {
  ifit_compared_fit *closest = ifit_closest_fit(c);
  bool done = !closest || ifit_fitting_allow_for_specimens(&closest->fitting, error);
  for (int i = 0; i < c->count && done; i++)
    if (c->fits[i] != closest && !ifit_has_failed(c->fits[i]))
      done = ifit_fitting_allow_for_specimens(&c->fits[i]->fitting, error);
  return done;
}

/* Likelihoods can be compared only under the same errors, so where those depend on the fit, the
 * closest fit sets them for all. */
bool ifit_comparison_fit_all(ifit_comparison *c, ifit_arena *arena, ifit_error *error) {
  sort_by_freedom(c);
  for (int i = 0; i < c->count; i++) {
    ifit_progress *progress = &c->fits[i]->fitting.progress;
    progress->handler = c->plan.settings.listener.on_progress ? relay_progress : NULL;
    progress->context = c;
    c->fits[i]->done = ifit_has_failed(c->fits[i]);
  }
  (void)ifit_each_law(c, 0, search);
  if (!allow_for_rig(c, error) || !allow_for_specimens(c, error))
    return false;
  ifit_compared_fit *closest = ifit_closest_fit(c);
  bool reweighed = false;
  if (closest && !ifit_fitting_reweigh(&closest->fitting, &reweighed, error))
    return false;
  for (int i = 0; i < c->count; i++)
    if (!ifit_has_failed(c->fits[i]))
      converge(c, i, reweighed);
  ifit_comparison_finish(c, 0, arena);
  if (ifit_closest_fit(c))
    return true;
  const ifit_compared_fit *first = c->fits[0];
  ifit_error_set(error, first->error.status, "no law could be fitted; %s: %s", first->name,
                 first->error.message);
  return false;
}

void ifit_comparison_free(ifit_comparison *c) {
  if (!c)
    return;
  for (int i = 0; i < c->count; i++)
    ifit_plan_free(&c->fits[i]->fitting.plan);
  ifit_compared_laws_free(&c->laws);
  ifit_plan_free(&c->plan);
  free(c);
}
