#include "report/fit/error_overview.h"

#include "core/statistics.h"
#include "report/typeset.h"

#include <math.h>
#include <string.h>

enum { DRAWN_STYLE = 1, VALIDATION_STYLE = 2, MOST_POINTS = 1000 };

typedef enum { FITTED, VALIDATING, FEATURED } subset;

/* The relative errors of one quantity in percent, with the numbers of their experiments. */
typedef struct {
  size_t count, patterned, unpredicted;
  double *number, *percent;
} errors;

static const ifit_misfit *misfit_in(const ifit_misfits *misfits, const char *words) {
  for (const ifit_misfit *m = misfits->items; m < misfits->items + misfits->count; m++)
    if (strcmp(m->words, words) == 0)
      return m;
  return NULL;
}

static errors errors_of(const ifit_report_writer *w, const ifit_fit_verdict *verdict,
                        const char *words, subset wanted) {
  const size_t most = w->fit->experiment_count;
  errors found = {.number = IFIT_NEW(w->arena, double, most),
                  .percent = IFIT_NEW(w->arena, double, most)};
  for (size_t e = 0; e < most && !w->arena->failed; e++) {
    const ifit_misfit *misfit = misfit_in(&verdict->experiments[e], words);
    const bool belongs = wanted == FEATURED
                             ? ifit_is_featured(w, e)
                             : w->fit->experiments[e].validates == (wanted == VALIDATING);
    if (!misfit || !belongs)
      continue;
    found.patterned += misfit->pattern == IFIT_PATTERN_FOUND;
    found.unpredicted += isnan(misfit->rms) ? 1 : 0;
    if (!isfinite(misfit->relative))
      continue;
    found.number[found.count] = (double)e + 1;
    found.percent[found.count++] = 100 * misfit->relative;
  }
  return found;
}

static void add_percent(const ifit_report_writer *w, double percent) {
  ifit_typeset_number(ifit_page_markup_cell(w->page),
                      isfinite(percent) ? ifit_amount(w, percent, 2, "%") : "", IFIT_AS_HTML);
}

static void add_rows(const ifit_report_writer *w, const ifit_fit_verdict *verdict, subset role) {
  const ifit_misfits *quantities =
      role == FITTED ? &verdict->fitted.worst : &verdict->predicted.worst;
  for (size_t i = 0; i < quantities->count; i++) {
    const errors all = errors_of(w, verdict, quantities->items[i].words, role);
    ifit_range range = {NAN, NAN};
    for (size_t e = 0; e < all.count; e++)
      range = (ifit_range){fmin(range.low, all.percent[e]), fmax(range.high, all.percent[e])};
    ifit_page_cell(w->page, "%s", quantities->items[i].words);
    ifit_page_cell(w->page, role == FITTED ? "fitted" : "validation");
    if (all.unpredicted > 0)
      ifit_page_cell(w->page, "%zu, and %zu not predicted", all.count, all.unpredicted);
    else
      ifit_page_cell(w->page, "%zu", all.count);
    add_percent(w, range.low);
    add_percent(w, all.count > 0 ? ifit_median(all.percent, all.count) : NAN);
    add_percent(w, range.high);
    ifit_page_cell(w->page, "%zu", all.patterned);
  }
}

void ifit_add_error_spread(const ifit_report_writer *w, const ifit_fit_verdict *verdict) {
  static const char *const headings[] = {"Quantity", "Role",    "Experiments", "Least error",
                                         "Median",   "Largest", "Patterned"};
  ifit_page_table(w->page, headings, IFIT_COUNT(headings), "llrrrrr");
  add_rows(w, verdict, FITTED);
  add_rows(w, verdict, VALIDATING);
}

static void plot_quantity(const ifit_report_writer *w, const ifit_fit_verdict *verdict,
                          const char *words) {
  const errors fitted = errors_of(w, verdict, words, FITTED),
               validating = errors_of(w, verdict, words, VALIDATING),
               drawn = errors_of(w, verdict, words, FEATURED);
  const ifit_series series[] = {{IFIT_POINTS, "fitted", IFIT_GREY, .count = fitted.count,
                                 .x = fitted.number, .y = fitted.percent},
                                {IFIT_POINTS, "validation", VALIDATION_STYLE,
                                 .count = validating.count, .x = validating.number,
                                 .y = validating.percent, .hollow = true},
                                {IFIT_POINTS, "drawn below", DRAWN_STYLE, .count = drawn.count,
                                 .x = drawn.number, .y = drawn.percent}};
  const char *caption = ifit_phrase(
      w->arena, "The relative error in %s of each experiment, by its number in the table above.",
      words);
  if (fitted.count + validating.count > 1)
    ifit_page_figure(
        w->page, &(ifit_figure){ifit_figure_name(w, ifit_phrase(w->arena, "errors %s", words)),
                                caption, .x = {"experiment", .whole = true},
                                .y = {{"relative error", "%", .with_zero = true}}, .series = series,
                                .count = IFIT_COUNT(series), .most_points = MOST_POINTS});
}

void ifit_plot_errors(const ifit_report_writer *w, const ifit_fit_verdict *verdict) {
  const ifit_misfits *fitted = &verdict->fitted.worst, *predicted = &verdict->predicted.worst;
  for (size_t i = 0; i < fitted->count; i++)
    plot_quantity(w, verdict, fitted->items[i].words);
  for (size_t i = 0; i < predicted->count; i++)
    if (!misfit_in(fitted, predicted->items[i].words))
      plot_quantity(w, verdict, predicted->items[i].words);
}
