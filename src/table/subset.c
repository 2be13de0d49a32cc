#include "table/subset.h"

#include "table/storage.h"

#include <math.h>

static bool copy_field(ifit_table *part, const ifit_field *whole, const size_t *rows) {
  ifit_field *field = &part->fields[part->field_count++];
  *field = *whole;
  field->values = NULL;
  field->groups = (ifit_words){.overfull = whole->groups.overfull};
  field->numbers = 0;
  if (whole->values && !ifit_field_allocate(part, field, NULL))
    return false;
  for (size_t i = 0; i < part->rows; i++) {
    const size_t group = ifit_words_group(&whole->groups, rows[i]);
    if (group)
      ifit_words_note(&field->groups, i, whole->groups.word[group - 1], &part->arena);
    if (whole->values && field->values) {
      field->values[i] = whole->values[rows[i]];
      field->numbers += isnan(field->values[i]) == 0;
    }
  }
  return !part->arena.failed;
}

ifit_table *ifit_table_subset(const ifit_table *table, const size_t *rows, size_t count,
                              const char *name, size_t without) {
  ifit_table *part = ifit_table_new(name);
  if (!part)
    return NULL;
  part->sheet = table->sheet;
  part->header_line = table->header_line;
  part->has_header = table->has_header;
  part->runs = table->runs;
  part->chosen_run = table->chosen_run;
  part->rows = part->capacity = count;
  bool fine = ifit_table_reserve_fields(part, table->field_count);
  for (size_t i = 0; i < count && fine; i++)
    fine = ifit_table_note_line(part, i, ifit_table_line(table, rows[i]));
  for (size_t i = 0; i < table->field_count && fine; i++)
    fine = copy_field(part, &table->fields[i], rows);
  if (!fine) {
    ifit_table_free(part);
    return NULL;
  }
  if (without)
    part->fields[without - 1].claimed = true;
  return part;
}
