#include "table/unused.h"

#include "table/fields.h"

bool ifit_table_next_column(const ifit_table *table, ifit_spare_column *column) {
  for (size_t i = column->number; i < table->field_count; i++) {
    const ifit_field *field = &table->fields[i];
    const bool numeric = ifit_field_is_numeric(field);
    const bool grouped = field->groups && !field->groups->overfull;
    if (field->settings || field->generated || !(numeric || grouped))
      continue;
    *column = (ifit_spare_column){i + 1, field->header, (ifit_column)field->meaning,
                                  numeric ? field->values : NULL, numeric ? NULL : field->groups};
    return true;
  }
  return false;
}
