/* report.html: one file, with no script and nothing to fetch. */
#include "law/law.h"
#include "report/report.h"

#include <string.h>

static const char style[] =
    "body{font:16px/1.45 system-ui,sans-serif;color:#222;max-width:62rem;margin:0 "
    "auto;padding:1rem}"
    "h1{font-size:1.6rem;margin-bottom:.3rem}h2{font-size:1.2rem;margin:1.8rem 0 "
    ".5rem;break-after:avoid}"
    "h1,h2,p,li,dd{overflow-wrap:anywhere}pre{white-space:pre-wrap;font-size:.9rem}"
    ".wide{overflow-x:auto}table{border-collapse:collapse;font-variant-numeric:tabular-nums}"
    "th,td{text-align:left;padding:.2rem 1.4rem .2rem 0;border-bottom:1px solid #ddd}"
    "tr.heading "
    "th{padding-top:.8rem;border-color:#555}tr.undetermined{color:#666;font-style:italic}"
    ".warnings{background:#fff6e0;border-left:4px solid #e69f00;padding:.6rem 1rem .6rem 1.8rem}"
    ".figures{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,21rem),30rem));"
    "gap:1rem}"
    "section{break-inside:avoid}dt{font-weight:600}dd{margin:0 0 .4rem}"
    "@media(max-width:34rem){table{font-size:.75rem}th,td{padding-right:.5rem}}"
    "@media print{body{font-size:10pt}.figures{grid-template-columns:1fr 1fr}}";

static void add_element(ifit_text *text, const char *tag, const char *content) {
  ifit_text_printf(text, "<%s>", tag);
  ifit_text_markup(text, content);
  ifit_text_printf(text, "</%s>", tag);
}

static void add_introduction(ifit_text *text, const json_t *result) {
  const ifit_law *law = ifit_law_find(ifit_json_text(result, "model"), NULL);
  add_element(text, "h1", ifit_json_text(result, "title"));
  ifit_text_add(text, "\n<p>");
  add_element(text, "b", ifit_json_text(result, "model"));
  ifit_text_add(text, ", ");
  ifit_write_mass(text, result);
  ifit_text_add(text, ". ");
  ifit_text_markup(text, law ? law->title : "");
  ifit_text_add(text, ".</p>\n");
  const json_t *warnings = json_object_get(result, "warnings");
  if (json_array_size(warnings) == 0)
    return;
  ifit_text_add(text, "<ul class=\"warnings\">\n");
  for (size_t i = 0; i < json_array_size(warnings); i++)
    add_element(text, "li", ifit_json_text(json_array_get(warnings, i), "message"));
  ifit_text_add(text, "</ul>\n");
}

static void add_equations(ifit_text *text, const json_t *result) {
  const ifit_law *law = ifit_law_find(ifit_json_text(result, "model"), NULL);
  if (!law)
    return;
  /* Our own text, whose line breaks should stay. */
  ifit_text_printf(
      text, "<pre>%s%s</pre>\n", law->equations,
      strstr(law->equations, "s(") ? "\ns(x,p) = sign(x) |x|^p, and A = 1 unless listed" : "");
}

static void add_parameters(ifit_text *text, const char *heading, json_t *parameters,
                           const json_t *shown) {
  ifit_text_printf(text,
                   "<tr class=\"heading\"><th>%s</th><th>Value</th><th>Unit</th>"
                   "<th>95%% interval</th><th>Status</th></tr>\n",
                   heading);
  const char *name = NULL;
  json_t *parameter = NULL;
  json_object_foreach(parameters, name, parameter) {
    if (json_object_get(shown, name))
      continue;
    const ifit_cells cells = ifit_cells_of(parameter);
    const char *row[] = {name, cells.value, cells.unit, cells.interval, cells.status};
    ifit_text_add(text, strcmp(cells.status, "undetermined") == 0 ? "<tr class=\"undetermined\">"
                                                                  : "<tr>");
    for (size_t i = 0; i < IFIT_COUNT(row); i++)
      add_element(text, "td", row[i]);
    ifit_text_add(text, "</tr>\n");
  }
}

