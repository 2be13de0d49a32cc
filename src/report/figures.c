/* The figure of one quantity: data and fit above, residuals below. */
#include "core/arena.h"
#include "report/figure.h"
#include "report/report.h"

#include <string.h>

static double *numbers(const json_t *object, const char *key, size_t count, ifit_arena *arena) {
  const json_t *array = json_object_get(object, key);
  double *values = array ? IFIT_NEW(arena, double, count) : NULL;
  for (size_t i = 0; values && i < count; i++)
    values[i] = ifit_json_value(json_array_get(array, i));
  return values;
}

void ifit_write_figure(ifit_text *text, const json_t *quantity, bool validates) {
  ifit_arena arena = {0};
  const json_t *curve = json_object_get(quantity, "curve");
  const size_t count = json_array_size(json_object_get(quantity, "at"));
  const size_t length = json_array_size(json_object_get(curve, "at"));
  const char *unit = ifit_json_text(quantity, "unit"), *axis = ifit_json_text(quantity, "axis");
  const double *at = numbers(quantity, "at", count, &arena),
               *sd = numbers(quantity, "sd", count, &arena);
  const double *measured = numbers(quantity, "measured", count, &arena);
  const double *fitted = numbers(quantity, "fitted", count, &arena);
  double *residuals = IFIT_NEW(&arena, double, count);
  for (size_t i = 0; residuals && measured && fitted && i < count; i++)
    residuals[i] = measured[i] - fitted[i];
  const ifit_series series[] = {{IFIT_POINTS, "data", .count = count, .x = at, .y = measured,
                                 .spread = sd, .hollow = validates},
                                {IFIT_LINE, validates ? "prediction" : "fit", 1,
                                 .count = curve ? length : count,
                                 .x = curve ? numbers(curve, "at", length, &arena) : at,
                                 .y = curve ? numbers(curve, "value", length, &arena) : fitted,
                                 .arrows = strcmp(axis, "displacement") == 0},
                                {IFIT_POINTS, "data", .panel = 1, .count = count, .x = at,
                                 .y = residuals, .spread = sd, .hollow = validates}};
  const ifit_figure figure = {
      .x = {axis, ifit_json_text(quantity, "axis_unit"),
            strcmp(axis, "speed") == 0 ? IFIT_LOG_IF_WIDE : IFIT_LINEAR_AXIS},
      .y = {{ifit_json_text(quantity, "name"), unit},
            {"residual", unit, .centred = true, .height = 0.35}},
      .series = series,
      .count = IFIT_COUNT(series)};
  ifit_figure_write(&figure, (int)text->length, (ifit_figure_forms){text});
  text->failed |= arena.failed;
  ifit_arena_free(&arena);
}
