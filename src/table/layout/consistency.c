#include "table/layout/consistency.h"

#include "table/fields.h"
#include "table/label.h"
#include "table/messages.h"

#include <string.h>

/* The mark that all columns with a certain one share; IFIT_BOTH_MARKS if they differ, 0 if there
 * are none. */
static char common_mark(const ifit_table *table) {
  char mark = 0;
  for (size_t i = 0; i < table->field_count; i++) {
    const ifit_field *field = &table->fields[i];
    if (!field->mark || !ifit_field_is_numeric(field))
      continue;
    if (field->mixed_marks || (mark && mark != field->mark))
      return IFIT_BOTH_MARKS;
    mark = field->mark;
  }
  return mark;
}

/* Cells like 1,234 have been read with a decimal mark. That stands if other cells bear it out. */
static void weigh_doubts(ifit_table *table, ifit_field *field, char common) {
  char mark = (char)(field->mark ? field->mark : common);
  if (field->mixed_marks)
    mark = IFIT_BOTH_MARKS;
  const ifit_excerpt *point = &field->doubtful[0], *comma = &field->doubtful[1];
  const ifit_excerpt *doubt = NULL;
  if (comma->line && mark != ',')
    doubt = comma;
  else if (point->line && mark && mark != '.')
    doubt = point;
  if (doubt)
    ifit_field_note_fault(
        table, field, doubt->line, doubt->text,
        "has a decimal mark or a thousands separator; name the file's decimal mark with "
        "--decimal point or --decimal comma");
}

/* 1.234 may be a thousand and more among semicolons, or among whole numbers such as 980. */
static bool may_be_thousands(const ifit_table *table, const ifit_field *field) {
  if (!field->doubtful[0].line || !table->delimiter || strcmp(table->delimiter, "comma") == 0)
    return false;
  return field->has_integers || strcmp(table->delimiter, "semicolon") == 0;
}

static void check_bare_numbers(ifit_table *table, ifit_field *field) {
  ifit_unit unit;
  if (field->unit_in_cells && field->bare.line &&
      !(ifit_label_parse_unit(field->label.unit, IFIT_PURE, &unit) && unit.factor == 1))
    ifit_field_note_fault(
        table, field, field->bare.line, field->bare.text,
        "has no unit, unlike other cells of the column; add it, or put it in the header");
}

/* Only a run that has ended may be missing from a row. */
static bool check_short_rows(const ifit_reader *reader, const ifit_field *field,
                             ifit_error *error) {
  if (!field->cut.line || !ifit_field_is_numeric(field) ||
      (field->run > 1 && !field->resumed && !reader->aligned))
    return true;
  return ifit_table_reject(reader->table, field->cut.line, field, error,
                           "the row ends after \"%s\", before this column; complete it, and write "
                           "%s for a value that was not measured",
                           field->cut.text, reader->aligned ? "n/a" : "an empty cell");
}

bool ifit_check_cells(ifit_reader *reader, ifit_error *error) {
  ifit_table *table = reader->table;
  if (table->rows == 0)
    return ifit_table_reject(table, 0, NULL, error,
                             "no row of numbers; say where the table is with --header or --lines");
  const char common = common_mark(table);
  table->decimal = (char)(common ? common : '.');
  bool assumed = false;
  for (size_t i = 0; i < table->field_count; i++) {
    ifit_field *field = &table->fields[i];
    if (!check_short_rows(reader, field, error))
      return false;
    weigh_doubts(table, field, common);
    check_bare_numbers(table, field);
    if (!common && !assumed && may_be_thousands(table, field)) {
      ifit_table_warn(table, field->doubtful[0].line, field,
                      "\"%s\" is read with a decimal point; if that separates thousands, give "
                      "--decimal comma",
                      field->doubtful[0].text);
      assumed = true;
    }
  }
  return true;
}
