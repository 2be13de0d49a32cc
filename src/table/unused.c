#include "table/unused.h"

#include "table/fields.h"

enum { MOST_GROUPS = 16 }; /* more words than this are remarks or names */

bool ifit_table_next_column(const ifit_table *table, ifit_spare_column *column) {
  for (size_t i = column->number; i < table->field_count; i++) {
    const ifit_field *field = &table->fields[i];
    const bool grouped = field->groups.count > 0 && field->groups.count <= MOST_GROUPS;
    const bool numeric =
        ifit_field_is_numeric(field) && !(grouped && field->meaning == IFIT_COL_SPECIMEN);
    if (field->claimed || field->settings || field->generated || !(numeric || grouped))
      continue;
    *column = (ifit_spare_column){i + 1, field->header, (ifit_column)field->meaning,
                                  numeric ? field->values : NULL, numeric ? NULL : &field->groups};
    return true;
  }
  return false;
}
