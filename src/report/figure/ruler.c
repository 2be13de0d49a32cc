#include "report/figure/ruler.h"

#include "core/escape.h"
#include "report/figure/svg.h"
#include "report/typeset.h"

#include <math.h>
#include <string.h>

/* Beyond these, sums and ratios of values would overflow. */
static const double largest = 1e120, smallest = 1e-120;

ifit_ruler ifit_ruler_new(const ifit_axis *axis) {
  return (ifit_ruler){axis, INFINITY, -INFINITY, INFINITY};
}

void ifit_ruler_include(ifit_ruler *ruler, double value) {
  if (!(fabs(value) < largest))
    return;
  if (value < ruler->low)
    ruler->low = value;
  if (value > ruler->high)
    ruler->high = value;
  if (value > smallest && value < ruler->least_positive)
    ruler->least_positive = value;
}

/* A span below this share of the values is only their rounding. */
static const double least_span = 1e-13;

static double linear_margin(const ifit_ruler *r) {
  const double size = fmax(fabs(r->low), fabs(r->high)), span = r->high - r->low;
  if (size < smallest)
    return 1;
  if (span < least_span * size)
    return r->axis->whole ? fmax(1, 0.05 * size) : 0.05 * size;
  return (r->axis->centred ? 0.08 : 0.04) * span;
}

static void widen_linear(ifit_ruler *r) {
  const double invisible = 1e-3; /* a dip below 0 by this share of the range does not show */
  if (r->low > r->high)
    r->low = r->high = 0;
  if (r->axis->centred) {
    r->high = fmax(r->high, -r->low);
    r->low = -r->high;
  } else if (r->axis->with_zero) {
    r->high = fmax(r->high, 0);
    r->low = r->low > -invisible * r->high ? 0 : r->low;
  }
  const double margin = linear_margin(r);
  r->low -= r->low == 0 && r->axis->with_zero ? 0 : margin;
  r->high += margin;
}

static bool is_logarithmic(const ifit_ruler *r) {
  const double wide = 20; /* as IFIT_LOG_IF_WIDE promises */
  if (r->axis->scale == IFIT_LOG_AXIS)
    return r->least_positive <= r->high;
  return r->axis->scale == IFIT_LOG_IF_WIDE && r->low > smallest && r->high > wide * r->low;
}

/* As a factor. Values that are all but equal get one of 2. */
static double logarithmic_margin(const ifit_ruler *r, bool fixed) {
  const double span = r->high / r->least_positive;
  if (span < 1.001)
    return 2;
  return fixed ? 1 : pow(span, 0.04);
}

static void settle_range(ifit_ruler *r) {
  const ifit_axis *axis = r->axis;
  const bool fixed = axis->high - axis->low > fmax(smallest, least_span * fabs(axis->high)) &&
                     fabs(axis->low) + fabs(axis->high) < largest;
  if (fixed) {
    r->low = axis->low;
    r->high = axis->high;
    r->least_positive = axis->low > smallest ? axis->low : r->least_positive;
  }
  r->logarithmic = is_logarithmic(r);
  if (r->logarithmic) {
    const double margin = logarithmic_margin(r, fixed);
    r->low = r->least_positive / margin;
    r->high *= margin;
  } else if (!fixed) {
    widen_linear(r);
  }
}

void ifit_ruler_settle(ifit_ruler *r) {
  settle_range(r);
  const double span = r->high - r->low;
  /* Labels of a narrow range far from 0, such as a clock's times, count from a round number. */
  if (!r->logarithmic && fabs(r->low) > 3e4 * span) {
    const double unit = pow(10, ceil(log10(span)) + 1);
    r->offset = floor((r->low + span / 10) / unit) * unit;
  }
  const double size = r->logarithmic ? sqrt(r->low * r->high) * 3
                                     : fmax(fabs(r->low - r->offset), fabs(r->high - r->offset));
  r->power = ifit_choose_prefix(size, r->axis->unit ? r->axis->unit : "", &r->prefix);
  r->in_powers =
      r->logarithmic && (r->high > 2e4 * r->low || (!r->prefix && r->high > 100 * r->low));
  if (r->in_powers || (r->logarithmic && r->low > 0.005 && r->high < 2e4)) {
    r->power = 0;
    r->prefix = "";
  }
}

double ifit_ruler_pixel(const ifit_ruler *r, double value) {
  const double share = r->logarithmic ? log(value / r->low) / log(r->high / r->low)
                                      : (value - r->low) / (r->high - r->low);
  if (!isfinite(share))
    return NAN;
  const double farthest = 20; /* in lengths of the ruler */
  const double shown = fabs(share) > farthest ? copysign(farthest, share) : share;
  return r->from + shown * (r->to - r->from);
}

static int add_tick(ifit_ruler *r, double value, bool major) {
  const double slack = 1e-9 * (r->logarithmic ? value : r->high - r->low);
  if (value < r->low - slack || value > r->high + slack || r->tick_count == IFIT_MOST_TICKS)
    return 0;
  r->ticks[r->tick_count++] = (ifit_tick){value, major};
  return major;
}

/* Returns the count of labels. */
static int tick_every(ifit_ruler *r, double step, int parts) {
  const double first = floor(r->low / step);
  int labels = 0;
  r->step = step;
  r->tick_count = 0;
  for (int i = 0; i < IFIT_MOST_TICKS; i++)
    labels += add_tick(r, (first + (double)i / parts) * step, i % parts == 0);
  return labels;
}

static double room_needed(const ifit_ruler *r) {
  return r->to < r->from ? 22 : fmax(32, ifit_ruler_label_width(r) + 10);
}

