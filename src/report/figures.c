/* The figure of one quantity: data and fit above, residuals below. */
#include "core/arena.h"
#include "report/plot.h"
#include "report/report.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 480, HEIGHT = 430, LEFT = 76, RIGHT = 466, TOP = 28, MIDDLE = 270, BOTTOM = 384 };

/* NULL if there is no such array. */
static double *numbers(const json_t *object, const char *key, size_t count, ifit_arena *arena) {
  const json_t *array = json_object_get(object, key);
  double *values = array ? IFIT_NEW(arena, double, count) : NULL;
  for (size_t i = 0; values && i < count; i++)
    values[i] = ifit_json_value(json_array_get(array, i));
  return values;
}

static ifit_series series_of(const json_t *object, const char *y_key, ifit_arena *arena) {
  const size_t count = json_array_size(json_object_get(object, "at"));
  ifit_series series = {count, numbers(object, "at", count, arena),
                        numbers(object, y_key, count, arena)};
  series.count = series.x && series.y ? count : 0;
  return series;
}

typedef struct {
  ifit_series measured, fitted, curve, residuals;
  bool is_loop;
  bool own_conditions; /* rows differ in mass or gravity, so no one curve passes through them all */
} content;

static content content_of(const json_t *quantity, ifit_arena *arena) {
  content c = {series_of(quantity, "measured", arena), series_of(quantity, "fitted", arena),
               series_of(json_object_get(quantity, "curve"), "value", arena),
               series_of(quantity, "distance", arena)};
  c.measured.spread = numbers(quantity, "sd", c.measured.count, arena);
  c.is_loop = c.residuals.count > 0;
  c.own_conditions = json_object_get(quantity, "mass") || json_object_get(quantity, "gravity");
  double *differences = c.is_loop ? NULL : IFIT_NEW(arena, double, c.measured.count);
  if (differences && c.fitted.count == c.measured.count) {
    for (size_t i = 0; i < c.measured.count; i++)
      differences[i] = c.measured.y[i] - c.fitted.y[i];
    c.residuals = (ifit_series){c.measured.count, c.measured.x, differences, c.measured.spread};
  }
  return c;
}

static void draw_fit(ifit_text *text, const ifit_panel *panel, const content *c,
                     const char *points) {
  ifit_plot_frame(text, panel, false);
  ifit_plot_points(text, panel, &c->measured, points);
  ifit_plot_line(text, panel, &c->curve, "fit");
  ifit_plot_key(text, LEFT + 4, 12, false, points, "data");
  ifit_plot_key(text, LEFT + 74, 12, true, "fit",
                strcmp(points, "validation") == 0 ? "prediction" : "fit");
  if (c->own_conditions) {
    ifit_plot_points(text, panel, &c->fitted, "fitted");
    ifit_plot_key(text, LEFT + 168, 12, false, "fitted", "at each row's own loading");
  }
  if (c->is_loop) {
    ifit_plot_arrow(text, panel, &c->curve, c->curve.count / 4);
    ifit_plot_arrow(text, panel, &c->curve, c->curve.count * 4 / 5);
  }
}

void ifit_write_figure(ifit_text *text, const json_t *quantity, bool validates) {
  ifit_arena arena = {0};
  const content c = content_of(quantity, &arena);
  const char *name = ifit_json_text(quantity, "name"), *unit = ifit_json_text(quantity, "unit");
  ifit_panel upper = {ifit_axis_new(ifit_json_text(quantity, "axis"),
                                    ifit_json_text(quantity, "axis_unit"), LEFT, RIGHT),
                      ifit_axis_new(name, unit, MIDDLE, TOP)};
  ifit_panel lower = {upper.x, ifit_axis_new(c.is_loop ? "scaled distance" : "residual",
                                             c.is_loop ? "" : unit, BOTTOM, MIDDLE + 14)};
  upper.x.may_be_logarithmic = strcmp(upper.x.name, "speed") == 0;
  ifit_panel_include(&upper, &c.measured);
  ifit_panel_include(&upper, &c.curve);
  if (c.own_conditions)
    ifit_panel_include(&upper, &c.fitted);
  ifit_panel_include(&lower, &c.residuals);
  ifit_axis_include(&lower.y, -lower.y.low);
  ifit_axis_include(&lower.y, -lower.y.high);
  ifit_axis_finish(&upper.x, 4);
  ifit_axis_finish(&upper.y, 4);
  ifit_axis_finish(&lower.y, 3);
  lower.x = upper.x;

  const char *points = validates ? "validation" : "measured";
  ifit_text_printf(text, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"", WIDTH, HEIGHT);
  ifit_axis_title(&upper.y, text);
  ifit_text_add(text, " against ");
  ifit_axis_title(&upper.x, text);
  ifit_text_add(text, "\">\n");
  draw_fit(text, &upper, &c, points);
  ifit_plot_frame(text, &lower, true);
  const double ends[] = {lower.x.low, lower.x.high}, zeros[] = {0, 0};
  ifit_plot_line(text, &lower, &(ifit_series){2, ends, zeros}, "zero");
  ifit_plot_points(text, &lower, &c.residuals, points);
  ifit_text_add(text, "</svg>\n");
  text->failed |= arena.failed;
  ifit_arena_free(&arena);
}
