/* index.html: one row an input, with links to its files. */
#include "command/batch/batch.h"
#include "io/json.h"

#include "report/page.h"
#include "report/report.h"
#include "report/typeset.h"
#include "result/json_result.h"

#include <string.h>

/* Users' text is escaped, so this can stand nowhere else on the page. */
#define TABLE_PLACE "<!-- table -->"

static const char *const headings[] = {"Input",      "Status",    "Law",
                                       "Parameters", "RMS error", "Files"};

static void add_frame(ifit_page *page, const ifit_batch *batch) {
  const size_t *counts = batch->outcomes;
  const size_t failed = counts[IFIT_BATCH_BAD_INPUT] + counts[IFIT_BATCH_FAILED];
  ifit_text line = {0};
  ifit_text_printf(&line, "%zu of %zu inputs failed.", failed, batch->count);
  if (failed > 0)
    ifit_page_warning(page, ifit_text_view(&line),
                      "Mend what their rows name, and run the same command again.");
  ifit_text_free(&line);
  ifit_text_printf(&line, "%zu of %zu inputs are not fitted yet.", counts[IFIT_BATCH_PENDING],
                   batch->count);
  if (counts[IFIT_BATCH_PENDING] > 0)
    ifit_page_warning(page, ifit_text_view(&line), "Run the same command again to resume.");
  ifit_text_free(&line);
  ifit_text_add(ifit_page_markup(page), "<p>All numbers, in full: <a href=\"" IFIT_SUMMARY_FILE
                                        "\">" IFIT_SUMMARY_FILE "</a>.</p>\n" TABLE_PLACE);
  ifit_page_note(page, "Values are SI, with their 95%% intervals in brackets. Fixed parameters are "
                       "left out. Without a mass, parameters are per kilogram.");
}

static void add_interval(ifit_text *cell, ifit_cells cells) {
  char *joint = strstr(cells.interval, " to ");
  if (!joint)
    return;
  *joint = '\0';
  ifit_typeset_number(cell, cells.interval, IFIT_AS_HTML);
  ifit_text_add(cell, " to ");
  ifit_typeset_number(cell, joint + strlen(" to "), IFIT_AS_HTML);
}

static void add_parameter(ifit_text *cell, const char *name, const json_t *parameter) {
  const ifit_cells cells = ifit_cells_of(parameter);
  if (strcmp(cells.status, "fixed") == 0)
    return;
  ifit_text_add(cell, "<div>");
  ifit_typeset_symbols(cell, name, IFIT_AS_HTML);
  if (strcmp(cells.status, "undetermined") == 0) {
    ifit_text_add(cell, " <span class=\"note\">undetermined</span></div>");
    return;
  }
  ifit_text_add(cell, " = ");
  ifit_typeset_number(cell, cells.value, IFIT_AS_HTML);
  ifit_text_add(cell, " ");
  ifit_typeset_unit(cell, cells.unit, IFIT_AS_HTML);
  ifit_text_add(cell, " <span class=\"note\" style=\"display:inline-block\">(");
  add_interval(cell, cells);
  ifit_text_add(cell, strcmp(cells.status, "at-bound") == 0 ? ", at a bound" : "");
  ifit_text_add(cell, ")</span></div>");
}

static void add_errors(ifit_text *cell, json_t *errors, const char *remark) {
  const char *name = NULL;
  json_t *rms = NULL;
  json_object_foreach(errors, name, rms) {
    ifit_text_add(cell, "<div>");
    ifit_text_markup(cell, name);
    if (json_is_number(rms))
      ifit_text_printf(cell, "&nbsp;%.3g%s</div>", json_number_value(rms), remark);
    else
      ifit_text_add(cell, " not predicted</div>");
  }
}

static void add_remarks(ifit_text *cell, const char *lead, const json_t *strings) {
  ifit_text joined = {0};
  ifit_join_strings(&joined, strings, "; ");
  if (joined.length > 0) {
    ifit_text_printf(cell, "<div class=\"note\">%s", lead);
    ifit_text_markup(cell, joined.data);
    ifit_text_add(cell, "</div>");
  }
  cell->failed |= joined.failed;
  ifit_text_free(&joined);
}

