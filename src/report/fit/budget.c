#include "report/fit/budget.h"

#include "report/typeset.h"

#include <math.h>
#include <string.h>

enum { MOST_LINES = 8 };

/* A smaller percentage or ratio is only the rounding of a derivative. */
static const double least_shown = 0.005;

static const ifit_budget_shift *shift_in(const ifit_budget_line *line, const char *name) {
  for (size_t s = 0; s < line->count; s++)
    if (strcmp(line->shifts[s].name, name) == 0)
      return &line->shifts[s];
  return NULL;
}

static void add_cell(const ifit_report_writer *w, const ifit_budget_shift *shift) {
  if (!shift || !isfinite(shift->relative + shift->ratio) || shift->ratio == 0) {
    ifit_page_cell(w->page, "–");
    return;
  }
  const double percent = 100 * fabs(shift->relative);
  const char *ratio = shift->ratio < least_shown ? "0" : ifit_two_digits(w->arena, shift->ratio);
  if (percent < least_shown)
    ifit_page_cell(w->page, "0%% (%s)", ratio);
  else
    ifit_page_cell(w->page, "%s%s%% (%s)", shift->relative < 0 ? IFIT_MINUS : "+",
                   ifit_two_digits(w->arena, percent), ratio);
}

void ifit_add_budget_table(const ifit_report_writer *w, const ifit_region_result *region) {
  const size_t count = region->budget_count < MOST_LINES ? region->budget_count : MOST_LINES;
  if (count == 0)
    return;
  const char *headings[1 + MOST_LINES] = {"Parameter"};
  for (size_t i = 0; i < count; i++)
    headings[1 + i] = ifit_phrase(w->arena, "1%% in %s", region->budget[i].name);
  ifit_heading(w, 1, "Error budget");
  ifit_page_table(w->page, headings, 1 + count, "l");
  for (size_t s = 0; s < region->budget->count; s++) {
    const char *name = region->budget->shifts[s].name;
    ifit_typeset_symbols(ifit_page_markup_cell(w->page), name, IFIT_AS_HTML);
    for (size_t i = 0; i < count; i++)
      add_cell(w, shift_in(&region->budget[i], name));
  }
  ifit_page_note(w->page, "How far each determined parameter would move if the true value were 1%% "
                          "above the one assumed; "
                          "for a compliance, if the frame gave by 1%% of the compression. In "
                          "brackets, that move over the half-width "
                          "of the interval, which leaves these errors out.");
}
