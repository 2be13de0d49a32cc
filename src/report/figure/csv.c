#include "report/figure/csv.h"

#include "core/escape.h"
#include "core/number.h"

#include <math.h>
#include <string.h>

enum { LONGEST_WHOLE = 50000, MOST_EXTRAS = 24 };

/* Columns that only some series fill. */
typedef struct {
  size_t count;
  ifit_detail of[MOST_EXTRAS];
} extras;

static void add_heading(ifit_text *text, const char *name, const char *unit) {
  ifit_text heading = {0};
  ifit_text_add(&heading, name ? name : "");
  if (unit && *unit)
    ifit_text_printf(&heading, " (%s)", unit);
  ifit_text_csv(text, ifit_text_view(&heading));
  text->failed |= heading.failed;
  ifit_text_free(&heading);
}

static const ifit_detail *find(const ifit_detail *details, size_t count,
                               const ifit_detail *wanted) {
  for (const ifit_detail *d = details; d < details + count; d++)
    if (d->values && strcmp(d->name, wanted->name) == 0)
      return d;
  return NULL;
}

static extras extras_of(const ifit_figure *figure, const ifit_series *s) {
  extras e = {5,
              {{"spread", NULL, s->spread},
               {"low", NULL, s->low},
               {"high", NULL, s->high},
               {"x spread", figure->x.unit, s->x_spread},
               {"step end", figure->x.unit, s->mark == IFIT_STEPS && s->x ? s->x + 1 : NULL}}};
  for (size_t i = 0; i < IFIT_MOST_DETAILS; i++)
    e.of[e.count++] = s->details[i];
  return e;
}

static void add_cell(ifit_text *text, const double *values, size_t index) {
  ifit_text_add(text, ",");
  if (!values || !isfinite(values[index]))
    return;
  /* A large number that differs little from the first, as a clock's time does, needs all its
   * digits. */
  const double largest_rounded = 1e5, little = 0.5, size = fabs(values[index]);
  if (size < largest_rounded || fabs(values[index] - values[0]) > little * size)
    ifit_text_number(text, values[index]);
  else
    ifit_text_full_number(text, values[index], 1e-15);
}

static void add_series(ifit_text *text, const ifit_drawing *d, size_t series,
                       const extras *columns) {
  const ifit_series *s = &d->figure->series[series];
  const ifit_thinned *t = &d->traces[series];
  const extras own = extras_of(d->figure, s);
  const double *values[MOST_EXTRAS];
  for (size_t c = 0; c < columns->count; c++) {
    const ifit_detail *found = find(own.of, own.count, &columns->of[c]);
    values[c] = found ? found->values : NULL;
  }
  ifit_text start = {0};
  const char *unlabelled = s->mark == IFIT_LEVEL || s->mark == IFIT_UPRIGHT ? "reference" : "";
  ifit_text_csv(&start, s->label ? s->label : unlabelled);
  ifit_text_add(&start, ",");
  add_heading(&start, d->figure->y[s->panel].name, d->figure->y[s->panel].unit);
  for (size_t i = 0; i < t->count; i++) {
    if (t->count > LONGEST_WHOLE && !t->kept[i])
      continue;
    ifit_text_add(text, ifit_text_view(&start));
    add_cell(text, s->x, i);
    add_cell(text, s->y, i);
    for (size_t c = 0; c < columns->count; c++)
      add_cell(text, values[c], i);
    ifit_text_add(text, "\n");
  }
  text->failed |= start.failed;
  ifit_text_free(&start);
}

void ifit_write_figure_csv(ifit_text *text, const ifit_drawing *d) {
  const ifit_figure *figure = d->figure;
  extras columns = {0};
  for (size_t i = 0; i < figure->count; i++) {
    const extras own = extras_of(figure, &figure->series[i]);
    for (const ifit_detail *e = own.of; e < own.of + own.count; e++)
      if (e->values && columns.count < MOST_EXTRAS && !find(columns.of, columns.count, e))
        columns.of[columns.count++] = *e;
  }
  ifit_text_add(text, "series,quantity,");
  add_heading(text, figure->x.name, figure->x.unit);
  ifit_text_add(text, ",value");
  for (size_t c = 0; c < columns.count; c++) {
    ifit_text_add(text, ",");
    add_heading(text, columns.of[c].name, columns.of[c].unit);
  }
  ifit_text_add(text, "\n");
  for (size_t i = 0; i < figure->count; i++)
    if (d->traces[i].count > 0)
      add_series(text, d, i, &columns);
}
