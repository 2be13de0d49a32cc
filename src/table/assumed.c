#include "table/assumed.h"

#include "table/fields.h"
#include "table/meaning/video.h"
#include "table/pixels.h"

bool ifit_is_in_pixels(const ifit_table *table, ifit_column column) {
  const ifit_field *field = ifit_table_field(table, (int)column);
  return field && field->converted && !field->scaled && ifit_is_pixel_unit(field->label.unit);
}

size_t ifit_column_number(const ifit_table *table, ifit_column column) {
  const ifit_field *field = ifit_table_field(table, (int)column);
  return field ? ifit_field_number(table, field) : 0;
}

size_t ifit_frames_column(const ifit_table *table) {
  for (size_t i = 0; i < table->field_count && !ifit_table_has(table, IFIT_COL_TIME); i++)
    if (table->fields[i].numbers > 0 && ifit_counts_frames(&table->fields[i]))
      return i + 1;
  return 0;
}
