#include "table/write_csv.h"

#include "core/escape.h"
#include "core/number.h"
#include "table/columns.h"
#include "table/contents.h"
#include "table/fields.h"
#include "table/label.h"
#include "table/limits.h"

#include <float.h>
#include <math.h>

static size_t list_fields(const ifit_table *table, const ifit_field **fields) {
  size_t count = 0;
  for (int meaning = 0; meaning < IFIT_COL_COUNT; meaning++) {
    const ifit_field *field = ifit_table_field(table, meaning);
    if (field && field->converted)
      fields[count++] = field;
  }
  for (const ifit_field *field = table->fields; field < table->fields + table->field_count; field++)
    if (!field->converted && !field->settings && ifit_field_is_numeric(field))
      fields[count++] = field;
  return count;
}

static void add_header(const ifit_table *table, const ifit_field *field, ifit_text *text) {
  if (field->converted) {
    ifit_text_add(text, ifit_column_name((ifit_column)field->meaning));
    return;
  }
  ifit_text header = {0};
  if (field->group)
    ifit_text_printf(&header, "%s: ", field->group);
  ifit_text_add(&header, field->header);
  if (!*field->header)
    ifit_text_printf(&header, "column %zu", ifit_field_number(table, field));
  if (*field->label.unit && !*ifit_label_read(field->header).unit)
    ifit_text_printf(&header, " (%s)", field->label.unit);
  ifit_text_csv(text, ifit_text_view(&header));
  text->failed |= header.failed;
  ifit_text_free(&header);
}

/* A computed value may be off by a rounding, so it gets the shortest decimal within that: 0.3 and
 * not 0.30000000000000004. */
static void add_value(const ifit_field *field, size_t row, ifit_text *text) {
  const bool computed = field->factor != 1 || field->generated;
  if (!isnan(field->values[row]))
    ifit_text_full_number(text, field->values[row], computed ? 1.5 * DBL_EPSILON : 0);
}

bool ifit_table_write_csv(const ifit_table *table, ifit_text *text, ifit_error *error) {
  const ifit_field *fields[IFIT_MOST_COLUMNS + 1];
  const size_t count = list_fields(table, fields);
  for (size_t i = 0; i < count; i++) {
    add_header(table, fields[i], text);
    ifit_text_add(text, i + 1 < count ? "," : "\n");
  }
  for (size_t row = 0; row < table->rows && !text->failed; row++)
    for (size_t i = 0; i < count; i++) {
      add_value(fields[i], row, text);
      ifit_text_add(text, i + 1 < count ? "," : "\n");
    }
  return !text->failed || ifit_no_memory(error);
}
