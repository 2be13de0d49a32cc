#include "report/fit/conditions.h"

#include "report/fit/by_condition.h"
#include "result/linked_fit.h"

#include <math.h>

enum { CURVE_POINTS = 81, LAW_STYLE = 1 };

/* Conditions that span this factor are drawn at even ratios, on a logarithmic axis. */
static const double wide_ratio = 20;

/* A value that changes by less than this share does not depend on the condition. */
static const double least_change = 1e-9;

typedef struct {
  double at[CURVE_POINTS], value[CURVE_POINTS], low[CURVE_POINTS], high[CURVE_POINTS];
  bool changes;
} curve;

/* Over the range of one condition, with the others at their centres. */
static void trace(const ifit_linked_fit *linked, ifit_parameter_id id, int varied, curve *c) {
  double conditions[IFIT_MAX_CONDITIONS];
  for (int i = 0; i < linked->set.condition_count; i++)
    conditions[i] = linked->set.conditions[i].central;
  const ifit_range r = linked->set.conditions[varied].range;
  c->changes = false;
  for (int i = 0; i < CURVE_POINTS; i++) {
    const double share = i / (CURVE_POINTS - 1.0);
    c->at[i] = conditions[varied] = r.low > 0 && r.high >= wide_ratio * r.low
                                        ? r.low * pow(r.high / r.low, share)
                                        : r.low + share * (r.high - r.low);
    const ifit_estimate estimate = ifit_estimate_under(linked, id, conditions);
    c->value[i] = estimate.value;
    c->low[i] = estimate.interval.low;
    c->high[i] = estimate.interval.high;
    c->changes |= fmax(fabs(c->value[i] - c->value[0]), fabs(c->high[i] - c->high[0])) >
                  least_change * fabs(c->value[0]);
  }
}

static void plot_link(const ifit_report_writer *w, const ifit_linked_fit *linked,
                      const ifit_bound_link *link, int varied) {
  const ifit_condition *condition = &linked->set.conditions[varied];
  curve c;
  trace(linked, link->target, varied, &c);
  if (!c.changes)
    return;
  const char *name = link->typed->target;
  ifit_text unit = {0};
  ifit_slot_unit(linked->links.plain, linked->contact.base, link->target.slot, link->target.form,
                 &unit);
  const ifit_series series[] = {
      {IFIT_LINE, "fit", LAW_STYLE, .count = CURVE_POINTS, .x = c.at, .y = c.value},
      {IFIT_BAND, ifit_phrase(w->arena, "%g%% band", 100 * w->fit->level), LAW_STYLE,
       .count = CURVE_POINTS, .x = c.at, .low = c.low, .high = c.high, .secondary = true}};
  const char *caption =
      ifit_phrase(w->arena, "The parameter %s against %s, over the range of the data%s.%s", name,
                  condition->name,
                  linked->set.condition_count > 1 ? ", with the other conditions as listed" : "",
                  linked->has_spread ? " The band holds only if the link has the right form." : "");
  ifit_page_figure(
      w->page,
      &(ifit_figure){
          ifit_figure_name(w, ifit_phrase(w->arena, "%s against %s", name, condition->name)),
          caption, .x = {condition->name, condition->unit, IFIT_LOG_IF_WIDE},
          .y = {{name, ifit_keep(w->arena, &unit), IFIT_LOG_IF_WIDE, .symbolic = true}},
          .series = series, .count = linked->has_spread ? 2 : 1});
}

static void add_links(const ifit_report_writer *w) {
  const ifit_links_result *links = &w->fit->links;
  for (size_t i = 0; i < links->count; i++)
    ifit_page_fact(w->page, "Link", "%s = %s", links->items[i].target, links->items[i].text);
  for (const ifit_condition *c = links->conditions; c < links->conditions + links->condition_count;
       c++)
    ifit_page_fact(w->page, c->name, "measured at %s", ifit_condition_range_text(c, w->arena));
  if (links->condition_count > 0)
    ifit_page_note(w->page,
                   "The tables of parameters, and the single impact further on, are for %s. To "
                   "predict, give the conditions, as in --condition %s=%.6g.",
                   ifit_conditions_text(links, w->arena), links->conditions->name,
                   links->conditions->central);
  ifit_arena work = {0};
  const ifit_linked_fit *linked =
      w->law ? ifit_linked_fit_new(w->fit, w->law, "", &work, NULL) : NULL;
  for (int i = 0; linked && i < linked->links.count; i++)
    for (int c = 0; c < linked->set.condition_count; c++)
      plot_link(w, linked, &linked->links.items[i], c);
  w->arena->failed |= work.failed;
  ifit_arena_free(&work);
}

void ifit_add_conditions(const ifit_report_writer *w) {
  /* The data are the same for every law of a comparison. */
  const bool shows_data = w->fit == w->result->fits && ifit_impacts_differ(w->fit);
  if (w->fit->links.count == 0 && !shows_data)
    return;
  ifit_heading(w, 0, w->fit->links.count > 0 ? "Conditions" : "Sizes");
  if (w->fit->links.count > 0)
    add_links(w);
  if (shows_data)
    ifit_plot_by_conditions(w);
}
