#include "report/batch/spread.h"

#include "core/escape.h"
#include "report/rounding.h"
#include "report/typeset.h"

#include <math.h>

static const char left_out[] = "Poor fits and undetermined values are left out. The spread is a "
                               "standard deviation, and includes each fit's own error.";
static const char unlike_units[] = "differs with the exponent";

/* "0.0031 (5.2%)". */
static const char *told_spread(const ifit_tally_outcome *outcome, ifit_arena *arena) {
  const double share = outcome->spread.value / fabs(outcome->mean.value);
  if (!isfinite(share))
    return ifit_phrase(arena, "%.2g", outcome->spread.value);
  return ifit_phrase(arena, "%.2g (%s%%)", outcome->spread.value,
                     ifit_two_digits(arena, 100 * share));
}

#define ROW "%-16s %-9s %6s  %-11s %-25s %-18s %s"

void ifit_write_batch_spread(ifit_text *text, const ifit_batch_summary *summary) {
  ifit_arena arena = {0};
  size_t rows = 0;
  for (size_t i = 0; i < summary->spread.count; i++) {
    const ifit_parameter_tally *tally = &summary->spread.items[i];
    ifit_tally_outcome outcome;
    if (!ifit_tally_result(tally, summary->level, &outcome))
      continue;
    if (rows++ == 0)
      ifit_text_printf(text, "\n" ROW "\n", "law", "parameter", "inputs", "mean",
                       "interval of the mean", "spread", "unit");
    const ifit_rounded_estimate mean = ifit_round_estimate(&outcome.mean);
    ifit_text_plain(text, ifit_phrase(&arena, ROW, tally->model, tally->name,
                                      ifit_phrase(&arena, "%zu", tally->count), mean.value,
                                      mean.interval, told_spread(&outcome, &arena),
                                      tally->units_differ ? unlike_units : tally->unit));
    ifit_text_add(text, "\n");
  }
  if (rows > 0)
    ifit_text_printf(text, "%s\n", left_out);
  text->failed |= arena.failed;
  ifit_arena_free(&arena);
}

void ifit_add_batch_spread(ifit_page *page, const ifit_batch_summary *summary) {
  static const char *const headings[] = {
      "Law", "Parameter", "Inputs", "Mean", "Interval of the mean", "Spread", "Unit"};
  ifit_arena arena = {0};
  size_t rows = 0;
  for (size_t i = 0; i < summary->spread.count; i++) {
    const ifit_parameter_tally *tally = &summary->spread.items[i];
    ifit_tally_outcome outcome;
    if (!ifit_tally_result(tally, summary->level, &outcome))
      continue;
    if (rows++ == 0)
      ifit_page_table(page, headings, IFIT_COUNT(headings), "llrrlrl");
    const ifit_rounded_estimate mean = ifit_round_estimate(&outcome.mean);
    ifit_page_cell(page, "%s", tally->model);
    ifit_typeset_symbols(ifit_page_markup_cell(page), tally->name, IFIT_AS_HTML);
    ifit_page_cell(page, "%zu", tally->count);
    ifit_typeset_number(ifit_page_markup_cell(page), mean.value, IFIT_AS_HTML);
    ifit_typeset_number(ifit_page_markup_cell(page), mean.interval, IFIT_AS_HTML);
    ifit_typeset_number(ifit_page_markup_cell(page), told_spread(&outcome, &arena), IFIT_AS_HTML);
    (tally->units_differ ? ifit_typeset_text : ifit_typeset_unit)(
        ifit_page_markup_cell(page), tally->units_differ ? unlike_units : tally->unit,
        IFIT_AS_HTML);
  }
  if (rows > 0)
    ifit_page_note(page, "%s", left_out);
  ifit_page_markup(page)->failed |= arena.failed;
  ifit_arena_free(&arena);
}
