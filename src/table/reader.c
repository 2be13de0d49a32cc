#include "table/reader.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_HEAD_BYTES = 8 << 20 };

static const char *take_line_number(const char *at, size_t *line) {
  at += strspn(at, " ");
  const size_t digits = strspn(at, "0123456789");
  if (digits == 0 || digits > 9)
    return at;
  *line = strtoul(at, NULL, 10);
  return at + digits + strspn(at + digits, " ");
}

static bool read_lines_setting(ifit_reader *reader, ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(reader->options, "lines");
  reader->first_line = 1;
  reader->last_line = SIZE_MAX;
  if (!setting)
    return true;
  const char *at = take_line_number(setting->value, &reader->first_line);
  if (*at != ':' || *take_line_number(at + 1, &reader->last_line) || reader->first_line == 0 ||
      reader->first_line > reader->last_line)
    return ifit_reject(error, "%s: \"%.80s\" is not a range of lines such as 20:500, 20: or :500",
                       setting->origin, setting->value);
  return true;
}

static bool read_settings(ifit_reader *reader, ifit_error *error) {
  static const char *const marks[] = {"point", "comma", NULL};
  const ifit_setting *decimal = ifit_options_get(reader->options, "decimal");
  int mark = -1;
  if (decimal && strlen(decimal->value) == 1 && strchr(".,", *decimal->value))
    mark = *decimal->value == ',';
  else if (!ifit_options_choice(reader->options, "decimal", marks, &mark, error))
    return false;
  reader->decimal = (char)(mark < 0 ? 0 : ".,"[mark]);

  const ifit_setting *header = ifit_options_get(reader->options, "header");
  reader->no_header = header && strcmp(header->value, "none") == 0;
  if (header && !reader->no_header &&
      (*take_line_number(header->value, &reader->header_line) || reader->header_line == 0))
    return ifit_reject(error, "%s: \"%.80s\" is neither a line number nor \"none\"", header->origin,
                       header->value);
  return read_lines_setting(reader, error);
}

ifit_reader *ifit_reader_new(const char *name, const ifit_options *options, ifit_error *error) {
  ifit_reader *reader = calloc(1, sizeof *reader);
  if (reader) {
    reader->options = options;
    reader->table = ifit_table_new(name);
  }
  if (reader && reader->table ? read_settings(reader, error) : ifit_no_memory(error))
    return reader;
  ifit_reader_free(reader);
  return NULL;
}

void ifit_reader_free(ifit_reader *reader) {
  if (!reader)
    return;
  ifit_table_free(reader->table);
  ifit_arena_free(&reader->scratch);
  free(reader);
}

bool ifit_reader_wants(ifit_reader *reader, size_t line) {
  if ((line >= reader->first_line && line <= reader->last_line) || line == reader->header_line)
    return true;
  ifit_table_skip(reader->table, IFIT_SKIP_UNWANTED, line, NULL);
  return false;
}

static bool hold_back(ifit_reader *reader, const ifit_row *row, ifit_record record) {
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
  reader->done = reader->probing;
  for (size_t i = reader->layout.first_row; i < reader->head_count && !reader->done; i++)
    if (!ifit_add_body_record(reader, &reader->head[i], error))
      return false;
  return true;
}

bool ifit_reader_add(ifit_reader *reader, ifit_row *row, size_t line, bool comment,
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
  return (reader->head_count < IFIT_HEAD_RECORDS && reader->head_bytes < MOST_HEAD_BYTES) ||
         ifit_reader_flush(reader, error);
}

static void warn_of_units_remark(const ifit_reader *reader) {
  ifit_table *table = reader->table;
  for (size_t i = 0; reader->units_remark && i < table->field_count; i++) {
    const ifit_field *field = &table->fields[i];
    if (field->converted && !field->made && !*field->label.unit &&
        *ifit_column_unit((ifit_column)field->meaning)) {
      ifit_table_warn(table, reader->units_remark, NULL,
                      "this remark on units is not read, and columns without a unit are taken as "
                      "SI; give other units in the header or with --column");
      return;
    }
  }
}

ifit_table *ifit_reader_finish(ifit_reader *reader, ifit_error *error) {
  if (!ifit_reader_flush(reader, error) || !ifit_check_cells(reader, error) ||
      !ifit_table_interpret(reader->table, reader->options, reader->time_base, error))
    return NULL;
  warn_of_units_remark(reader);
  ifit_table *table = reader->table;
  reader->table = NULL;
  return table;
}
