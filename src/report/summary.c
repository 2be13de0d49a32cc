#include "report/summary.h"

#include "core/escape.h"
#include "io/report_settings.h"
#include "report/draws.h"
#include "report/labels.h"
#include "report/material.h"
#include "report/rounding.h"
#include "report/specimens.h"
#include "result/residuals.h"
#include "result/rig.h"

#include <math.h>
#include <string.h>

#define ROW "%-*s %-13s %-12s %-27s %s"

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

/* A base parameter that is also a physical one is shown once. */
static void add_parameters(ifit_text *text, const ifit_fit_result *fit, const char *title,
                           const ifit_parameter_list *list) {
  enum { NARROWEST_NAME = 9, WIDEST_NAME = 32 };
  int width = NARROWEST_NAME;
  for (size_t i = 0; i < fit->material.count; i++)
    width = (int)fmin(WIDEST_NAME, fmax(width, (double)strlen(fit->material.items[i].name)));
  ifit_text heading = {0};
  ifit_text_printf(&heading, "%g%% interval", 100 * fit->level);
  ifit_text_printf(text, "\n" ROW "\n", width, title, "value", "unit", ifit_text_view(&heading),
                   "status");
  ifit_text_free(&heading);
  for (size_t i = 0; i < list->count; i++) {
    const ifit_parameter_result *parameter = &list->items[i];
    if (ifit_fit_parameter(fit, parameter->name) != parameter)
      continue;
    const ifit_rounded_estimate rounded = ifit_round_estimate(&parameter->estimate);
    add_line(text, ROW, width, parameter->name, rounded.value, parameter->unit, rounded.interval,
             ifit_status_words(parameter->estimate.standing, fit->quality));
  }
}

static void add_sentences(ifit_text *text, const char *const *sentences, size_t count) {
  for (size_t i = 0; i < count; i++)
    add_line(text, "%s", sentences[i]);
}

/* Such as "cor 0.0054", or "duration 0.00012 s". */
static void add_error(ifit_text *line, const ifit_description *description, ifit_named_value rmse) {
  if (!isfinite(rmse.value)) {
    ifit_text_printf(line, "%s not predicted", rmse.name);
    return;
  }
  ifit_text_printf(line, "%s %.3g", rmse.name, rmse.value);
  const ifit_data_series *series = ifit_series_named(description, rmse.name);
  if (series && *series->unit)
    ifit_text_printf(line, " %s", series->unit);
}

static void add_experiment(ifit_text *text, const ifit_experiment_result *experiment) {
  const ifit_description *description = &experiment->description;
  ifit_text line = {0};
  ifit_text_add(&line, experiment->file);
  ifit_add_part_of_file(&line, experiment);
  ifit_text_printf(&line, " (%s, %zu points%s): rms error of ",
                   experiment->kind ? experiment->kind->name : "", experiment->points,
                   experiment->validates ? ", validation" : "");
  for (size_t i = 0; i < description->rmse_count; i++) {
    ifit_text_add(&line, i > 0 ? ", " : "");
    add_error(&line, description, description->rmse[i]);
  }
  end_line(text, &line);
  for (size_t i = 0; i < description->rig_count; i++) {
    const ifit_parameter_result *entry = &description->rig[i].parameter;
    const ifit_rounded_estimate rounded = ifit_round_estimate(&entry->estimate);
    add_line(text, "  rig: %s %s%s%s (%s)", entry->name, rounded.value, *entry->unit ? " " : "",
             entry->unit, *rounded.interval ? rounded.interval : "held");
  }
}

static void add_experiments(ifit_text *text, const ifit_fit_result *fit) {
  enum { MOST_LISTED = 5 };
  if (fit->experiment_count > MOST_LISTED) {
    add_line(text, "%zu experiments: the report has the error of each", fit->experiment_count);
    return;
  }
  for (size_t i = 0; i < fit->experiment_count; i++)
    add_experiment(text, &fit->experiments[i]);
}

static void add_fit(ifit_text *text, const ifit_fit_result *fit) {
  ifit_text line = {0};
  ifit_text_printf(&line, "%s, ", ifit_fit_label(fit));
  ifit_write_mass(&line, fit);
  end_line(text, &line);
  add_parameters(text, fit, "physical", &fit->parameters[IFIT_PHYSICAL]);
  add_parameters(text, fit, "base", &fit->parameters[IFIT_BASE]);
  if (fit->material.count > 0) {
    add_parameters(text, fit, "material", &fit->material);
    ifit_write_material_note(&line, fit);
    end_line(text, &line);
  }
  ifit_write_specimens(text, fit);
  ifit_text_add(text, "\n");
  add_experiments(text, fit);
  const char *ending = fit->search.converged ? "converged" : "not converged";
  add_line(text, "search: %s, %zu evaluations, %s", ifit_solver_names[fit->search.solver],
           fit->search.evaluations, fit->unfinished ? "unfinished" : ending);
  if (fit->inference.region && fit->inference.region->draws) {
    ifit_describe_draws(&line, fit->inference.region->draws, fit->uncertainty == IFIT_BY_POSTERIOR);
    end_line(text, &line);
  }
}

static void add_ranked_fit(ifit_text *text, const ifit_fit_result *fit, size_t rank, int width) {
  const ifit_place_result *place = fit->place;
  ifit_text line = {0};
  ifit_text_printf(&line, "%4zu  %-*s %5zu %11.1f %11.1f %11.1f ", rank, width, ifit_fit_label(fit),
                   place->free_parameters, ifit_finite_or_nan(place->delta_aicc),
                   ifit_finite_or_nan(place->aicc), ifit_finite_or_nan(place->bic));
  if (isfinite(place->cv_error))
    ifit_text_printf(&line, "%#10.3g", place->cv_error);
  else
    ifit_text_printf(&line, "%10s", "-");
  ifit_text_printf(&line, "  %s", ifit_grade_names[fit->quality]);
  ifit_text_add(&line, rank > 1 && place->tied ? "  tied" : "");
  end_line(text, &line);
}

static void add_ranking(ifit_text *text, const ifit_result *result) {
  enum { NARROWEST_LABEL = 8, WIDEST_LABEL = 60 };
  int width = NARROWEST_LABEL;
  for (size_t i = 0; i < result->fit_count; i++)
    width = (int)fmin(WIDEST_LABEL, fmax(width, (double)strlen(ifit_fit_label(&result->fits[i]))));
  ifit_text_printf(text, "%4s  %-*s %5s %11s %11s %11s %10s  fit\n", "rank", width, "law", "free",
                   "delta AICc", "AICc", "BIC", "CV error");
  for (size_t i = 0; i < result->fit_count; i++)
    add_ranked_fit(text, &result->fits[i], i + 1, width);
  ifit_text_add(text, "\n");
}

/* The answer comes first, and the parameters after it. */
void ifit_write_summary(ifit_text *text, const ifit_result *result) {
  const ifit_comparison_result *comparison = result->comparison;
  add_line(text, "%s", comparison ? comparison->title : result->fits->title);
  if (comparison)
    add_sentences(text, comparison->verdict, comparison->verdict_count);
  add_sentences(text, result->fits->verdict.items, result->fits->verdict.count);
  ifit_text_add(text, "\n");
  if (comparison)
    add_ranking(text, result);
  add_fit(text, result->fits);
}
