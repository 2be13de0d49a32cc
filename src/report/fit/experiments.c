/* Each experiment: its errors, its conditions and its figures. */
#include "core/files.h"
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
      ifit_page_cell(c->page, "%s",
                     isnan(match.rms) ? "not predicted" : ifit_amount(c, match.rms, 3, match.unit));
      ifit_page_cell(c->page, "%s",
                     isfinite(match.share) ? ifit_amount(c, 100 * match.share, 2, "%") : "");
      ifit_page_cell(c->page, match.patterned  ? "patterned"
                              : match.testable ? "no pattern"
                                               : "too few to judge");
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
                                         {"loop", "The force against displacement of one impact"},
                                         {"pulse", "A record of impact against time"},
                                         {"cycle", "Motion imposed by a machine"},
                                         {"track", "The position of a bouncing body"},
                                         {"bounce-times", "The times of a body's bounces"}};
  for (size_t i = 0; i < IFIT_COUNT(kinds); i++)
    if (strcmp(kinds[i][0], kind) == 0)
      return kinds[i][1];
  return kind;
}

static void add_conditions(ifit_chapter *c, const json_t *experiment) {
  static const struct {
    const char *key, *words, *unit;
    double usual;
  } conditions[] = {{"speed", "speed", "m/s"},         {"contact_count", "contacts", ""},
                    {"strokes", "strokes", ""},        {"contact_point", "first touch at", "m"},
                    {"gravity", "gravity", "m/s^2"},   {"push", "pressing force", "N"},
                    {"friction", "friction", "m/s^2"}, {"drag", "air drag", "1/m"},
                    {"filter", "filter class", ""},    {"weight", "weight", "", 1}};
  const double points = ifit_number_at(experiment, "points");
  ifit_text text = {0};
  ifit_text_printf(&text, "%s: %.0f point%s", kind_words(ifit_json_text(experiment, "kind")),
                   points, points == 1 ? "" : "s");
  for (size_t i = 0; i < IFIT_COUNT(conditions); i++) {
    const double value = ifit_number_at(experiment, conditions[i].key);
    if (!isnan(value) && value != conditions[i].usual)
      ifit_text_printf(&text, ", %s %s", conditions[i].words,
                       ifit_amount(c, value, 4, conditions[i].unit));
  }
  ifit_page_paragraph(
      c->page, "%s.%s", ifit_keep(c, &text),
      ifit_is_validation(experiment) ? " These data were not fitted: the law predicts them." : "");
}

/* A warning about a file starts with its name or its path. */
static void add_rows_set_aside(ifit_chapter *c, const json_t *experiment) {
  const json_t *warnings = json_object_get(c->fit, "warnings");
  const char *start = ifit_phrase(c, "%s: ", ifit_json_text(experiment, "file"));
  for (size_t i = 0; i < json_array_size(warnings); i++) {
    const char *message = ifit_json_text(json_array_get(warnings, i), "message"),
               *found = strstr(message, start);
    if (found && (found == message || found[-1] == '/') &&
        ifit_tells_of_rows_set_aside(json_array_get(warnings, i)))
      ifit_page_note(c->page, "Set aside: %s", found + strlen(start));
  }
}

void ifit_introduce_experiment(ifit_chapter *c, size_t index) {
  const json_t *experiment = json_array_get(json_object_get(c->fit, "experiments"), index);
  ifit_page_subsection(c->page, "%s%s", ifit_experiment_title(c, index),
                       ifit_is_validation(experiment) ? " (validation)" : "");
  add_conditions(c, experiment);
  add_rows_set_aside(c, experiment);
}

void ifit_add_experiments(ifit_chapter *c) {
  const json_t *experiments = json_object_get(c->fit, "experiments");
  ifit_heading(c, 0, "Data and fit");
  add_error_table(c, experiments);
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *experiment = json_array_get(experiments, i);
    /* A comparison has said it once for all its laws. */
    if (!c->comparison)
      ifit_introduce_experiment(c, i);
    for (size_t q = 0; q < json_array_size(json_object_get(experiment, "quantities")); q++)
      ifit_plot_quantity(c, i, q);
  }
}
