#include "table/storage.h"

#include "table/label.h"
#include "table/limits.h"
#include "table/messages.h"

#include <math.h>
#include <stdlib.h>

ifit_table *ifit_table_new(const char *name) {
  ifit_table *table = calloc(1, sizeof *table);
  if (!table)
    return NULL;
  table->name = ifit_arena_printf(&table->arena, "%s", name);
  if (!table->name) {
    free(table);
    return NULL;
  }
  return table;
}

bool ifit_table_reserve_fields(ifit_table *table, size_t most) {
  table->fields = IFIT_NEW(&table->arena, ifit_field, most + 1);
  return table->fields != NULL;
}

ifit_field *ifit_table_add_field(ifit_table *table, const char *header) {
  ifit_field *field = &table->fields[table->field_count++];
  const char *copy = ifit_arena_printf(&table->arena, "%.*s", IFIT_LABEL_SIZE, header);
  *field = (ifit_field){.header = copy ? copy : "",
                        .label = ifit_label_read(header),
                        .meaning = IFIT_ROLE_NONE,
                        .factor = 1};
  return field;
}

static bool check_size(const ifit_table *table, size_t rows, size_t more, ifit_error *error) {
  size_t columns = more;
  for (size_t i = 0; i < table->field_count; i++)
    columns += table->fields[i].values != NULL;
  if (columns > 0 && rows > IFIT_MOST_NUMBERS / columns)
    return ifit_table_reject(table, 0, NULL, error,
                             "more than %d million cells; export fewer columns or use --lines",
                             IFIT_MOST_NUMBERS / 1000000);
  return true;
}

bool ifit_field_allocate(ifit_table *table, ifit_field *field, ifit_error *error) {
  if (!check_size(table, table->rows, 1, error))
    return false;
  field->values = malloc((table->capacity + 1) * sizeof *field->values);
  if (!field->values)
    return ifit_no_memory(error);
  for (size_t row = 0; row < table->rows; row++)
    field->values[row] = NAN;
  return true;
}

static bool grow(ifit_table *table, ifit_error *error) {
  if (!check_size(table, table->rows, 0, error))
    return false;
  /* Growing by only a quarter keeps the memory of a long file near that of its numbers. */
  const size_t capacity = table->capacity + table->capacity / 4 + 256;
  for (size_t i = 0; i < table->field_count; i++) {
    ifit_field *field = &table->fields[i];
    if (!field->values)
      continue;
    double *grown = realloc(field->values, capacity * sizeof *grown);
    if (!grown)
      return ifit_no_memory(error);
    field->values = grown;
  }
  table->capacity = capacity;
  return true;
}

bool ifit_table_note_line(ifit_table *table, size_t row, size_t line) {
  if (table->span_count > 0) {
    const ifit_line_span last = table->spans[table->span_count - 1];
    if (line - last.line == row - last.row)
      return true;
  }
  if (table->span_count == table->span_capacity) {
    const size_t capacity = 2 * table->span_capacity + 16;
    ifit_line_span *grown = realloc(table->spans, capacity * sizeof *grown);
    if (!grown)
      return false;
    table->spans = grown;
    table->span_capacity = capacity;
  }
  table->spans[table->span_count++] = (ifit_line_span){(uint32_t)row, (uint32_t)line};
  return true;
}

bool ifit_table_add_row(ifit_table *table, size_t line, ifit_error *error) {
  if (table->rows == IFIT_MOST_ROWS)
    return ifit_table_reject(table, line, NULL, error,
                             "more than %d million rows; read a part with --lines FIRST:LAST",
                             IFIT_MOST_ROWS / 1000000);
  if (table->rows == table->capacity && !grow(table, error))
    return false;
  return ifit_table_note_line(table, table->rows++, line) || ifit_no_memory(error);
}
