#include "report/batch/tables.h"

#include "core/escape.h"
#include "core/number.h"
#include "report/batch/spread.h"
#include "report/rounding.h"

#include <math.h>
#include <string.h>

/* On a terminal, one long path must not push every other row to the right. */
enum { WIDEST_INPUT = 48 };

/* What a row without a fit shows. */
static const ifit_fit_outline no_fit = {.model = "", .mass = NAN};
static const ifit_parameter_result no_parameter = {"", "", {NAN, {NAN, NAN}, IFIT_IS_UNSTATED}};

/* The header and the rows come from the same walk over the columns, so they cannot disagree. */
typedef struct {
  ifit_text *text;
  bool is_header;
} csv_line;

/* The column's heading is `name` and `suffix` together. */
static void add_text(const csv_line *line, const char *name, const char *suffix,
                     const char *value) {
  ifit_text heading = {0};
  if (line->is_header)
    ifit_text_printf(&heading, "%s%s", name, suffix);
  ifit_text_add(line->text, ",");
  ifit_text_csv(line->text, line->is_header ? ifit_text_view(&heading) : value);
  line->text->failed |= heading.failed;
  ifit_text_free(&heading);
}

static void add_number(const csv_line *line, const char *name, const char *suffix, double value) {
  add_text(line, name, suffix, "");
  if (!line->is_header && isfinite(value))
    ifit_text_full_number(line->text, value, 0);
}

static void add_joined(const csv_line *line, const char *name, const char *separator,
                       const char *const *items, size_t count) {
  ifit_text joined = {0};
  for (size_t i = 0; i < count; i++)
    ifit_text_join(&joined, separator, items[i]);
  add_text(line, name, "", ifit_text_view(&joined));
  line->text->failed |= joined.failed;
  ifit_text_free(&joined);
}

static void add_names(const csv_line *line, const char *name, const ifit_name_list *list) {
  add_joined(line, name, "; ", list->items, list->count);
}

static const ifit_parameter_result *find_parameter(const ifit_fit_outline *fit, const char *name) {
  const ifit_parameter_result *found = ifit_parameter_in(&fit->parameters[IFIT_PHYSICAL], name);
  if (!found)
    found = ifit_parameter_in(&fit->parameters[IFIT_BASE], name);
  if (!found)
    found = ifit_parameter_in(&fit->material, name);
  return found ? found : &no_parameter;
}

static void add_parameter(const csv_line *line, const ifit_fit_outline *fit, const char *name) {
  const ifit_parameter_result *parameter = find_parameter(fit, name);
  add_number(line, name, "", parameter->estimate.value);
  add_number(line, name, "_low", parameter->estimate.interval.low);
  add_number(line, name, "_high", parameter->estimate.interval.high);
  add_text(line, name, "_status", ifit_standing_names[parameter->estimate.standing]);
  add_text(line, name, "_unit", parameter->unit);
}

/* An exponent is the same in both forms, and gets its columns once. */
static void add_parameters(const csv_line *line, const ifit_batch_summary *summary,
                           const ifit_fit_outline *fit) {
  const ifit_name_list *physical = &summary->parameters[IFIT_PHYSICAL];
  const ifit_name_list *base = &summary->parameters[IFIT_BASE];
  for (size_t i = 0; i < physical->count; i++)
    add_parameter(line, fit, physical->items[i]);
  for (size_t i = 0; i < base->count; i++)
    if (!ifit_is_listed(physical, base->items[i]))
      add_parameter(line, fit, base->items[i]);
  for (size_t i = 0; i < summary->material.count; i++)
    if (!ifit_is_listed(physical, summary->material.items[i]))
      add_parameter(line, fit, summary->material.items[i]);
}

static double error_of(const ifit_pooled_errors *errors, const char *quantity) {
  for (size_t i = 0; i < errors->count; i++)
    if (strcmp(errors->items[i].name, quantity) == 0)
      return errors->items[i].value;
  return NAN;
}

