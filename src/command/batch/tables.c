/* The summary as CSV, as JSON, and for a terminal. docs/batch.md describes the columns. */
#include "command/batch/batch.h"
#include "io/json.h"

#include "core/number.h"
#include "report/report.h"

#include <string.h>

void ifit_join_strings(ifit_text *text, const json_t *strings, const char *separator) {
  for (size_t i = 0; i < json_array_size(strings); i++)
    if (json_is_string(json_array_get(strings, i)))
      ifit_text_join(text, separator, json_string_value(json_array_get(strings, i)));
}

/* One walk over the columns gives the header, where `row` is NULL, or else a row. */
typedef struct {
  ifit_text *text;
  const json_t *row;
} csv_line;

static void add_field(const csv_line *line, const char *name, const char *suffix,
                      const json_t *value) {
  ifit_text joined = {0};
  ifit_text_add(line->text, ",");
  if (!line->row)
    ifit_text_printf(&joined, "%s%s", name, suffix);
  else if (json_is_number(value))
    ifit_text_full_number(line->text, json_number_value(value), 0);
  else if (json_is_string(value))
    ifit_text_add(&joined, json_string_value(value));
  else
    ifit_join_strings(&joined, value, "; ");
  ifit_text_csv(line->text, ifit_text_view(&joined));
  line->text->failed |= joined.failed;
  ifit_text_free(&joined);
}

static void add_key(const csv_line *line, const char *key) {
  add_field(line, key, "", json_object_get(line->row, key));
}

static void add_parameters(const csv_line *line, json_t *names) {
  const char *name = NULL;
  json_t *unused = NULL;
  json_object_foreach(names, name, unused) {
    const json_t *found = json_object_get(json_object_get(line->row, "parameters"), name);
    found = found ? found : json_object_get(json_object_get(line->row, "base"), name);
    const json_t *interval = json_object_get(found, "interval");
    add_field(line, name, "", json_object_get(found, "value"));
    add_field(line, name, "_low", json_array_get(interval, 0));
    add_field(line, name, "_high", json_array_get(interval, 1));
    add_field(line, name, "_status", json_object_get(found, "status"));
    add_field(line, name, "_unit", json_object_get(found, "unit"));
  }
}

static void add_errors(const csv_line *line, json_t *names, const char *key, const char *prefix) {
  const char *name = NULL;
  json_t *unused = NULL;
  json_object_foreach(names, name, unused)
      add_field(line, prefix, name, json_object_get(json_object_get(line->row, key), name));
}

static void add_csv_row(ifit_text *text, const ifit_batch *batch, json_t *row) {
  const ifit_summary_columns *columns = &batch->columns;
  const csv_line line = {text, row};
  ifit_text_csv(text, row ? ifit_json_text(row, "input") : "input");
  add_key(&line, "status");
  add_key(&line, "message");
  add_key(&line, "model");
  if (columns->has_ranking)
    add_key(&line, "tied");
  add_key(&line, "mass");
  add_parameters(&line, columns->parameters);
  add_parameters(&line, columns->base);
  add_errors(&line, columns->rmse, "rmse", "rmse_");
  add_errors(&line, columns->validation_rmse, "validation_rmse", "validation_rmse_");
  add_key(&line, "warnings");
  add_key(&line, "folder");
  ifit_text_add(text, "\n");
}

static void add_csv_head(ifit_text *text, const ifit_batch *batch) {
  add_csv_row(text, batch, NULL);
}

const ifit_summary_view ifit_summary_csv = {add_csv_head, add_csv_row};

static void add_json_head(ifit_text *text, const ifit_batch *batch) {
  const size_t *counts = batch->outcomes;
  ifit_text_printf(text,
                   "{\"format\": \"impactfit-batch\", \"version\": 1, \"impactfit\": \"%s\", "
                   "\"ok\": %zu, \"failed\": %zu, \"pending\": %zu, \"results\": [\n",
                   ifit_version(), counts[IFIT_BATCH_FITTED] + counts[IFIT_BATCH_REUSED],
                   counts[IFIT_BATCH_BAD_INPUT] + counts[IFIT_BATCH_FAILED],
                   counts[IFIT_BATCH_PENDING]);
}

static void add_json_row(ifit_text *text, const ifit_batch *batch, json_t *row) {
  (void)batch;
  ifit_text_json(text, row);
}

const ifit_summary_view ifit_summary_json = {add_json_head, add_json_row, ",", "]}\n"};

/* A value that the data leave open is shown as "?", so that it is not taken for a finding. */
static void add_values(ifit_text *line, json_t *row) {
  const char *name = NULL;
  json_t *parameter = NULL;
  json_object_foreach(json_object_get(row, "parameters"), name, parameter) {
    const ifit_cells cells = ifit_cells_of(parameter);
    if (strcmp(cells.status, "fixed") != 0)
      ifit_text_printf(line, "  %s=%s", name,
                       strcmp(cells.status, "undetermined") == 0 ? "?" : cells.value);
  }
}

static void add_text_row(ifit_text *text, const ifit_batch *batch, json_t *row) {
  ifit_text line = {0};
  ifit_text_printf(&line, "%-*s  %-7s %s%s", batch->columns.widest_input,
                   ifit_json_text(row, "input"), ifit_json_text(row, "status"),
                   ifit_json_text(row, "model"), ifit_json_text(row, "message"));
  add_values(&line, row);
  ifit_text_plain(text, ifit_text_view(&line));
  ifit_text_add(text, "\n");
  text->failed |= line.failed;
  ifit_text_free(&line);
}

const ifit_summary_view ifit_summary_text = {.row = add_text_row};
