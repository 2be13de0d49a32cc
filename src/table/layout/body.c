#include "table/layout/body.h"

#include "core/number.h"
#include "table/cell.h"
#include "table/layout/layout.h"
#include "table/layout/store.h"
#include "table/messages.h"
#include "table/row.h"
#include "table/skips.h"
#include "table/vocabulary.h"

#include <string.h>

/* The cells of a record. The first three count only those in the body columns. */
typedef struct {
  size_t numbers, words;
  size_t figures; /* words that were meant as numbers */
  size_t all_numbers;
} cell_counts;

/* A column that has held nothing but words for long is one of labels or dates. */
static bool is_text_column(const ifit_field *field) {
  return field->words > IFIT_HEAD_RECORDS && field->numbers == 0 && !field->body &&
         !ifit_term_known(&field->label.term);
}

static void read_cell(const ifit_reader *reader, const ifit_field *field, const ifit_cell *cell,
                      ifit_parsed_cell *parsed) {
  /* Nearly every cell of a long record is a plain number with the column's mark. */
  *parsed = (ifit_parsed_cell){.kind = IFIT_CELL_NUMBER};
  if (field && field->mark && !cell->typed && cell->length > 0 &&
      ifit_number_scan_marked(cell->text, cell->length, field->mark, &parsed->value) ==
          cell->length)
    return;
  if (field && is_text_column(field)) {
    parsed->kind = cell->length ? IFIT_CELL_WORD : IFIT_CELL_EMPTY;
    return;
  }
  *parsed = ifit_cell_read(cell, reader->decimal,
                           field && field->unit_in_cells ? field->label.unit : NULL);
}

static cell_counts read_cells(ifit_reader *reader, const ifit_record *record) {
  const ifit_table *table = reader->table;
  cell_counts t = {0};
  for (size_t i = 0; i < record->count; i++) {
    const ifit_field *field = i < table->field_count ? &table->fields[i] : NULL;
    read_cell(reader, field, &record->cells[i], &reader->parsed[i]);
    const ifit_cell_kind kind = reader->parsed[i].kind;
    const bool number = kind == IFIT_CELL_NUMBER || kind == IFIT_CELL_NOT_FINITE;
    t.all_numbers += number;
    t.numbers += number && reader->layout.body[i];
    if (kind == IFIT_CELL_WORD && reader->layout.body[i]) {
      t.words++;
      t.figures += ifit_cell_is_spoilt_number(&record->cells[i]);
    }
  }
  return t;
}

static bool is_ruled_line(const ifit_record *record) {
  for (size_t i = 0; i < record->count; i++)
    if (strspn(record->cells[i].text, "-=*_~` ") < record->cells[i].length)
      return false;
  return record->cells[ifit_record_first_filled(record)].length > 2;
}

/* Whether a record with words among the body columns is text, and not a row with a faulty cell. */
static bool is_text(const ifit_reader *reader, const ifit_record *record, cell_counts t) {
  const size_t first = ifit_record_first_filled(record);
  const ifit_cell *label = &record->cells[first];
  if (t.numbers == 0)
    return t.figures < reader->layout.body_count && !ifit_cell_is_several_numbers(label);
  if (reader->parsed[first].kind != IFIT_CELL_WORD || ifit_cell_is_spoilt_number(label))
    return false;
  const bool other_width = !reader->sparse && record->count != reader->layout.reference->count;
  return reader->footer.line || (reader->layout.body[first] && other_width);
}

static bool is_summary(const ifit_reader *reader, const ifit_record *record) {
  const size_t first = ifit_record_first_filled(record);
  if (reader->parsed[first].kind != IFIT_CELL_WORD || reader->table->rows == 0)
    return false;
  const bool set_apart = reader->layout.body[first] || record->after_gap ||
                         reader->table->skips[IFIT_SKIP_SUMMARY].lines > 0;
  return ifit_is_summary_word(record->cells[first].text, set_apart);
}

static void skip_footer(ifit_reader *reader, const ifit_record *record, cell_counts t) {
  const bool adjoins_data = !reader->footer.line && !record->after_gap;
  const bool suspect =
      adjoins_data || t.all_numbers + t.figures > 0 || t.words == reader->layout.body_count;
  ifit_table_keep_excerpt(reader->table, &reader->footer, record->line,
                          record->cells[ifit_record_first_filled(record)].text);
  ifit_table_skip(reader->table, IFIT_SKIP_FOOTER, record->line, suspect ? record : NULL);
}

static bool reject_text_amid_data(const ifit_reader *reader, ifit_error *error) {
  const size_t line = reader->footer.line;
  return ifit_table_reject(reader->table, line, NULL, error,
                           "\"%s\" is not a number, and more rows follow it; correct the line, "
                           "start it with #, or read one part with --lines :%zu",
                           reader->footer.text, line - 1);
}

/* The usual case, a row of data, comes first and costs least. */
static ifit_skip_reason classify(const ifit_reader *reader, const ifit_record *record,
                                 cell_counts t) {
  if (reader->parsed[0].kind == IFIT_CELL_NUMBER && t.words == 0)
    return IFIT_NOT_SKIPPED;
  if (is_summary(reader, record))
    return IFIT_SKIP_SUMMARY;
  if (t.numbers == 0 && is_ruled_line(record))
    return IFIT_SKIP_BLANK;
  if (t.words > 0 && (ifit_record_equal(record, reader->layout.names) ||
                      ifit_record_equal(record, reader->layout.units)))
    return IFIT_SKIP_HEADER_AGAIN;
  if (ifit_begins_with_key(&reader->layout, record))
    return IFIT_SKIP_FOOTER;
  if (t.words > 0)
    return is_text(reader, record, t) ? IFIT_SKIP_FOOTER : IFIT_NOT_SKIPPED;
  return t.all_numbers > 0 ? IFIT_NOT_SKIPPED : IFIT_SKIP_NO_VALUES;
}

bool ifit_add_body_record(ifit_reader *reader, const ifit_record *record, ifit_error *error) {
  if (record->comment) {
    ifit_skip_comment(reader, record);
    return true;
  }
  const cell_counts t = read_cells(reader, record);
  const ifit_skip_reason reason = classify(reader, record, t);
  if (reason == IFIT_NOT_SKIPPED && record->hidden) {
    if (reader->settings->file.hidden_rows == IFIT_HIDDEN_SKIPPED) {
      ifit_table_skip(reader->table, IFIT_SKIP_HIDDEN, record->line, NULL);
      return true;
    }
    ifit_skips_add(&reader->hidden, record->line);
  }
  if (reason == IFIT_NOT_SKIPPED)
    return reader->footer.line ? reject_text_amid_data(reader, error)
                               : ifit_store_row(reader, record, error);
  if (reason == IFIT_SKIP_FOOTER)
    skip_footer(reader, record, t);
  else
    ifit_table_skip(reader->table, reason, record->line, reason == IFIT_SKIP_BLANK ? NULL : record);
  return true;
}
