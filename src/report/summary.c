/* The tables that `fit` and `compare` print. */
#include "io/json.h"
#include "report/report.h"

#include <math.h>
#include <string.h>

#define ROW "%-9s %-13s %-12s %-27s %s"

/* Whatever a stored result holds, no control character reaches the terminal. */
static void end_line(ifit_text *text, ifit_text *line) {
  ifit_text_plain(text, ifit_text_view(line));
  ifit_text_add(text, "\n");
  text->failed |= line->failed;
  ifit_text_free(line);
}

static void add_line(ifit_text *text, const char *format, ...) IFIT_PRINTF(2, 3);
static void add_line(ifit_text *text, const char *format, ...) {
  ifit_text line = {0};
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&line, format, arguments);
  va_end(arguments);
  end_line(text, &line);
}

static void add_parameters(ifit_text *text, const char *heading, json_t *parameters,
                           const json_t *shown) {
  ifit_text_printf(text, "\n" ROW "\n", heading, "value", "unit", "95% interval", "status");
  const char *name = NULL;
  json_t *parameter = NULL;
  json_object_foreach(parameters, name, parameter) {
    const ifit_cells cells = ifit_cells_of(parameter);
    if (!json_object_get(shown, name))
      add_line(text, ROW, name, cells.value, cells.unit, cells.interval, cells.status);
  }
}

/* Each sentence is a string, or the `message` of an object. */
static void add_sentences(ifit_text *text, const json_t *sentences) {
  ifit_text_add(text, json_array_size(sentences) > 0 ? "\n" : "");
  for (size_t i = 0; i < json_array_size(sentences); i++) {
    const json_t *item = json_array_get(sentences, i);
    add_line(text, "%s",
             json_is_string(item) ? json_string_value(item) : ifit_json_text(item, "message"));
  }
}

static void add_fit(ifit_text *text, json_t *fit) {
  json_t *physical = json_object_get(fit, "parameters");
  ifit_text line = {0};
  ifit_text_printf(&line, "%s, ", ifit_fit_label(fit));
  ifit_write_mass(&line, fit);
  end_line(text, &line);
  add_parameters(text, "physical", physical, NULL);
  add_parameters(text, "base", json_object_get(fit, "base"), physical);
  add_sentences(text, json_object_get(json_object_get(fit, "inference"), "findings"));
  ifit_text_add(text, "\n");
  const json_t *experiments = json_object_get(fit, "experiments");
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    json_t *experiment = json_array_get(experiments, i);
    ifit_text_printf(&line, "%s (%s, %.0f points%s): rms error of ",
                     ifit_json_text(experiment, "file"), ifit_json_text(experiment, "kind"),
                     ifit_json_value(json_object_get(experiment, "points")),
                     ifit_is_validation(experiment) ? ", validation" : "");
    ifit_write_errors(&line, experiment);
    end_line(text, &line);
  }
  ifit_text_add(&line, "search: ");
  ifit_write_search(&line, fit);
  end_line(text, &line);
}

static void add_ranking(ifit_text *text, const json_t *ranking) {
  int width = 8;
  for (size_t i = 0; i < json_array_size(ranking); i++)
    width = (int)fmin(60, fmax(width, (double)strlen(ifit_fit_label(json_array_get(ranking, i)))));
  ifit_text_printf(text, "\n%4s  %-*s %5s %11s %11s %11s %10s\n", "rank", width, "law", "free",
                   "delta AICc", "AICc", "BIC", "CV error");
  for (size_t i = 0; i < json_array_size(ranking); i++) {
    const json_t *fit = json_array_get(ranking, i), *cv = json_object_get(fit, "cv_error");
    ifit_text line = {0};
    ifit_text_printf(&line, "%4zu  %-*s %5.0f %11.1f %11.1f %11.1f ", i + 1, width,
                     ifit_fit_label(fit), ifit_json_value(json_object_get(fit, "free_parameters")),
                     ifit_json_value(json_object_get(fit, "delta_aicc")),
                     ifit_json_value(json_object_get(fit, "aicc")),
                     ifit_json_value(json_object_get(fit, "bic")));
    if (json_is_number(cv))
      ifit_text_printf(&line, "%#10.3g", json_number_value(cv));
    else
      ifit_text_printf(&line, "%10s", "-");
    ifit_text_add(&line, i > 0 && json_is_true(json_object_get(fit, "tied")) ? "  tied" : "");
    end_line(text, &line);
  }
}

void ifit_write_summary(ifit_text *text, json_t *result) {
  const json_t *ranking = json_object_get(result, "ranking");
  add_line(text, "%s", ifit_json_text(result, "title"));
  if (ranking) {
    add_ranking(text, ranking);
    add_sentences(text, json_object_get(result, "verdict"));
    ifit_text_add(text, "\n");
  }
  add_fit(text, ranking ? json_array_get(ranking, 0) : result);
}
