#include "table/fields.h"

#include "table/columns.h"
#include "table/label.h"
#include "table/pixels.h"

#include <math.h>

size_t ifit_table_candidates(const ifit_table *table, int meaning) {
  size_t count = 0;
  for (size_t i = 0; i < table->field_count; i++)
    count += table->fields[i].meaning == meaning;
  return count;
}

ifit_field *ifit_table_field(const ifit_table *table, int meaning) {
  for (size_t i = 0; i < table->field_count; i++)
    if (table->fields[i].meaning == meaning)
      return &table->fields[i];
  return NULL;
}

size_t ifit_field_number(const ifit_table *table, const ifit_field *field) {
  return (size_t)(field - table->fields) + 1;
}

bool ifit_field_is_numeric(const ifit_field *field) {
  return field->numbers > 0 && (field->body || field->numbers >= field->words);
}

bool ifit_field_is_labels(const ifit_table *table, const ifit_field *field) {
  return field->meaning == IFIT_COL_SPECIMEN && ifit_table_candidates(table, field->meaning) == 1;
}

bool ifit_field_is_free(const ifit_field *field) {
  return field->numbers > 0 && field->meaning == IFIT_ROLE_NONE && !field->note && !field->settings;
}

bool ifit_field_unit_fits(const ifit_field *field, int role) {
  const ifit_dimension dimension = ifit_role_dimension(role);
  if (ifit_is_pixel_unit(field->label.unit))
    return ifit_dimension_equal(dimension, IFIT_LENGTH);
  ifit_unit unit;
  return !*field->label.unit || (ifit_label_parse_unit(field->label.unit, dimension, &unit) &&
                                 ifit_unit_measures(&unit, dimension));
}

bool ifit_field_unit_assumed(const ifit_field *field) {
  return field->converted && !field->generated && !field->scaled && !*field->label.unit &&
         *ifit_column_unit((ifit_column)field->meaning);
}

ifit_field_extent ifit_extent_of(const ifit_table *table, const ifit_field *field) {
  ifit_field_extent e = {0, INFINITY, -INFINITY};
  for (size_t row = 0; field->values && row < table->rows; row++) {
    const double value = field->values[row];
    e.count += isnan(value) == 0;
    e.least = value < e.least ? value : e.least;
    e.most = value > e.most ? value : e.most;
  }
  return e;
}

bool ifit_field_varies(const ifit_table *table, const ifit_field *field) {
  double first = NAN;
  for (size_t row = 0; row < table->rows; row++) {
    if (isnan(first))
      first = field->values[row];
    else if (!isnan(field->values[row]) && field->values[row] != first)
      return true;
  }
  return false;
}

bool ifit_field_never_falls(const ifit_table *table, const ifit_field *field) {
  double last = -INFINITY;
  for (size_t row = 0; row < table->rows; row++) {
    if (field->values[row] < last)
      return false;
    last = fmax(last, field->values[row]);
  }
  return ifit_field_varies(table, field);
}
