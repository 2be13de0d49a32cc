#include "report/fit/overlay.h"

#include "core/algebra.h"
#include "report/fit/forest.h"
#include "report/fit/plot.h"

#include <string.h>

/* Up to so many specimens have a colour each. */
enum { MOST_COLOURED = 8 };

/* The points of one figure are shared among its series of data. */
enum { FIGURE_POINTS = 1200, FEWEST_POINTS = 32 };

/* Of more series than MOST_APART, a sample of the lines is drawn, and the points are pooled. */
enum { MOST_APART = FIGURE_POINTS / FEWEST_POINTS, POOLED_POINTS = 3000, POOLED_LINES = 12 };

static bool is_like(const ifit_data_series *a, const ifit_data_series *b) {
  return strcmp(a->name, b->name) == 0 && strcmp(a->axis, b->axis) == 0;
}

/* How many series of fitted specimens are like this one; 0 if it is not the first of them. */
static size_t count_like(const ifit_fit_result *fit, const ifit_data_series *first) {
  size_t count = 0;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_description *description = &fit->experiments[e].description;
    for (size_t s = 0; s < description->series_count && !fit->experiments[e].validates; s++)
      if (is_like(&description->series[s], first) && count++ == 0 &&
          &description->series[s] != first)
        return 0;
  }
  return count;
}

enum { LINE, POINTS, RESIDUALS, SERIES_EACH };

static void draw_one(ifit_plot *p, size_t experiment, const ifit_data_series *data, size_t most,
                     ifit_series *series) {
  const ifit_specimens_result *specimens = &p->writer->fit->specimens;
  const ifit_specimen_result *specimen = ifit_specimen_of(specimens, experiment);
  const size_t g = specimen ? (size_t)(specimen - specimens->items) : 0;
  const bool coloured = specimen && specimens->count <= MOST_COLOURED && !p->writer->featured;
  const char *name = coloured ? ifit_specimen_title(specimens, g) : NULL;
  const ifit_residuals points = ifit_residuals_of(data, most, &p->arena);
  series[LINE] = ifit_plot_curve(p, &data->curve,
                                 coloured               ? name
                                 : specimens->count > 1 ? "a specimen's fit"
                                                        : "fit",
                                 coloured ? (int)g + 1 : 1);
  series[LINE].arrows = false;
  series[LINE].thin = true;
  series[LINE].dash = IFIT_SOLID;
  series[POINTS] = (ifit_series){IFIT_POINTS,
                                 coloured ? name : "data",
                                 coloured ? (int)g + 1 : IFIT_GREY,
                                 .count = points.count,
                                 .x = points.at,
                                 .y = points.measured,
                                 .details = {{"line", "", points.line}}};
  series[RESIDUALS] = series[POINTS];
  series[RESIDUALS].y = points.residual;
  series[RESIDUALS].panel = 1;
  series[RESIDUALS].unlisted = true;
}

/* Every `step`th series of points, as one. */
static ifit_series pooled(const ifit_series *first, size_t count, size_t step, ifit_arena *arena) {
  size_t total = 0;
  for (size_t i = 0; i < count; i++)
    total += first[i * step].count;
  double *x = IFIT_NEW(arena, double, total), *y = IFIT_NEW(arena, double, total);
  ifit_series all = {IFIT_POINTS,
                     first->label,
                     first->style,
                     first->panel,
                     .x = x,
                     .y = y,
                     .unlisted = first->unlisted};
  for (size_t i = 0; i < count && !arena->failed; i++) {
    const ifit_series *one = &first[i * step];
    ifit_copy(x + all.count, one->x, one->count);
    ifit_copy(y + all.count, one->y, one->count);
    all.count += one->count;
  }
  return all;
}

/* Leaves one series of points, one of residuals and POOLED_LINES lines. Returns their number. */
static size_t condense(ifit_series *series, size_t count, ifit_arena *arena) {
  const ifit_series points = pooled(series, count, 2, arena);
  series[1] = pooled(series + 1, count, 2, arena);
  series[0] = points;
  for (size_t i = 0; i < POOLED_LINES; i++)
    series[2 + i] = series[2 * count + i * count / POOLED_LINES];
  return 2 + POOLED_LINES;
}

static void write_caption(ifit_plot *p, size_t count, size_t points) {
  const bool specimens = p->writer->fit->specimens.count > 1;
  ifit_text_free(&p->caption);
  ifit_text_printf(&p->caption, "The %s of every %s against %s, ", p->figure.y[0].name,
                   specimens ? "specimen" : "fitted experiment", p->data->axis);
  if (count > MOST_APART)
    ifit_text_printf(&p->caption, "with the fits of %d of them.", POOLED_LINES);
  else
    ifit_text_add(&p->caption, "each with its own fit.");
  ifit_text_add(&p->caption, " Below, how far the points lie from their own fits.");
  if (count > MOST_APART && points > p->figure.most_points)
    ifit_text_printf(&p->caption, " A sample of the %zu points is drawn.", points);
}

static void plot_quantity(const ifit_report_writer *w, size_t experiment, size_t index,
                          size_t count) {
  const ifit_fit_result *fit = w->fit;
  ifit_plot p;
  ifit_plot_begin(&p, w, experiment, index);
  const bool pools = count > MOST_APART;
  const size_t each = 1 + (pools ? POOLED_POINTS - 1 : FIGURE_POINTS - 1) / count;
  p.figure.most_points = pools ? FIGURE_POINTS / 2 : each;
  ifit_series *series = IFIT_NEW(&p.arena, ifit_series, SERIES_EACH * count);
  size_t points = 0;
  for (size_t e = 0, next = 0; series && e < fit->experiment_count; e++) {
    const ifit_description *description = &fit->experiments[e].description;
    for (size_t s = 0; s < description->series_count && !fit->experiments[e].validates; s++) {
      ifit_series own[SERIES_EACH];
      if (!is_like(&description->series[s], p.data))
        continue;
      draw_one(&p, e, &description->series[s], each, own);
      points += description->series[s].count;
      /* All the lines come last, so that they lie over the points. */
      series[2 * next] = own[POINTS];
      series[2 * next + 1] = own[RESIDUALS];
      series[2 * count + next++] = own[LINE];
    }
  }
  p.figure.series = series;
  if (!p.arena.failed)
    p.figure.count = pools ? condense(series, count, &p.arena) : SERIES_EACH * count;
  p.figure.y[1] =
      (ifit_axis){p.points.is_loop ? "distance" : "residual", p.points.is_loop ? "%" : p.data->unit,
                  .centred = true, .height = 0.36};
  write_caption(&p, count, points);
  p.figure.name = ifit_figure_name(w, ifit_phrase(w->arena, "%s %s",
                                                  fit->specimens.count > 1 ? "specimens" : "all",
                                                  p.figure.name));
  ifit_plot_finish(&p);
}

void ifit_plot_together(const ifit_report_writer *w) {
  for (size_t e = 0; e < w->fit->experiment_count; e++) {
    const ifit_description *description = &w->fit->experiments[e].description;
    for (size_t s = 0; s < description->series_count && !w->fit->experiments[e].validates; s++) {
      const size_t count = count_like(w->fit, &description->series[s]);
      if (count > 0 &&
          (w->fit->specimens.count > 1 || ifit_is_against_speed(&description->series[s])))
        plot_quantity(w, e, s, count);
    }
  }
}
