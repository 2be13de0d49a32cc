#include "table/arrays.h"

#include "table/limits.h"
#include "table/meaning/interpret.h"
#include "table/meaning/picks.h"
#include "table/messages.h"
#include "table/storage.h"
#include "table/text_column.h"

#include <math.h>

bool ifit_table_copy_column(ifit_table *table, const char *header, const double *values,
                            size_t stride, ifit_error *error) {
  if (!header || !values)
    return ifit_table_reject(table, 0, NULL, error, "column %zu needs a header and values",
                             table->field_count + 1);
  ifit_field *field = ifit_table_add_field(table, header);
  if (!ifit_field_allocate(table, field, error))
    return false;
  for (size_t row = 0; row < table->rows; row++) {
    if (isinf(values[row * stride]))
      return ifit_table_reject(table, row + 1, field, error,
                               "the value is infinite; give NaN for one that was not measured");
    field->values[row] = values[row * stride];
    field->numbers += isnan(field->values[row]) == 0;
  }
  return true;
}

bool ifit_table_prepare_columns(ifit_table *table, size_t count, size_t rows, ifit_error *error) {
  if (count == 0 || rows == 0 || count > IFIT_MOST_COLUMNS || rows > IFIT_MOST_ROWS)
    return ifit_table_reject(table, 0, NULL, error, "a table needs 1 to %d columns of 1 to %d rows",
                             IFIT_MOST_COLUMNS, IFIT_MOST_ROWS);
  if (!ifit_table_reserve_fields(table, count) || !ifit_table_note_line(table, 0, 1))
    return ifit_no_memory(error);
  table->rows = table->capacity = rows;
  table->has_header = true;
  return true;
}

static bool has_texts(const ifit_arrays *arrays, size_t column) {
  return arrays->texts && arrays->texts[column];
}

static bool copy_columns(ifit_table *table, const ifit_arrays *arrays, ifit_error *error) {
  if (!ifit_table_prepare_columns(table, arrays->headers && arrays->columns ? arrays->count : 0,
                                  arrays->rows, error))
    return false;
  for (size_t i = 0; i < arrays->count; i++)
    if (has_texts(arrays, i))
      ifit_table_add_field(table, arrays->headers[i]);
    else if (!ifit_table_copy_column(table, arrays->headers[i], arrays->columns[i], 1, error))
      return false;
  return true;
}

static bool copy_texts(ifit_table *table, const ifit_arrays *arrays, ifit_error *error) {
  for (size_t i = 0; i < arrays->count; i++)
    if (has_texts(arrays, i) &&
        !ifit_fill_text_column(table, &table->fields[i], arrays->texts[i], error))
      return false;
  return true;
}

ifit_table *ifit_table_of_columns(const ifit_arrays *arrays, const ifit_table_settings *settings,
                                  ifit_error *error) {
  ifit_table *table = ifit_table_new(arrays->name ? arrays->name : "table");
  if (!table) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  if (copy_columns(table, arrays, error)) {
    ifit_mark_labels(table, settings);
    if (copy_texts(table, arrays, error) &&
        ifit_table_interpret(table, settings, (ifit_time_base){0}, error))
      return table;
  }
  ifit_table_free(table);
  return NULL;
}
