/* The lines of a file that a warning names. */
#ifndef IFIT_EXPERIMENT_TRACK_LINE_LIST_H
#define IFIT_EXPERIMENT_TRACK_LINE_LIST_H

#include "core/text.h"

/* Starts as {0}. It reads as "3, 7-9, ...", with only the first few ranges. */
typedef struct {
  ifit_text text;
  size_t ranges, rows;
} line_list;

static inline void ifit_list_lines(line_list *list, size_t first, size_t last, size_t rows) {
  const size_t most = 12;
  list->rows += rows;
  if (list->ranges++ >= most) {
    ifit_text_add(&list->text, list->ranges == most + 1 ? ", ..." : "");
    return;
  }
  ifit_text_printf(&list->text, "%s%zu", list->ranges > 1 ? ", " : "", first);
  if (last > first)
    ifit_text_printf(&list->text, "-%zu", last);
}

#endif
