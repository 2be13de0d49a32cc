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

size_t ifit_unused_column(const ifit_table *table) {
  for (size_t i = 0; i < table->field_count; i++) {
    const ifit_field *field = &table->fields[i];
    const int role = field->label.term.role;
    const bool is_length = role == IFIT_COL_POSITION || role == IFIT_ROLE_COORDINATE;
    const bool in_run = !table->chosen_run || !field->run || field->run == table->chosen_run;
    if (in_run && field->meaning == IFIT_ROLE_NONE &&
        (field->unknown || (is_length && field->numbers > 0)))
      return i + 1;
  }
  return 0;
}
