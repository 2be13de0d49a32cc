#include "report/fit/forest.h"

#include "core/files.h"
#include "result/residuals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Beyond so many, rows are put in order of value and lose their names. A panel of the usual height
 * has room for ROWS_A_PANEL names. */
enum { MOST_NAMED = 30, ROWS_A_PANEL = 12, TYPICAL_STYLE = 1 };

const char *ifit_specimen_title(const ifit_specimens_result *specimens, size_t index) {
  const char *whole = specimens->items[index].name, *name = ifit_base_name(whole);
  for (size_t g = 0; g < specimens->count && name != whole; g++)
    if (g != index && strcmp(ifit_base_name(specimens->items[g].name), name) == 0)
      return whole;
  return strchr(name, '.') ? name : whole;
}

const ifit_parameter_result *ifit_own_parameter(const ifit_specimen_result *specimen,
                                                const char *name) {
  const ifit_parameter_result *found =
      ifit_parameter_in(&specimen->parameters[IFIT_PHYSICAL], name);
  found = found ? found : ifit_parameter_in(&specimen->parameters[IFIT_BASE], name);
  return found ? found : ifit_parameter_in(&specimen->material, name);
}

typedef struct {
  const char *name;
  size_t index;
  ifit_estimate estimate;
} row;

static int by_value(const void *left, const void *right) {
  const row *a = left, *b = right;
  if (a->estimate.value != b->estimate.value)
    return a->estimate.value < b->estimate.value ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

/* From the bottom up. Returns their number. */
static size_t list_rows(const ifit_specimens_result *specimens, const char *name, row *rows) {
  size_t count = 0;
  for (size_t g = specimens->count; g-- > 0;) {
    const ifit_parameter_result *own = ifit_own_parameter(&specimens->items[g], name);
    if (own && isfinite(own->estimate.value))
      rows[count++] = (row){ifit_specimen_title(specimens, g), g, own->estimate};
  }
  if (count > MOST_NAMED)
    qsort(rows, count, sizeof *rows, by_value);
  return count;
}

static const char *caption_of(const ifit_report_writer *w, const ifit_parameter_result *typical,
                              const row *rows, size_t count) {
  ifit_text text = {0};
  ifit_text_printf(&text, "Each specimen's %s, with its %g%% interval.", typical->name,
                   100 * w->fit->level);
  if (count > MOST_NAMED)
    ifit_text_printf(&text, " They run in order from %s to %s.", rows->name, rows[count - 1].name);
  if (typical->spread)
    ifit_text_add(&text, " The upright lines are the typical value and the ends of its interval.");
  return ifit_keep(w->arena, &text);
}

void ifit_plot_forest(const ifit_report_writer *w, const ifit_parameter_result *typical) {
  const size_t most = w->fit->specimens.count;
  row *rows = IFIT_NEW(w->arena, row, most);
  const char **names = IFIT_NEW(w->arena, const char *, most);
  /* A bar is its two ends and a gap. */
  double *values = IFIT_NEW(w->arena, double, 2 * most),
         *bars = IFIT_NEW(w->arena, double, 6 * most);
  const size_t count = w->arena->failed ? 0 : list_rows(&w->fit->specimens, typical->name, rows);
  if (count == 0)
    return;
  double *places = values + count, *bar_places = bars + 3 * count;
  for (size_t i = 0; i < count; i++) {
    const bool open = rows[i].estimate.standing == IFIT_IS_UNDETERMINED;
    names[i] = rows[i].name;
    values[i] = rows[i].estimate.value;
    places[i] = bar_places[3 * i] = bar_places[3 * i + 1] = (double)i + 1;
    bars[3 * i] = open ? NAN : ifit_finite_or_nan(rows[i].estimate.interval.low);
    bars[3 * i + 1] = open ? NAN : ifit_finite_or_nan(rows[i].estimate.interval.high);
    bars[3 * i + 2] = bar_places[3 * i + 2] = NAN;
  }
  const ifit_estimate *centre = &typical->estimate;
  const double ends[] = {ifit_finite_or_nan(centre->interval.low),
                         ifit_finite_or_nan(centre->interval.high)};
  const bool named = count <= MOST_NAMED;
  const ifit_series series[] = {
      {IFIT_LINE, "specimens", .count = 3 * count, .x = bars, .y = bar_places, .thin = !named,
       .unlisted = true},
      {IFIT_POINTS, "specimens", .count = count, .x = values, .y = places},
      {IFIT_UPRIGHT, "typical", TYPICAL_STYLE, .count = 1, .x = &centre->value, .dash = IFIT_SOLID},
      {IFIT_UPRIGHT, "its interval", TYPICAL_STYLE, .count = 2, .x = ends, .dash = IFIT_DASHED}};
  ifit_page_figure(
      w->page,
      &(ifit_figure){ifit_figure_name(w, ifit_phrase(w->arena, "forest %s", typical->name)),
                     caption_of(w, typical, rows, count),
                     .x = {typical->name, typical->unit, IFIT_LOG_IF_WIDE, .symbolic = true},
                     .y = {{named ? "specimen" : "specimens in order", .whole = true, .low = 0.4,
                            .high = (double)count + 0.6, .names = named ? names : NULL,
                            .height = named ? fmax(0.6, (double)count / ROWS_A_PANEL) : 1.8}},
                     .series = series, .count = typical->spread ? IFIT_COUNT(series) : 2});
}
