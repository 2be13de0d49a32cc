#include "report/axis.h"

#include "core/escape.h"

#include <math.h>
#include <string.h>

ifit_axis ifit_axis_new(const char *name, const char *unit, double from, double to) {
  return (ifit_axis){name, unit, .low = INFINITY, .high = -INFINITY, .from = from, .to = to};
}

void ifit_axis_include(ifit_axis *axis, double value) {
  axis->low = fmin(axis->low, value);
  axis->high = fmax(axis->high, value);
}

static void add_tick(ifit_axis *axis, double value) {
  if (value >= axis->low && value <= axis->high && axis->tick_count < IFIT_MOST_TICKS)
    axis->ticks[axis->tick_count++] = value + 0.0;
}

static void finish_linear(ifit_axis *axis, int wanted) {
  const double size = fmax(fabs(axis->low), fabs(axis->high));
  const double margin = fmax(0.05 * (axis->high - axis->low), size > 0 ? 1e-4 * size : 1);
  axis->low -= margin;
  axis->high += margin;
  /* The longest round step that gives enough ticks. */
  static const double steps[] = {10, 5, 2, 1, 0.5, 0.2};
  const double decade = pow(10, floor(log10((axis->high - axis->low) / wanted)));
  for (size_t s = 0; s < IFIT_COUNT(steps) && axis->tick_count < wanted; s++) {
    const double step = steps[s] * decade;
    axis->tick_count = 0;
    for (int i = 0; i < IFIT_MOST_TICKS; i++)
      add_tick(axis, (ceil(axis->low / step) + i) * step);
  }
}

static void finish_logarithmic(ifit_axis *axis) {
  const double decades = log10(axis->high / axis->low), margin = pow(10, 0.04 * decades);
  axis->low /= margin;
  axis->high *= margin;
  const double first = floor(log10(axis->low)), stride = ceil(decades / 6);
  for (int i = 0; i < IFIT_MOST_TICKS; i++) {
    const double decade = pow(10, first + i * stride);
    add_tick(axis, decade);
    if (decades < 3) {
      add_tick(axis, 2 * decade);
      add_tick(axis, 5 * decade);
    }
  }
}

void ifit_axis_finish(ifit_axis *axis, int wanted) {
  static const char *const prefixes[] = {"p", "n", "\xc2\xb5", "m", "", "k", "M", "G"};
  enum { NO_PREFIX = 4 };
  if (!isfinite(axis->high - axis->low))
    axis->low = axis->high = 0;
  axis->logarithmic = axis->may_be_logarithmic && axis->low > 0 && axis->high > 20 * axis->low;
  const double size = fmax(fabs(axis->low), fabs(axis->high));
  const double thousands =
      *axis->unit && size > 0 && (size < 0.3 || size > 3000) ? floor(log10(size / 0.3) / 3) : 0;
  const int index = NO_PREFIX + (int)fmax(-NO_PREFIX, fmin(3, thousands));
  axis->prefix = prefixes[index];
  axis->multiple = pow(1000, index - NO_PREFIX);
  if (axis->logarithmic)
    finish_logarithmic(axis);
  else
    finish_linear(axis, wanted);
}

double ifit_axis_pixel(const ifit_axis *axis, double value) {
  const double share = axis->logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                                         : (value - axis->low) / (axis->high - axis->low);
  return axis->from + share * (axis->to - axis->from);
}

void ifit_axis_title(const ifit_axis *axis, ifit_text *text) {
  const size_t start = text->length;
  ifit_text_markup(text, axis->name);
  for (size_t i = start; i < text->length; i++)
    text->data[i] = (char)(text->data[i] == '_' ? ' ' : text->data[i]);
  if (*axis->unit) {
    ifit_text_printf(text, " (%s", axis->prefix);
    ifit_text_markup(text, axis->unit);
    ifit_text_add(text, ")");
  }
}
