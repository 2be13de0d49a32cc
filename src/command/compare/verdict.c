/* What a ranking means, in plain sentences. */
#include "command/compare/contest.h"
#include "core/escape.h"
#include "infer/pattern.h"
#include "io/json.h"

#include <math.h>

/* A lead in AICc beyond which the next law has next to no support. */
static const double clear_lead = 10;

/* A smaller lead does not show in the table. */
static const double visible_lead = 0.05;

/* The chance of reporting a pattern in a study that has none. */
static const double false_alarm = 0.01;

/* Of a group's typical value: smaller residuals may be the integration's own. */
static const double least_pattern = 1e-4;

typedef struct {
  const ifit_contest *c;
  json_t *verdict;
  bool failed;
} speaker;

/* Adds a sentence, and with a code a warning too. It frees the text. */
static void say(speaker *s, const char *code, ifit_text *sentence) {
  if (code)
    ifit_warn(s->c->plan.warnings, code, "%s", ifit_text_view(sentence));
  s->failed |= sentence->failed ||
               json_array_append_new(s->verdict, ifit_json_string(ifit_text_view(sentence))) != 0;
  ifit_text_free(sentence);
}

/* Where a record's points were cut down, their count is too rough for strong words. */
static bool is_clear(const ifit_contest *c, double lead) {
  bool clear = lead > clear_lead;
  for (int g = 0; g < c->group_count; g++)
    clear &= !c->evidence[g].correlated;
  return clear;
}

static void say_lead(speaker *s) {
  const ifit_contender *first = s->c->ranked[0];
  ifit_text text = {0};
  if (s->c->ranked_count == 1) {
    ifit_text_printf(&text, "%s is the only law that was fitted.", first->name);
  } else {
    const ifit_contender *next = s->c->ranked[1];
    const double lead = next->merit.aicc - first->merit.aicc;
    ifit_text_printf(&text, "%s leads%s: its AICc is %.1f below that of %s%s.", first->name,
                     is_clear(s->c, lead) ? " clearly" : "", lead, next->name,
                     lead > clear_lead ? "" : ", which the data do not rule out");
  }
  say(s, NULL, &text);
}

