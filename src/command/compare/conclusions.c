#include "command/compare/conclusions.h"
#include "result/evidence.h"

#include "command/compare/scores.h"
#include "command/compare/validation.h"
#include "core/escape.h"
#include "infer/pattern.h"
#include "solve/evaluator.h"

#include <math.h>

/* A lead in AICc beyond which the next law has next to no support. */
static const double clear_lead = 10;

/* A smaller lead does not show in the table. */
static const double visible_lead = 0.05;

/* The chance of reporting a pattern in a study that has none. */
static const double false_alarm = 0.01;

/* Of a group's typical value: smaller residuals may be the integration's own. */
static const double least_pattern = 1e-4;

/* A cross-validated error that is this many times another is worth telling. */
static const double notably_worse = 1.2;

/* On the ranking, the closest fit, the validation, patterns, a poor leader, too few points, and
 * laws that were left out. */
enum { MOST_SENTENCES = 7 };

typedef struct {
  const ifit_comparison *c;
  ifit_comparison_result *result;
  ifit_arena *arena;
  bool failed;
} writer;

/* Adds a sentence, and with a code a warning too. It frees the text. */
static void say(writer *w, const char *code, ifit_text *sentence) {
  if (code)
    ifit_warn(w->c->plan.warnings, code, "%s", ifit_text_view(sentence));
  w->failed |= sentence->failed;
  w->result->verdict[w->result->verdict_count++] =
      ifit_arena_valid_text(w->arena, ifit_text_view(sentence));
  ifit_text_free(sentence);
}

static bool is_poor(const ifit_compared_fit *fit) {
  return fit->result.quality == IFIT_FITS_POORLY;
}

/* The best of poor fits has won nothing. And where a record's points were cut down, their count is
 * too rough for strong words. */
static bool is_clear(const ifit_comparison *c, double lead) {
  bool clear = lead > clear_lead && !is_poor(c->ranked[0]);
  for (int g = 0; g < c->group_count; g++)
    clear &= !c->groups[g].correlated;
  return clear;
}

static void say_lead(writer *w) {
  const ifit_compared_fit *first = w->c->ranked[0];
  ifit_text text = {0};
  if (w->c->ranked_count == 1) {
    ifit_text_printf(&text, "%s is the only law that was fitted.", first->name);
  } else {
    const ifit_compared_fit *next = w->c->ranked[1];
    const double lead = next->merit.aicc - first->merit.aicc;
    ifit_place_result place = {.delta_aicc = next->merit.aicc - w->c->lowest_aicc};
    const bool plausible =
        ifit_is_plausible(&(ifit_fit_result){.level = next->result.level, .place = &place});
    ifit_text_printf(&text, "%s leads%s: its AICc is %.1f below that of %s%s.", first->name,
                     is_clear(w->c, lead) ? " clearly" : "", lead, next->name,
                     plausible ? ", which the data do not rule out" : "");
  }
  say(w, NULL, &text);
}

static void say_closest(writer *w) {
  const ifit_compared_fit *first = w->c->ranked[0], *closest = ifit_closest_fit(w->c);
  if (ifit_is_tied(w->c, closest) || closest->merit.deviance > first->merit.deviance - IFIT_TIE)
    return;
  ifit_text text = {0};
  ifit_text_printf(&text, "%s fits more closely, but not by enough to pay for its %d parameters.",
                   closest->name, closest->merit.parameters);
  say(w, NULL, &text);
}

/* Laws can have as many parameters that the data move, and still differ in those that they don't.
 */
static const char *reason_for_first(const ifit_merit *first, const ifit_merit *next) {
  if (first->parameters < next->parameters)
    return "for its fewer parameters";
  if (ifit_is_simpler(first, next))
    return "as it has fewer parameters that these data cannot move";
  return next->aicc - first->aicc >= visible_lead ? "for a slightly lower AICc" : "only by chance";
}

static void say_tie(writer *w, int tied) {
  const ifit_compared_fit *first = w->c->ranked[0];
  ifit_text text = {0};
  ifit_text_printf(&text, "The data cannot tell %s from ", first->name);
  ifit_text_add(&text, w->c->ranked[1]->name);
  for (int i = 2; i <= tied; i++)
    ifit_text_printf(&text, "%s%s", i < tied ? ", " : " or ", w->c->ranked[i]->name);
  ifit_text_printf(&text, ". %s comes first %s; `impactfit suggest` says what would decide.",
                   first->name, reason_for_first(&first->merit, &w->c->ranked[1]->merit));
  say(w, "tied", &text);
}

static void say_ranking(writer *w) {
  const ifit_comparison *c = w->c;
  int tied = 0;
  for (int i = 0; i < c->ranked_count; i++)
    tied += ifit_is_tied(c, c->ranked[i]);
  if (tied > 0)
    say_tie(w, tied);
  else
    say_lead(w);
}

static void say_poor(writer *w) {
  const ifit_comparison *c = w->c;
  if (!is_poor(c->ranked[0]))
    return;
  int better = 1;
  while (better < c->ranked_count && is_poor(c->ranked[better]))
    better++;
  ifit_text text = {0};
  if (better < c->ranked_count)
    ifit_text_printf(&text, "%s is a poor fit; the first law that is not is %s.",
                     c->ranked[0]->name, c->ranked[better]->name);
  else
    ifit_text_add(&text, "Every law that was tried is a poor fit, so none of them describes "
                         "these data.");
  say(w, "poor-fit", &text);
}

