/* How well the law fits and what is determined, in plain sentences. */
#include "io/json.h"
#include "report/fit/quantity.h"

#include <math.h>
#include <string.h>

enum { MOST_QUANTITIES = 12 };

/* The worst match of each quantity, over the experiments of one role. */
typedef struct {
  size_t count, experiments;
  double points;
  ifit_match worst[MOST_QUANTITIES];
} tally;

static void add_match(tally *t, ifit_match match) {
  ifit_match *same = t->worst;
  while (same < t->worst + t->count && strcmp(same->name, match.name) != 0)
    same++;
  if (same == t->worst + t->count) {
    if (t->count < MOST_QUANTITIES)
      t->worst[t->count++] = match;
    return;
  }
  match.patterned |= same->patterned;
  match.testable |= same->testable;
  match.over_sd = fmax(match.over_sd, same->over_sd);
  match.share = fmax(match.share, same->share);
  match.core_share = fmax(match.core_share, same->core_share);
  match.over_spread = fmax(match.over_spread, same->over_spread);
  *same = match;
}

static tally tally_of(ifit_chapter *c, bool validation) {
  const json_t *experiments = json_object_get(c->fit, "experiments");
  tally t = {0};
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    json_t *experiment = json_array_get(experiments, i), *error = NULL;
    const char *name = NULL;
    if (ifit_is_validation(experiment) != validation)
      continue;
    t.experiments++;
    t.points += ifit_number_at(experiment, "points");
    json_object_foreach(json_object_get(experiment, "rmse"), name, error)
        add_match(&t, ifit_match_of(c, experiment, name));
  }
  return t;
}

/* Such as "1% in cor and 0.4% in duration". */
static const char *list_errors(ifit_chapter *c, const tally *t, bool with_outliers) {
  ifit_listing errors = {0};
  for (const ifit_match *m = t->worst; m < t->worst + t->count; m++) {
    const double share = with_outliers || isnan(m->core_share) ? m->share : m->core_share;
    if (isfinite(share))
      ifit_list_item(&errors,
                     ifit_phrase(c, "%s in %s", ifit_amount(c, 100 * share, 2, "%"), m->name));
  }
  return ifit_list_end(c, &errors);
}

static void judge_residuals(ifit_chapter *c, const tally *t, ifit_text *text) {
  ifit_listing patterned = {0}, plain = {0};
  double over_sd = NAN;
  for (const ifit_match *m = t->worst; m < t->worst + t->count; m++) {
    if (m->testable)
      ifit_list_item(m->patterned ? &patterned : &plain, m->name);
    over_sd = fmax(over_sd, m->over_sd);
  }
  if (over_sd > 1.5)
    ifit_text_printf(text, " The residuals are up to %s times the stated errors.",
                     ifit_amount(c, over_sd, 2, ""));
  else if (!isnan(over_sd))
    ifit_text_add(text, " The scatter agrees with the stated errors.");
  if (patterned.count > 0)
    ifit_text_printf(
        text,
        " The residuals in %s follow a pattern, so the data hold something that the law misses.",
        ifit_list_end(c, &patterned));
  const char *unpatterned = ifit_list_end(c, &plain);
  if (patterned.count == 0 && plain.count > 0)
    ifit_text_printf(text, " The residuals%s%s show no clear pattern.",
                     plain.count < t->count ? " in " : "",
                     plain.count < t->count ? unpatterned : "");
}

/* A quantity may vary so little that a law which misses its whole trend still errs by a percent. */
static const char *closeness(const tally *t) {
  static const char *const words[] = {"closely", "fairly well", "only roughly", "poorly"};
  int worst = 0;
  for (const ifit_match *m = t->worst; m < t->worst + t->count; m++) {
    const double share = isnan(m->core_share) ? m->share : m->core_share;
    const int by_size = (share >= 0.02) + (share >= 0.08) + (share >= 0.2);
    const int by_trend =
        m->patterned ? (m->over_spread >= 0.1) + (m->over_spread >= 0.5) + (m->over_spread >= 0.9)
                     : 0;
    worst = (int)fmax(worst, fmax(by_size, by_trend));
  }
  return words[worst];
}

static void add_quality(ifit_chapter *c) {
  const tally fitted = tally_of(c, false), predicted = tally_of(c, true);
  const char *errors = list_errors(c, &fitted, false), *overall = list_errors(c, &fitted, true);
  const char *misses = list_errors(c, &predicted, false);
  ifit_text text = {0};
  ifit_text_printf(&text, "The law %s was fitted to %.0f point%s", ifit_json_text(c->fit, "model"),
                   fitted.points, fitted.points == 1 ? "" : "s");
  if (fitted.experiments > 1)
    ifit_text_printf(&text, " in %zu experiments", fitted.experiments);
  if (*errors)
    ifit_text_printf(&text, ". It follows them %s, with an rms error of %s%s", closeness(&fitted),
                     fitted.experiments > 1 ? "at most " : "", errors);
  ifit_text_add(&text, ".");
  if (strcmp(overall, errors) != 0)
    ifit_text_printf(
        &text,
        " This leaves out the outliers that the robust loss sets aside; with them the error is %s.",
        overall);
  judge_residuals(c, &fitted, &text);
  if (*misses)
    ifit_text_printf(
        &text,
        " It predicts the validation data, to which it was not fitted, with an error of %s%s.",
        predicted.experiments > 1 ? "at most " : "", misses);
  ifit_add_statement(c, ifit_keep(c, &text), !c->comparison);
}

static const char *list_parameters(ifit_chapter *c, const char *status) {
  ifit_listing names = {0};
  const char *name = NULL;
  json_t *parameter = NULL;
  json_object_foreach(json_object_get(c->fit, "parameters"), name,
                      parameter) if (strcmp(ifit_json_text(parameter, "status"), status) == 0)
      ifit_list_item(&names, name);
  return ifit_list_end(c, &names);
}

static void tell_status(ifit_chapter *c, ifit_text *text, const char *status, const char *before,
                        const char *after) {
  const char *names = list_parameters(c, status);
  if (*names)
    ifit_text_join(text, " ", ifit_phrase(c, "%s %s%s.", before, names, after));
}

/* A result without findings has only each parameter's status to go by. */
static void add_findings(ifit_chapter *c) {
  const json_t *findings = json_object_get(json_object_get(c->fit, "inference"), "findings");
  ifit_text text = {0};
  for (size_t i = 0; i < json_array_size(findings); i++)
    ifit_add_statement(c, ifit_json_text(json_array_get(findings, i), "message"), false);
  if (strcmp(ifit_json_text(c->fit, "uncertainty"), "none") == 0) {
    ifit_text_add(&text, "Without intervals, it is not known what the data determine.");
  } else if (json_array_size(findings) == 0) {
    tell_status(c, &text, "determined", "The data determine", "");
    tell_status(c, &text, "at-bound", "The best fit rests on a bound of", "");
    tell_status(c, &text, "undetermined", "The data do not determine", "");
  }
  tell_status(c, &text, "fixed", "The fit held", " fixed");
  ifit_add_statement(c, ifit_keep(c, &text), false);
}

void ifit_add_verdict(ifit_chapter *c) {
  if (!c->comparison)
    ifit_heading(c, 0, "Verdict");
  add_quality(c);
  add_findings(c);
  ifit_add_warnings(c, json_object_get(c->fit, "warnings"),
                    json_object_get(c->comparison, "warnings"));
}
