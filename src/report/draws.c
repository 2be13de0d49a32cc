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
