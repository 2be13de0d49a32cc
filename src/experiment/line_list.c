#include "experiment/line_list.h"

enum { MOST_RANGES = 12 };

void ifit_list_lines(line_list *list, size_t first, size_t last, size_t rows) {
  list->rows += rows;
  if (list->ranges++ >= MOST_RANGES) {
    ifit_text_add(&list->text, list->ranges == MOST_RANGES + 1 ? ", ..." : "");
    return;
  }
  ifit_text_printf(&list->text, "%s%zu", list->ranges > 1 ? ", " : "", first);
  if (last > first)
    ifit_text_printf(&list->text, "-%zu", last);
}
