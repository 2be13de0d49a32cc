#include "table/layout/store.h"

#include "core/words.h"
#include "table/columns.h"
#include "table/label.h"
#include "table/messages.h"
#include "table/rounding.h"
#include "table/storage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The first numbers of a column show how it is written, and a long one is read faster for it. */
enum { NUMBERS_STUDIED = 64 };

static void note_decimals(ifit_field *field, const ifit_cell *cell, char mark) {
  const double place = cell->typed ? 0 : ifit_last_decimal(cell->text, mark);
  if (place > 0 && (field->last_decimal == 0 || place < field->last_decimal))
    field->last_decimal = place;
}

static void note_mark(ifit_table *table, ifit_field *field, const ifit_parsed_cell *parsed,
                      size_t line, const char *text) {
  if (parsed->doubtful)
    ifit_table_keep_excerpt(table, &field->doubtful[parsed->mark == ','], line, text);
  else if (!field->mark)
    field->mark = parsed->mark;
  else
    field->mixed_marks |= field->mark != parsed->mark;
}

/* Brings a cell with a unit of its own to the column's unit. NaN if they do not agree. */
static double in_unit_of(ifit_field *field, const ifit_parsed_cell *parsed, size_t line) {
  char *usual = field->label.unit;
  if (!*usual) {
    snprintf(usual, sizeof field->label.unit, "%.*s", (int)parsed->unit_length, parsed->unit);
    field->unit_in_cells = line;
  }
  const char *end = parsed->unit + parsed->unit_length;
  if (ifit_begins(parsed->unit, end, usual) == parsed->unit_length)
    return parsed->value;
  ifit_unit column, cell;
  if (!ifit_label_parse_unit(usual, ifit_role_dimension(field->label.term.role), &column) ||
      !ifit_unit_parse(parsed->unit, parsed->unit_length, column.dimension, &cell) ||
      !ifit_dimension_equal(cell.dimension, column.dimension) || cell.volts != column.volts)
    return NAN;
  return ifit_unit_apply(parsed->value, cell.factor / column.factor);
}

static double take_number(ifit_table *table, ifit_field *field, const ifit_parsed_cell *parsed,
                          size_t line, const char *text) {
  field->numbers++;
  field->resumed = field->cut.line != 0;
  if (parsed->mark)
    note_mark(table, field, parsed, line, text);
  else
    field->has_integers |= parsed->value != 0;
  if (!parsed->unit) {
    if (!field->bare.line && parsed->value != 0)
      ifit_table_keep_excerpt(table, &field->bare, line, text);
    return parsed->value;
  }
  const double value = in_unit_of(field, parsed, line);
  if (isfinite(value))
    return value;
  ifit_field_note_fault(table, field, line, text,
                        "has a unit that does not fit the column; correct it");
  return NAN;
}

static void take_other(ifit_table *table, ifit_field *field, const ifit_parsed_cell *parsed,
                       size_t line, const char *text) {
  field->words += parsed->kind == IFIT_CELL_WORD;
  if (parsed->kind == IFIT_CELL_MISSING || isnan(parsed->value))
    ifit_table_keep_excerpt(table, &field->missing, line, text);
  else if (parsed->kind == IFIT_CELL_NOT_FINITE)
    ifit_field_note_fault(table, field, line, text,
                          "is not a finite number; correct it or empty the cell");
  else if (strcmp(text, IFIT_UNSAVED_FORMULA) == 0)
    ifit_field_note_fault(table, field, line, text,
                          "cannot be read; let a spreadsheet program calculate and save it");
  else if (parsed->kind == IFIT_CELL_WORD)
    ifit_field_note_fault(table, field, line, text,
                          "is not a number; correct it or empty the cell");
}

static void note_text(ifit_table *table, ifit_field *field, size_t row, const char *text) {
  if (row >= IFIT_GROUPED_ROWS && !field->keeps_text)
    field->text_is_cut = true;
  else if (*text)
    ifit_words_note(&field->groups, row, text, &table->arena);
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
    const ifit_parsed_cell *parsed = &reader->parsed[i];
    double value = NAN;
    if (i >= record->count) {
      if (!reader->sparse)
        ifit_table_keep_excerpt(table, &field->cut, line, record->cells[record->count - 1].text);
    } else if (parsed->kind != IFIT_CELL_NUMBER) {
      take_other(table, field, parsed, line, record->cells[i].text);
    } else if (field->values || ifit_field_allocate(table, field, error)) {
      value = take_number(table, field, parsed, line, record->cells[i].text);
      if (record->cells[i].merged)
        ifit_table_keep_excerpt(table, &field->repeated, line, record->cells[i].text);
      if (field->numbers <= NUMBERS_STUDIED)
        note_decimals(field, &record->cells[i], parsed->mark);
    } else {
      return false;
    }
    if (field->values)
      field->values[row] = value;
    if (i < record->count && !isnan(parsed->value) &&
        (parsed->kind == IFIT_CELL_WORD || field->keeps_text))
      note_text(table, field, row, record->cells[i].text);
  }
  return true;
}
