#include "report/fit/parameters.h"

#include "core/escape.h"
#include "law/values.h"
#include "report/fit/equations.h"
#include "report/fit/paper_table.h"
#include "report/labels.h"
#include "report/material.h"
#include "report/rounding.h"
#include "result/rig.h"

#include <math.h>
#include <string.h>

/* Of "k*(1-alpha)", "k*alpha", "beta+gamma" or "beta-gamma". */
static const char *meaning_of_combination(const char *name) {
  if (strchr(name, '('))
    return "hysteretic stiffness";
  if (strchr(name, '*'))
    return "elastic stiffness";
  return strchr(name, '+') ? "hysteresis of loading" : "hysteresis of unloading";
}

/* For a law that is built in. */
static const char *meaning_of(const ifit_report_writer *w, const char *name) {
  const double reference = w->fit->inference.reference_speed;
  if (strcmp(name, "T_c") == 0 && reference > 0 && isfinite(reference))
    return ifit_phrase(w->arena, "time scale at %s", ifit_amount(w, reference, 3, "m/s"));
  if (strpbrk(name, "*+-"))
    return meaning_of_combination(name);
  if (w->law->gauge && strcmp(name, w->law->gauge) == 0)
    return "scale of the internal state";
  ifit_parameter_id id;
  const bool is_own = ifit_parameter_find(w->law, name, &id, NULL);
  if (!is_own && ifit_parameter_in(&w->fit->parameters[IFIT_PHYSICAL], name))
    return "coefficient of a link";
  if (!is_own || id.form >= IFIT_MATERIAL)
    return ifit_material_meaning(w->law, name);
  const ifit_parameter *parameter = &w->law->parameters[id.slot];
  if (id.form == IFIT_BASE && parameter->nature == IFIT_STIFFNESS)
    return "time scale of the contact";
  return id.form == IFIT_BASE && parameter->inverse
             ? ifit_phrase(w->arena, "inverse of %s", parameter->meaning)
             : parameter->meaning;
}

static void typeset_status(ifit_text *text, const char *status, ifit_notation notation) {
  const bool marked = notation == IFIT_AS_HTML && strcmp(status, "undetermined") == 0;
  ifit_text_add(text, marked ? "<span class=\"undetermined\">" : "");
  ifit_typeset_text(text, strcmp(status, "at-bound") == 0 ? "at a bound" : status, notation);
  ifit_text_add(text, marked ? "</span>" : "");
}

static ifit_paper_table begin_table(const ifit_report_writer *w, const char *form) {
  const char *interval = ifit_phrase(w->arena, "%g%% interval", 100 * w->fit->level);
  const char *const headings[] = {form, "Value", "Unit", interval, "Status", "Meaning"};
  ifit_text caption = {0};
  ifit_text_printf(&caption, "%s parameters of %s (", form, ifit_fit_label(w->fit));
  ifit_write_mass(&caption, w->fit);
  ifit_text_add(&caption, ")");
  return ifit_paper_table_begin(w, ifit_keep(w->arena, &caption), headings,
                                w->law ? "lrlllw" : "lrlll");
}

static void add_row(ifit_paper_table *table, const ifit_parameter_result *parameter) {
  const ifit_rounded_estimate rounded = ifit_round_estimate(&parameter->estimate);
  ifit_paper_table_cell(table, ifit_typeset_parameter, parameter->name);
  ifit_paper_table_cell(table, ifit_typeset_number, rounded.value);
  ifit_paper_table_cell(table, ifit_typeset_unit, parameter->unit);
  ifit_paper_table_cell(table, ifit_typeset_number, rounded.interval);
  ifit_paper_table_cell(
      table, typeset_status,
      ifit_status_words(parameter->estimate.standing, table->writer->fit->quality));
  if (table->writer->law)
    ifit_paper_table_cell(table, ifit_typeset_text, meaning_of(table->writer, parameter->name));
}

/* A base parameter that is also a physical one is shown once. */
static bool is_shown(const ifit_fit_result *fit, const ifit_parameter_result *parameter) {
  return ifit_fit_parameter(fit, parameter->name) == parameter;
}

static void add_table(const ifit_report_writer *w, const char *form,
                      const ifit_parameter_list *list) {
  ifit_paper_table table = begin_table(w, form);
  for (size_t i = 0; i < list->count; i++)
    if (is_shown(w->fit, &list->items[i]))
      add_row(&table, &list->items[i]);
  ifit_paper_table_end(&table);
}

/* One that is undetermined says nothing more than its parts do. */
static void add_combinations(const ifit_report_writer *w, const ifit_parameter_list *list) {
  ifit_paper_table table = {0};
  for (size_t i = 0; i < list->count; i++) {
    if (list->items[i].estimate.standing == IFIT_IS_UNDETERMINED)
      continue;
    if (!table.writer)
      table = begin_table(w, "Combined");
    add_row(&table, &list->items[i]);
  }
  if (table.writer)
    ifit_paper_table_end(&table);
}

