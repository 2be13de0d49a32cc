/* Each experiment: its errors, its conditions and its figures. */
#include "core/files.h"
#include "io/json.h"
#include "report/fit/quantity.h"

#include <math.h>
#include <string.h>

static void add_error_table(ifit_chapter *c, const json_t *experiments) {
  static const char *const headings[] = {"Experiment", "Role",     "Quantity",
                                         "RMS error",  "Relative", "Residuals"};
  ifit_page_table(c->page, headings, IFIT_COUNT(headings), "lllrrl");
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    json_t *experiment = json_array_get(experiments, i), *error = NULL;
    const char *name = NULL;
    json_object_foreach(json_object_get(experiment, "rmse"), name, error) {
      const ifit_match match = ifit_match_of(c, experiment, name);
      ifit_page_cell(c->page, "%s", ifit_experiment_title(c, i));
      ifit_page_cell(c->page, ifit_is_validation(experiment) ? "validation" : "fitted");
      ifit_page_cell(c->page, "%s", match.name);
      ifit_typeset_number(ifit_page_markup_cell(c->page),
                          isnan(match.rms) ? "not predicted"
                                           : ifit_amount(c, match.rms, 3, match.unit),
                          IFIT_AS_HTML);
      ifit_typeset_number(ifit_page_markup_cell(c->page),
                          isfinite(match.share) ? ifit_amount(c, 100 * match.share, 2, "%") : "",
                          IFIT_AS_HTML);
      ifit_page_cell(c->page, match.patterned  ? "patterned"
                              : match.testable ? "no clear pattern"
                                               : "not tested");
    }
  }
  ifit_page_note(c->page,
                 "A relative error is a share of the mean value, or for a record of its range.");
}

const char *ifit_experiment_title(ifit_chapter *c, size_t index) {
  const json_t *experiments = json_object_get(c->fit, "experiments"),
               *own = json_array_get(experiments, index);
  const char *file = ifit_json_text(own, "file"), *name = ifit_base_name(file);
  const char *sheet = ifit_json_text(json_object_get(own, "settings"), "sheet");
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const char *other = ifit_json_text(json_array_get(experiments, i), "file");
    if (strcmp(other, file) != 0 && strcmp(ifit_base_name(other), ifit_base_name(file)) == 0)
      name = file;
  }
  return *sheet ? ifit_phrase(c, "%s, sheet %s", name, sheet) : name;
}

static const char *kind_words(const char *kind) {
  static const char *const kinds[][2] = {{"impacts", "A table of impacts"},
                                         {"loop", "The loop of one impact"},
                                         {"pulse", "A record against time"},
                                         {"cycle", "Motion imposed by a machine"},
                                         {"track", "The position of a bouncing body"},
                                         {"bounce-times", "The times of a body's bounces"}};
  for (size_t i = 0; i < IFIT_COUNT(kinds); i++)
    if (strcmp(kinds[i][0], kind) == 0)
      return kinds[i][1];
  return kind;
}

static const char *conditions_of(ifit_chapter *c, const json_t *experiment) {
  static const char *const counts[][2] = {
      {"points", "point"}, {"contact_count", "contact"}, {"strokes", "stroke"}};
  static const struct {
    const char *key, *words, *unit;
    double usual;
  } conditions[] = {{"speed", "speed", "m/s"},         {"contact_point", "first touch at", "m"},
                    {"gravity", "gravity", "m/s^2"},   {"push", "pressing force", "N"},
                    {"friction", "friction", "m/s^2"}, {"drag", "air drag", "1/m"},
                    {"filter", "filter class", ""},    {"weight", "weight", "", 1}};
  ifit_text text = {0};
  for (size_t i = 0; i < IFIT_COUNT(counts); i++) {
    const double count = ifit_number_at(experiment, counts[i][0]);
    if (!isnan(count))
      ifit_text_join(&text, ", ",
                     ifit_phrase(c, "%.0f %s%s", count, counts[i][1], count == 1 ? "" : "s"));
  }
  for (size_t i = 0; i < IFIT_COUNT(conditions); i++) {
    const double value = ifit_number_at(experiment, conditions[i].key);
    if (!isnan(value) && value != conditions[i].usual)
      ifit_text_printf(&text, ", %s %s", conditions[i].words,
                       ifit_amount(c, value, 4, conditions[i].unit));
  }
  return ifit_phrase(
      c, "%s: %s.%s", kind_words(ifit_json_text(experiment, "kind")), ifit_keep(c, &text),
      ifit_is_validation(experiment) ? " These data were not fitted: the law predicts them." : "");
}

/* A warning about a file starts with its name or its path. */
static const char *rows_set_aside(ifit_chapter *c, const json_t *experiment) {
  const json_t *warnings = json_object_get(c->fit, "warnings");
  const char *start = ifit_phrase(c, "%s: ", ifit_json_text(experiment, "file"));
  ifit_text text = {0};
  for (size_t i = 0; i < json_array_size(warnings); i++) {
    const char *message = ifit_json_text(json_array_get(warnings, i), "message"),
               *found = strstr(message, start);
    if (found && (found == message || found[-1] == '/') &&
        ifit_tells_of_rows_set_aside(json_array_get(warnings, i)))
      ifit_text_printf(&text, " Set aside: %s", found + strlen(start));
  }
  return ifit_keep(c, &text);
}

static void introduce(ifit_chapter *c, size_t index, bool in_a_list) {
  const json_t *experiment = json_array_get(json_object_get(c->fit, "experiments"), index);
  const char *title = ifit_phrase(c, "%s%s", ifit_experiment_title(c, index),
                                  ifit_is_validation(experiment) ? " (validation)" : "");
  const char *text =
      ifit_phrase(c, "%s%s", conditions_of(c, experiment), rows_set_aside(c, experiment));
  if (in_a_list) {
    ifit_page_fact(c->page, title, "%s", text);
  } else {
    ifit_page_subsection(c->page, "%s", title);
    ifit_page_paragraph(c->page, "%s", text);
  }
}

static size_t count_quantities(const json_t *experiments, size_t index) {
  return json_array_size(json_object_get(json_array_get(experiments, index), "quantities"));
}

void ifit_plot_experiments(ifit_chapter *c, ifit_plotter *plot, bool introduced) {
  const json_t *experiments = json_object_get(c->fit, "experiments");
  /* Experiments of one figure each are introduced together, so that those stand side by side. */
  bool together = json_array_size(experiments) > 1;
  for (size_t i = 0; i < json_array_size(experiments); i++)
    together &= count_quantities(experiments, i) == 1;
  for (size_t i = 0; i < json_array_size(experiments) && introduced && together; i++)
    introduce(c, i, true);
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    if (introduced && !together)
      introduce(c, i, false);
    for (size_t q = 0; q < count_quantities(experiments, i); q++)
      plot(c, i, q);
  }
}

void ifit_add_experiments(ifit_chapter *c) {
  ifit_heading(c, 0, "Data and fit");
  add_error_table(c, json_object_get(c->fit, "experiments"));
  /* A comparison has introduced them once for all its laws. */
  ifit_plot_experiments(c, ifit_plot_quantity, !c->comparison);
}
