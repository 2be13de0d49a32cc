/* Puts a row of data into the fields, and keeps what is wrong with its cells for later, when it is
 * known which columns matter. */
#include "table/reader.h"

#include "core/words.h"

#include <math.h>
#include <stdio.h>

static void note_fault(ifit_table *table, ifit_field *field, size_t line, const char *text,
                       const char *problem) {
  if (!field->fault.line)
    field->problem = problem;
  ifit_table_spot(table, &field->fault, line, text);
}

static void note_mark(ifit_table *table, ifit_field *field, const ifit_reading *reading,
                      size_t line, const char *text) {
  if (reading->doubtful)
    ifit_table_spot(table, &field->doubtful[reading->mark == ','], line, text);
  else if (!field->mark)
    field->mark = reading->mark;
  else
    field->mixed_marks |= field->mark != reading->mark;
}

/* Brings a cell with a unit of its own to the column's unit. NaN if they do not agree. */
static double in_unit_of(ifit_field *field, const ifit_reading *reading, size_t line) {
  char *usual = field->label.unit;
  if (!*usual) {
    snprintf(usual, sizeof field->label.unit, "%.*s", (int)reading->unit_length, reading->unit);
    field->unit_in_cells = line;
  }
  const char *end = reading->unit + reading->unit_length;
  if (ifit_begins(reading->unit, end, usual) == reading->unit_length)
    return reading->value;
  ifit_unit column, cell;
  if (!ifit_label_parse_unit(usual, ifit_role_dimension(field->label.term.role), &column) ||
      !ifit_unit_parse(reading->unit, reading->unit_length, column.dimension, &cell) ||
      !ifit_dimension_equal(cell.dimension, column.dimension) || cell.volts != column.volts)
    return NAN;
  return ifit_unit_apply(reading->value, cell.factor / column.factor);
}

static double take_number(ifit_table *table, ifit_field *field, const ifit_reading *reading,
                          size_t line, const char *text) {
  field->numbers++;
  field->resumed = field->cut.line != 0;
  if (reading->mark)
    note_mark(table, field, reading, line, text);
  else
    field->has_integers |= reading->value != 0;
  if (!reading->unit) {
    if (!field->bare.line && reading->value != 0)
      ifit_table_spot(table, &field->bare, line, text);
    return reading->value;
  }
  const double value = in_unit_of(field, reading, line);
  if (isfinite(value))
    return value;
  note_fault(table, field, line, text, "has a unit that does not fit the column; correct it");
  return NAN;
}

static void take_other(ifit_table *table, ifit_field *field, ifit_cell_kind kind, size_t line,
                       const char *text) {
  field->words += kind == IFIT_CELL_WORD;
  if (kind == IFIT_CELL_MISSING)
    ifit_table_spot(table, &field->missing, line, text);
  else if (kind == IFIT_CELL_NOT_FINITE)
    note_fault(table, field, line, text, "is not a finite number; correct it or empty the cell");
  else if (kind == IFIT_CELL_WORD)
    note_fault(table, field, line, text, "is not a number; correct it or empty the cell");
}

static bool check_width(ifit_reader *reader, const ifit_record *record, ifit_error *error) {
  ifit_table *table = reader->table;
  while (reader->sparse && table->field_count < record->count) {
    ifit_field *field = ifit_table_add_field(table, "");
    field->body = reader->layout.body[table->field_count - 1];
  }
  for (size_t i = table->field_count; i < record->count && *record->cells[i].text != '#'; i++)
    if (record->cells[i].length > 0)
      return ifit_table_reject(
          table, record->line, NULL, error,
          "\"%.60s\" is in column %zu, but the table has only %zu; remove it, or put quotes round "
          "cells that hold the delimiter, or give --delimiter",
          record->cells[i].text, i + 1, table->field_count);
  return true;
}

bool ifit_store_row(ifit_reader *reader, const ifit_record *record, ifit_error *error) {
  ifit_table *table = reader->table;
  const size_t row = table->rows, line = record->line;
  if (!check_width(reader, record, error) || !ifit_table_add_row(table, line, error))
    return false;
  for (size_t i = 0; i < table->field_count; i++) {
    ifit_field *field = &table->fields[i];
    const ifit_reading *reading = &reader->readings[i];
    double value = NAN;
    if (i >= record->count) {
      if (!reader->sparse)
        ifit_table_spot(table, &field->cut, line, record->cells[record->count - 1].text);
    } else if (reading->kind != IFIT_CELL_NUMBER) {
      take_other(table, field, reading->kind, line, record->cells[i].text);
    } else if (field->values || ifit_field_allocate(table, field, error)) {
      value = take_number(table, field, reading, line, record->cells[i].text);
    } else {
      return false;
    }
    if (field->values)
      field->values[row] = value;
  }
  return true;
}

/* The mark that all columns with a certain one share; '?' if they differ, 0 if there are none. */
static char common_mark(const ifit_table *table) {
  char mark = 0;
  for (size_t i = 0; i < table->field_count; i++) {
    const ifit_field *field = &table->fields[i];
    if (field->mark && ifit_field_is_numeric(field))
      mark = (char)(field->mixed_marks || (mark && mark != field->mark) ? '?' : field->mark);
  }
  return mark;
}

/* Cells like 1,234 have been read with a decimal mark. That stands if other cells bear it out. */
static void weigh_doubts(ifit_table *table, ifit_field *field, char common) {
  const char mark = (char)(field->mixed_marks ? '?' : field->mark ? field->mark : common);
  const ifit_spot *point = &field->doubtful[0], *comma = &field->doubtful[1];
  const ifit_spot *doubt = comma->line && mark != ','           ? comma
                           : point->line && mark && mark != '.' ? point
                                                                : NULL;
  if (doubt)
    note_fault(table, field, doubt->line, doubt->text,
               "has a decimal mark or a thousands separator; name the file's decimal mark with "
               "--decimal point or --decimal comma");
}

/* 1.234 may be a thousand and more among semicolons, or among whole numbers such as 980. */
static bool may_be_thousands(const ifit_table *table, const ifit_field *field) {
  return field->doubtful[0].line && table->delimiter && strcmp(table->delimiter, "comma") != 0 &&
         (field->has_integers || strcmp(table->delimiter, "semicolon") == 0);
}

static void check_bare_numbers(ifit_table *table, ifit_field *field) {
  ifit_unit unit;
  if (field->unit_in_cells && field->bare.line &&
      !(ifit_label_parse_unit(field->label.unit, IFIT_PURE, &unit) && unit.factor == 1))
    note_fault(table, field, field->bare.line, field->bare.text,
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
