/* A page while it is put together. */
#ifndef IFIT_REPORT_PAGE_STATE_H
#define IFIT_REPORT_PAGE_STATE_H

#include "core/arena.h"
#include "core/files.h"
#include "core/text.h"

#define IFIT_FIGURE_FILE "figure-"

typedef struct ifit_side_file {
  ifit_file file;
  struct ifit_side_file *older;
} ifit_side_file;

struct ifit_page {
  const char *title, *subtitle;
  ifit_text body, contents;
  ifit_text figure_files; /* their names, each followed by a space */
  const char *closer;     /* the markup that ends the open block, or NULL */
  int sections, figures;
  struct {
    const char **headings, *alignment;
    size_t columns, cells;
  } table;
  ifit_side_file *newest;
  size_t file_count;
  ifit_text lost; /* stands in for a file for which there was no memory */
  ifit_arena arena;
};

#endif
