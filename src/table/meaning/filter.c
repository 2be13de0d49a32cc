#include "table/meaning/filter.h"

#include "table/columns.h"
#include "table/fields.h"
#include "table/label.h"
#include "table/meaning/picks.h"
#include "table/messages.h"
#include "table/skips.h"
#include "table/storage.h"
#include "table/table.h"
#include "table/vocabulary.h"

#include <math.h>
#include <stdlib.h>

/* The limits are in the unit of the field's values. */
typedef struct {
  const ifit_setting *setting;
  const ifit_field *field;
  double low, high;
} range;

/* An empty text leaves `limit` untouched. */
static bool read_limit(const ifit_field *field, const char *text, double *limit,
                       ifit_error *error) {
  if (!*text)
    return true;
  ifit_unit unit = {1, ifit_role_dimension(field->meaning), 0};
  if (!field->converted &&
      (!ifit_label_parse_unit(field->label.unit, unit.dimension, &unit) || unit.volts != 0))
    unit = (ifit_unit){1, IFIT_PURE, 0}; /* such as degrees Celsius: the numbers as written */
  if (!ifit_quantity_parse(text, unit.dimension, limit, error))
    return false;
  *limit /= unit.factor;
  return true;
}

static bool read_range(const ifit_table *table, const ifit_row_filter *filter, range *r,
                       ifit_error *error) {
  const ifit_setting *setting = filter->setting;
  const int meaning = ifit_column_find(filter->column);
  const bool standard = meaning != IFIT_ROLE_NONE && ifit_table_candidates(table, meaning) == 1;
  ifit_field *field = standard ? ifit_table_field(table, meaning)
                               : ifit_find_field(table, setting, filter->column, error);
  if (!field || !ifit_field_check(table, field, error))
    return false;
  if (field->meaning == IFIT_ROLE_NONE)
    field->note = "it only selects rows";
  if (field->numbers == 0)
    return ifit_table_reject(table, 0, field, error, "%s: the column is empty; name another",
                             setting->origin);
  *r = (range){setting, field, -INFINITY, INFINITY};
  if (!read_limit(field, filter->low, &r->low, error) ||
      !read_limit(field, filter->high, &r->high, error))
    return ifit_fail_at(error, "%s", setting->origin);
  if (r->low > r->high)
    return ifit_reject(error, "%s: \"%.60s\" is reversed; give the lower limit first",
                       setting->origin, setting->value);
  /* The rounding in a change of unit must not push a value on the limit outside. */
  const double rounding = 1e-14;
  r->low -= rounding * fabs(r->low);
  r->high += rounding * fabs(r->high);
  return true;
}

static bool has_value(const ifit_table *table, size_t row) {
  bool any_used = false;
  for (const ifit_field *field = table->fields; field < table->fields + table->field_count; field++)
    if (field->meaning != IFIT_ROLE_NONE && !field->generated && field->values) {
      if (!isnan(field->values[row]))
        return true;
      any_used = true;
    }
  return !any_used;
}

static ifit_skip_reason why_left_out(const ifit_table *table, const range *ranges, size_t count,
                                     size_t row) {
  if (!has_value(table, row))
    return IFIT_SKIP_NO_VALUES;
  for (size_t i = 0; i < count; i++) {
    const double value = ranges[i].field->values[row];
    if (!(value >= ranges[i].low && value <= ranges[i].high))
      return IFIT_SKIP_FILTERED;
  }
  return IFIT_NOT_SKIPPED;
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
  const ifit_table before = {.spans = table->spans, .span_count = table->span_count};
  table->spans = NULL;
  table->span_count = table->span_capacity = 0;
  size_t kept = 0;
  bool fine = true;
  for (size_t row = 0; row < table->rows && fine; row++) {
    const ifit_skip_reason reason = why_left_out(table, ranges, count, row);
    const size_t line = ifit_table_line(&before, row);
    if (reason != IFIT_NOT_SKIPPED) {
      ifit_table_skip(table, reason, line, NULL);
      continue;
    }
    for (size_t i = 0; kept < row && i < table->field_count; i++) {
      ifit_words_move(table->fields[i].groups, row, kept);
      if (table->fields[i].values)
        table->fields[i].values[kept] = table->fields[i].values[row];
    }
    fine = ifit_table_note_line(table, kept++, line);
  }
  free(before.spans);
  if (!fine)
    return ifit_no_memory(error);
  if (kept == 0)
    return count ? reject_empty(table, ranges, error)
                 : ifit_table_reject(table, 0, NULL, error, "the columns used hold no number");
  table->rows = kept;
  return true;
}

bool ifit_filter_rows(ifit_table *table, const ifit_table_settings *settings, ifit_error *error) {
  range *ranges = IFIT_NEW(&table->arena, range, settings->filter_count);
  if (!ranges)
    return ifit_no_memory(error);
  for (size_t i = 0; i < settings->filter_count; i++)
    if (!read_range(table, &settings->filters[i], &ranges[i], error))
      return false;
  return keep_rows(table, ranges, settings->filter_count, error);
}
