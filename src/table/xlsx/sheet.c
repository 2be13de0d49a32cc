#include "table/xlsx/sheet.h"

#include "table/row.h"
#include "table/xlsx/rich_text.h"

#include <stdlib.h>
#include <string.h>

typedef enum { NUMBER, SHARED, TRUTH, TEXT } cell_type;

typedef struct {
  const ifit_book *book;
  ifit_grid *grid;
  const bool *enough;
  /* In an uncalculated workbook, a 0 is a formula's result only in a column that has others. */
  bool has_results[IFIT_MOST_COLUMNS];
  /* The cell being read. */
  size_t column, next_column;
  cell_type type;
  const ifit_cell_style *style;
  bool formula, has_value;
  ifit_rich_text text;
} streaming;

static cell_type type_named(const char *type) {
  if (!*type || strcmp(type, "n") == 0)
    return NUMBER;
  if (strcmp(type, "s") == 0)
    return SHARED;
  return strcmp(type, "b") == 0 ? TRUTH : TEXT;
}

/* The number of the column, from 1, that begins a place such as AB12. */
static uint32_t take_column(const char **place) {
  uint32_t number = 0;
  for (int i = 0; i < 4 && **place >= 'A' && **place <= 'Z'; i++)
    number = 26 * number + (uint32_t)(*(*place)++ - 'A') + 1;
  return number;
}

static bool start_cell(streaming *s, const char **attributes, ifit_error *error) {
  const char *place = ifit_xml_attribute(attributes, "r");
  const size_t number = take_column(&place);
  s->column = number ? number - 1 : s->next_column;
  if (s->column < s->next_column)
    return ifit_grid_reject_damage(s->grid, "its cells are out of order", error);
  s->next_column = s->column + 1;
  s->type = type_named(ifit_xml_attribute(attributes, "t"));
  s->style =
      ifit_styles_get(&s->book->styles, strtoul(ifit_xml_attribute(attributes, "s"), NULL, 10));
  s->formula = s->has_value = false;
  ifit_rich_text_clear(&s->text);
  return true;
}

/* What the survey and the reading both follow. */
static bool start_element(streaming *s, const char *name, const char **attributes,
                          ifit_error *error) {
  if (strcmp(name, "c") == 0)
    return start_cell(s, attributes, error);
  s->next_column = strcmp(name, "row") == 0 ? 0 : s->next_column;
  s->formula |= strcmp(name, "f") == 0;
  ifit_rich_text_start(&s->text, name, attributes);
  return true;
}

static bool is_zero(const char *text) {
  return !text[strspn(text, "0.")];
}

static bool take_merge(streaming *s, const char *range, ifit_error *error) {
  char *end = NULL;
  ifit_merge merge = {.first_column = take_column(&range) - 1};
  merge.first_line = (uint32_t)strtoul(range, &end, 10);
  if (*end != ':')
    return true; /* a single cell */
  range = end + 1;
  merge.last_column = take_column(&range) - 1;
  merge.last_line = (uint32_t)strtoul(range, NULL, 10);
  return ifit_grid_merge(s->grid, merge, error);
}

static bool start_in_survey(void *context, const char *name, const char **attributes,
                            ifit_error *error) {
  return strcmp(name, "mergeCell") == 0
             ? take_merge(context, ifit_xml_attribute(attributes, "ref"), error)
             : start_element(context, name, attributes, error);
}

static bool end_in_survey(void *context, const char *name, ifit_error *error) {
  (void)error;
  streaming *s = context;
  if (s->formula && s->column < IFIT_MOST_COLUMNS && strcmp(name, "v") == 0)
    s->has_results[s->column] |= !is_zero(ifit_text_view(&s->text.content));
  return true;
}

/* Merged cells are listed after the rows, so a sheet that has any is parsed twice. */
static bool survey(streaming *s, const char *part, ifit_error *error) {
  const ifit_book *book = s->book;
  const ifit_xml_handler handler = {start_in_survey, end_in_survey, &s->text.content, s};
  const bool needed = ifit_package_mentions(book->package, part, "mergeCell") ||
                      (book->uncalculated && ifit_package_mentions(book->package, part, "f>"));
  return !needed || ifit_package_parse(book->package, book->workbook.path, part, &handler, error);
}

static bool on_start(void *context, const char *name, const char **attributes, ifit_error *error) {
  streaming *s = context;
  if (strcmp(name, "row") == 0) {
    const char *number = ifit_xml_attribute(attributes, "r"),
               *height = ifit_xml_attribute(attributes, "ht");
    const size_t line = *number ? strtoul(number, NULL, 10) : ifit_grid_line(s->grid) + 1;
    const bool hidden = ifit_xml_flag(attributes, "hidden", false) || (*height && is_zero(height));
    if (!ifit_grid_start_row(s->grid, line, hidden, error))
      return false;
  }
  return start_element(s, name, attributes, error);
}

static bool is_unsaved(const streaming *s, const char *text) {
  if (!s->formula || !s->has_value || s->type != NUMBER)
    return s->formula && !s->has_value;
  return !*text || (s->book->uncalculated && is_zero(text) && s->column < IFIT_MOST_COLUMNS &&
                    !s->has_results[s->column]);
}

static bool add_string(streaming *s, const char *text, ifit_error *error) {
  size_t unstyled = s->text.unstyled;
  if (s->type == SHARED)
    text = ifit_book_string(s->book, strtoul(text, NULL, 10), &unstyled);
  if (!text)
    return ifit_grid_reject_damage(s->grid, "a cell's text is missing", error);
  return s->formula ? ifit_grid_add_result(s->grid, s->column, text, error)
                    : ifit_grid_add_text(s->grid, s->column, text, unstyled, s->style, error);
}

static bool end_cell(streaming *s, ifit_error *error) {
  const char *text = ifit_text_view(&s->text.whole);
  if (s->text.whole.failed)
    return ifit_no_memory(error);
  if (is_unsaved(s, text))
    return ifit_grid_add_result(s->grid, s->column, IFIT_UNSAVED_FORMULA, error);
  if (!*text)
    return true;
  if (s->type == NUMBER)
    return ifit_grid_add_number(s->grid, s->column, text, s->style, error);
  if (s->type == TRUTH)
    return ifit_grid_add_result(s->grid, s->column, *text == '0' ? "FALSE" : "TRUE", error);
  return add_string(s, text, error);
}

static bool on_end(void *context, const char *name, ifit_error *error) {
  streaming *s = context;
  if (strcmp(name, "c") == 0)
    return end_cell(s, error);
  if (strcmp(name, "row") == 0)
    return ifit_grid_end_row(s->grid, error) && !*s->enough;
  s->has_value |= strcmp(name, "v") == 0 || strcmp(name, "is") == 0;
  ifit_rich_text_end(&s->text, strcmp(name, "v") == 0 ? "t" : name);
  return strcmp(name, "sheetData") != 0;
}

bool ifit_book_read_sheet(const void *source, size_t index, ifit_grid *grid, const bool *enough,
                          ifit_error *error) {
  const ifit_book *book = source;
  const char *part = book->parts[index];
  streaming s = {.book = book, .grid = grid, .enough = enough};
  const ifit_xml_handler handler = {on_start, on_end, &s.text.content, &s};
  const bool done =
      !part || (survey(&s, part, error) &&
                ifit_package_parse(book->package, book->workbook.path, part, &handler, error));
  ifit_rich_text_free(&s.text);
  return done;
}
