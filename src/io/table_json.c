#include "io/table_json.h"

#include "io/json.h"
#include "table/explain.h"
#include "table/fields.h"
#include "table/skips.h"

#include <math.h>

static const char *status_of(const ifit_table *table, const ifit_field *field) {
  if (field->converted || field->claimed || ifit_field_is_labels(table, field))
    return "used";
  return field->meaning == IFIT_ROLE_NONE ? "ignored" : "ambiguous";
}

static const char *meaning_of(const ifit_field *field) {
  return field->meaning == IFIT_ROLE_NONE ? NULL : ifit_column_name((ifit_column)field->meaning);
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
  const ifit_field_extent e = ifit_extent_of(table, field);
  return json_pack(
      "{so so ss so so sb so so so so sI so so}", "column",
      count_or_null(field->generated ? 0 : ifit_field_number(table, field)), "header",
      string_or_null(field->generated ? NULL : field->header), "status", status_of(table, field),
      "name", string_or_null(meaning_of(field)), "unit", string_or_null(field->label.unit),
      "unit_assumed", ifit_field_unit_assumed(field), "factor",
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

static json_t *describe_event(const ifit_table *table, const ifit_event *event, size_t number) {
  return json_pack("{sI so so so so so sI sI sb so}", "number", (json_int_t)number, "time",
                   ifit_json_number(event->time), "duration", ifit_json_number(event->duration),
                   "speed", ifit_json_number(event->speed), "speed_change",
                   ifit_json_number(event->speed_change), "peak", ifit_json_number(event->peak),
                   "first_line", (json_int_t)ifit_table_line(table, event->first_row), "last_line",
                   (json_int_t)ifit_table_line(table, event->last_row), "fitted", event->fitted,
                   "note", string_or_null(event->note));
}

/* False if memory ran out. */
static bool add_findings(json_t *json, const ifit_inspection *inspection) {
  const ifit_survey *survey = inspection->survey;
  json_t *events = json_array();
  for (size_t i = 0; i < survey->count; i++)
    events = append(events, describe_event(inspection->table, &survey->events[i], i + 1));
  const char *key = survey->of_cycles ? "cycles" : "impacts"; /* not the kind */
  int failed = json_object_update_new(json, json_pack("{so sI so so}", key, events, "found",
                                                      (json_int_t)survey->found, "peak_unit",
                                                      string_or_null(survey->peak_unit), "refusal",
                                                      string_or_null(inspection->refusal)));
  for (size_t i = 0; i < inspection->doubts.count; i++)
    failed |= json_array_append_new(json_object_get(json, "warnings"),
                                    ifit_json_string(inspection->doubts.items[i].message));
  return !failed;
}

static json_t *describe_table(const ifit_table *table, const char *kind) {
  json_t *columns = json_array(), *skipped = json_array(), *warnings = json_array();
  for (size_t i = 0; i < table->field_count; i++)
    columns = append(columns, describe_field(table, &table->fields[i]));
  for (int i = 0; i < IFIT_SKIP_COUNT; i++)
    if (table->skips[i].lines)
      skipped =
          append(skipped, describe_skips(&table->skips[i], ifit_skip_name((ifit_skip_reason)i)));
  for (size_t i = 0; i < table->warning_count; i++)
    warnings = append(warnings, ifit_json_string(table->warnings[i]));
  return json_pack("{so so so so so so so so sI sI sI so so so so}", "file",
                   ifit_json_string(table->name), "sheet", string_or_null(table->sheet), "encoding",
                   string_or_null(table->encoding), "delimiter", string_or_null(table->delimiter),
                   "decimal", string_or_null(ifit_table_decimal_name(table)), "header_line",
                   count_or_null(table->header_line), "units_line",
                   count_or_null(table->units_line), "run", count_or_null(table->chosen_run),
                   "rows", (json_int_t)table->rows, "first_line",
                   (json_int_t)ifit_table_line(table, 0), "last_line",
                   (json_int_t)ifit_table_line(table, table->rows - 1), "columns", columns,
                   "skipped", skipped, "warnings", warnings, "kind", string_or_null(kind));
}

void ifit_table_write_json(const ifit_table *table, const ifit_inspection *found, ifit_text *text) {
  json_t *json = describe_table(table, found && found->kind ? found->kind->name : NULL);
  text->failed |= found && !add_findings(json, found);
  ifit_text_json(text, json);
  json_decref(json);
}
