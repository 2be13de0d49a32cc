#include "report/fit/ranking.h"

#include "report/fit/experiments.h"
#include "report/fit/paper_table.h"
#include "report/fit/statement.h"
#include "report/fit/warnings.h"
#include "report/labels.h"

#include <math.h>

static void add_score(ifit_paper_table *table, double value, int decimals) {
  const double largest_plain = 1e7; /* a column has no room for more digits */
  ifit_arena *arena = table->writer->arena;
  const char *shown = "none";
  if (fabs(value) < largest_plain)
    shown = ifit_phrase(arena, "%.*f", decimals, value);
  else if (isfinite(value))
    shown = ifit_phrase(arena, "%.3e", value);
  ifit_paper_table_cell(table, ifit_typeset_number, shown);
}

static void add_table(const ifit_report_writer *w) {
  static const char *const headings[] = {"Law", "Parameters", "AICc excess", "AICc",
                                         "BIC", "CV error",   "Fit",         "Standing"};
  ifit_paper_table table =
      ifit_paper_table_begin(w, "Ranking of contact laws", headings, "lrrrrrlw");
  for (size_t i = 0; i < w->result->fit_count; i++) {
    const ifit_fit_result *fit = &w->result->fits[i];
    const ifit_place_result *place = fit->place;
    ifit_paper_table_cell(&table, ifit_typeset_text,
                          ifit_phrase(w->arena, "%zu. %s", i + 1, ifit_fit_label(fit)));
    add_score(&table, (double)place->free_parameters, 0);
    add_score(&table, place->delta_aicc, 1);
    add_score(&table, place->aicc, 1);
    add_score(&table, place->bic, 1);
    add_score(&table, place->cv_error, 2);
    ifit_paper_table_cell(&table, ifit_typeset_text, ifit_grade_names[fit->quality]);
    const char *tie = place->tied ? "tied" : "";
    ifit_paper_table_cell(&table, ifit_typeset_text, i == 0 ? "first" : tie);
  }
  ifit_paper_table_end(&table);
  ifit_page_note(
      w->page,
      "Lower is better. AICc and BIC weigh the fit against the number of free parameters, and the "
      "cross-validation (CV) error is that of predicting data left out of the fit. Among laws "
      "within 2 of the least AICc, the simplest comes first. The data cannot tell a tied law from "
      "the first.");
}

void ifit_add_ranking(const ifit_report_writer *w) {
  const ifit_comparison_result *comparison = w->result->comparison;
  ifit_page_section(w->page, "Ranking");
  for (size_t i = 0; i < comparison->verdict_count; i++)
    ifit_add_statement(w, comparison->verdict[i], true);
  add_table(w);
  ifit_add_comparison_warnings(w);

  ifit_page_section(w->page, "The laws together");
  ifit_add_compared_experiments(w);
}
