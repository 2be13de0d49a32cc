#include "report/suggestion.h"

#include "core/escape.h"

#include <math.h>

/* Wide enough for two predictions, as in "0.0001234 / 0.0001234". */
enum { COLUMN = 21 };

static void write_quantity(ifit_text *text, const ifit_measured_quantity *quantity) {
  if (quantity->relative)
    ifit_text_printf(text, "%s (noise %.2g%%)", quantity->name, 100 * quantity->noise);
  else
    ifit_text_printf(text, "%s (noise %.2g%s%s)", quantity->name, quantity->noise,
                     *quantity->unit ? " " : "", quantity->unit);
}

static void write_goal(ifit_text *text, const ifit_suggestion *suggestion) {
  ifit_text_add(text, suggestion->goal == IFIT_SEPARATE ? "To separate "
                                                        : "To narrow the parameters of ");
  for (size_t i = 0; i < suggestion->law_count; i++) {
    ifit_text_add(text, i > 0 ? " from " : "");
    ifit_text_plain(text, suggestion->laws[i]);
  }
  ifit_text_add(text, ", measure ");
  for (size_t i = 0; i < suggestion->quantity_count; i++) {
    if (i > 0)
      ifit_text_add(text, i + 1 < suggestion->quantity_count ? ", " : " and ");
    write_quantity(text, &suggestion->quantities[i]);
  }
  ifit_text_add(text, " at:\n");
}

/* Moves on to the column after the one that began at `start`. Returns where that begins. */
static size_t next_column(ifit_text *text, size_t start) {
  ifit_text_printf(text, " %*s", (int)fmax(0, (double)start + COLUMN - (double)text->length), "");
  return text->length;
}

static void write_heading(ifit_text *text, const ifit_suggestion *suggestion) {
  ifit_text_printf(text, "\n%-12s %-8s ", "speed (m/s)", "impacts" /* not the kind */);
  size_t start = text->length;
  for (size_t i = 0; i < suggestion->quantity_count; i++) {
    if (i > 0)
      start = next_column(text, start);
    ifit_text_add(text, suggestion->quantities[i].name);
  }
  ifit_text_add(text, "\n");
}

static void write_predictions(ifit_text *text, ifit_list by_law) {
  for (size_t i = 0; i < by_law.count; i++) {
    ifit_text_add(text, i > 0 ? " / " : "");
    if (isfinite(by_law.values[i]))
      ifit_text_printf(text, "%.4g", by_law.values[i]);
    else
      ifit_text_add(text, "unknown");
  }
}

static void write_impact(ifit_text *text, const ifit_suggested_impact *impact) {
  ifit_text_printf(text, "%-12.6g %-8zu ", impact->speed, impact->repeats);
  size_t start = text->length;
  for (size_t i = 0; i < impact->quantity_count; i++) {
    if (i > 0)
      start = next_column(text, start);
    write_predictions(text, impact->predicted[i].values);
  }
  ifit_text_add(text, "\n");
}

static void write_widths(ifit_text *text, const ifit_narrowing *best, const ifit_narrowing *even) {
  ifit_text_printf(text, "\n%-12s %10s %14s\n", "parameter", "width left", "if spread out");
  for (size_t i = 0; i < best->count; i++)
    ifit_text_printf(text, "%-12s %9.3g%% %13.3g%%\n", best->widths[i].name,
                     100 * best->widths[i].value, 100 * even->widths[i].value);
}

void ifit_write_suggestion(const ifit_suggestion *suggestion, ifit_text *text) {
  write_goal(text, suggestion);
  write_heading(text, suggestion);
  for (size_t i = 0; i < suggestion->impact_count; i++)
    write_impact(text, &suggestion->impacts[i]);
  if (suggestion->goal == IFIT_NARROW)
    write_widths(text, suggestion->expected.narrowing, suggestion->evenly_spread.narrowing);
  ifit_text_add(text, "\n");
  for (size_t i = 0; i < suggestion->advice_count; i++) {
    ifit_text_plain(text, suggestion->advice[i]);
    ifit_text_add(text, "\n");
  }
}
