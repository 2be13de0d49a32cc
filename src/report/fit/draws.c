#include "report/fit/draws.h"

#include "report/draws.h"
#include "report/typeset.h"
#include "result/residuals.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>

enum { MOST_PLOTTED = 8, MOST_LISTED = 40 };

/* An axis leaves out this share of the draws at each end, so that a long tail does not set it. */
static const double left_out = 0.002;

/* Its range is empty if the draws are all equal, or not all known. */
static ifit_axis axis_of(const ifit_draw_column *column, size_t count, ifit_arena *arena) {
  const double margin = 0.04;         /* of the range, at each end */
  const double logarithmic_span = 20; /* as for IFIT_LOG_IF_WIDE */
  ifit_axis axis = {column->name, column->unit, .symbolic = true};
  double *sorted = ifit_finite_copy(column->values.values, count, arena);
  for (size_t i = 0; i < count; i++)
    if (!sorted || isnan(sorted[i]))
      return axis;
  gsl_sort(sorted, 1, count);
  const size_t skipped = (size_t)(left_out * (double)count);
  const double low = sorted[skipped], high = sorted[count - 1 - skipped];
  /* Draws that lie evenly up from near 0 span decades too, but their middle is high. */
  const bool logarithmic = low > 0 && high > logarithmic_span * low && high > 5 * sorted[count / 2];
  axis.scale = logarithmic ? IFIT_LOG_AXIS : IFIT_LINEAR_AXIS;
  axis.low = logarithmic ? low / pow(high / low, margin) : low - margin * (high - low);
  axis.high = logarithmic ? high * pow(high / low, margin) : high + margin * (high - low);
  return axis;
}

static void add_corner(const ifit_report_writer *w, const ifit_draws *draws, const char *source) {
  const ifit_parameter_list *physical = &w->fit->parameters[IFIT_PHYSICAL];
  ifit_drawn drawn[MOST_PLOTTED];
  ifit_figure figure = {.name = ifit_figure_name(w, "corner"),
                        .width = IFIT_FULL_WIDTH,
                        .drawn = drawn,
                        .draw_count = ifit_draw_count(draws)};
  for (size_t p = 0; p < physical->count && figure.drawn_count < MOST_PLOTTED; p++) {
    const ifit_draw_column *column = ifit_draws_named(draws, physical->items[p].name);
    const ifit_estimate *estimate = &physical->items[p].estimate;
    const ifit_axis axis = column ? axis_of(column, figure.draw_count, w->arena) : (ifit_axis){0};
    if (column && axis.low < axis.high)
      drawn[figure.drawn_count++] = (ifit_drawn){axis,
                                                 column->values.values,
                                                 estimate->value,
                                                 {estimate->interval.low, estimate->interval.high}};
  }
  figure.caption =
      ifit_phrase(w->arena,
                  "Corner plot of the draws from the %s: each parameter alone, with its %g%% "
                  "interval dotted, and each pair. The solid line and the square are the best fit.",
                  source, 100 * w->fit->level);
  if (figure.drawn_count > 0)
    ifit_page_figure(w->page, &figure);
}

static void add_worth(const ifit_report_writer *w, const ifit_draws *draws) {
  static const char *const headings[] = {"Parameter", "Effective draws", "R-hat"};
  ifit_page_table(w->page, headings, IFIT_COUNT(headings), "lr");
  for (size_t c = 0, listed = 0; c < draws->column_count && listed < MOST_LISTED; c++) {
    const ifit_draw_column *column = &draws->columns[c];
    if (!isfinite(column->effective + column->r_hat))
      continue;
    listed++;
    ifit_typeset_symbols(ifit_page_markup_cell(w->page), column->name, IFIT_AS_HTML);
    ifit_page_cell(w->page, "%.0f", column->effective);
    ifit_page_cell(w->page, "%.3f", column->r_hat);
  }
  ifit_page_note(w->page,
                 "Effective draws are as many independent ones as would be worth as much. R-hat is "
                 "the spread of all draws over that within one of the sampler's independent runs, "
                 "and is 1 where those agree.");
}

void ifit_add_draws_section(const ifit_report_writer *w) {
  const ifit_region_result *region = w->fit->inference.region;
  if (!region || !region->draws || ifit_draw_count(region->draws) == 0)
    return;
  const bool posterior = w->fit->uncertainty == IFIT_BY_POSTERIOR;
  ifit_text sentence = {0};
  ifit_describe_draws(&sentence, region->draws, posterior);
  ifit_heading(w, 1, "Draws");
  ifit_page_paragraph(w->page, "There are %s. %s has them.", ifit_keep(w->arena, &sentence),
                      w->fit == w->result->fits ? "draws.csv" : "result.json");
  add_corner(w, region->draws, posterior ? "posterior" : "bootstrap");
  if (ifit_worth_of(region->draws).fewest)
    add_worth(w, region->draws);
}
