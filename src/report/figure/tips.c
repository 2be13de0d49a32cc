#include "report/figure/tips.h"

#include "core/escape.h"
#include "core/number.h"
#include "report/figure/series.h"
#include "report/figure/svg.h"

#include <math.h>
#include <string.h>

enum { X, Y, SPREAD, LOW, HIGH, FIRST_DETAIL, FIELDS = FIRST_DETAIL + IFIT_MOST_DETAILS };

typedef struct {
  const char *name, *prefix, *unit;
  const double *values; /* NULL if the series lacks this field */
  double multiple;
  int digits;
} field;

/* A value in an axis's unit takes its prefix, and enough digits to tell neighbours apart. */
static field field_of(const char *name, const char *unit, const double *values,
                      const ifit_ruler *ruler) {
  field f = {name ? name : "", "", unit ? unit : "", values, 1, 4};
  if (ruler->prefix && *f.unit && ruler->axis->unit && strcmp(f.unit, ruler->axis->unit) == 0) {
    f.prefix = ruler->prefix;
    f.multiple = pow(1000, ruler->power);
  }
  f.digits += (int)fmin(11, fmax(0, ceil(log10(fabs(ruler->high) / (ruler->high - ruler->low)))));
  return f;
}

static void list_fields(const ifit_drawing *d, const ifit_series *s, field fields[FIELDS]) {
  const ifit_ruler *y = &d->y[s->panel];
  fields[X] = field_of(d->x.axis->name, d->x.axis->unit, s->x, &d->x);
  fields[Y] = field_of(y->axis->name, y->axis->unit, s->y, y);
  fields[SPREAD] = field_of("±", y->axis->unit, s->spread, y);
  fields[SPREAD].digits = 3;
  fields[LOW] = field_of("from", y->axis->unit, s->low, y);
  fields[HIGH] = field_of("to", y->axis->unit, s->high, y);
  for (int i = 0; i < IFIT_MOST_DETAILS; i++)
    fields[FIRST_DETAIL + i] =
        field_of(s->details[i].name, s->details[i].unit, s->details[i].values, y);
}

static double value_of(const ifit_series *s, const field fields[FIELDS], int which, size_t index) {
  if (!fields[which].values)
    return NAN;
  return (which == X ? ifit_datum_of(s, index).x : fields[which].values[index]) /
         fields[which].multiple;
}

/* Whole numbers, such as the lines of a file, keep every digit. */
static void add_value(ifit_text *text, double value, const field *f) {
  if (value == round(value) && fabs(value) < 1e12)
    ifit_text_full_number(text, value + 0.0, 0);
  else
    ifit_text_rounded(text, value, f->digits);
}

void ifit_add_tip_title(ifit_text *text, const ifit_drawing *d, size_t series, size_t index) {
  const ifit_series *s = &d->figure->series[series];
  field fields[FIELDS];
  list_fields(d, s, fields);
  ifit_text_add(text, "<title>");
  const char *separator = "";
  for (int i = 0; i < FIELDS; i++) {
    const double value = value_of(s, fields, i, index);
    if (!isfinite(value))
      continue;
    ifit_text_add(text, separator);
    ifit_text_markup(text, fields[i].name);
    ifit_text_add(text, " ");
    add_value(text, value, &fields[i]);
    ifit_text_add(text, *fields[i].unit ? " " : "");
    ifit_text_add(text, fields[i].prefix);
    ifit_text_markup(text, fields[i].unit);
    separator = ", ";
  }
  ifit_text_add(text, "</title>");
}

/* A line for the label, then one a field with a tab before its unit. Escaped text holds neither. */
static void add_heading(ifit_text *text, const ifit_series *s, const field fields[FIELDS]) {
  ifit_text_add(text, " data-fields=\"");
  ifit_text_markup(text, s->label ? s->label : "");
  for (const field *f = fields; f < fields + FIELDS; f++) {
    if (!f->values)
      continue;
    ifit_text_add(text, "&#10;");
    ifit_text_markup(text, f->name);
    ifit_text_printf(text, "&#9;%s", f->prefix);
    ifit_text_markup(text, f->unit);
  }
  ifit_text_add(text, "\"");
}

/* By more than a pixel. */
static bool is_outside(const ifit_ruler *across, const ifit_ruler *up, double x, double y) {
  return x < across->from - 1 || x > across->to + 1 || y < up->to - 1 || y > up->from + 1;
}

void ifit_add_tips(ifit_text *text, const ifit_drawing *d, size_t series) {
  enum { LINE_SPACING = 8, POINTS_A_TIP = 6 };
  const ifit_series *s = &d->figure->series[series];
  const ifit_thinned *t = &d->traces[series];
  const ifit_ruler *y = &d->y[s->panel];
  if (!s->x || !s->y || s->mark == IFIT_BAND)
    return;
  field fields[FIELDS];
  list_fields(d, s, fields);
  add_heading(text, s, fields);
  double length = 0;
  for (size_t i = 0, last = 0; i < t->count; last = t->kept[i] ? i : last, i++)
    length += t->kept[i] && t->kept[last] ? hypotf(t->x[i] - t->x[last], t->y[i] - t->y[last]) : 0;
  const double spacing =
      s->mark == IFIT_LINE ? fmax(LINE_SPACING, length * POINTS_A_TIP / (double)d->most_points) : 0;
  ifit_text_add(text, s->mark == IFIT_LINE ? " data-line data-tips=\"" : " data-tips=\"");
  for (size_t i = 0, last = t->count; i < t->count; i++) {
    if (!t->kept[i] || is_outside(&d->x, y, t->x[i], t->y[i]))
      continue;
    if (last < i && hypotf(t->x[i] - t->x[last], t->y[i] - t->y[last]) < spacing)
      continue;
    ifit_svg_pair(text, last < i ? ";" : "", t->x[i], t->y[i]);
    for (int f = 0; f < FIELDS; f++) {
      const double value = value_of(s, fields, f, i);
      ifit_text_add(text, fields[f].values ? " " : "");
      if (isfinite(value))
        add_value(text, value, &fields[f]);
    }
    last = i;
  }
  ifit_text_add(text, "\"");
}
