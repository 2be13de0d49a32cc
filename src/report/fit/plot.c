#include "report/fit/plot.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { VALIDATION = 2, LONG_RECORD = 400 };

const json_t *ifit_stored_quantity(const json_t *fit, size_t experiment, size_t quantity) {
  const json_t *part = json_array_get(json_object_get(fit, "experiments"), experiment);
  return json_array_get(json_object_get(part, "quantities"), quantity);
}

void ifit_plot_add(ifit_plot *p, ifit_series series) {
  if (series.count > 0 && p->figure.count < IFIT_MOST_SERIES && !p->arena.failed)
    p->series[p->figure.count++] = series;
}

void ifit_plot_begin(ifit_plot *p, ifit_chapter *c, size_t experiment, size_t quantity) {
  *p = (ifit_plot){c, json_array_get(json_object_get(c->fit, "experiments"), experiment),
                   ifit_stored_quantity(c->fit, experiment, quantity)};
  const ifit_readings *q = &p->q;
  p->q = ifit_readings_of(p->json, SIZE_MAX, &p->arena);
  p->validates = ifit_is_validation(p->experiment);
  const bool is_cor = strcmp(q->name, "cor") == 0, is_track = strcmp(q->name, "position") == 0;
  const char *name = ifit_words(c, q->name);
  p->figure =
      (ifit_figure){name,
                    .width = is_track ? IFIT_FULL_WIDTH : IFIT_HALF_WIDTH,
                    .x = {q->axis, q->axis_unit, q->by_speed ? IFIT_LOG_IF_WIDE : IFIT_LINEAR_AXIS},
                    .y = {{is_cor ? "coefficient of restitution" : name, q->unit,
                           q->by_speed && !is_cor ? IFIT_LOG_IF_WIDE : IFIT_LINEAR_AXIS,
                           .least_span = q->by_speed ? 0.01 : 0}},
                    .series = p->series,
                    .most_points = is_track ? c->most_points / 2 : c->most_points};
  const json_t *impact = json_array_get(json_object_get(p->experiment, "impacts"), quantity);
  const double speed = ifit_number_at(impact ? impact : p->experiment, "speed");
  ifit_text_printf(&p->caption, "%s against %s", is_cor ? "Restitution" : name, q->axis);
  if (!p->caption.failed && *p->caption.data >= 'a' && *p->caption.data <= 'z')
    *p->caption.data += 'A' - 'a';
  if (!isnan(speed))
    ifit_text_printf(&p->caption, " at %s", ifit_amount(c, speed, 4, "m/s"));
  ifit_text_printf(&p->caption, ", from %s%s.", ifit_experiment_title(c, experiment),
                   p->validates ? " (validation data, not fitted)" : "");
}

void ifit_plot_finish(ifit_plot *p) {
  p->figure.caption = ifit_keep(p->c, &p->caption);
  ifit_page_figure(p->c->page, &p->figure);
  p->c->arena.failed |= p->arena.failed;
  ifit_arena_free(&p->arena);
}

/* A long record is a line, so that thinning keeps its shape. Tracks have gaps between samples. */
static ifit_series measured_series(const ifit_plot *p) {
  const ifit_readings *q = &p->q;
  const bool line =
      !q->by_speed && !q->is_loop && q->count > LONG_RECORD && p->figure.width != IFIT_FULL_WIDTH;
  return (ifit_series){line ? IFIT_LINE : IFIT_POINTS,
                       p->validates ? "validation data" : "data",
                       p->validates ? VALIDATION : IFIT_INK,
                       .count = q->count,
                       .x = q->at,
                       .y = q->measured,
                       .spread = q->sd,
                       .x_spread = q->at_sd,
                       .dash = IFIT_SOLID,
                       .hollow = p->validates,
                       .thin = true,
                       .details = {{"fitted", q->unit, q->fitted},
                                   {"mass", "kg", q->mass},
                                   {"gravity", "m/s^2", q->gravity},
                                   {"line", "", q->line}}};
}

ifit_series ifit_plot_curve(const ifit_plot *p, const ifit_curve *curve, const char *label,
                            int style) {
  const bool cycles = ifit_number_at(p->experiment, "strokes") > IFIT_FEW_STROKES;
  return (ifit_series){IFIT_LINE,      label,
                       style,          .count = curve->count,
                       .x = curve->at, .y = curve->value,
                       .thin = cycles, .arrows = strcmp(p->q.axis, "displacement") == 0 && !cycles};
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
    values[i] = chosen[i] == wanted ? p->q.measured[i] : NAN;
    residuals[i] = chosen[i] == wanted ? p->q.residual[i] : NAN;
    any |= chosen[i] == wanted;
  }
  series.y = values;
  if (any)
    add_with_residuals(p, series, residuals);
}

void ifit_plot_measurements(ifit_plot *p) {
  const ifit_readings *q = &p->q;
  ifit_series usual = measured_series(p), other = usual;
  if (usual.mark == IFIT_POINTS && q->count > p->figure.most_points)
    ifit_text_printf(&p->caption,
                     " The %zu points are thinned where they crowd, and their extremes are kept.",
                     q->count);
  bool *apart = IFIT_NEW(&p->arena, bool, q->count);
  const size_t outliers = apart ? ifit_find_outliers(p->c, p->experiment, q, apart, &p->arena) : 0;
  if (outliers > 0) {
    other.label = "set aside";
    other.style = IFIT_GREY;
    other.crossed = other.secondary = true;
    ifit_text_printf(&p->caption,
                     " The robust loss all but ignores %zu point%s more than %d deviations from "
                     "the fit; any on the frame lie beyond it.",
                     outliers, outliers == 1 ? "" : "s", IFIT_OUTLYING);
  } else if (q->is_loop && apart) {
    size_t turn = 0;
    for (size_t i = 0; i < q->count; i++)
      turn = q->at[i] > q->at[turn] ? i : turn;
    for (size_t i = turn + 1; i < q->count; i++)
      apart[i] = true;
    usual.label = p->validates ? "validation, loading" : "loading";
    other.label = "unloading";
    usual.hollow = false;
    other.hollow = true;
  } else {
    add_with_residuals(p, usual, q->residual);
    return;
  }
  add_part(p, usual, apart, false);
  add_part(p, other, apart, true);
}