static void say_closest(speaker *s) {
  const ifit_contender *first = s->c->ranked[0], *closest = ifit_closest_fit(s->c);
  if (ifit_is_tied(s->c, closest) || closest->merit.deviance > first->merit.deviance - IFIT_TIE)
    return;
  ifit_text text = {0};
  ifit_text_printf(&text, "%s fits more closely, but not by enough to pay for its %d parameters.",
                   closest->name, closest->merit.parameters);
  say(s, NULL, &text);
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

static void say_tie(speaker *s, int tied) {
  const ifit_contender *first = s->c->ranked[0];
  ifit_text text = {0};
  ifit_text_printf(&text, "The data cannot tell %s from ", first->name);
  for (int i = 1; i <= tied; i++)
    ifit_text_printf(&text, "%s%s", i == 1 ? "" : i < tied ? ", " : " or ", s->c->ranked[i]->name);
  ifit_text_printf(&text, ". %s comes first %s; `impactfit suggest` says what would decide.",
                   first->name, reason_for_first(&first->merit, &s->c->ranked[1]->merit));
  say(s, "tied", &text);
}

static void say_ranking(speaker *s) {
  const ifit_contest *c = s->c;
  int tied = 0;
  for (int i = 0; i < c->ranked_count; i++)
    tied += ifit_is_tied(c, c->ranked[i]);
  if (tied > 0)
    say_tie(s, tied);
  else
    say_lead(s);
}

static void say_validation(speaker *s) {
  const ifit_contender *first = s->c->ranked[0], *best = first;
  for (int i = 1; i < s->c->ranked_count; i++)
    best = s->c->ranked[i]->cv_error < best->cv_error ? s->c->ranked[i] : best;
  if (!(first->cv_error > 1.2 * best->cv_error))
    return;
  ifit_text text = {0};
  ifit_text_printf(&text,
                   "%s predicts left-out data better than %s, with an error of %.3g against %.3g.",
                   best->name, first->name, best->cv_error, first->cv_error);
  say(s, NULL, &text);
}

/* Such as "cor in drops.csv". A table's groups come in the order of its rms errors. */
static void add_group_name(ifit_text *text, const ifit_contest *c, const ifit_evidence *e) {
  const json_t *experiments = json_object_get(c->ranked[0]->fitting.json, "experiments");
  json_t *errors = json_object_get(json_array_get(experiments, e->part), "rmse");
  void *entry = json_object_iter(errors);
  for (int i = 0; i < e->index && entry; i++)
    entry = json_object_iter_next(errors, entry);
  const ifit_part *part = &c->plan.parts[e->part];
  if (entry && part->experiment.kind->speeds)
    ifit_text_printf(text, "%s in ", json_object_iter_key(entry));
  ifit_text_add(text, part->entry->name);
}

static bool has_pattern(speaker *s, ifit_evaluator *leader, int g) {
  const ifit_evidence *e = &s->c->evidence[g];
  const ifit_group *group = &leader->problem->groups[g];
  const double spread = leader->noise[g].spread;
  int *band = IFIT_NEW(&leader->arena, int, group->count);
  s->failed |= !band || !ifit_experiment_bands(&s->c->plan.parts[e->part].experiment, IFIT_EXACT,
                                               e->first - e[-e->index].first, group->count,
                                               ifit_bands_for_test(group->count), band);
  return !s->failed && spread > hypot(least_pattern * group->scale, group->floor) &&
         ifit_pattern_chance(leader->here + e->first, band, group->count, 3 * spread) <
             false_alarm / s->c->group_count;
}

static void say_patterns(speaker *s) {
  const ifit_contest *c = s->c;
  const ifit_fitting *f = &c->ranked[0]->fitting;
  ifit_evaluator leader;
  s->failed |= !ifit_evaluator_open(&leader, &f->exact.problem, NULL);
  if (!s->failed)
    ifit_move_to(&leader, &f->solution.found.best.point);
  ifit_text places = {0}, text = {0};
  bool in_table = false;
  for (int g = 0; g < c->group_count && !s->failed; g++)
    if (has_pattern(s, &leader, g)) {
      ifit_text_add(&places, places.length ? ", and of " : "");
      add_group_name(&places, c, &c->evidence[g]);
      in_table |= !leader.problem->groups[g].serial;
    }
  if (places.length > 0) {
    ifit_text_printf(&text, "Even the best law, %s, leaves a pattern in the residuals of %s. %s",
                     c->ranked[0]->name, places.data,
                     in_table ? "It misses something in these data."
                              : "It misses something, or the noise of the record is correlated.");
    say(s, "residual-pattern", &text);
  }
  ifit_text_free(&places);
  ifit_evaluator_close(&leader);
}

static void warn_of_evidence(const ifit_contest *c) {
  for (const ifit_evidence *e = c->evidence; e < c->evidence + c->group_count; e++) {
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

static void say_too_few(speaker *s) {
  ifit_text names = {0}, text = {0};
  for (int i = 0; i < s->c->ranked_count; i++)
    if (!s->c->ranked[i]->has_enough_points)
      ifit_text_join(&names, ", ", s->c->ranked[i]->name);
  if (names.length > 0) {
    ifit_text_printf(&text,
                     "There are too few points to judge %s: AICc needs at least two more than "
                     "there are parameters and noise levels.",
                     names.data);
    say(s, "too-few-points", &text);
  }
  ifit_text_free(&names);
}

bool ifit_contest_verdict(const ifit_contest *c, json_t *verdict, ifit_error *error) {
  speaker s = {c, verdict};
  if (c->stopped) {
    ifit_text text = {0};
    ifit_text_add(&text, "The comparison was interrupted, so this ranking is unfinished.");
    say(&s, "unfinished", &text);
    return !s.failed || ifit_no_memory(error);
  }
  say_ranking(&s);
  say_closest(&s);
  say_validation(&s);
  say_patterns(&s);
  say_too_few(&s);
  warn_of_evidence(c);
  return !s.failed || ifit_no_memory(error);
}
