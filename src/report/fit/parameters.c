/* The tables of physical and base parameters. */
#include "io/json.h"
#include "law/values.h"
#include "report/fit/chapter.h"

#include <string.h>

static const char *meaning_of(ifit_chapter *c, const char *name) {
  ifit_parameter_id id;
  const double reference = ifit_number_at(json_object_get(c->fit, "inference"), "reference_speed");
  if (strcmp(name, "T_c") == 0 && reference > 0)
    return ifit_phrase(c, "time scale at %s", ifit_amount(c, reference, 3, "m/s"));
  if (strpbrk(name, "*+-"))
    return strchr(name, '(')   ? "hysteretic stiffness"
           : strchr(name, '*') ? "elastic stiffness"
           : strchr(name, '+') ? "hysteresis of loading"
                               : "hysteresis of unloading";
  if (c->law && c->law->gauge && strcmp(name, c->law->gauge) == 0)
    return "scale of the internal state";
  if (!c->law || !ifit_parameter_find(c->law, name, &id, NULL))
    return "";
  const ifit_parameter *parameter = &c->law->parameters[id.slot];
  if (id.form == IFIT_BASE && parameter->nature == IFIT_STIFFNESS)
    return "time scale of the contact";
  return id.form == IFIT_BASE && parameter->inverse
             ? ifit_phrase(c, "inverse of %s", parameter->meaning)
             : parameter->meaning;
}

static void set_status(ifit_text *text, const char *status, ifit_notation notation) {
  const bool marked = notation == IFIT_AS_HTML && strcmp(status, "undetermined") == 0;
  ifit_text_add(text, marked ? "<span class=\"undetermined\">" : "");
  ifit_typeset_text(text, strcmp(status, "at-bound") == 0 ? "at a bound" : status, notation);
  ifit_text_add(text, marked ? "</span>" : "");
}

static void add_table(ifit_chapter *c, const char *form, json_t *parameters, const json_t *shown) {
  const char *const headings[] = {form, "Value", "Unit", "95% interval", "Status", "Meaning"};
  ifit_text caption = {0};
  ifit_text_printf(&caption, "%s parameters of %s (", form, ifit_fit_label(c->fit));
  ifit_write_mass(&caption, c->fit);
  ifit_text_add(&caption, ")");
  ifit_sheet sheet =
      ifit_sheet_begin(c, ifit_keep(c, &caption), headings, c->law ? "lrlllw" : "lrlll");
  const char *name = NULL;
  json_t *parameter = NULL;
  json_object_foreach(parameters, name, parameter) {
    if (json_object_get(shown, name))
      continue;
    const ifit_cells cells = ifit_cells_of(parameter);
    ifit_sheet_cell(&sheet, ifit_set_parameter, name);
    ifit_sheet_cell(&sheet, ifit_typeset_number, cells.value);
    ifit_sheet_cell(&sheet, ifit_typeset_unit, cells.unit);
    ifit_sheet_cell(&sheet, ifit_typeset_number, cells.interval);
    ifit_sheet_cell(&sheet, set_status, cells.status);
    if (c->law)
      ifit_sheet_cell(&sheet, ifit_typeset_text, meaning_of(c, name));
  }
  ifit_sheet_end(&sheet);
}

/* One that is undetermined says nothing more than its parts do. */
static void add_combinations(ifit_chapter *c) {
  json_t *known = json_object(), *combination = NULL;
  const char *name = NULL;
  json_object_foreach(
      json_object_get(json_object_get(c->fit, "inference"), "combinations"), name,
      combination) if (strcmp(ifit_json_text(combination, "status"), "undetermined") != 0)
      c->arena.failed |= json_object_set_new(known, name, json_deep_copy(combination)) != 0;
  if (json_object_size(known) > 0)
    add_table(c, "Combined", known, NULL);
  json_decref(known);
}

static const char *method_words(const char *method) {
  return strcmp(method, "profile") == 0     ? "the profile likelihood"
         : strcmp(method, "bootstrap") == 0 ? "a bootstrap"
         : strcmp(method, "linear") == 0    ? "a linear approximation"
                                            : NULL;
}

static const char *describe_intervals(ifit_chapter *c) {
  const char *usual = method_words(ifit_json_text(c->fit, "uncertainty")), *other = NULL,
             *name = NULL;
  if (!usual)
    return "No intervals were computed.";
  ifit_listing exceptions = {0};
  json_t *physical = json_object_get(c->fit, "parameters"), *parameter = NULL;
  for (int base = 0; base < 2; base++)
    json_object_foreach(base ? json_object_get(c->fit, "base") : physical, name, parameter) {
      const char *own = method_words(ifit_json_text(parameter, "method"));
      if (own && strcmp(own, usual) != 0 && !(base && json_object_get(physical, name))) {
        other = own;
        ifit_list_item(&exceptions, name);
      }
    }
  return ifit_phrase(
      c, "Intervals are from %s%s, and numbers are rounded to suit them.", usual,
      other ? ifit_phrase(c, " (for %s, from %s)", ifit_list_end(c, &exceptions), other) : "");
}

void ifit_add_parameters(ifit_chapter *c) {
  json_t *physical = json_object_get(c->fit, "parameters");
  ifit_heading(c, 0, "Parameters");
  ifit_text_add(ifit_page_markup(c->page), "<div class=\"parameters\">\n");
  add_table(c, "Physical", physical, NULL);
  add_table(c, "Base", json_object_get(c->fit, "base"), physical);
  add_combinations(c);
  ifit_text *html = ifit_page_markup(c->page);
  ifit_text_add(html, "</div>\n<p class=\"note\">");
  ifit_text_markup(html, describe_intervals(c));
  ifit_text_add(html, " Base parameters are the law's dimensionless ones at 1\u00a0m/s, with a "
                      "time scale in place of the stiffness."
                      " <span class=\"files\"><a href=\"parameters.md\">Markdown</a> <a "
                      "href=\"parameters.tex\">LaTeX</a></span></p>\n");
  ifit_add_equations(c);
}
