/* The reader's decisions, as JSON and as lines for a terminal. */
#include "io/json.h"
#include "table/model.h"

#include "core/escape.h"

#include <math.h>
#include <string.h>

static const char *decimal_name(const ifit_table *table) {
  return !table->delimiter       ? NULL
         : table->decimal == '?' ? "point and comma"
         : table->decimal == ',' ? "comma"
                                 : "point";
}

static const char *status_of(const ifit_field *field) {
  return field->converted ? "used" : field->meaning == IFIT_ROLE_NONE ? "ignored" : "ambiguous";
}

static const char *meaning_of(const ifit_field *field) {
  return field->meaning == IFIT_ROLE_NONE ? NULL : ifit_column_name((ifit_column)field->meaning);
}

typedef struct {
  size_t count;
  double least, most;
} extent;

static extent extent_of(const ifit_table *table, const ifit_field *field) {
  extent e = {0, INFINITY, -INFINITY};
  for (size_t row = 0; field->values && row < table->rows; row++) {
    const double value = field->values[row];
    e.count += isnan(value) == 0;
    e.least = value < e.least ? value : e.least;
    e.most = value > e.most ? value : e.most;
  }
  return e;
}

static json_t *string_or_null(const char *text) {
  return text && *text ? ifit_json_string(text) : json_null();
}

static json_t *count_or_null(size_t count) {
  return count ? json_integer((json_int_t)count) : json_null();
}

/* Releases the array and returns NULL if memory ran out. */
static json_t *append(json_t *array, json_t *item) {
  if (json_array_append_new(array, item) == 0)
    return array;
  json_decref(array);
  return NULL;
}

static json_t *describe_field(const ifit_table *table, const ifit_field *field) {
  const extent e = extent_of(table, field);
  return json_pack(
      "{so so ss so so so so so so sI so so}", "column",
      count_or_null(field->made ? 0 : ifit_field_number(table, field)), "header",
      string_or_null(field->made ? NULL : field->header), "status", status_of(field), "name",
      string_or_null(meaning_of(field)), "unit", string_or_null(field->label.unit), "factor",
      ifit_json_number(field->converted ? field->factor : NAN), "note", string_or_null(field->note),
      "run", count_or_null(field->run), "title", string_or_null(field->group), "values",
      (json_int_t)e.count, "min", ifit_json_number(e.least), "max", ifit_json_number(e.most));
}

static json_t *describe_skips(const ifit_skips *skips, const char *reason) {
  json_t *ranges = json_array();
  for (size_t i = 0; i < skips->range_count; i++)
    ranges = append(ranges, json_pack("[II]", (json_int_t)skips->ranges[i].first,
                                      (json_int_t)skips->ranges[i].last));
  return json_pack("{ss sI so}", "reason", reason, "count", (json_int_t)skips->lines, "lines",
                   ranges);
}

json_t *ifit_table_describe(const ifit_table *table) {
  json_t *columns = json_array(), *skipped = json_array(), *warnings = json_array();
  for (size_t i = 0; i < table->field_count; i++)
    columns = append(columns, describe_field(table, &table->fields[i]));
  for (int i = 0; i < IFIT_SKIP_COUNT; i++)
    if (table->skips[i].lines)
      skipped =
          append(skipped, describe_skips(&table->skips[i], ifit_skip_name((ifit_skip_reason)i)));
  for (size_t i = 0; i < table->warning_count; i++)
    warnings = append(warnings, ifit_json_string(table->warnings[i]));
  return json_pack(
      "{so so so so so so so so sI sI sI so so so}", "file", ifit_json_string(table->name), "sheet",
      string_or_null(table->sheet), "encoding", string_or_null(table->encoding), "delimiter",
      string_or_null(table->delimiter), "decimal", string_or_null(decimal_name(table)),
      "header_line", count_or_null(table->header_line), "units_line",
      count_or_null(table->units_line), "run", count_or_null(table->chosen_run), "rows",
      (json_int_t)table->rows, "first_line", (json_int_t)ifit_table_line(table, 0), "last_line",
      (json_int_t)ifit_table_line(table, table->rows - 1), "columns", columns, "skipped", skipped,
      "warnings", warnings);
}

static size_t width_of(const char *string) {
  size_t width = 0;
  for (; *string; string++)
    width += (*string & 0xc0) != 0x80;
  return width;
}