static void add_errors(const csv_line *line, const char *prefix, const ifit_name_list *quantities,
                       const ifit_pooled_errors *errors) {
  for (size_t i = 0; i < quantities->count; i++)
    add_number(line, prefix, quantities->items[i], error_of(errors, quantities->items[i]));
}

static void add_csv_line(const csv_line *line, const ifit_batch_summary *summary,
                         const ifit_batch_row *row) {
  const ifit_fit_outline *fit = row->fit ? row->fit : &no_fit;
  ifit_text_csv(line->text, line->is_header ? "input" : row->input);
  add_text(line, "status", "", ifit_row_status_names[row->status]);
  add_text(line, "message", "", row->message);
  add_text(line, "model", "", fit->model);
  if (summary->has_comparison)
    add_names(line, "tied", &fit->tied);
  add_number(line, "mass", "", fit->mass);
  add_parameters(line, summary, fit);
  add_errors(line, "rmse_", &summary->rmse, &fit->rmse);
  add_errors(line, "validation_rmse_", &summary->validation_rmse, &fit->validation_rmse);
  add_names(line, "warnings", &fit->warnings);
  add_text(line, "folder", "", row->folder ? row->folder : "");
  add_text(line, "quality", "", ifit_grade_names[fit->quality]);
  add_joined(line, "verdict", " ", fit->verdict.items, fit->verdict.count);
  for (size_t i = 0; i < summary->scattered.count; i++) {
    const char *name = summary->scattered.items[i];
    const ifit_parameter_spread *spread = find_parameter(fit, name)->spread;
    add_number(line, name, "_spread", spread ? spread->value : NAN);
  }
  ifit_text_add(line->text, "\n");
}

void ifit_write_batch_csv(ifit_text *text, const ifit_batch_summary *summary,
                          ifit_row_source rows) {
  add_csv_line(&(csv_line){text, .is_header = true}, summary, &(ifit_batch_row){0});
  for (const ifit_batch_row *row = rows.next(rows.context); row; row = rows.next(rows.context))
    add_csv_line(&(csv_line){text}, summary, row);
}

/* A value that the data leave open is shown as "?", so that it is not taken for a finding. */
static void add_values(ifit_text *line, const ifit_parameter_list *parameters) {
  for (size_t i = 0; i < parameters->count; i++) {
    const ifit_estimate *estimate = &parameters->items[i].estimate;
    if (estimate->standing == IFIT_IS_FIXED)
      continue;
    const ifit_rounded_estimate rounded = ifit_round_estimate(estimate);
    ifit_text_printf(line, "  %s=%s", parameters->items[i].name,
                     estimate->standing == IFIT_IS_UNDETERMINED ? "?" : rounded.value);
  }
}

static void add_text_line(ifit_text *text, int input_width, const ifit_batch_row *row) {
  const ifit_fit_outline *fit = row->fit ? row->fit : &no_fit;
  ifit_text line = {0};
  ifit_text_printf(&line, "%-*s  %-7s %s%s", input_width, row->input,
                   ifit_row_status_names[row->status], fit->model, row->message);
  add_values(&line, &fit->parameters[IFIT_PHYSICAL]);
  if (fit->quality != IFIT_FITS_UNSTATED)
    ifit_text_printf(&line, "  (%s fit)", ifit_grade_names[fit->quality]);
  ifit_text_plain(text, ifit_text_view(&line));
  ifit_text_add(text, "\n");
  text->failed |= line.failed;
  ifit_text_free(&line);
}

void ifit_write_batch_text(ifit_text *text, const ifit_batch_summary *summary,
                           ifit_row_source rows) {
  const int width =
      summary->longest_input < WIDEST_INPUT ? (int)summary->longest_input : WIDEST_INPUT;
  for (const ifit_batch_row *row = rows.next(rows.context); row; row = rows.next(rows.context))
    add_text_line(text, width, row);
  ifit_write_batch_spread(text, summary);
}
