#include "report/fit/plot.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { VALIDATION_STYLE = 2 };

/* A record of more points is drawn as a line, so that thinning keeps its shape. */
enum { LONG_RECORD = 400 };

void ifit_plot_add(ifit_plot *p, ifit_series series) {
  if (series.count > 0 && p->figure.count < IFIT_MOST_SERIES && !p->arena.failed)
    p->series[p->figure.count++] = series;
}

static void begin_caption(ifit_plot *p, const char *subject, size_t series) {
  const ifit_description *description = &p->experiment->description;
  /* A record of several impacts has one series for each. */
  const ifit_pulse_details *pulse = description->pulse;
  const double speed =
      pulse && series < pulse->count ? pulse->impacts[series].speed : description->speed;
  ifit_text_printf(&p->caption, "%s against %s", subject, p->data->axis);
  if (!p->caption.failed && *p->caption.data >= 'a' && *p->caption.data <= 'z')
    *p->caption.data += 'A' - 'a';
  if (isfinite(speed))
    ifit_text_printf(&p->caption, " at %s", ifit_amount(p->writer, speed, 4, "m/s"));
  ifit_text_printf(&p->caption, ", from %s%s.", ifit_experiment_title(p->writer, p->experiment),
                   p->experiment->validates ? " (validation data, not fitted)" : "");
}

void ifit_plot_begin(ifit_plot *p, const ifit_report_writer *w, size_t experiment, size_t series) {
  const ifit_data_series *data = &w->fit->experiments[experiment].description.series[series];
  *p = (ifit_plot){w, &w->fit->experiments[experiment], data,
                   .is_trajectory =
                       strcmp(data->name, "position") == 0 || strcmp(data->name, "approach") == 0};
  p->points = ifit_residuals_of(data, SIZE_MAX, &p->arena);
  const bool is_cor = strcmp(data->name, "cor") == 0, by_speed = p->points.by_speed;
  const char *name = ifit_words(w->arena, data->name);
  p->figure = (ifit_figure){
      name,
      .width = p->is_trajectory ? IFIT_FULL_WIDTH : IFIT_HALF_WIDTH,
      .x = {data->axis, data->axis_unit, by_speed ? IFIT_LOG_IF_WIDE : IFIT_LINEAR_AXIS},
      .y = {{is_cor ? "coefficient of restitution" : name, data->unit,
             by_speed && !is_cor ? IFIT_LOG_IF_WIDE : IFIT_LINEAR_AXIS,
             .least_span = by_speed ? 0.01 : 0}},
      .series = p->series,
      .most_points = p->is_trajectory ? w->most_points / 2 : w->most_points};
  begin_caption(p, is_cor ? "Restitution" : name, series);
}

void ifit_plot_finish(ifit_plot *p) {
  p->figure.caption = ifit_keep(p->writer->arena, &p->caption);
  ifit_page_figure(p->writer->page, &p->figure);
  p->writer->arena->failed |= p->arena.failed;
  ifit_arena_free(&p->arena);
}

static ifit_series measured_series(const ifit_plot *p) {
  const ifit_residuals *points = &p->points;
  const bool validates = p->experiment->validates;
  /* Impacts, loops and trajectories have gaps between their points. */
  const bool continuous = !points->by_speed && !points->is_loop && !p->is_trajectory;
  return (ifit_series){continuous && points->count > LONG_RECORD ? IFIT_LINE : IFIT_POINTS,
                       validates ? "validation data" : "data",
                       validates ? VALIDATION_STYLE : IFIT_INK,
                       .count = points->count,
                       .x = points->at,
                       .y = points->measured,
                       .spread = points->sd,
                       .x_spread = points->at_sd,
                       .dash = IFIT_SOLID,
                       .hollow = validates,
                       .thin = true,
                       .details = {{"fitted", p->data->unit, points->fitted},
                                   {"mass", "kg", points->mass},
                                   {"gravity", "m/s^2", points->gravity},
                                   {"line", "", points->line}}};
}