static void add_experiment(ifit_text *text, json_t *experiment) {
  const bool validates = strcmp(ifit_json_text(experiment, "role"), "validate") == 0;
  const json_t *speed = json_object_get(experiment, "speed");
  ifit_text line = {0};
  ifit_text_printf(
      &line, "%s%.0f points, %s", validates ? "Validation: predicted, not fitted. " : "",
      ifit_json_value(json_object_get(experiment, "points")), ifit_json_text(experiment, "kind"));
  if (speed)
    ifit_text_printf(&line, " at %.5g m/s", ifit_json_value(speed));
  ifit_text_add(&line, ". RMS error: ");
  ifit_write_errors(&line, experiment);
  ifit_text_add(&line, speed ? " (with each axis divided by its largest measured value)." : ".");
  ifit_text_add(text, "<section>");
  add_element(text, "h2", ifit_json_text(experiment, "file"));
  add_element(text, "p", ifit_text_view(&line));
  ifit_text_free(&line);
  ifit_text_add(text, "\n<div class=\"figures\">\n");
  const json_t *quantities = json_object_get(experiment, "quantities");
  for (size_t i = 0; i < json_array_size(quantities); i++)
    ifit_write_figure(text, json_array_get(quantities, i), validates);
  ifit_text_add(text, "</div></section>\n");
}

static void add_definition(ifit_text *text, const char *term, ifit_text *meaning) {
  if (meaning->length > 0) {
    add_element(text, "dt", term);
    add_element(text, "dd", ifit_text_view(meaning));
  }
  ifit_text_free(meaning);
}

static void add_settings(ifit_text *line, json_t *settings) {
  const char *key = NULL, *name = NULL;
  json_t *value = NULL, *entry = NULL;
  json_object_foreach(settings, key, value) {
    ifit_text_join(line, "; ", key);
    ifit_text_printf(line, ": %s", json_is_string(value) ? json_string_value(value) : "");
    const char *separator = "";
    for (size_t i = 0; i < json_array_size(value); i++, separator = ", ")
      ifit_text_printf(line, "%s%s", separator, json_string_value(json_array_get(value, i)));
    json_object_foreach(value, name, entry) {
      ifit_text_printf(line, "%s%s=%s", separator, name, json_string_value(entry));
      separator = ", ";
    }
  }
}

static void add_provenance(ifit_text *text, const json_t *result) {
  ifit_text line = {0};
  ifit_text_add(text, "<section><h2>How it was made</h2>\n<dl>");
  ifit_text_printf(&line, "impactfit %s, seed %.0f, loss %s; ", ifit_json_text(result, "impactfit"),
                   ifit_json_value(json_object_get(result, "seed")),
                   ifit_json_text(json_object_get(result, "solver"), "loss"));
  ifit_write_search(&line, result);
  add_definition(text, "Search", &line);
  add_settings(&line, json_object_get(result, "settings"));
  add_definition(text, "Settings", &line);
  const json_t *experiments = json_object_get(result, "experiments");
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *experiment = json_array_get(experiments, i);
    if (*ifit_json_text(experiment, "sha256"))
      ifit_text_printf(&line, "SHA-256 %s", ifit_json_text(experiment, "sha256"));
    add_definition(text, ifit_json_text(experiment, "file"), &line);
  }
  ifit_text_add(text, "</dl></section>\n");
}

void ifit_write_page(ifit_text *text, json_t *result) {
  ifit_text_add(text, "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
  add_element(text, "title", ifit_json_text(result, "title"));
  ifit_text_printf(text, "\n<style>%s</style></head>\n<body>\n", style);
  add_introduction(text, result);
  json_t *physical = json_object_get(result, "parameters");
  ifit_text_add(text, "<section><h2>Parameters</h2>\n");
  add_equations(text, result);
  ifit_text_add(text, "<div class=\"wide\"><table>\n");
  add_parameters(text, "Physical", physical, NULL);
  add_parameters(text, "Base", json_object_get(result, "base"), physical);
  ifit_text_add(text, "</table></div></section>\n");
  const json_t *experiments = json_object_get(result, "experiments");
  for (size_t i = 0; i < json_array_size(experiments); i++)
    add_experiment(text, json_array_get(experiments, i));
  add_provenance(text, result);
  ifit_text_add(text, "</body></html>\n");
}
