#include "report/draws.h"

#include "core/escape.h"
#include "core/number.h"

#include <math.h>

void ifit_write_draws(ifit_text *text, const ifit_draws *draws) {
  ifit_text_add(text, "draw");
  for (size_t c = 0; c < draws->column_count; c++) {
    ifit_text_add(text, ",");
    ifit_text_csv(text, draws->columns[c].name);
  }
  for (size_t row = 0, count = ifit_draw_count(draws); row < count; row++) {
    ifit_text_printf(text, "\n%zu", row + 1);
    for (size_t c = 0; c < draws->column_count; c++) {
      ifit_text_add(text, ",");
      if (isfinite(draws->columns[c].values.values[row]))
        ifit_text_number(text, draws->columns[c].values.values[row]);
    }
  }
  ifit_text_add(text, "\n");
}

void ifit_describe_draws(ifit_text *text, const ifit_draws *draws, bool posterior) {
  const ifit_draws_worth worth = ifit_worth_of(draws);
  ifit_text_printf(text, "%zu draws from the %s", ifit_draw_count(draws),
                   posterior ? "posterior" : "bootstrap");
  if (worth.fewest)
    ifit_text_printf(
        text, ", with an effective sample size of at least %.0f and an R-hat of at most %.3f",
        worth.fewest->effective, worth.least_agreed->r_hat);
}
