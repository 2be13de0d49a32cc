#include "report/fit/inference.h"

#include "report/fit/budget.h"
#include "report/fit/draws.h"
#include "report/fit/profiles.h"
#include "report/typeset.h"
#include "result/residuals.h"

#include <math.h>
#include <string.h>

static void add_search(const ifit_report_writer *w) {
  const ifit_search_result *search = &w->fit->search;
  const char *ending = search->converged ? "converged" : "did not converge";
  const char *doubt = search->reached == 1 && search->starts > 1
                          ? ", so a better one may exist: try another --seed"
                          : "";
  const char *starts = search->reached == 0
                           ? ifit_phrase(w->arena, "It had %zu starts.", search->starts)
                           : ifit_phrase(w->arena, "%zu of its %zu starts reached this optimum%s.",
                                         search->reached, search->starts, doubt);
  ifit_page_paragraph(w->page, "The search %s after %zu evaluations. %s",
                      w->fit->unfinished ? "was interrupted" : ending, search->evaluations, starts);
}

/* The depth of the tint shows the size in grey print too. */
static void add_coefficient(ifit_text *html, double value) {
  if (!isfinite(value)) {
    ifit_text_add(html, "<td>–");
    return;
  }
  ifit_text_printf(html, "<td style=\"background:rgba(%s,%.2f)\">%s%.2f",
                   value < 0 ? "213,94,0" : "0,114,178", 0.5 * fmin(1, value * value),
                   value <= -0.005 ? IFIT_MINUS : "", fabs(value));
}

static void add_name(ifit_text *html, const char *name) {
  ifit_text_add(html, "<th>");
  ifit_typeset_symbols(html, name, IFIT_AS_HTML);
}

static void add_correlations(const ifit_report_writer *w, const ifit_parameter_matrix *matrix) {
  if (!matrix || matrix->count < 2)
    return;
  const size_t count = matrix->count;
  ifit_heading(w, 1, "Correlations");
  ifit_text *html = ifit_page_markup(w->page);
  ifit_text_add(html, "<div class=\"table\"><table class=\"matrix\">");
  for (size_t row = 1; row < count; row++) {
    ifit_text_add(html, "\n<tr>");
    const ifit_list *values = &matrix->rows[row];
    add_name(html, matrix->names[row]);
    for (size_t column = 0; column < row; column++)
      add_coefficient(html, column < values->count ? values->values[column] : NAN);
  }
  ifit_text_add(html, "\n<tr><th>");
  for (size_t column = 0; column + 1 < count; column++)
    add_name(html, matrix->names[column]);
  ifit_text_add(html, "</table></div>\n");
  ifit_page_note(
      w->page, "Near +1 or " IFIT_MINUS
               "1, two parameters can stand in for each other, so use their values only together. "
               "A dash marks a pair whose correlation is not defined.");
}

static double value_at(const ifit_other_optimum *optimum, const char *name) {
  for (size_t i = 0; i < optimum->count; i++)
    if (strcmp(optimum->parameters[i].name, name) == 0)
      return ifit_finite_or_nan(optimum->parameters[i].value);
  return NAN;
}

static void add_optima(const ifit_report_writer *w, const ifit_region_result *region) {
  enum { MOST_SHOWN = 3 };
  static const char *const headings[] = {"Parameter", "Best", "Other", "Other", "Other"};
  const size_t count = region->optimum_count < MOST_SHOWN ? region->optimum_count : MOST_SHOWN;
  if (count == 0)
    return;
  ifit_heading(w, 1, "Other optima");
  ifit_page_paragraph(w->page, "These values, in SI, fit about as well%s.",
                      count < region->optimum_count ? ", and result.json lists more" : "");
  ifit_page_table(w->page, headings, 2 + count, "lr");
  const ifit_parameter_list *physical = &w->fit->parameters[IFIT_PHYSICAL];
  for (size_t p = 0; p < physical->count; p++) {
    const ifit_parameter_result *parameter = &physical->items[p];
    ifit_typeset_symbols(ifit_page_markup_cell(w->page), parameter->name, IFIT_AS_HTML);
    ifit_page_number_cell(w->page, ifit_finite_or_nan(parameter->estimate.value), 3);
    for (size_t i = 0; i < count; i++)
      ifit_page_number_cell(w->page, value_at(&region->optima[i], parameter->name), 3);
  }
  ifit_page_cell(w->page, "rise in χ²");
  ifit_page_number_cell(w->page, 0, 2);
  for (size_t i = 0; i < count; i++)
    ifit_page_number_cell(w->page, round(100 * ifit_finite_or_nan(region->optima[i].rise)) / 100,
                          2);
}

void ifit_add_inference(const ifit_report_writer *w) {
  const ifit_region_result *region = w->fit->inference.region;
  ifit_heading(w, 0, "How sure the fit is");
  add_search(w);
  ifit_add_draws_section(w);
  ifit_add_profiles(w);
  if (!region)
    return;
  ifit_add_budget_table(w, region);
  add_correlations(w, region->correlation);
  add_optima(w, region);
}
