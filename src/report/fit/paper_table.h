/* A table that goes to the page, and for use in a paper also to the Markdown and LaTeX files. The
 * LaTeX needs no package. */
#ifndef IFIT_REPORT_FIT_PAPER_TABLE_H
#define IFIT_REPORT_FIT_PAPER_TABLE_H

#include "report/fit/writer.h"
#include "report/typeset.h"

typedef struct {
  const ifit_report_writer *writer;
  size_t columns, latex_columns, cells;
} ifit_paper_table;

/* `alignment` has 'l' or 'r' for each column. A last 'w' is for words that LaTeX has no room for.
 */
ifit_paper_table ifit_paper_table_begin(const ifit_report_writer *w, const char *caption,
                                        const char *const *headings, const char *alignment);

/* Cells follow row by row. */
void ifit_paper_table_cell(ifit_paper_table *table, ifit_typesetter *set, const char *string);
void ifit_paper_table_end(const ifit_paper_table *table);

#endif
