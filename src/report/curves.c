#include "report/curves.h"

#include "core/escape.h"
#include "core/number.h"
#include "report/labels.h"

#include <math.h>

static double item(const double *column, size_t row) {
  return column ? column[row] : NAN;
}

/* A number that is not known leaves its cell empty. */
static void add_numbers(ifit_text *text, const ifit_data_series *series, size_t row) {
  const double measured = item(series->measured, row), fitted = item(series->fitted, row);
  const size_t line = series->line ? series->line[row] : 0;
  const double numbers[] = {item(series->at, row),
                            measured,
                            fitted,
                            measured - fitted,
                            item(series->sd, row),
                            item(series->fitted_at, row),
                            item(series->distance, row),
                            line > 0 ? (double)line : NAN};
  for (size_t i = 0; i < IFIT_COUNT(numbers); i++) {
    ifit_text_add(text, ",");
    if (isfinite(numbers[i]))
      ifit_text_number(text, numbers[i]);
  }
}

static void add_series(ifit_text *text, const ifit_experiment_result *experiment,
                       const ifit_data_series *series, const char *row_end) {
  ifit_text row_start = {0};
  const char *words[] = {experiment->file, experiment->validates ? "validate" : "fit", series->name,
                         series->axis};
  for (size_t i = 0; i < IFIT_COUNT(words); i++) {
    ifit_text_add(&row_start, i > 0 ? "," : "");
    ifit_text_csv(&row_start, words[i]);
  }
  for (size_t row = 0; row < series->count; row++) {
    ifit_text_add(text, ifit_text_view(&row_start));
    add_numbers(text, series, row);
    ifit_text_add(text, row_end);
  }
  text->failed |= row_start.failed;
  ifit_text_free(&row_start);
}

static void add_fit(ifit_text *text, const ifit_fit_result *fit, bool labelled) {
  ifit_text row_end = {0};
  if (labelled) {
    ifit_text_add(&row_end, ",");
    ifit_text_csv(&row_end, ifit_fit_label(fit));
  }
  ifit_text_add(&row_end, "\n");
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_experiment_result *experiment = &fit->experiments[e];
    for (size_t s = 0; s < experiment->description.series_count; s++)
      add_series(text, experiment, &experiment->description.series[s], ifit_text_view(&row_end));
  }
  text->failed |= row_end.failed;
  ifit_text_free(&row_end);
}

void ifit_write_curves(ifit_text *text, const ifit_result *result) {
  ifit_text_printf(
      text, "file,role,quantity,axis,at,measured,fitted,residual,sd,fitted_at,distance,line%s\n",
      result->comparison ? ",model" : "");
  for (size_t i = 0; i < result->fit_count; i++)
    add_fit(text, &result->fits[i], result->comparison != NULL);
}
