/* A table in three notations at once. The LaTeX needs no package. */
#include "io/json.h"
#include "report/fit/chapter.h"

#include <string.h>

static void add_to_files(ifit_sheet *sheet, ifit_setter *set, const char *string) {
  ifit_text *markdown = sheet->chapter->markdown, *latex = sheet->chapter->latex;
  const size_t column = sheet->cells++ % sheet->columns;
  ifit_text_add(markdown, "| ");
  set(markdown, string, IFIT_AS_MARKDOWN);
  ifit_text_add(markdown, column + 1 == sheet->columns ? " |\n" : " ");
  if (column >= sheet->latex_columns)
    return;
  set(latex, string, IFIT_AS_LATEX);
  ifit_text_add(latex, column + 1 == sheet->latex_columns ? " \\\\\n" : " & ");
}

ifit_sheet ifit_sheet_begin(ifit_chapter *c, const char *caption, const char *const *headings,
                            const char *alignment) {
  ifit_sheet sheet = {c, strlen(alignment), strcspn(alignment, "w")};
  ifit_page_table(c->page, headings, sheet.columns, alignment);
  /* The title comes late, where nothing in it can start a list or a heading. */
  caption = ifit_phrase(c, "%s: %s", caption, ifit_json_text(c->fit, "title"));
  ifit_text_add(c->markdown, c->markdown->length > 0 ? "\n" : "");
  ifit_text_markdown(c->markdown, caption);
  ifit_text_add(c->markdown, "\n\n");
  ifit_text_printf(c->latex, "%s\\begin{table}[!htbp]\n\\centering\\footnotesize\n\\caption{",
                   c->latex->length > 0 ? "\n" : "");
  ifit_text_latex(c->latex, caption);
  ifit_text_printf(
      c->latex,
      "}\n\\smallskip\\renewcommand{\\arraystretch}{1.3}\n\\begin{tabular}{%.*s}\n\\hline\n",
      (int)sheet.latex_columns, alignment);
  for (size_t i = 0; i < sheet.columns; i++)
    add_to_files(&sheet, ifit_typeset_text, headings[i]);
  for (size_t i = 0; i < sheet.columns; i++)
    ifit_text_add(c->markdown, alignment[i] == 'r' ? "|--:" : "|:--");
  ifit_text_add(c->markdown, "|\n");
  ifit_text_add(c->latex, "\\hline\n");
  return sheet;
}

void ifit_sheet_cell(ifit_sheet *sheet, ifit_setter *set, const char *string) {
  set(ifit_page_markup_cell(sheet->chapter->page), string, IFIT_AS_HTML);
  add_to_files(sheet, set, string);
}

void ifit_sheet_end(const ifit_sheet *sheet) {
  ifit_text_add(sheet->chapter->latex, "\\hline\n\\end{tabular}\n\\end{table}\n");
}
