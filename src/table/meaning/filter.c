#include "table/meaning/filter.h"

#include "table/columns.h"
#include "table/fields.h"
#include "table/label.h"
#include "table/meaning/picks.h"
#include "table/messages.h"
#include "table/named.h"
#include "table/skips.h"
#include "table/storage.h"
#include "table/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The limits are in the unit of the field's values. A selection by text has `wanted` instead. */
typedef struct {
  const ifit_setting *setting;
  const ifit_field *field;
  double low, high;
  ifit_named_labels labels;
  bool *wanted; /* for each label, from 1 */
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

/* Marks the labels that are this text, and says whether there were any. */
static bool want(range *r, const char *text, int (*compare)(const char *, const char *)) {
  bool found = false;
  for (size_t i = 0; i < r->labels.count; i++)
    if (compare(r->labels.labels[i], text) == 0)
      found = r->wanted[i + 1] = true;
  return found;
}

static bool reject_label(const ifit_table *table, const range *r, const char *text,
                         ifit_error *error) {
  enum { MOST_NAMED = 8 };
  ifit_text list = {0};
  for (size_t i = 0; i < r->labels.count && i < MOST_NAMED; i++)
    ifit_text_printf(&list, "%s\"%.40s\"", i ? ", " : "", r->labels.labels[i]);
  (void)ifit_table_reject(table, 0, r->field, error, "%s: no row has \"%.60s\"; it holds %s%s",
                          r->setting->origin, text, ifit_text_view(&list),
                          r->labels.count > MOST_NAMED ? " and more" : "");
  ifit_text_free(&list);
  return false;
}

/* Another case serves if no label is spelled exactly so. */
static bool want_label(ifit_table *table, range *r, const char *text) {
  if (!want(r, text, strcmp))
    return want(r, text, strcasecmp);
  for (size_t i = 0; i < r->labels.count; i++)
    if (strcasecmp(r->labels.labels[i], text) == 0 && strcmp(r->labels.labels[i], text) != 0)
      ifit_table_warn(table, 0, r->field, "%s: \"%.60s\" is taken for another label than \"%.60s\"",
                      r->setting->origin, r->labels.labels[i], text);
  return true;
}

/* The setting is one label, or several with commas between them. */
static bool read_labels(ifit_table *table, range *r, ifit_arena *work, ifit_error *error) {
  if (!ifit_table_labels(table, ifit_field_number(table, r->field), r->setting->origin, work,
                         &r->labels, error))
    return false;
  r->wanted = IFIT_NEW(work, bool, r->labels.count + 1);
  if (!r->wanted)
    return ifit_no_memory(error);
  if (want_label(table, r, r->setting->value))
    return true;
  for (const char *at = r->setting->value;; at++) {
    const size_t length = strcspn(at, ",");
    const char *text = ifit_arena_trimmed(work, at, length);
    if (!text)
      return ifit_no_memory(error);
    if (!want_label(table, r, text))
      return reject_label(table, r, text, error);
    at += length;
    if (!*at)
      return true;
  }
}

/* One number selects by its value in a column of numbers, where 20 is 20.0. */
static bool selects_text(const ifit_row_filter *filter, const ifit_field *field) {
  if (filter->low)
    return field->numbers == 0 && field->words > 0;
  return field->words > 0 || field->meaning == IFIT_COL_SPECIMEN ||
         strchr(filter->setting->value, ',');
}

static bool read_range(ifit_table *table, const ifit_row_filter *filter, ifit_arena *work, range *r,
                       ifit_error *error) {
  const ifit_setting *setting = filter->setting;
  ifit_field *field = ifit_find_field(table, setting->origin, filter->column, error);
  if (!field)
    return false;
  if (field->meaning == IFIT_ROLE_NONE)
    field->note = "it only selects rows";
  *r = (range){.setting = setting, .field = field, .low = -INFINITY, .high = INFINITY};
  if (selects_text(filter, field))
    return read_labels(table, r, work, error);
  if (!ifit_field_check(table, field, error))
    return false;
  if (field->numbers == 0)
    return ifit_table_reject(table, 0, field, error, "%s: the column is empty; name another",
                             setting->origin);
  if (!read_limit(field, filter->low ? filter->low : setting->value, &r->low, error) ||
      !read_limit(field, filter->low ? filter->high : setting->value, &r->high, error))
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
    if (field->meaning != IFIT_ROLE_NONE && field->meaning != IFIT_COL_SPECIMEN &&
        !field->generated && field->values) {
      if (!isnan(field->values[row]))
        return true;
      any_used = true;
    }
  return !any_used;
}

static bool admits(const range *r, size_t row) {
  if (r->wanted)
    return r->wanted[r->labels.of_row[row]];
  return r->field->values[row] >= r->low && r->field->values[row] <= r->high;
}

static ifit_skip_reason why_left_out(const ifit_table *table, const range *ranges, size_t count,
                                     size_t row) {
  if (!has_value(table, row))
    return IFIT_SKIP_NO_VALUES;
  for (size_t i = 0; i < count; i++)
    if (!admits(&ranges[i], row))
      return IFIT_SKIP_FILTERED;
  return IFIT_NOT_SKIPPED;
}

static bool reject_empty(const ifit_table *table, const range *r, ifit_error *error) {
  if (r->wanted)
    return ifit_table_reject(table, 0, r->field, error,
                             "%s: no row of \"%.60s\" has values and meets every selection",
                             r->setting->origin, r->setting->value);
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
      ifit_words_move(&table->fields[i].groups, row, kept);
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
  ifit_arena work = {0};
  range *ranges = IFIT_NEW(&work, range, settings->filter_count);
  bool fine = ranges || ifit_no_memory(error);
  for (size_t i = 0; i < settings->filter_count && fine; i++)
    fine = read_range(table, &settings->filters[i], &work, &ranges[i], error);
  fine = fine && keep_rows(table, ranges, settings->filter_count, error);
  ifit_arena_free(&work);
  return fine;
}
