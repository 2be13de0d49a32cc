#include "table/layout/reader.h"

#include "table/fields.h"
#include "table/layout/body.h"
#include "table/layout/consistency.h"
#include "table/layout/layout.h"
#include "table/layout/preamble.h"
#include "table/limits.h"
#include "table/meaning/interpret.h"
#include "table/meaning/picks.h"
#include "table/messages.h"
#include "table/row.h"
#include "table/skips.h"
#include "table/storage.h"
#include "table/table.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_HEAD_BYTES = 8 << 20 }; /* so that very long lines cannot fill the memory */

ifit_reader *ifit_reader_new(const char *name, const ifit_table_settings *settings,
                             ifit_error *error) {
  ifit_reader *reader = calloc(1, sizeof *reader);
  if (reader)
    reader->table = ifit_table_new(name);
  if (!reader || !reader->table) {
    free(reader);
    (void)ifit_no_memory(error);
    return NULL;
  }
  const ifit_file_settings *file = &settings->file;
  reader->settings = settings;
  reader->first_line = file->limits_lines ? file->first_line : 1;
  reader->last_line = file->limits_lines ? file->last_line : SIZE_MAX;
  reader->header_line = file->header_line;
  reader->decimal = file->decimal;
  return reader;
}

void ifit_reader_free(ifit_reader *reader) {
  if (!reader)
    return;
  ifit_table_free(reader->table);
  ifit_arena_free(&reader->scratch);
  free(reader);
}

bool ifit_reader_wants(ifit_reader *reader, size_t line) {
  if (line <= reader->preamble_lines) {
    ifit_table_skip(reader->table, IFIT_SKIP_PREAMBLE, line, NULL);
    return false;
  }
  if ((line >= reader->first_line && line <= reader->last_line) || line == reader->header_line)
    return true;
  ifit_table_skip(reader->table, IFIT_SKIP_UNWANTED, line, NULL);
  return false;
}

static bool hold_back(ifit_reader *reader, const ifit_row_builder *row, ifit_record record) {
  char *bytes = IFIT_NEW(&reader->scratch, char, row->bytes.length);
  ifit_cell *cells = IFIT_NEW(&reader->scratch, ifit_cell, record.count);
  if (!bytes || !cells)
    return false;
  memcpy(bytes, row->bytes.data, row->bytes.length);
  for (size_t i = 0; i < record.count; i++) {
    cells[i] = record.cells[i];
    cells[i].text = bytes + (record.cells[i].text - row->bytes.data);
  }
  record.cells = cells;
  reader->head[reader->head_count++] = record;
  reader->head_bytes += row->bytes.length + record.count * sizeof *cells;
  return true;
}

bool ifit_reader_flush(ifit_reader *reader, ifit_error *error) {
  if (reader->settled)
    return true;
  reader->settled = true;
  if (!ifit_find_layout(reader, error))
    return false;
  ifit_read_preamble(reader);
  ifit_mark_labels(reader->table, reader->settings);
  reader->done = reader->probing;
  for (size_t i = reader->layout.first_row; i < reader->head_count && !reader->done; i++)
    if (!ifit_add_body_record(reader, &reader->head[i], error))
      return false;
  return true;
}

bool ifit_reader_add(ifit_reader *reader, ifit_row_builder *row, size_t line, bool comment,
                     ifit_error *error) {
  if (row->bytes.failed)
    return ifit_no_memory(error);
  if (row->overfull && !comment)
    return ifit_table_reject(reader->table, line, NULL, error,
                             "more than %d columns; write one measurement a row",
                             IFIT_MOST_COLUMNS);
  ifit_record record = ifit_row_record(row, line);
  record.comment = comment;
  record.after_gap = reader->after_gap;
  const bool blank = ifit_record_first_filled(&record) == record.count;
  reader->after_gap = blank;
  if (blank) {
    ifit_table_skip(reader->table, IFIT_SKIP_BLANK, line, NULL);
    return true;
  }
  if (reader->settled)
    return ifit_add_body_record(reader, &record, error);
  if (!hold_back(reader, row, record))
    return ifit_no_memory(error);
  const bool full =
      reader->head_count == IFIT_HEAD_RECORDS || reader->head_bytes >= MOST_HEAD_BYTES;
  return !full || ifit_reader_flush(reader, error);
}

static void warn_of_units_remark(const ifit_reader *reader) {
  ifit_table *table = reader->table;
  for (size_t i = 0; reader->units_remark && i < table->field_count; i++) {
    if (ifit_field_unit_assumed(&table->fields[i])) {
      ifit_table_warn(table, reader->units_remark, NULL,
                      "this remark on units is not read, and columns without a unit are taken as "
                      "SI; give other units in the header or with --column");
      return;
    }
  }
}

static void warn_of_hidden_rows(const ifit_reader *reader) {
  enum { SHOWN_RANGES = 8 };
  if (reader->hidden.lines == 0 || reader->settings->file.hidden_rows != IFIT_HIDDEN_WARNED)
    return;
  const bool one = reader->hidden.lines == 1;
  ifit_text list = {0};
  ifit_skips_list(&reader->hidden, SHOWN_RANGES, &list);
  ifit_table_warn(reader->table, one ? reader->hidden.ranges[0].first : 0, NULL,
                  "%s %s %s hidden, and read all the same; leave hidden rows out with "
                  "--hidden-rows skip, or confirm them with --hidden-rows read",
                  one ? "row" : "rows", ifit_text_view(&list), one ? "is" : "are");
  ifit_text_free(&list);
}

static void warn_of_suffixes(const ifit_reader *reader) {
  ifit_table *table = reader->table;
  for (size_t i = 0; i < table->field_count && i < IFIT_MOST_COLUMNS; i++)
    if (reader->unknown_suffix[i].line && table->fields[i].converted && !table->fields[i].generated)
      ifit_table_warn(table, reader->unknown_suffix[i].line, &table->fields[i],
                      "the cell's format shows \"%s\" after its number, which is no known unit and "
                      "is passed over",
                      reader->unknown_suffix[i].text);
}

ifit_table *ifit_reader_finish(ifit_reader *reader, ifit_error *error) {
  if (!ifit_reader_flush(reader, error) || !ifit_check_cells(reader, error))
    return NULL;
  if (!ifit_table_interpret(reader->table, reader->settings, reader->time_base, error))
    return NULL;
  warn_of_units_remark(reader);
  warn_of_hidden_rows(reader);
  warn_of_suffixes(reader);
  ifit_table *table = reader->table;
  reader->table = NULL;
  return table;
}
