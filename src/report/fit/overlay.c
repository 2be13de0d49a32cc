#include "report/fit/overlay.h"

#include "report/fit/forest.h"
#include "report/fit/plot.h"

#include <math.h>
#include <string.h>

/* Up to MOST_COLOURED have a colour each, and up to MOST_ALONE figures of their own. Of more, only
 * the WORST_ALONE with the largest errors do. */
enum { MOST_COLOURED = 8, MOST_ALONE = 12, WORST_ALONE = 3 };

/* The points of one figure are shared among its specimens. */
enum { FIGURE_POINTS = 1200, FEWEST_POINTS = 32 };

bool ifit_has_many_specimens(const ifit_fit_result *fit) {
  return fit->specimens.count > MOST_ALONE;
}

static double error_of(const ifit_experiment_result *experiment) {
  const ifit_description *description = &experiment->description;
  if (description->rmse_count == 0 || experiment->validates)
    return 0;
  return isfinite(description->rmse->value) ? description->rmse->value : INFINITY;
}

bool ifit_is_drawn_alone(const ifit_report_writer *w, size_t experiment) {
  const ifit_fit_result *fit = w->fit;
  if (fit->specimens.count < 2 || fit->experiments[experiment].validates)
    return true;
  if (!ifit_has_many_specimens(fit) || fit != w->result->fits)
    return fit == w->result->fits;
  const double own = error_of(&fit->experiments[experiment]);
  size_t worse = 0;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const double other = error_of(&fit->experiments[e]);
    worse += other > own || (other == own && e < experiment);
  }
  return worse < WORST_ALONE;
}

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

static void draw_specimen(ifit_plot *p, size_t experiment, const ifit_data_series *data,
                          ifit_series *series) {
  const ifit_specimens_result *specimens = &p->writer->fit->specimens;
  const ifit_specimen_result *specimen = ifit_specimen_of(specimens, experiment);
  const size_t g = specimen ? (size_t)(specimen - specimens->items) : 0;
  const bool coloured = specimens->count <= MOST_COLOURED;
  const char *name = ifit_specimen_title(specimens, g);
  const ifit_residuals points = ifit_residuals_of(data, p->figure.most_points, &p->arena);
  series[LINE] = ifit_plot_curve(p, &data->curve, coloured ? name : "each specimen's fit",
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

static void plot_quantity(const ifit_report_writer *w, size_t experiment, size_t index,
                          size_t count) {
  const ifit_fit_result *fit = w->fit;
  ifit_plot p;
  ifit_plot_begin(&p, w, experiment, index);
  p.figure.most_points = (size_t)fmax(FEWEST_POINTS, FIGURE_POINTS / (double)count);
  ifit_series *series = IFIT_NEW(&p.arena, ifit_series, SERIES_EACH * count);
  for (size_t e = 0, next = 0; series && e < fit->experiment_count; e++) {
    const ifit_description *description = &fit->experiments[e].description;
    for (size_t s = 0; s < description->series_count && !fit->experiments[e].validates; s++) {
      ifit_series own[SERIES_EACH];
      if (!is_like(&description->series[s], p.data))
        continue;
      draw_specimen(&p, e, &description->series[s], own);
      /* All the lines come last, so that they lie over the points. */
      series[2 * next] = own[POINTS];
      series[2 * next + 1] = own[RESIDUALS];
      series[2 * count + next++] = own[LINE];
    }
  }
  p.figure.series = series;
  p.figure.count = p.arena.failed ? 0 : SERIES_EACH * count;
  p.figure.y[1] =
      (ifit_axis){p.points.is_loop ? "distance" : "residual", p.points.is_loop ? "%" : p.data->unit,
                  .centred = true, .height = 0.36};
  ifit_text_free(&p.caption);
  ifit_text_printf(&p.caption,
                   "The %s of every specimen against %s, each with its own fit. Below, how far the "
                   "points lie from those.",
                   p.figure.y[0].name, p.data->axis);
  p.figure.name = ifit_figure_name(w, ifit_phrase(w->arena, "specimens %s", p.figure.name));
  ifit_plot_finish(&p);
}

void ifit_plot_all_specimens(const ifit_report_writer *w) {
  for (size_t e = 0; e < w->fit->experiment_count; e++) {
    const ifit_description *description = &w->fit->experiments[e].description;
    for (size_t s = 0; s < description->series_count && !w->fit->experiments[e].validates; s++) {
      const size_t count = count_like(w->fit, &description->series[s]);
      if (count > 0)
        plot_quantity(w, e, s, count);
    }
  }
}