static void add_links(ifit_text *cell, const char *folder) {
  static const int files[] = {IFIT_REPORT_FILE, IFIT_RESULT_FILE, IFIT_CURVES_FILE};
  for (size_t i = 0; i < IFIT_COUNT(files); i++) {
    const char *name = ifit_output_file_names[files[i]];
    ifit_text_add(cell, "<div><a href=\"");
    ifit_text_address(cell, folder);
    ifit_text_printf(cell, "/%s\">%s</a></div>", name, name);
  }
}

static void add_row(ifit_page *page, const ifit_item *item, const json_t *row) {
  ifit_text *cell = ifit_page_markup_cell(page);
  ifit_text_add(cell, "<div style=\"min-width:9em\">");
  ifit_text_markup(cell, item->input);
  ifit_text_add(cell, "</div>");
  cell = ifit_page_markup_cell(page);
  ifit_text_markup(cell, ifit_json_text(row, "status"));
  add_remarks(cell, "", json_object_get(row, "warnings"));
  cell = ifit_page_markup_cell(page);
  ifit_text_markup(cell, ifit_json_text(row, "model"));
  add_remarks(cell, "tied with ", json_object_get(row, "tied"));

  cell = ifit_page_markup_cell(page);
  ifit_text_markup(cell, ifit_json_text(row, "message"));
  const char *name = NULL;
  json_t *parameter = NULL;
  json_object_foreach(json_object_get(row, "parameters"), name, parameter)
      add_parameter(cell, name, parameter);
  cell = ifit_page_markup_cell(page);
  add_errors(cell, json_object_get(row, "rmse"), "");
  add_errors(cell, json_object_get(row, "validation_rmse"), " (validation)");
  cell = ifit_page_markup_cell(page);
  if (json_object_get(row, "folder"))
    add_links(cell, item->name);
}

/* The table grows in a page of its own, which is emptied after each row. */
static bool write_table(const ifit_batch *batch, const ifit_sink *sink) {
  ifit_page *page = ifit_page_new("", NULL);
  if (!page)
    return ifit_no_memory(sink->error);
  ifit_text *body = ifit_page_markup(page);
  ifit_page_table(page, headings, IFIT_COUNT(headings), "l");
  bool written = true;
  for (size_t i = 0; i < batch->count && written; i++) {
    ifit_batch_outcome outcome = IFIT_BATCH_PENDING;
    json_t *row = ifit_record_row(batch, i, &outcome);
    body->failed |= !row;
    add_row(page, &batch->items[i], row);
    json_decref(row);
    written = ifit_sink_take(sink, body);
  }
  written = written && ifit_sink_take(sink, ifit_page_markup(page));
  ifit_page_free(page);
  return written;
}

bool ifit_write_index(const ifit_batch *batch, const ifit_sink *sink) {
  ifit_text subtitle = {0}, frame = {0};
  ifit_text_printf(&subtitle, "%zu input%s, impactfit %s", batch->count,
                   batch->count == 1 ? "" : "s", ifit_version());
  ifit_page *page = ifit_page_new(batch->title ? batch->title : "Batch", ifit_text_view(&subtitle));
  if (page) {
    add_frame(page, batch);
    ifit_page_html(page, &frame);
  }
  const char *start = ifit_text_view(&frame), *place = strstr(start, TABLE_PLACE);
  const char *rest = place && !frame.failed ? place + strlen(TABLE_PLACE) : NULL;
  const bool written =
      rest ? sink->handler(sink->context, start, (size_t)(place - start), sink->error) &&
                 write_table(batch, sink) &&
                 sink->handler(sink->context, rest, strlen(rest), sink->error)
           : ifit_no_memory(sink->error);
  ifit_page_free(page);
  ifit_text_free(&subtitle);
  ifit_text_free(&frame);
  return written;
}
