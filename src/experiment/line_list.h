/* The lines of a file that a warning names. */
#ifndef IFIT_EXPERIMENT_LINE_LIST_H
#define IFIT_EXPERIMENT_LINE_LIST_H

#include "core/text.h"

/* Starts as {0}. It reads as "3, 7-9, ...", with only the first few ranges. */
typedef struct {
  ifit_text text;
  size_t ranges, rows;
} line_list;

/* Adds the lines from `first` to `last`, which hold `rows` rows. */
void ifit_list_lines(line_list *list, size_t first, size_t last, size_t rows);

#endif
