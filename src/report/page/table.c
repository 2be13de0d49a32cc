#include "report/page/table.h"

#include "core/escape.h"
#include "report/page/state.h"
#include "report/typeset.h"

#include <math.h>
#include <string.h>

enum { MOST_ON_A_PHONE = 4, MOST_AT_FULL_SIZE = 8 };

static const char *alignment_of(const ifit_page *page, size_t column) {
  const size_t given = strlen(page->table.alignment);
  return given > 0 && page->table.alignment[column < given ? column : given - 1] == 'r'
             ? " class=\"r\""
             : "";
}

static const char *class_for(size_t columns) {
  if (columns > MOST_AT_FULL_SIZE)
    return " class=\"cards dense\"";
  return columns > MOST_ON_A_PHONE ? " class=\"cards\"" : "";
}

void ifit_page_table(ifit_page *page, const char *const *headings, size_t count,
                     const char *alignment) {
  ifit_text *body = ifit_page_markup(page);
  ifit_page_enter(page, "</tbody></table></div>\n");
  page->table.headings = IFIT_NEW(&page->arena, const char *, count);
  page->table.alignment = ifit_arena_printf(&page->arena, "%s", alignment ? alignment : "");
  ifit_text_printf(body, "<div class=\"table\"><table%s><thead><tr>", class_for(count));
  for (size_t i = 0; i < count && !page->arena.failed; i++) {
    page->table.headings[i] = ifit_arena_printf(&page->arena, "%s", headings[i]);
    ifit_text_printf(body, "<th%s>", alignment_of(page, i));
    ifit_text_markup(body, headings[i]);
  }
  ifit_text_add(body, "</thead><tbody>");
  page->table.columns = page->arena.failed ? 0 : count;
  page->table.cells = 0;
}

/* A cell or a row ends where the next begins, as HTML allows. */
ifit_text *ifit_page_markup_cell(ifit_page *page) {
  ifit_text *body = &page->body;
  if (page->table.columns == 0)
    return body;
  const size_t column = page->table.cells++ % page->table.columns;
  ifit_text_printf(body, "%s<td%s", column == 0 ? "\n<tr>" : "", alignment_of(page, column));
  if (page->table.columns > MOST_ON_A_PHONE && column > 0) {
    ifit_text_add(body, " data-label=\"");
    ifit_text_markup(body, page->table.headings[column]);
    ifit_text_add(body, "\"");
  }
  ifit_text_add(body, ">");
  return body;
}

void ifit_page_cell(ifit_page *page, const char *format, ...) {
  ifit_page_markup_cell(page);
  va_list arguments;
  va_start(arguments, format);
  ifit_page_vprintf(page, format, arguments);
  va_end(arguments);
}

void ifit_page_number_cell(ifit_page *page, double value, int digits) {
  ifit_text plain = {0}, *cell = ifit_page_markup_cell(page);
  if (isnan(value))
    ifit_text_add(&plain, "–");
  else if (fabs(value) >= pow(10, digits) - 0.5 && fabs(value) < 1e5)
    ifit_text_printf(&plain, "%.0f", value);
  else
    ifit_text_printf(&plain, "%.*g", digits, value + 0.0);
  ifit_typeset_number(cell, ifit_text_view(&plain), IFIT_AS_HTML);
  cell->failed |= plain.failed;
  ifit_text_free(&plain);
}
