#include "report/fit/experiments.h"

#include "report/fit/data_figures.h"
#include "report/fit/error_overview.h"
#include "report/fit/featured.h"
#include "report/fit/overlay.h"
#include "report/fit/warnings.h"
#include "report/typeset.h"

#include <math.h>
#include <string.h>

static void add_error_row(const ifit_report_writer *w, const ifit_experiment_result *experiment,
                          const ifit_misfit *misfit) {
  static const char *const patterns[] = {[IFIT_PATTERN_UNTESTED] = "not tested",
                                         [IFIT_PATTERN_ABSENT] = "no clear pattern",
                                         [IFIT_PATTERN_FOUND] = "patterned"};
  const char *rms =
      isnan(misfit->rms) ? "not predicted" : ifit_amount(w, misfit->rms, 3, misfit->unit);
  const char *relative =
      isfinite(misfit->relative) ? ifit_amount(w, 100 * misfit->relative, 2, "%") : "";
  ifit_page_cell(w->page, "%s", ifit_experiment_title(w, experiment));
  ifit_page_cell(w->page, experiment->validates ? "validation" : "fitted");
  ifit_page_cell(w->page, "%s", misfit->words);
  ifit_typeset_number(ifit_page_markup_cell(w->page), rms, IFIT_AS_HTML);
  ifit_typeset_number(ifit_page_markup_cell(w->page), relative, IFIT_AS_HTML);
  const bool by_column = misfit->pattern != IFIT_PATTERN_FOUND && !misfit->of_record &&
                         ifit_has_warning(&w->fit->warnings, IFIT_UNUSED_COLUMN);
  ifit_page_cell(w->page, "%s", by_column ? "see the verdict" : patterns[misfit->pattern]);
}

/* Of `count` experiments, in `order` or, for NULL, in their own. Those of a crowd are numbered. */
static void add_error_table(const ifit_report_writer *w, const ifit_fit_verdict *verdict,
                            const size_t *order, size_t count) {
  static const char *const headings[] = {"No.",       "Experiment", "Role",     "Quantity",
                                         "RMS error", "Relative",   "Residuals"};
  const size_t first = w->featured ? 0 : 1;
  ifit_page_table(w->page, headings + first, IFIT_COUNT(headings) - first, &"rlllrrl"[first]);
  for (size_t place = 0; place < count; place++) {
    const size_t e = order ? order[place] : place;
    for (size_t i = 0; i < verdict->experiments[e].count; i++) {
      if (w->featured)
        ifit_page_cell(w->page, "%zu", e + 1);
      add_error_row(w, &w->fit->experiments[e], &verdict->experiments[e].items[i]);
    }
  }
}

static void explain_errors(const ifit_report_writer *w) {
  ifit_page_note(w->page, "A relative error is a share of the mean value, or for a record of its "
                          "range. A record is judged only where there is contact.");
}

/* The leading law alone has the figures and the whole table. */
static void add_errors_of_crowd(const ifit_report_writer *w, const ifit_fit_verdict *verdict) {
  enum { WORST_LISTED = 5 };
  const size_t count = w->fit->experiment_count;
  const size_t listed = count < WORST_LISTED ? count : WORST_LISTED;
  const size_t *order = ifit_worst_first(w->fit, verdict, w->arena);
  ifit_add_error_spread(w, verdict);
  explain_errors(w);
  ifit_page_paragraph(
      w->page, "These %zu of the %zu experiments have the largest relative errors:", listed, count);
  add_error_table(w, verdict, order, listed);
  if (w->fit != w->result->fits)
    return;
  ifit_begin_long_list(w, "The errors of every experiment");
  add_error_table(w, verdict, NULL, count);
  ifit_end_long_list(w);
  ifit_plot_errors(w, verdict);
  if (w->fit->specimens.count < 2)
    ifit_plot_together(w);
}

static void add_count(ifit_text *text, const char *before, size_t count, const char *noun) {
  ifit_text_printf(text, "%s%zu %s%s", before, count, noun, count == 1 ? "" : "s");
}

/* Names each condition that is known and is not the usual one. */
static void add_conditions(const ifit_report_writer *w, ifit_text *text,
                           const ifit_experiment_result *experiment) {
  const ifit_description *d = &experiment->description;
  const struct {
    const char *words, *unit;
    double value, usual;
  } conditions[] = {{"speed", "m/s", d->speed},
                    {"first touch at", "m", d->cycle ? d->cycle->contact_point : NAN},
                    {"gravity", "m/s^2", d->gravity},
                    {"pressing force", "N", d->push},
                    {"friction", "m/s^2", d->friction},
                    {"air drag", "1/m", d->bounces ? d->bounces->drag : NAN},
                    {"filter class", "", d->pulse ? d->pulse->filter : NAN},
                    {"weight", "", experiment->weight, 1}};
  for (size_t i = 0; i < IFIT_COUNT(conditions); i++)
    if (isfinite(conditions[i].value) && conditions[i].value != conditions[i].usual)
      ifit_text_printf(text, ", %s %s", conditions[i].words,
                       ifit_amount(w, conditions[i].value, 4, conditions[i].unit));
}

