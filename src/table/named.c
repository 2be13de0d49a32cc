#include "table/named.h"

#include "core/number.h"
#include "table/fields.h"
#include "table/meaning/picks.h"
#include "table/messages.h"

#include <float.h>
#include <math.h>

size_t ifit_table_find(const ifit_table *table, const char *name, const char *origin,
                       ifit_error *error) {
  const ifit_field *field = ifit_find_field(table, origin, name, error);
  return field ? ifit_field_number(table, field) : 0;
}

bool ifit_table_find_symbol(const ifit_table *table, const char *name, const char *origin,
                            size_t *number, ifit_error *error) {
  ifit_field *field = NULL;
  const size_t count = ifit_fields_headed(table, name, &field);
  *number = count == 1 ? ifit_field_number(table, field) : 0;
  return count < 2 ||
         ifit_table_reject(table, table->header_line, NULL, error,
                           "%s: %zu columns are headed \"%.60s\"; give each its own name", origin,
                           count, name);
}

static ifit_named_numbers describe(const ifit_field *field, ifit_arena *arena) {
  ifit_named_numbers n = {.name = ifit_arena_printf(arena, "%s", field->label.name),
                          .unit = ifit_arena_printf(arena, "%s", field->label.unit),
                          .meaning = (ifit_column)field->meaning,
                          .in_si = field->converted || !*field->label.unit,
                          .dimension_known = field->converted,
                          .factor = field->converted ? field->factor : 1};
  const int role = field->converted ? field->meaning : field->label.term.role;
  ifit_unit unit;
  if (field->converted) {
    n.dimension = ifit_role_dimension(role);
  } else if (*field->label.unit &&
             ifit_label_parse_unit(field->label.unit, ifit_role_dimension(role), &unit) &&
             unit.volts == 0) {
    n.dimension = unit.dimension;
    n.factor = unit.factor;
    n.in_si = n.dimension_known = true;
  }
  return n;
}

bool ifit_table_numbers(const ifit_table *table, size_t number, const char *origin,
                        ifit_arena *arena, ifit_named_numbers *numbers, ifit_error *error) {
  const ifit_field *field = &table->fields[number - 1];
  if (!ifit_field_check(table, field, error))
    return ifit_fail_at(error, "%s", origin);
  if (!field->values)
    return ifit_table_reject(table, 0, field, error, "%s: the column is empty; name another",
                             origin);
  *numbers = describe(field, arena);
  double *values = IFIT_NEW(arena, double, table->rows);
  if (arena->failed)
    return ifit_no_memory(error);
  for (size_t row = 0; row < table->rows; row++)
    values[row] = ifit_unit_apply(field->values[row], field->converted ? 1 : numbers->factor);
  numbers->values = values;
  return true;
}

/* The cell as it was typed, or else its number as it would have been; "" if it is empty. */
static const char *cell_text(const ifit_field *field, size_t row, ifit_text *scratch) {
  const size_t group = ifit_words_group(&field->groups, row);
  if (group)
    return field->groups.word[group - 1];
  if (!field->values || isnan(field->values[row]))
    return "";
  scratch->length = 0;
  ifit_text_full_number(scratch, field->values[row] / field->factor, 4 * DBL_EPSILON);
  return ifit_text_view(scratch);
}

bool ifit_table_labels(const ifit_table *table, size_t number, const char *origin,
                       ifit_arena *arena, ifit_named_labels *labels, ifit_error *error) {
  const ifit_field *field = &table->fields[number - 1];
  if (field->text_is_cut)
    return ifit_table_reject(table, 0, field, error, "%s: it has labels in more than %d rows",
                             origin, IFIT_GROUPED_ROWS);
  size_t *of_row = IFIT_NEW(arena, size_t, table->rows);
  ifit_words found = {.overfull = field->groups.overfull};
  ifit_text scratch = {0};
  for (size_t row = 0; row < table->rows && of_row; row++) {
    const char *text = cell_text(field, row, &scratch);
    if (*text)
      ifit_words_note(&found, row, text, arena);
    of_row[row] = ifit_words_group(&found, row);
  }
  const char **names = IFIT_NEW(arena, const char *, found.count);
  for (size_t i = 0; i < found.count && names; i++)
    names[i] = found.word[i];
  *labels = (ifit_named_labels){ifit_arena_printf(arena, "%s", field->label.name), found.count,
                                names, of_row};
  const bool overfull = found.overfull, failed = arena->failed || scratch.failed;
  ifit_words_free(&found);
  ifit_text_free(&scratch);
  if (failed)
    return ifit_no_memory(error);
  if (overfull)
    return ifit_table_reject(table, 0, field, error,
                             "%s: it has more than %d different labels; name another column",
                             origin, IFIT_MOST_WORDS);
  return labels->count > 0 ||
         ifit_table_reject(table, 0, field, error, "%s: the column is empty; name another", origin);
}