static void add_padded(ifit_text *text, const char *string, size_t width) {
  ifit_text_plain(text, string);
  for (size_t i = width_of(string); i < width; i++)
    ifit_text_add(text, " ");
  ifit_text_add(text, "  ");
}

static void explain_use(const ifit_table *table, const ifit_field *field, ifit_text *text) {
  if (field->meaning == IFIT_ROLE_NONE) {
    ifit_text_printf(text, "ignored: %s", field->note);
    return;
  }
  ifit_text_add(text, meaning_of(field));
  if (!field->converted) {
    ifit_text_printf(text, "? one of %zu; pick with --column",
                     ifit_table_candidates(table, field->meaning));
    return;
  }
  const extent e = extent_of(table, field);
  const char *si = ifit_column_unit((ifit_column)field->meaning);
  if (e.count > 0)
    ifit_text_printf(text, ", %.6g to %.6g%s%s", e.least, e.most, *si ? " " : "", si);
  if (field->factor != 1)
    ifit_text_printf(text, " (x %.9g)", field->factor);
  if (e.count < table->rows)
    ifit_text_printf(text, "; %zu empty", table->rows - e.count);
  if (field->note)
    ifit_text_printf(text, "; %s", field->note);
}

static void explain_fields(const ifit_table *table, ifit_text *text) {
  enum { WIDEST = 40 };
  size_t headers = strlen("header"), units = strlen("unit");
  for (size_t i = 0; i < table->field_count; i++) {
    const size_t header = width_of(table->fields[i].header);
    const size_t unit = width_of(table->fields[i].label.unit);
    headers = header > headers && header <= WIDEST ? header : headers;
    units = unit > units && unit <= WIDEST ? unit : units;
  }
  ifit_text_printf(text, "column     %-*s  %-*s  read as\n", (int)headers, "header", (int)units,
                   "unit");
  for (const ifit_field *f = table->fields; f < table->fields + table->field_count; f++) {
    if (!*f->header && f->numbers + f->words == 0)
      continue;
    if (f->made)
      ifit_text_printf(text, "%6s     ", "-");
    else
      ifit_text_printf(text, "%6zu     ", ifit_field_number(table, f));
    add_padded(text, f->made ? "" : f->header, headers);
    add_padded(text, f->label.unit, units);
    explain_use(table, f, text);
    ifit_text_add(text, "\n");
  }
}

static void explain_source(const ifit_table *table, ifit_text *text) {
  ifit_text_add(text, "file       ");
  ifit_text_plain(text, table->name);
  if (table->sheet) {
    ifit_text_add(text, "\nsheet      ");
    ifit_text_plain(text, table->sheet);
  }
  if (table->delimiter) {
    ifit_text_add(text, "\ndialect    ");
    ifit_text_plain(text, table->encoding);
    ifit_text_printf(text, ", delimiter %s, decimal %s", table->delimiter, decimal_name(table));
  }
  ifit_text_add(text, "\n");
}

static void explain_header(const ifit_table *table, ifit_text *text) {
  if (table->header_line)
    ifit_text_printf(text, "header     line %zu", table->header_line);
  else
    ifit_text_add(text, "header     none");
  if (table->title_line)
    ifit_text_printf(text, ", with line %zu above it", table->title_line);
  if (table->units_line)
    ifit_text_printf(text, "; units in line %zu", table->units_line);
  if (table->runs > 1)
    ifit_text_printf(text, "\nruns       %zu side by side", table->runs);
  if (table->chosen_run)
    ifit_text_printf(text, "; run %zu is read", table->chosen_run);
  ifit_text_add(text, "\n");
}

void ifit_table_explain(const ifit_table *table, ifit_text *text) {
  explain_source(table, text);
  explain_header(table, text);
  ifit_text_printf(text, "rows       %zu, in lines %zu to %zu\n", table->rows,
                   ifit_table_line(table, 0), ifit_table_line(table, table->rows - 1));
  for (int i = 0; i < IFIT_SKIP_COUNT; i++) {
    if (table->skips[i].lines == 0)
      continue;
    ifit_text_printf(text, "skipped    %s: line%s ", ifit_skip_name((ifit_skip_reason)i),
                     table->skips[i].lines > 1 ? "s" : "");
    ifit_skips_list(&table->skips[i], 8, text);
    ifit_text_add(text, "\n");
  }
  explain_fields(table, text);
}