/* A warning about a file starts with its name or its path. */
static void add_rows_set_aside(const ifit_report_writer *w, ifit_text *text, const char *file) {
  const char *start = ifit_phrase(w->arena, "%s: ", file);
  for (size_t i = 0; i < w->fit->warnings.count; i++) {
    const ifit_warning *warning = &w->fit->warnings.items[i];
    const char *found = strstr(warning->message, start);
    const bool about_file = found && (found == warning->message || found[-1] == '/');
    if (about_file && ifit_tells_of_rows_set_aside(warning))
      ifit_text_printf(text, " Set aside: %s", found + strlen(start));
  }
}

static const char *introduction_of(const ifit_report_writer *w,
                                   const ifit_experiment_result *experiment) {
  const ifit_description *description = &experiment->description;
  ifit_text text = {0};
  ifit_text_add(&text, experiment->kind ? experiment->kind->title : "");
  add_count(&text, ": ", experiment->points, "point");
  if (description->bounces)
    add_count(&text, ", ", description->bounces->found, "contact");
  if (description->cycle)
    add_count(&text, ", ", description->cycle->strokes, "stroke");
  add_conditions(w, &text, experiment);
  ifit_text_add(&text, ".");
  if (experiment->validates)
    ifit_text_add(&text, " These data were not fitted: the law predicts them.");
  add_rows_set_aside(w, &text, experiment->file);
  return ifit_keep(w->arena, &text);
}

static void introduce(const ifit_report_writer *w, const ifit_experiment_result *experiment,
                      bool in_a_list) {
  const char *number =
      w->featured ? ifit_phrase(w->arena, "No. %td: ", experiment - w->fit->experiments + 1) : "";
  const char *title = ifit_phrase(w->arena, "%s%s%s", number, ifit_experiment_title(w, experiment),
                                  experiment->validates ? " (validation)" : "");
  if (in_a_list) {
    ifit_page_fact(w->page, title, "%s", introduction_of(w, experiment));
  } else {
    ifit_page_subsection(w->page, "%s", title);
    ifit_page_paragraph(w->page, "%s", introduction_of(w, experiment));
  }
}

/* Under a law that does not lead a comparison, the figures of all laws stand for a crowd's, and
 * those of all specimens for each one's. */
static bool is_drawn_alone(const ifit_report_writer *w, size_t experiment) {
  if (w->fit == w->result->fits)
    return ifit_is_featured(w, experiment);
  return !w->featured && (w->fit->specimens.count < 2 || w->fit->experiments[experiment].validates);
}

typedef void plotter(const ifit_report_writer *w, size_t experiment, size_t series);

/* Plots every series, if `introduced` after its experiment's conditions and rows set aside. */
static void plot_experiments(const ifit_report_writer *w, plotter *plot, bool introduced) {
  const ifit_experiment_result *experiments = w->fit->experiments;
  const size_t count = w->fit->experiment_count;
  if (w->featured && w->fit == w->result->fits)
    ifit_page_paragraph(w->page, "Of each kind of experiment, only the three with the largest "
                                 "errors, the middle one and the best are drawn by themselves. "
                                 "curves.csv has the data and the fit of all.");
  /* Experiments of one figure each are introduced together, so that those stand side by side. */
  bool together = count > 1;
  for (size_t e = 0; e < count; e++)
    together &= experiments[e].description.series_count == 1;
  if (introduced && together)
    for (size_t e = 0; e < count; e++)
      if (is_drawn_alone(w, e))
        introduce(w, &experiments[e], true);
  for (size_t e = 0; e < count; e++) {
    if (!is_drawn_alone(w, e))
      continue;
    if (introduced && !together)
      introduce(w, &experiments[e], false);
    for (size_t s = 0; s < experiments[e].description.series_count; s++)
      plot(w, e, s);
  }
}

void ifit_add_experiments(const ifit_report_writer *w, const ifit_fit_verdict *verdict) {
  ifit_heading(w, 0, "Data and fit");
  if (w->featured) {
    add_errors_of_crowd(w, verdict);
  } else {
    add_error_table(w, verdict, NULL, w->fit->experiment_count);
    explain_errors(w);
  }
  /* A comparison has introduced them once for all its laws. */
  plot_experiments(w, ifit_plot_fit, !w->result->comparison);
}

void ifit_add_compared_experiments(const ifit_report_writer *w) {
  plot_experiments(w, ifit_plot_laws, true);
}