static void say_validation(writer *w) {
  const ifit_compared_fit *first = w->c->ranked[0], *best = first;
  for (int i = 1; i < w->c->ranked_count; i++)
    best = w->c->ranked[i]->cv_error < best->cv_error ? w->c->ranked[i] : best;
  if (!(first->cv_error > notably_worse * best->cv_error))
    return;
  ifit_text text = {0};
  ifit_text_printf(&text,
                   "%s predicts left-out data better than %s, with an error of %.3g against %.3g.",
                   best->name, first->name, best->cv_error, first->cv_error);
  say(w, NULL, &text);
}

/* Such as "cor in drops.csv". A table's groups come in the order of its rms errors. */
static void add_group_name(ifit_text *text, const ifit_comparison *c,
                           const ifit_effective_group *e) {
  const ifit_description *description = &c->ranked[0]->result.experiments[e->part].description;
  const ifit_part *part = &c->plan.parts[e->part];
  if ((size_t)e->index < description->rmse_count && part->experiment.kind->speeds)
    ifit_text_printf(text, "%s in ", description->rmse[e->index].name);
  ifit_text_add(text, part->entry->name);
}

static bool has_pattern(writer *w, ifit_evaluator *leader, const ifit_effective_group *e) {
  const ifit_span *span = &w->c->ranked[0]->fitting.exact.spans[e->part];
  const int g = span->first_group + e->index;
  const ifit_group *group = &leader->problem->groups[g];
  const double spread = leader->noise[g].spread;
  if (e->index >= span->group_count)
    return false;
  int *band = IFIT_NEW(&leader->arena, int, group->count);
  w->failed |=
      !band || !ifit_experiment_bands(&w->c->plan.parts[e->part].experiment, IFIT_EXACT, e->first,
                                      group->count, ifit_bands_for_test(group->count), band);
  return !w->failed && spread > hypot(least_pattern * group->scale, group->floor) &&
         ifit_pattern_chance(leader->here + span->first_residual + e->first, band, group->count,
                             3 * spread) < false_alarm / w->c->group_count;
}

static void say_patterns(writer *w) {
  const ifit_comparison *c = w->c;
  const ifit_fitting *f = &c->ranked[0]->fitting;
  ifit_evaluator leader;
  w->failed |= !ifit_evaluator_open(&leader, &f->exact.problem, NULL);
  if (!w->failed)
    ifit_move_to(&leader, f->solution.found.best.point);
  ifit_text places = {0}, text = {0};
  bool in_table = false;
  for (int g = 0; g < c->group_count && !w->failed; g++)
    if (has_pattern(w, &leader, &c->groups[g])) {
      ifit_text_add(&places, places.length ? ", and of " : "");
      add_group_name(&places, c, &c->groups[g]);
      in_table |= !leader.problem->groups[ifit_group_in(c->ranked[0], &c->groups[g])].serial;
    }
  if (places.length > 0) {
    ifit_text_printf(&text, "Even the best law, %s, leaves a pattern in the residuals of %s. %s",
                     c->ranked[0]->name, places.data,
                     in_table ? "It misses something in these data."
                              : "It misses something, or the noise of the record is correlated.");
    say(w, "residual-pattern", &text);
  }
  ifit_text_free(&places);
  ifit_evaluator_close(&leader);
}

static void warn_of_groups(const ifit_comparison *c) {
  for (const ifit_effective_group *e = c->groups; e < c->groups + c->group_count; e++) {
    ifit_text name = {0};
    add_group_name(&name, c, e);
    if (e->correlated)
      ifit_warn(c->plan.warnings, "correlated-residuals",
                "The residuals of %s are correlated, so it counts as %.0f points in the ranking.",
                ifit_text_view(&name), e->points);
    if (e->understated)
      ifit_warn(c->plan.warnings, "sd-too-small",
                "Even the closest fit misses %s by %.3g times the stated errors, so the ranking "
                "takes them to be that much larger.",
                ifit_text_view(&name), e->noise);
    ifit_text_free(&name);
  }
}

static void say_too_few(writer *w) {
  ifit_text names = {0}, text = {0};
  for (int i = 0; i < w->c->ranked_count; i++)
    if (!w->c->ranked[i]->has_enough_points)
      ifit_text_join(&names, ", ", w->c->ranked[i]->name);
  if (names.length > 0) {
    ifit_text_printf(&text,
                     "There are too few points to judge %s: AICc needs at least two more than "
                     "there are parameters and noise levels.",
                     names.data);
    say(w, "too-few-points", &text);
  }
  ifit_text_free(&names);
}

static void say_left_out(writer *w) {
  if (!w->c->left_out)
    return;
  ifit_text text = {0};
  ifit_text_printf(&text,
                   "Left out, since these data do not show what they model: %s. "
                   "`--models all` ranks them too.",
                   w->c->left_out);
  say(w, NULL, &text);
}

bool ifit_comparison_conclude(const ifit_comparison *c, ifit_comparison_result *result,
                              ifit_arena *arena) {
  result->verdict = IFIT_NEW(arena, const char *, MOST_SENTENCES);
  if (!result->verdict)
    return false;
  writer w = {c, result, arena};
  if (c->stopped) {
    ifit_text text = {0};
    ifit_text_add(&text, "The comparison was interrupted, so this ranking is unfinished.");
    say(&w, "unfinished", &text);
    return !w.failed;
  }
  say_ranking(&w);
  say_closest(&w);
  say_validation(&w);
  say_patterns(&w);
  say_poor(&w);
  say_too_few(&w);
  say_left_out(&w);
  warn_of_groups(c);
  return !w.failed;
}