static void add_rig(const ifit_report_writer *w, const ifit_experiment_result *experiment) {
  static const char *const sources[] = {[IFIT_WAS_STATED] = "stated",
                                        [IFIT_WAS_STATED_ROUGHLY] = "stated with a tolerance",
                                        [IFIT_WAS_FITTED] = "fitted as asked",
                                        [IFIT_WAS_FOUND] = "found in the record"};
  const ifit_description *description = &experiment->description;
  if (description->rig_count == 0)
    return;
  const char *const headings[] = {
      "Rig",    "Value", "Unit", ifit_phrase(w->arena, "%g%% interval", 100 * w->fit->level),
      "Status", "Source"};
  const char *caption =
      ifit_phrase(w->arena, "The rig of %s", ifit_experiment_title(w, experiment));
  ifit_paper_table table = ifit_paper_table_begin(w, caption, headings, "lrllll");
  for (const ifit_rig_entry *entry = description->rig;
       entry < description->rig + description->rig_count; entry++) {
    const ifit_parameter_result *parameter = &entry->parameter;
    const ifit_rounded_estimate rounded = ifit_round_estimate(&parameter->estimate);
    ifit_paper_table_cell(&table, ifit_typeset_text, ifit_words(w->arena, parameter->name));
    ifit_paper_table_cell(&table, ifit_typeset_number, rounded.value);
    ifit_paper_table_cell(&table, ifit_typeset_unit, parameter->unit);
    ifit_paper_table_cell(&table, ifit_typeset_number, rounded.interval);
    ifit_paper_table_cell(&table, typeset_status,
                          ifit_status_words(parameter->estimate.standing, w->fit->quality));
    ifit_paper_table_cell(&table, ifit_typeset_text,
                          w->fit->experiment_count == 1
                              ? sources[entry->source]
                              : ifit_phrase(w->arena, "%s (%s)", sources[entry->source],
                                            ifit_experiment_title(w, experiment)));
  }
  ifit_paper_table_end(&table);
}

static bool omits_a_rig(const ifit_report_writer *w) {
  for (size_t e = 0; e < w->fit->experiment_count; e++)
    if (w->fit->experiments[e].description.rig_count > 0 && !ifit_is_featured(w, e))
      return true;
  return false;
}

static const char *describe_intervals(const ifit_report_writer *w) {
  static const char *const methods[] = {[IFIT_BY_LINEAR] = "a linear approximation",
                                        [IFIT_BY_PROFILE] = "the profile likelihood",
                                        [IFIT_BY_BOOTSTRAP] = "a bootstrap",
                                        [IFIT_BY_POSTERIOR] = "draws from the posterior"};
  static const ifit_form forms[] = {IFIT_PHYSICAL, IFIT_BASE};
  const ifit_method usual = w->fit->uncertainty;
  if (usual == IFIT_BY_NONE)
    return "No intervals were computed.";
  ifit_method other = usual;
  ifit_listing exceptions = {0};
  for (size_t f = 0; f < IFIT_COUNT(forms); f++) {
    const ifit_parameter_list *list = &w->fit->parameters[forms[f]];
    for (size_t i = 0; i < list->count; i++) {
      const ifit_method own = list->items[i].estimate.method;
      if (own == IFIT_BY_NONE || own == usual || !is_shown(w->fit, &list->items[i]))
        continue;
      other = own;
      ifit_list_item(&exceptions, list->items[i].name);
    }
  }
  const char *names = ifit_list_end(w->arena, &exceptions);
  return ifit_phrase(
      w->arena, "Intervals are from %s%s, and numbers are rounded to suit them.", methods[usual],
      other != usual ? ifit_phrase(w->arena, " (for %s, from %s)", names, methods[other]) : "");
}

void ifit_add_parameters(const ifit_report_writer *w) {
  ifit_heading(w, 0, "Parameters");
  ifit_text_add(ifit_page_markup(w->page), "<div class=\"parameters\">\n");
  add_table(w, "Physical", &w->fit->parameters[IFIT_PHYSICAL]);
  if (w->fit->material.count > 0)
    add_table(w, "Material", &w->fit->material);
  add_table(w, "Base", &w->fit->parameters[IFIT_BASE]);
  if (w->fit->inference.region)
    add_combinations(w, &w->fit->inference.region->combinations);
  for (size_t e = 0; e < w->fit->experiment_count; e++)
    if (ifit_is_featured(w, e))
      add_rig(w, &w->fit->experiments[e]);
  ifit_text *html = ifit_page_markup(w->page);
  ifit_text_add(html, "</div>\n<p class=\"note\">");
  ifit_text_markup(html, describe_intervals(w));
  if (w->fit->material.count > 0) {
    ifit_text_add(html, " ");
    ifit_write_material_note(html, w->fit);
  }
  if (omits_a_rig(w))
    ifit_text_add(html,
                  " The rig is listed only for the experiments that are drawn; result.json has "
                  "that of each.");
  ifit_text_add(html, " Base parameters are the law's dimensionless ones at 1\u00a0m/s, with a "
                      "time scale in place of the stiffness."
                      " <span class=\"files\"><a href=\"parameters.md\">Markdown</a> <a "
                      "href=\"parameters.tex\">LaTeX</a></span></p>\n");
  ifit_add_equations(w);
}