bool ifit_plot_has_loops(const ifit_plot *p) {
  return strcmp(p->figure.x.name, "displacement") == 0;
}

ifit_series ifit_plot_curve(ifit_plot *p, const ifit_law_curve *curve, const char *label,
                            int style) {
  const bool crowded = ifit_has_many_cycles(&p->experiment->description);
  return (ifit_series){IFIT_LINE,
                       label,
                       style,
                       .count = curve->count,
                       .x = ifit_finite_copy(curve->at, curve->count, &p->arena),
                       .y = ifit_finite_copy(curve->value, curve->count, &p->arena),
                       .thin = crowded,
                       .arrows = ifit_plot_has_loops(p) && !crowded};
}

/* Adds a series in the upper panel, and its residuals in the lower. */
static void add_with_residuals(ifit_plot *p, ifit_series series, const double *residuals) {
  ifit_plot_add(p, series);
  series.panel = 1;
  series.unlisted = true;
  series.y = residuals;
  series.x_spread = NULL;
  series.details[0].values = NULL;
  ifit_plot_add(p, series);
}

/* Adds the points for which `chosen` is `wanted`. */
static void add_part(ifit_plot *p, ifit_series series, const bool *chosen, bool wanted) {
  double *values = IFIT_NEW(&p->arena, double, series.count),
         *residuals = IFIT_NEW(&p->arena, double, series.count);
  bool any = false;
  for (size_t i = 0; i < series.count && !p->arena.failed; i++) {
    values[i] = chosen[i] == wanted ? p->points.measured[i] : NAN;
    residuals[i] = chosen[i] == wanted ? p->points.residual[i] : NAN;
    any |= chosen[i] == wanted;
  }
  series.y = values;
  if (any)
    add_with_residuals(p, series, residuals);
}

static void add_with_outliers(ifit_plot *p, ifit_series usual, const bool *outliers, size_t count) {
  ifit_series ignored = usual;
  ignored.label = "set aside";
  ignored.style = IFIT_GREY;
  ignored.crossed = ignored.secondary = true;
  ifit_text_printf(&p->caption,
                   " The robust loss all but ignores %zu point%s more than %d deviations from "
                   "the fit; any on the frame lie beyond it.",
                   count, count == 1 ? "" : "s", IFIT_OUTLIER_DEVIATIONS);
  add_part(p, usual, outliers, false);
  add_part(p, ignored, outliers, true);
}

/* Unloading begins after the deepest point. `unloads` starts all false. */
static void add_branches(ifit_plot *p, ifit_series loading, bool *unloads) {
  const ifit_residuals *points = &p->points;
  size_t deepest = 0;
  for (size_t i = 0; i < points->count; i++)
    if (points->at[i] > points->at[deepest])
      deepest = i;
  for (size_t i = deepest + 1; i < points->count; i++)
    unloads[i] = true;
  ifit_series unloading = loading;
  loading.label = p->experiment->validates ? "validation, loading" : "loading";
  loading.hollow = false;
  unloading.label = "unloading";
  unloading.hollow = true;
  add_part(p, loading, unloads, false);
  add_part(p, unloading, unloads, true);
}

void ifit_plot_measurements(ifit_plot *p) {
  const ifit_residuals *points = &p->points;
  const ifit_series series = measured_series(p);
  if (series.mark == IFIT_POINTS && points->count > p->figure.most_points)
    ifit_text_printf(&p->caption,
                     " The %zu points are thinned where they crowd, and their extremes are kept.",
                     points->count);
  bool *marked = IFIT_NEW(&p->arena, bool, points->count);
  if (!marked)
    return;
  const size_t outliers =
      ifit_find_outliers(p->writer->fit, p->experiment, points, marked, &p->arena);
  if (outliers > 0)
    add_with_outliers(p, series, marked, outliers);
  else if (points->is_loop)
    add_branches(p, series, marked);
  else
    add_with_residuals(p, series, points->residual);
}
