#include "report/batch/index.h"

#include "core/escape.h"
#include "report/batch/spread.h"
#include "report/page.h"
#include "report/rounding.h"
#include "report/typeset.h"
#include "result/folder.h"

#include <math.h>
#include <string.h>

/* Marks where the table goes. Users' text is escaped, so this can stand nowhere else on the page.
 */
#define TABLE_PLACE "<!-- table -->"

static const char *const headings[] = {"Input",      "Status",    "Law",
                                       "Parameters", "RMS error", "Files"};

static void warn_of_rows(ifit_page *page, const ifit_batch_summary *summary, size_t count,
                         const char *what, const char *advice) {
  if (count == 0)
    return;
  ifit_text message = {0};
  ifit_text_printf(&message, "%zu of %zu inputs %s.", count, summary->count, what);
  ifit_page_warning(page, ifit_text_view(&message), advice);
  ifit_text_free(&message);
}

/* The whole page, with TABLE_PLACE for its table. */
static void write_frame(ifit_text *frame, const ifit_batch_summary *summary) {
  ifit_text subtitle = {0};
  ifit_text_printf(&subtitle, "%zu input%s, impactfit %s", summary->count,
                   summary->count == 1 ? "" : "s", ifit_version());
  ifit_page *page =
      ifit_page_new(summary->title ? summary->title : "Batch", ifit_text_view(&subtitle));
  ifit_text_free(&subtitle);
  if (!page)
    return;
  warn_of_rows(page, summary, summary->by_status[IFIT_ROW_FAILED], "failed",
               "Mend what their rows name, and run the same command again.");
  warn_of_rows(page, summary, summary->poor, "are fitted poorly",
               "Do not rely on their parameters. Their verdicts say what the law misses.");
  warn_of_rows(page, summary, summary->by_status[IFIT_ROW_PENDING], "are not fitted yet",
               "Run the same command again to resume.");
  ifit_add_batch_spread(page, summary);
  ifit_text_add(ifit_page_markup(page), "<p>All numbers, in full: <a href=\"" IFIT_SUMMARY_FILE
                                        "\">" IFIT_SUMMARY_FILE "</a>.</p>\n" TABLE_PLACE);
  ifit_page_note(page,
                 "Values are SI, with their %g%% intervals in brackets. Fixed parameters are "
                 "left out. Without a mass, parameters are per kilogram.",
                 100 * (summary->level > 0 ? summary->level : IFIT_DEFAULT_LEVEL));
  ifit_page_html(page, frame);
  ifit_page_free(page);
}

/* Only an interval with both ends is shown. */
static void add_interval(ifit_text *cell, ifit_rounded_estimate rounded) {
  char *joint = strstr(rounded.interval, " to ");
  if (!joint)
    return;
  *joint = '\0';
  ifit_typeset_number(cell, rounded.interval, IFIT_AS_HTML);
  ifit_text_add(cell, " to ");
  ifit_typeset_number(cell, joint + strlen(" to "), IFIT_AS_HTML);
}

static void add_parameter(ifit_text *cell, const ifit_parameter_result *parameter) {
  const ifit_standing standing = parameter->estimate.standing;
  if (standing == IFIT_IS_FIXED)
    return;
  ifit_text_add(cell, "<div>");
  ifit_typeset_symbols(cell, parameter->name, IFIT_AS_HTML);
  if (standing == IFIT_IS_UNDETERMINED) {
    ifit_text_add(cell, " <span class=\"note\">undetermined</span></div>");
    return;
  }
  const ifit_rounded_estimate rounded = ifit_round_estimate(&parameter->estimate);
  ifit_text_add(cell, " = ");
  ifit_typeset_number(cell, rounded.value, IFIT_AS_HTML);
  ifit_text_add(cell, " ");
  ifit_typeset_unit(cell, parameter->unit, IFIT_AS_HTML);
  ifit_text_add(cell, " <span class=\"note\" style=\"display:inline-block\">(");
  add_interval(cell, rounded);
  ifit_text_add(cell, standing == IFIT_IS_AT_BOUND ? ", at a bound" : "");
  ifit_text_add(cell, ")</span></div>");
}

static void add_errors(ifit_text *cell, const ifit_pooled_errors *errors, const char *remark) {
  for (size_t i = 0; i < errors->count; i++) {
    ifit_text_add(cell, "<div>");
    ifit_text_markup(cell, errors->items[i].name);
    if (isfinite(errors->items[i].value))
      ifit_text_printf(cell, "&nbsp;%.3g%s</div>", errors->items[i].value, remark);
    else
      ifit_text_add(cell, " not predicted</div>");
  }
}