/* The shortest round step whose labels have room, or a shorter one if that leaves only one. */
static void tick_linear(ifit_ruler *r) {
  static const int digits[] = {1, 2, 5, 10, 20, 50, 100};
  const double span = r->high - r->low, length = fabs(r->to - r->from);
  const double decade = fmax(r->axis->whole, pow(10, floor(log10(span / 8))));
  for (size_t s = 0; s < IFIT_COUNT(digits); s++) {
    const double step = digits[s] * decade;
    const int parts = s % 3 == 1 ? 4 : 5;
    const int labels = tick_every(r, step, r->axis->whole && step < 20 ? 1 : parts);
    if (labels < 2 && s > 0) {
      tick_every(r, digits[s - 1] * decade, 1);
      return;
    }
    const double closest = fabs(r->to - ifit_ruler_pixel(r, r->high - step));
    if (labels <= (length > 500 ? 13 : 8) && closest >= room_needed(r))
      return;
  }
}

static int tick_decades(ifit_ruler *r, int stride, bool halves) {
  const int first = (int)floor(log10(r->low)), last = (int)ceil(log10(r->high));
  const int digits = last - first <= 9 ? 9 : 1, minor = last - first <= 60 ? 1 : stride;
  int labels = 0;
  r->tick_count = 0;
  for (int power = first; power <= last; power++)
    for (int digit = 1; digit <= digits && power % minor == 0; digit++)
      labels += add_tick(r, digit * pow(10, power),
                         digit == 1 ? power % stride == 0 : halves && (digit == 2 || digit == 5));
  return labels;
}

static void tick_logarithmic(ifit_ruler *r) {
  const double per_decade = fabs(r->to - r->from) / log10(r->high / r->low);
  const int labels = r->in_powers ? 0 : tick_decades(r, 1, true);
  if (!r->in_powers && labels < 3) {
    tick_linear(r);
    return;
  }
  if (!r->in_powers && (log10(2) * per_decade >= room_needed(r) - 6 || labels < 5))
    return;
  tick_decades(r, 1, false);
  tick_decades(r, (int)ceil(room_needed(r) / per_decade), false);
}

void ifit_ruler_place(ifit_ruler *r, double from, double to) {
  r->from = from;
  r->to = to;
  r->step = 0;
  if (r->axis->names)
    tick_every(r, 1, 1);
  else if (r->logarithmic)
    tick_logarithmic(r);
  else
    tick_linear(r);
}

/* A long name keeps its end, where names tend to differ. */
static void add_name(const char *name, ifit_text *text) {
  enum { LONGEST = 18, CONTINUATION_MASK = 0xC0, CONTINUATION = 0x80 };
  const char *kept = strlen(name) > LONGEST ? name + strlen(name) - LONGEST : name;
  while ((*kept & CONTINUATION_MASK) == CONTINUATION)
    kept++;
  ifit_text_add(text, kept > name ? "…" : "");
  ifit_text_markup(text, kept);
}

void ifit_ruler_label(const ifit_ruler *r, double value, ifit_text *text) {
  if (r->axis->names) {
    add_name(r->axis->names[lround(value) - 1], text);
    return;
  }
  const double multiple = pow(1000, r->power), shown = (value - r->offset) / multiple;
  ifit_text plain = {0};
  if (r->in_powers)
    ifit_text_printf(&plain, "10^%d", (int)lround(log10(value)));
  else if (r->step == 0)
    ifit_text_printf(&plain, "%.6g", shown);
  else if (fabs(value - r->offset) < r->step / 2)
    ifit_text_add(&plain, "0");
  else
    ifit_text_printf(&plain, "%.*f", (int)fmax(0, ceil(-log10(r->step / multiple) - 1e-6)), shown);
  (r->in_powers ? ifit_typeset_unit : ifit_typeset_number)(text, ifit_text_view(&plain),
                                                           IFIT_AS_SVG);
  text->failed |= plain.failed;
  ifit_text_free(&plain);
}

double ifit_ruler_label_width(const ifit_ruler *r) {
  double widest = 0;
  for (int i = 0; i < r->tick_count; i++) {
    ifit_text label = {0};
    if (r->ticks[i].major)
      ifit_ruler_label(r, r->ticks[i].value, &label);
    widest = fmax(widest, ifit_svg_width(ifit_text_view(&label)));
    ifit_text_free(&label);
  }
  return widest;
}

void ifit_ruler_name(const ifit_ruler *r, ifit_text *text) {
  const char *name = r->axis->name ? r->axis->name : "";
  (r->axis->symbolic ? ifit_typeset_symbols : ifit_typeset_text)(text, name, IFIT_AS_SVG);
  if (r->offset != 0)
    ifit_text_printf(text, " %s %.15g%s", r->offset > 0 ? IFIT_MINUS : "+", fabs(r->offset),
                     r->axis->unit && *r->axis->unit ? " " : "");
  if (r->offset != 0 && r->axis->unit)
    ifit_typeset_unit(text, r->axis->unit, IFIT_AS_SVG);
}

void ifit_ruler_unit(const ifit_ruler *r, ifit_text *text) {
  const char *unit = r->axis->unit ? r->axis->unit : "";
  ifit_text plain = {0};
  if (!r->prefix)
    ifit_text_printf(&plain, "(%s10^%d%s%s)", *unit ? "" : "×", 3 * r->power, *unit ? " " : "",
                     unit + (unit[0] == '1' && unit[1] == '/'));
  else if (*unit)
    ifit_text_printf(&plain, "(%s%s)", r->prefix, unit);
  ifit_typeset_unit(text, ifit_text_view(&plain), IFIT_AS_SVG);
  text->failed |= plain.failed;
  ifit_text_free(&plain);
}
