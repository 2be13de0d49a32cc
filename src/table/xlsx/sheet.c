#include "table/xlsx/sheet.h"

#include "core/number.h"
#include "table/layout/reader.h"
#include "table/limits.h"
#include "table/messages.h"
#include "table/row.h"
#include "table/text/split.h"
#include "table/xlsx/package.h"
#include "table/xlsx/rich_text.h"
#include "table/xlsx/styles.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SHEET_ROWS = 1 << 24 }; /* 16 times as many as Excel allows */

typedef enum { NUMBER, SHARED, TRUTH, TEXT } cell_type;

typedef struct {
  const ifit_book *book;
  ifit_reader *reader;
  ifit_row_builder row;
  size_t line;
  bool comment;
  /* The cell being read. */
  size_t column, next_column;
  cell_type type;
  ifit_shown_as shown;
  bool formula, has_value;
  ifit_rich_text text;
} streaming;

static bool reject_damage(const streaming *s, const char *flaw, ifit_error *error) {
  return ifit_table_reject(s->reader->table, s->line, NULL, error,
                           "the sheet is damaged (%s); save the workbook again", flaw);
}

/* A sheet leaves its empty rows out. They are accounted for like empty lines. */
static bool start_row(streaming *s, const char **attributes, ifit_error *error) {
  const char *number = ifit_xml_attribute(attributes, "r");
  const size_t line = *number ? strtoul(number, NULL, 10) : s->line + 1;
  if (line <= s->line || line > MOST_SHEET_ROWS)
    return reject_damage(s, "its rows are out of order", error);
  ifit_row_clear(&s->row);
  while (++s->line < line)
    if (ifit_reader_wants(s->reader, s->line) &&
        !ifit_reader_add(s->reader, &s->row, s->line, false, error))
      return false;
  s->next_column = 0;
  s->comment = false;
  return true;
}

static cell_type type_named(const char *type) {
  if (!*type || strcmp(type, "n") == 0)
    return NUMBER;
  if (strcmp(type, "s") == 0)
    return SHARED;
  return strcmp(type, "b") == 0 ? TRUTH : TEXT;
}

static bool start_cell(streaming *s, const char **attributes, ifit_error *error) {
  const char *place = ifit_xml_attribute(attributes, "r");
  const char *type = ifit_xml_attribute(attributes, "t");
  const size_t style = strtoul(ifit_xml_attribute(attributes, "s"), NULL, 10);
  size_t number = 0; /* of the column, from the letters of a place such as AB12 */
  for (size_t i = 0; i < 4 && place[i] >= 'A' && place[i] <= 'Z'; i++)
    number = 26 * number + (size_t)(place[i] - 'A') + 1;
  s->column = number ? number - 1 : s->next_column;
  if (s->column < s->next_column)
    return reject_damage(s, "its cells are out of order", error);
  s->next_column = s->column + 1;
  s->type = type_named(type);
  s->shown = style < s->book->styles.length ? (ifit_shown_as)s->book->styles.data[style]
                                            : IFIT_SHOWN_PLAIN;
  s->formula = s->has_value = false;
  s->text.whole.length = 0;
  ifit_text_add(&s->text.whole, "");
  return true;
}

static bool on_start(void *context, const char *name, const char **attributes, ifit_error *error) {
  streaming *s = context;
  if (strcmp(name, "c") == 0)
    return start_cell(s, attributes, error);
  if (strcmp(name, "row") == 0)
    return start_row(s, attributes, error);
  s->formula |= strcmp(name, "f") == 0;
  ifit_rich_text_start(&s->text, name);
  return true;
}

/* Spells a number as the user sees it, so that 85% under "cor (%)" is not taken for 0.85%. */
static void spell_as_shown(streaming *s) {
  ifit_text *text = &s->text.whole;
  double value = 0;
  if (s->shown == IFIT_SHOWN_PLAIN || !ifit_number_scan(text->data, text->length, &value))
    return;
  text->length = 0;
  if (s->shown == IFIT_SHOWN_DATE) {
    ifit_text_printf(text, "a date or time of day (%.10g)", value);
  } else {
    ifit_text_full_number(text, 100 * value, DBL_EPSILON);
    ifit_text_add(text, "%");
  }
}

/* What the cell shows; NULL if the sheet is damaged. */
static const char *cell_text(streaming *s) {
  const char *text = ifit_text_view(&s->text.whole);
  if (s->formula && (!s->has_value || (s->type == NUMBER && !*text)))
    return "#formula with no saved result";
  if (!*text || s->type == TEXT)
    return text;
  if (s->type == SHARED)
    return ifit_book_string(s->book, strtoul(text, NULL, 10));
  if (s->type == TRUTH)
    return *text == '0' ? "FALSE" : "TRUE";
  spell_as_shown(s);
  return ifit_text_view(&s->text.whole);
}

static bool end_cell(streaming *s, ifit_error *error) {
  const char *text = cell_text(s);
  if (!text)
    return reject_damage(s, "a cell's text is missing", error);
  if (!*text)
    return !s->text.whole.failed || ifit_no_memory(error);
  if (s->row.count == 0 && s->type != NUMBER && *text == '#' && !s->formula) {
    const size_t sign = ifit_comment_sign(text, strlen(text));
    s->comment = sign > 0;
    text += sign;
  }
  while (s->row.count < s->column && s->row.count < IFIT_MOST_COLUMNS)
    ifit_row_add(&s->row, "", 0, false);
  ifit_row_add(&s->row, text, strlen(text), s->type == NUMBER);
  return s->row.bytes.length <= IFIT_LONGEST_LINE ||
         ifit_table_reject(s->reader->table, s->line, NULL, error,
                           "the row is longer than 1 MiB; remove its long texts");
}

static bool end_row(streaming *s, ifit_error *error) {
  const bool fine = !ifit_reader_wants(s->reader, s->line) ||
                    ifit_reader_add(s->reader, &s->row, s->line, s->comment, error);
  return fine && !s->reader->done;
}

static bool on_end(void *context, const char *name, ifit_error *error) {
  streaming *s = context;
  if (strcmp(name, "c") == 0)
    return end_cell(s, error);
  if (strcmp(name, "row") == 0)
    return end_row(s, error);
  s->has_value |= strcmp(name, "v") == 0 || strcmp(name, "is") == 0;
  ifit_rich_text_end(&s->text, strcmp(name, "v") == 0 ? "t" : name);
  return strcmp(name, "sheetData") != 0;
}

bool ifit_book_read_sheet(const ifit_book *book, const ifit_sheet *sheet, ifit_reader *reader,
                          ifit_error *error) {
  streaming s = {.book = book, .reader = reader};
  const ifit_xml_handler handler = {on_start, on_end, &s.text.content, &s};
  reader->sparse = true;
  reader->table->sheet = ifit_arena_printf(&reader->table->arena, "%s", sheet->name);
  const bool done =
      !sheet->part || ifit_package_parse(book->package, book->path, sheet->part, &handler, error);
  ifit_text_free(&s.row.bytes);
  ifit_rich_text_free(&s.text);
  return done;
}