static void add_note(ifit_text *cell, const char *lead, const ifit_name_list *names) {
  if (names->count == 0)
    return;
  ifit_text_printf(cell, "<div class=\"note\">%s", lead);
  for (size_t i = 0; i < names->count; i++) {
    ifit_text_add(cell, i > 0 ? "; " : "");
    ifit_text_markup(cell, names->items[i]);
  }
  ifit_text_add(cell, "</div>");
}

static void add_verdict(ifit_text *cell, const ifit_fit_outline *fit) {
  if (fit->quality == IFIT_FITS_UNSTATED)
    return;
  ifit_text_printf(cell, "<details><summary%s>%s fit</summary>",
                   fit->quality == IFIT_FITS_POORLY ? " style=\"font-weight:bold\"" : "",
                   ifit_grade_names[fit->quality]);
  for (size_t i = 0; i < fit->verdict.count; i++) {
    ifit_text_add(cell, "<div class=\"note\" style=\"white-space:normal;min-width:16em\">");
    ifit_text_markup(cell, fit->verdict.items[i]);
    ifit_text_add(cell, "</div>");
  }
  ifit_text_add(cell, "</details>");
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

static void add_row(ifit_page *page, const ifit_batch_row *row) {
  static const ifit_fit_outline no_fit = {.model = ""};
  const ifit_fit_outline *fit = row->fit ? row->fit : &no_fit;
  ifit_text *cell = ifit_page_markup_cell(page);
  ifit_text_add(cell, "<div style=\"min-width:9em\">");
  ifit_text_markup(cell, row->input);
  ifit_text_add(cell, "</div>");

  cell = ifit_page_markup_cell(page);
  ifit_text_add(cell, ifit_row_status_names[row->status]);
  add_note(cell, "", &fit->warnings);

  cell = ifit_page_markup_cell(page);
  ifit_text_markup(cell, fit->model);
  add_note(cell, "tied with ", &fit->tied);
  add_verdict(cell, fit);

  cell = ifit_page_markup_cell(page);
  ifit_text_markup(cell, row->message);
  for (size_t i = 0; i < fit->parameters[IFIT_PHYSICAL].count; i++)
    add_parameter(cell, &fit->parameters[IFIT_PHYSICAL].items[i]);
  for (size_t i = 0; i < fit->material.count; i++)
    if (!ifit_parameter_in(&fit->parameters[IFIT_PHYSICAL], fit->material.items[i].name))
      add_parameter(cell, &fit->material.items[i]);

  cell = ifit_page_markup_cell(page);
  add_errors(cell, &fit->rmse, "");
  add_errors(cell, &fit->validation_rmse, " (validation)");

  cell = ifit_page_markup_cell(page);
  if (row->folder)
    add_links(cell, row->folder);
}

static void move_text(ifit_text *to, ifit_text *from) {
  ifit_text_add(to, ifit_text_view(from));
  to->failed |= from->failed;
  ifit_text_free(from);
}

/* The table grows in a page of its own, which is emptied after each row. */
static void add_table(ifit_text *text, ifit_row_source rows) {
  ifit_page *page = ifit_page_new("", NULL);
  if (!page) {
    text->failed = true;
    return;
  }
  ifit_text *body = ifit_page_markup(page);
  ifit_page_table(page, headings, IFIT_COUNT(headings), "l");
  for (const ifit_batch_row *row = rows.next(rows.context); row; row = rows.next(rows.context)) {
    add_row(page, row);
    move_text(text, body);
  }
  move_text(text, ifit_page_markup(page)); /* which closes the table */
  ifit_page_free(page);
}

void ifit_write_batch_index(ifit_text *text, const ifit_batch_summary *summary,
                            ifit_row_source rows) {
  ifit_text frame = {0};
  write_frame(&frame, summary);
  const char *start = ifit_text_view(&frame), *place = strstr(start, TABLE_PLACE);
  if (place && !frame.failed) {
    ifit_text_append(text, start, (size_t)(place - start));
    add_table(text, rows);
    ifit_text_add(text, place + strlen(TABLE_PLACE));
  } else {
    text->failed = true;
  }
  ifit_text_free(&frame);
}
