/* Leaves out the rows beyond the `rows` settings, and those with no value in any column used. */
#include "table/meaning.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The limits are in the unit of the field's values. */
typedef struct {
  const ifit_setting *setting;
  const ifit_field *field;
  double low, high;
} range;

static bool read_limit(const ifit_field *field, const char *at, size_t length, double *limit,
                       ifit_error *error) {
  char text[IFIT_KEY_SIZE];
  for (; length > 0 && *at == ' '; length--)
    at++;
  while (length > 0 && at[length - 1] == ' ')
    length--;
  if (length == 0)
    return true;
  snprintf(text, sizeof text, "%.*s", (int)length, at);
  ifit_unit unit = {1, ifit_role_dimension(field->meaning), 0};
  if (!field->converted &&
      (!ifit_label_parse_unit(field->label.unit, unit.dimension, &unit) || unit.volts != 0))
    unit = (ifit_unit){1, IFIT_PURE, 0}; /* such as degrees Celsius: the numbers as written */
  if (!ifit_quantity_parse(text, unit.dimension, limit, error))
    return false;
  *limit /= unit.factor;
  return true;
}

static bool read_range(const ifit_table *table, const ifit_setting *setting, range *r,
                       ifit_error *error) {
  const int meaning = ifit_column_find(setting->name);
  const bool standard = meaning != IFIT_ROLE_NONE && ifit_table_candidates(table, meaning) == 1;
  *r = (range){setting, NULL, -INFINITY, INFINITY};
  ifit_field *field = standard ? ifit_table_field(table, meaning)
                               : ifit_find_field(table, setting, setting->name, error);
  if (!field || !ifit_field_check(table, field, error))
    return false;
  r->field = field;
  if (field->meaning == IFIT_ROLE_NONE)
    field->note = "it only selects rows";
  if (r->field->numbers == 0)
    return ifit_table_reject(table, 0, r->field, error, "%s: the column is empty; name another",
                             setting->origin);
  const char *value = setting->value, *colon = strchr(value, ':');
  if (!colon)
    return ifit_reject(error, "%s: \"%.60s\" is not a range such as 1:2, 1: or :2", setting->origin,
                       value);
  if (!read_limit(r->field, value, (size_t)(colon - value), &r->low, error) ||
      !read_limit(r->field, colon + 1, strlen(colon + 1), &r->high, error))
    return ifit_fail_at(error, "%s", setting->origin);
  if (r->low > r->high)
    return ifit_reject(error, "%s: \"%.60s\" is reversed; give the lower limit first",
                       setting->origin, value);
  /* A change of unit must not push a value on the limit outside. */
  r->low -= 1e-14 * fabs(r->low);
  r->high += 1e-14 * fabs(r->high);
  return true;
}

static bool has_value(const ifit_table *table, size_t row) {
  bool any_used = false;
  for (const ifit_field *field = table->fields; field < table->fields + table->field_count; field++)
    if (field->meaning != IFIT_ROLE_NONE && !field->made && field->values) {
      if (!isnan(field->values[row]))
        return true;
      any_used = true;
    }
  return !any_used;
}

/* IFIT_SKIP_COUNT for a row that stays. */
static ifit_skip_reason verdict(const ifit_table *table, const range *ranges, size_t count,
                                size_t row) {
  if (!has_value(table, row))
    return IFIT_SKIP_NO_VALUES;
  for (size_t i = 0; i < count; i++) {
    const double value = ranges[i].field->values[row];
    if (!(value >= ranges[i].low && value <= ranges[i].high))
      return IFIT_SKIP_FILTERED;
  }
  return IFIT_SKIP_COUNT;
}

static bool reject_empty(const ifit_table *table, const range *r, ifit_error *error) {
  double least = INFINITY, most = -INFINITY;
  for (size_t row = 0; row < table->rows; row++) {
    least = fmin(least, r->field->values[row]);
    most = fmax(most, r->field->values[row]);
  }
  const ifit_field *field = r->field;
  return ifit_table_reject(table, 0, field, error,
                           "%s: no row is left by \"%.60s\"; the column runs from %.6g to %.6g %s, "
                           "and a bare limit is SI",
                           r->setting->origin, r->setting->value, least, most,
                           field->converted ? ifit_column_unit((ifit_column)field->meaning)
                                            : field->label.unit);
}

static bool keep_rows(ifit_table *table, const range *ranges, size_t count, ifit_error *error) {
  /* `before` is kept only to look up the lines of the rows as they were. */
  const ifit_table before = {.stretches = table->stretches, .stretch_count = table->stretch_count};
  table->stretches = NULL;
  table->stretch_count = table->stretch_capacity = 0;
  size_t kept = 0;
  bool fine = true;
  for (size_t row = 0; row < table->rows && fine; row++) {
    const ifit_skip_reason reason = verdict(table, ranges, count, row);
    const size_t line = ifit_table_line(&before, row);
    if (reason != IFIT_SKIP_COUNT) {
      ifit_table_skip(table, reason, line, NULL);
      continue;
    }
    for (size_t i = 0; kept < row && i < table->field_count; i++)
      if (table->fields[i].values)
        table->fields[i].values[kept] = table->fields[i].values[row];
    fine = ifit_table_note_line(table, kept++, line);
  }
  free(before.stretches);
  if (!fine)
    return ifit_no_memory(error);
  if (kept == 0)
    return count ? reject_empty(table, ranges, error)
                 : ifit_table_reject(table, 0, NULL, error, "the columns used hold no number");
  table->rows = kept;
  return true;
}

bool ifit_filter_rows(ifit_table *table, const ifit_options *options, ifit_error *error) {
  const ifit_setting *const first = ifit_options_get(options, "rows");
  size_t count = 0;
  for (const ifit_setting *s = first; s; s = ifit_setting_next(s))
    count++;
  range *ranges = IFIT_NEW(&table->arena, range, count);
  if (!ranges)
    return ifit_no_memory(error);
  count = 0;
  for (const ifit_setting *s = first; s; s = ifit_setting_next(s))
    if (!read_range(table, s, &ranges[count++], error))
      return false;
  return keep_rows(table, ranges, count, error);
}
