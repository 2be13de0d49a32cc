/* The opening of a comparison: the ranking, and the laws drawn over one another. */
#include "report/fit/quantity.h"

#include <math.h>

static void add_score(ifit_sheet *sheet, const json_t *fit, const char *key, int decimals) {
  const double value = ifit_number_at(fit, key);
  ifit_chapter *c = sheet->chapter;
  ifit_sheet_cell(sheet, ifit_typeset_number,
                  isnan(value)        ? "none"
                  : fabs(value) < 1e7 ? ifit_phrase(c, "%.*f", decimals, value)
                                      : ifit_phrase(c, "%.3e", value));
}

static void add_table(ifit_chapter *c, const json_t *ranking) {
  static const char *const headings[] = {"Law", "Parameters", "AICc excess", "AICc",
                                         "BIC", "CV error",   "Standing"};
  ifit_sheet sheet = ifit_sheet_begin(c, "Ranking of contact laws", headings, "lrrrrrw");
  for (size_t i = 0; i < json_array_size(ranking); i++) {
    const json_t *fit = json_array_get(ranking, i);
    ifit_sheet_cell(&sheet, ifit_typeset_text,
                    ifit_phrase(c, "%zu. %s", i + 1, ifit_fit_label(fit)));
    add_score(&sheet, fit, "free_parameters", 0);
    add_score(&sheet, fit, "delta_aicc", 1);
    add_score(&sheet, fit, "aicc", 1);
    add_score(&sheet, fit, "bic", 1);
    add_score(&sheet, fit, "cv_error", 2);
    ifit_sheet_cell(&sheet, ifit_typeset_text,
                    i == 0                                       ? "first"
                    : json_is_true(json_object_get(fit, "tied")) ? "tied"
                                                                 : "");
  }
  ifit_sheet_end(&sheet);
  ifit_page_note(
      c->page,
      "Lower is better. AICc and BIC weigh the fit against the number of free parameters, and the "
      "cross-validation (CV) error is that of predicting data left out of the fit. Among laws "
      "within 2 of the least AICc, the simplest comes first. The data cannot tell a tied law from "
      "the first.");
}

void ifit_add_ranking(ifit_chapter *c) {
  const json_t *verdict = json_object_get(c->comparison, "verdict");
  ifit_page_section(c->page, "Ranking");
  for (size_t i = 0; i < json_array_size(verdict); i++)
    ifit_add_statement(c, json_string_value(json_array_get(verdict, i)), true);
  add_table(c, json_object_get(c->comparison, "ranking"));
  ifit_add_warnings(c, json_object_get(c->comparison, "warnings"), verdict);

  ifit_page_section(c->page, "The laws together");
  ifit_plot_experiments(c, ifit_plot_laws, true);
}
