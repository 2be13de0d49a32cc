#include "report/fit/specimens.h"

#include "report/fit/forest.h"
#include "report/fit/overlay.h"
#include "report/fit/paper_table.h"
#include "report/labels.h"
#include "report/rounding.h"
#include "result/evidence.h"
#include "result/model.h"
#include "result/representative_impact.h"

#include <math.h>

enum { MOST_SHOWN = 8, BAND_SPEEDS = 17, TYPICAL_STYLE = 1, NEW_STYLE = 2 };

typedef struct {
  size_t count;
  const ifit_parameter_result *items[MOST_SHOWN];
} selection;

static bool differs(const ifit_specimens_result *specimens, const ifit_parameter_result *typical) {
  const ifit_parameter_result *last =
      ifit_own_parameter(&specimens->items[specimens->count - 1], typical->name);
  return last && last->estimate.value != typical->estimate.value;
}

/* The physical parameters that differ, and the material's constants. An undetermined exponent or
 * stiffness spoils a physical value, and the base one then stands in. */
static selection select_parameters(const ifit_fit_result *fit) {
  const ifit_parameter_list *physical = &fit->parameters[IFIT_PHYSICAL];
  const ifit_parameter_list *base = &fit->parameters[IFIT_BASE];
  selection shown = {0};
  for (size_t i = 0; i < physical->count && shown.count < MOST_SHOWN; i++) {
    const ifit_parameter_result *p = &physical->items[i];
    const bool spoilt = p->estimate.standing == IFIT_IS_UNDETERMINED && i < base->count &&
                        base->items[i].estimate.standing != IFIT_IS_UNDETERMINED;
    if (ifit_differs_by_specimen(&fit->specimens, p->name))
      shown.items[shown.count++] = spoilt ? &base->items[i] : p;
  }
  for (size_t i = 0; i < fit->material.count && shown.count < MOST_SHOWN; i++) {
    const ifit_parameter_result *p = &fit->material.items[i];
    if (ifit_fit_parameter(fit, p->name) == p && p->estimate.standing != IFIT_IS_UNDETERMINED &&
        differs(&fit->specimens, p))
      shown.items[shown.count++] = p;
  }
  return shown;
}

static void add_spread_rows(ifit_paper_table *table, const ifit_parameter_list *list) {
  const ifit_report_writer *w = table->writer;
  for (size_t i = 0; i < list->count; i++) {
    const ifit_parameter_result *p = &list->items[i];
    if (!p->spread || ifit_fit_parameter(w->fit, p->name) != p)
      continue;
    const ifit_range ends = p->spread->interval;
    ifit_paper_table_cell(table, ifit_typeset_parameter, p->name);
    ifit_paper_table_cell(table, ifit_typeset_number, ifit_round_estimate(&p->estimate).value);
    ifit_paper_table_cell(table, ifit_typeset_unit, p->unit);
    ifit_paper_table_cell(table, ifit_typeset_text,
                          ifit_spread_words(w->arena, p->spread, p->spread->value));
    ifit_paper_table_cell(table, ifit_typeset_text,
                          ifit_phrase(w->arena, "%s to %s",
                                      ifit_spread_words(w->arena, p->spread, ends.low),
                                      ifit_spread_words(w->arena, p->spread, ends.high)));
  }
}

static void add_spreads(const ifit_report_writer *w) {
  const char *const headings[] = {"Parameter", "Typical", "Unit", "Spread",
                                  ifit_phrase(w->arena, "Its %g%% interval", 100 * w->fit->level)};
  const char *caption = ifit_phrase(w->arena, "The spread of %zu specimens under %s",
                                    w->fit->specimens.count, ifit_fit_label(w->fit));
  ifit_paper_table table = ifit_paper_table_begin(w, caption, headings, "lrlrl");
  add_spread_rows(&table, &w->fit->parameters[IFIT_PHYSICAL]);
  add_spread_rows(&table, &w->fit->material);
  add_spread_rows(&table, &w->fit->parameters[IFIT_BASE]);
  ifit_paper_table_end(&table);
  ifit_page_note(w->page, "A spread is the standard deviation between specimens, without the noise "
                          "of the measurements. Half of all specimens lie above a typical value.");
}

static void add_own_cell(const ifit_report_writer *w, const ifit_parameter_result *own) {
  ifit_text *cell = ifit_page_markup_cell(w->page);
  if (!own)
    return;
  const ifit_rounded_estimate rounded = ifit_round_estimate(&own->estimate);
  ifit_typeset_number(cell, rounded.value, IFIT_AS_HTML);
  ifit_text_add(cell, " ");
  ifit_typeset_unit(cell, own->unit, IFIT_AS_HTML);
  ifit_text_add(cell, " <span class=\"note\">(");
  ifit_typeset_number(cell, rounded.interval, IFIT_AS_HTML);
  ifit_text_add(cell, ")</span>");
}

static void add_own_values(const ifit_report_writer *w, const selection *shown) {
  const ifit_specimens_result *specimens = &w->fit->specimens;
  const char *headings[MOST_SHOWN + 1] = {"Specimen"};
  for (size_t j = 0; j < shown->count; j++)
    headings[j + 1] = shown->items[j]->name;
  ifit_text_printf(ifit_page_markup(w->page),
                   "<details%s><summary>Each specimen's values</summary>\n",
                   w->featured || w->fit != w->result->fits ? "" : " open");
  ifit_page_table(w->page, headings, shown->count + 1, "l");
  for (size_t g = 0; g < specimens->count; g++) {
    ifit_page_cell(w->page, "%s", ifit_specimen_title(specimens, g));
    for (size_t j = 0; j < shown->count; j++)
      add_own_cell(w, ifit_own_parameter(&specimens->items[g], shown->items[j]->name));
  }
  ifit_text_add(ifit_page_markup(w->page), "</details>\n");
  if (w->fit->material.count > 0 || w->fit->links.count > 0)
    ifit_page_note(w->page, "Every specimen's values are for the size and the conditions of the "
                            "tables of parameters, whatever its own were.");
}

