/* The figure of one quantity: the data and the law above, the residuals below. */
#include "report/fit/quantity.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { LAW = 1, VALIDATION = 2, MOST_SERIES = 48, LONG_RECORD = 400, FEW_STROKES = 6 };

/* A robust loss gives a point this many deviations out a third of its weight, or less. */
static const double outlying = 4;

typedef struct {
  ifit_chapter *c;
  const json_t *experiment, *json;
  ifit_quantity q;
  bool validates;
  ifit_figure figure;
  ifit_series series[MOST_SERIES];
  ifit_text caption;
  ifit_arena arena;
} plot;

static const json_t *quantity_at(const json_t *fit, size_t experiment, size_t quantity) {
  const json_t *part = json_array_get(json_object_get(fit, "experiments"), experiment);
  return json_array_get(json_object_get(part, "quantities"), quantity);
}

static void add(plot *p, ifit_series series) {
  if (series.count > 0 && p->figure.count < MOST_SERIES && !p->arena.failed)
    p->series[p->figure.count++] = series;
}

static void begin(plot *p, ifit_chapter *c, size_t experiment, size_t quantity) {
  *p = (plot){c, json_array_get(json_object_get(c->fit, "experiments"), experiment),
              quantity_at(c->fit, experiment, quantity)};
  const ifit_quantity *q = &p->q;
  p->q = ifit_quantity_of(p->json, SIZE_MAX, &p->arena);
  p->validates = ifit_is_validation(p->experiment);
  const bool is_cor = strcmp(q->name, "cor") == 0, is_track = strcmp(q->name, "position") == 0;
  const char *name = ifit_words(c, q->name);
  p->figure =
      (ifit_figure){name,
                    .width = is_track ? IFIT_FULL_WIDTH : IFIT_HALF_WIDTH,
                    .x = {q->axis, q->axis_unit, q->by_speed ? IFIT_LOG_IF_WIDE : IFIT_LINEAR_AXIS},
                    .y = {{is_cor ? "coefficient of restitution" : name, q->unit,
                           q->by_speed && !is_cor ? IFIT_LOG_IF_WIDE : IFIT_LINEAR_AXIS}},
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

static void finish(plot *p) {
  p->figure.caption = ifit_keep(p->c, &p->caption);
  ifit_page_figure(p->c->page, &p->figure);
  p->c->arena.failed |= p->arena.failed;
  ifit_arena_free(&p->arena);
}

/* A long record is a line, so that thinning keeps its shape. Tracks have gaps between samples. */
static ifit_series measured_series(const plot *p) {
  const ifit_quantity *q = &p->q;
  const bool line =
      !q->by_speed && !q->is_loop && q->count > LONG_RECORD && p->figure.width != IFIT_FULL_WIDTH;
  return (ifit_series){line ? IFIT_LINE : IFIT_POINTS,
                       p->validates ? "validation data" : "measured",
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

static ifit_series curve_series(const plot *p, const ifit_curve *curve, const char *label,
                                int style) {
  const bool cycles = ifit_number_at(p->experiment, "strokes") > FEW_STROKES;
  return (ifit_series){IFIT_LINE,      label,
                       style,          .count = curve->count,
                       .x = curve->at, .y = curve->value,
                       .thin = cycles, .arrows = strcmp(p->q.axis, "displacement") == 0 && !cycles};
}

/* Adds a series in the upper panel, and its residuals in the lower. */
static void add_with_residuals(plot *p, ifit_series series, const double *residuals) {
  add(p, series);
  series.panel = 1;
  series.unlisted = true;
  series.y = residuals;
  series.x_spread = NULL;
  series.details[0].values = NULL;

  add(p, series);
}

/* Adds the points for which `chosen` is `wanted`. */
static void add_part(plot *p, ifit_series series, const bool *chosen, bool wanted) {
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

/* Returns how many of the points the robust loss all but ignored. */
static size_t find_outliers(plot *p, bool *outliers) {
  const char *loss = ifit_json_text(json_object_get(p->c->fit, "solver"), "loss");
  const bool robust = strcmp(loss, "huber") == 0 || strcmp(loss, "cauchy") == 0;
  const double *scaled =
      robust && p->q.by_speed && !p->validates ? ifit_scaled_residuals(&p->q, &p->arena) : NULL;
  size_t count = 0;
  for (size_t i = 0; scaled && i < p->q.count; i++)
    count += outliers[i] = fabs(scaled[i]) > outlying;
  return count;
}

static void add_measurements(plot *p) {
  const ifit_quantity *q = &p->q;
  ifit_series usual = measured_series(p), other = usual;
  bool *apart = IFIT_NEW(&p->arena, bool, q->count);
  const size_t outliers = apart ? find_outliers(p, apart) : 0;
  if (outliers > 0) {
    other.label = "set aside";
    other.style = IFIT_GREY;
    other.crossed = other.secondary = true;
    ifit_text_printf(&p->caption,
                     " The robust loss all but ignores %zu point%s more than %g deviations from "
                     "the fit; any on the frame lie beyond it.",
                     outliers, outliers == 1 ? "" : "s", outlying);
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

static void add_band(plot *p) {
  const ifit_curve *curve = &p->q.curve;
  if (!curve->low || !curve->high)
    return;
  ifit_series band = {IFIT_BAND,
                      "95% band",
                      LAW,
                      .count = curve->count,
                      .x = curve->at,
                      .low = curve->low,
                      .high = curve->high,
                      .secondary = true};
  add(p, band);
  double *below = IFIT_NEW(&p->arena, double, curve->count),
         *above = IFIT_NEW(&p->arena, double, curve->count);
  for (size_t i = 0; i < curve->count && !p->arena.failed; i++) {
    below[i] = curve->low[i] - curve->value[i];
    above[i] = curve->high[i] - curve->value[i];
  }
  band.panel = 1;
  band.unlisted = true;
  band.low = below;
  band.high = above;
  if (strcmp(p->q.axis, "displacement") != 0)
    add(p, band);
}

static void add_rows_set_aside(plot *p) {
  const json_t *aside = json_object_get(p->json, "set_aside");
  add(p, (ifit_series){IFIT_POINTS, "set aside", IFIT_GREY,
                       .count = json_array_size(json_object_get(aside, "at")),
                       .x = ifit_numbers_at(aside, "at", 1, &p->arena),
                       .y = ifit_numbers_at(aside, "measured", 1, &p->arena),
                       .details = {{"line", "", ifit_numbers_at(aside, "line", 1, &p->arena)}},
                       .crossed = true, .secondary = true});
}

/* Cycles lie on top of one another, so they are also shown one after the other. */
static void plot_in_order(ifit_chapter *c, size_t experiment, size_t quantity) {
  plot p;
  begin(&p, c, experiment, quantity);
  ifit_text_free(&p.caption);
  ifit_text_add(&p.caption, "The same points in the order of the record.");
  p.figure.name = ifit_figure_name(c, "force in order");
  p.figure.x = (ifit_axis){"line of the file", .whole = true};
  p.figure.y[1] = (ifit_axis){"residual", p.q.unit, .centred = true, .height = 0.36};
  p.q.at = p.q.line;
  p.q.line = NULL;
  add_with_residuals(&p, measured_series(&p), p.q.residual);
  add(&p, curve_series(&p, &(ifit_curve){p.q.count, p.q.at, p.q.fitted},
                       p.validates ? "prediction" : "fit", LAW));
  p.series[p.figure.count - (p.figure.count > 0)].arrows = false;
  finish(&p);
}

void ifit_plot_quantity(ifit_chapter *c, size_t experiment, size_t quantity) {
  plot p;
  begin(&p, c, experiment, quantity);
  const ifit_quantity *q = &p.q;
  const char *label = p.validates ? "prediction" : "fit";
  p.figure.name = ifit_figure_name(c, p.figure.name);
  p.figure.y[1] = (ifit_axis){q->is_loop ? "distance" : "residual", q->is_loop ? "%" : q->unit,
                              .centred = true, .height = 0.36};
  ifit_text_add(&p.caption, q->is_loop ? " Below, each point's distance from the law's loop, with "
                                         "both axes scaled to the measured loop."
                                       : " Below, measured less fitted.");
  ifit_text_add(&p.caption, p.figure.width == IFIT_FULL_WIDTH
                                ? " The line starts afresh from each measured apex."
                                : "");
  ifit_text_add(&p.caption, q->sd || q->at_sd ? " Bars are the stated standard deviations." : "");
  add_band(&p);
  add(&p, (ifit_series){IFIT_LEVEL, NULL, LAW, 1, .count = 1, .y = (const double[]){0}});
  add_rows_set_aside(&p);
  if (q->mass || q->gravity) {
    add(&p,
        (ifit_series){IFIT_POINTS, "fit at each row's loading", LAW, .count = q->count, .x = q->at,
                      .y = q->fitted, .details = {{"line", "", q->line}}, .hollow = true});
    ifit_text_add(&p.caption, " The rows differ in loading, and the line is for a middle one.");
  }
  /* Sparse points go over the line, and a crowd beneath it. */
  const bool sparse = !q->is_loop && q->count < (p.figure.width == IFIT_FULL_WIDTH ? 600 : 100);
  if (sparse)
    add(&p, curve_series(&p, &q->curve, label, LAW));
  add_measurements(&p);
  if (!sparse)
    add(&p, curve_series(&p, &q->curve, label, LAW));
  const double strokes = ifit_number_at(p.experiment, "strokes");
  /* Among many cycles, only the first shows the direction. */
  if (strokes > FEW_STROKES)
    add(&p,
        (ifit_series){IFIT_LINE, "first cycle", .count = (size_t)(2 * (double)q->count / strokes),
                      .x = q->at, .y = q->measured, .arrows = true});
  const bool cycles = strokes > 0 && q->line;
  finish(&p);
  if (cycles)
    plot_in_order(c, experiment, quantity);
}

void ifit_plot_laws(ifit_chapter *c, size_t experiment, size_t quantity) {
  const json_t *ranking = json_object_get(c->comparison, "ranking");
  plot p;
  begin(&p, c, experiment, quantity);
  p.figure.name = ifit_phrase(c, "laws %s", p.figure.name);
  p.figure.y[0].height = 1.25;
  ifit_series measured = measured_series(&p);
  measured.style = p.q.count > 60 ? IFIT_GREY : IFIT_INK;
  measured.details[0].values = NULL;
  add(&p, measured);
  for (size_t i = 0; i < json_array_size(ranking); i++) {
    const json_t *fit = json_array_get(ranking, i);
    const ifit_curve curve = ifit_curve_of(quantity_at(fit, experiment, quantity), &p.arena);
    ifit_series line = curve_series(&p, &curve, ifit_fit_label(fit), (int)i + 1);
    line.arrows &= i == 0;
    add(&p, line);
  }
  finish(&p);
}
