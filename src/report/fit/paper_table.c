#include "report/fit/paper_table.h"

#include "core/escape.h"

#include <string.h>

static void add_to_files(ifit_paper_table *table, ifit_typesetter *set, const char *string) {
  ifit_text *markdown = table->writer->markdown, *latex = table->writer->latex;
  const size_t column = table->cells++ % table->columns;
  ifit_text_add(markdown, "| ");
  set(markdown, string, IFIT_AS_MARKDOWN);
  ifit_text_add(markdown, column + 1 == table->columns ? " |\n" : " ");
  if (column >= table->latex_columns)
    return;
  set(latex, string, IFIT_AS_LATEX);
  ifit_text_add(latex, column + 1 == table->latex_columns ? " \\\\\n" : " & ");
}

ifit_paper_table ifit_paper_table_begin(const ifit_report_writer *w, const char *caption,
                                        const char *const *headings, const char *alignment) {
  ifit_paper_table table = {w, strlen(alignment), strcspn(alignment, "w")};
  ifit_page_table(w->page, headings, table.columns, alignment);
  /* The title comes late, where nothing in it can start a list or a heading. */
  caption = ifit_phrase(w->arena, "%s: %s", caption, w->fit->title);
  ifit_text_add(w->markdown, w->markdown->length > 0 ? "\n" : "");
  ifit_text_markdown(w->markdown, caption);
  ifit_text_add(w->markdown, "\n\n");
  ifit_text_printf(w->latex, "%s\\begin{table}[!htbp]\n\\centering\\footnotesize\n\\caption{",
                   w->latex->length > 0 ? "\n" : "");
  ifit_text_latex(w->latex, caption);
  ifit_text_printf(
      w->latex,
      "}\n\\smallskip\\renewcommand{\\arraystretch}{1.3}\n\\begin{tabular}{%.*s}\n\\hline\n",
      (int)table.latex_columns, alignment);
  for (size_t i = 0; i < table.columns; i++)
    add_to_files(&table, ifit_typeset_text, headings[i]);
  for (size_t i = 0; i < table.columns; i++)
    ifit_text_add(w->markdown, alignment[i] == 'r' ? "|--:" : "|:--");
  ifit_text_add(w->markdown, "|\n");
  ifit_text_add(w->latex, "\\hline\n");
  return table;
}

void ifit_paper_table_cell(ifit_paper_table *table, ifit_typesetter *set, const char *string) {
  set(ifit_page_markup_cell(table->writer->page), string, IFIT_AS_HTML);
  add_to_files(table, set, string);
}

void ifit_paper_table_end(const ifit_paper_table *table) {
  ifit_text_add(table->writer->latex, "\\hline\n\\end{tabular}\n\\end{table}\n");
}