typedef struct {
  double speed[BAND_SPEEDS], value[BAND_SPEEDS];
  double low[2][BAND_SPEEDS], high[2][BAND_SPEEDS]; /* typical, and new */
} forecast;

static void plot_forecast(const ifit_report_writer *w, ifit_output output, const forecast *f) {
  const bool is_cor = output == IFIT_COR;
  const ifit_series series[] = {{IFIT_BAND, "a new specimen", NEW_STYLE, .count = BAND_SPEEDS,
                                 .x = f->speed, .low = f->low[1], .high = f->high[1]},
                                {IFIT_BAND, "the typical specimen", TYPICAL_STYLE,
                                 .count = BAND_SPEEDS, .x = f->speed, .low = f->low[0],
                                 .high = f->high[0]},
                                {IFIT_LINE, "the typical specimen", TYPICAL_STYLE,
                                 .count = BAND_SPEEDS, .x = f->speed, .y = f->value}};
  const char *name = ifit_phrase(w->arena, "new specimen %s", ifit_output_name(output));
  const char *caption = ifit_phrase(
      w->arena,
      "The %s to expect, with %g%% bands: the inner one holds the typical specimen, and the outer "
      "one a new specimen of the same kind. Neither has the noise of a measurement.",
      is_cor ? "restitution" : "duration", 100 * w->fit->level);
  ifit_page_figure(w->page,
                   &(ifit_figure){ifit_figure_name(w, name), caption,
                                  .x = {"speed", "m/s", IFIT_LOG_IF_WIDE},
                                  .y = {{is_cor ? "coefficient of restitution" : "duration",
                                         is_cor ? "" : "s", .least_span = 0.01}},
                                  .series = series, .count = IFIT_COUNT(series)});
}

static void add_forecasts(const ifit_report_writer *w) {
  ifit_representative_impact impact;
  ifit_spread *spreads = IFIT_NEW(w->arena, ifit_spread, 2);
  ifit_outcome *outcomes = IFIT_NEW(w->arena, ifit_outcome, IFIT_MOST_SPREAD),
               *others = IFIT_NEW(w->arena, ifit_outcome, IFIT_MOST_SPREAD);
  if (w->arena->failed || !ifit_find_representative_impact(w->fit, &impact) ||
      !(impact.speeds.high > impact.speeds.low))
    return;
  ifit_contact like = impact.contact;
  like.mass = ifit_fit_effective_mass(w->fit);
  if (!ifit_fit_spread(w->fit, &like, &spreads[0]) || !ifit_fit_scatter(w->fit, &like, &spreads[1]))
    return;
  for (ifit_spread *spread = spreads; spread < spreads + 2; spread++)
    for (int i = 0; i < spread->count; i++)
      spread->laws[i] = ifit_contact_with_mass(&spread->laws[i], impact.contact.mass);
  forecast of[IFIT_DURATION + 1];
  for (size_t i = 0; i < BAND_SPEEDS; i++) {
    const double speed = impact.speeds.low *
                         pow(impact.speeds.high / impact.speeds.low, (double)i / (BAND_SPEEDS - 1));
    ifit_outcome typical;
    ifit_integrate(&(ifit_job){&impact.contact, &impact.loading, speed}, 1, &ifit_band_accuracy,
                   &typical);
    ifit_spread_integrate(&spreads[0], &impact.loading, speed, outcomes);
    ifit_spread_integrate(&spreads[1], &impact.loading, speed, others);
    for (ifit_output output = IFIT_COR; output <= IFIT_DURATION; output++) {
      const double value = fmax(0, ifit_output_value(&typical, output));
      const ifit_range inner = ifit_band_of_output(&spreads[0], outcomes, output, value);
      const ifit_range outer = ifit_bands_in_quadrature(
          inner, ifit_band_of_output(&spreads[1], others, output, value), output, value);
      forecast *f = &of[output];
      f->speed[i] = speed;
      f->value[i] = value;
      f->low[0][i] = inner.low, f->high[0][i] = inner.high;
      f->low[1][i] = outer.low, f->high[1][i] = outer.high;
    }
  }
  for (ifit_output output = IFIT_COR; output <= (impact.scale_free ? IFIT_COR : IFIT_DURATION);
       output++)
    plot_forecast(w, output, &of[output]);
}

void ifit_add_specimen_section(const ifit_report_writer *w) {
  const ifit_specimens_result *specimens = &w->fit->specimens;
  if (specimens->count < 2)
    return;
  ifit_heading(w, 0, "Specimens");
  if (ifit_specimens_scatter(specimens))
    add_spreads(w);
  const selection shown = select_parameters(w->fit);
  const bool leads = w->fit == w->result->fits;
  if (leads || !w->featured)
    ifit_plot_together(w);
  for (size_t j = 0; j < shown.count && leads; j++)
    ifit_plot_forest(w, shown.items[j]);
  if (leads && ifit_specimens_scatter(specimens))
    add_forecasts(w);
  if (shown.count > 0 && (leads || !w->featured))
    add_own_values(w, &shown);
}
