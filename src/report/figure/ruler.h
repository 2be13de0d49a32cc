/* An axis laid out on a drawing: its range, ticks and title. */
#ifndef IFIT_REPORT_FIGURE_RULER_H
#define IFIT_REPORT_FIGURE_RULER_H

#include "report/figure.h"

enum { IFIT_MOST_TICKS = 96 };

typedef struct {
  double value;
  bool major; /* it has a label and a grid line */
} ifit_tick;

typedef struct {
  const ifit_axis *axis;
  double low, high, least_positive;
  double from, to; /* in pixels */
  bool logarithmic;
  bool in_powers; /* labels are powers of ten */
  /* A label shows (value - offset) / 1000^power. Without a prefix, the title has the power. */
  double offset;
  int power;
  const char *prefix;
  double step;
  int tick_count;
  ifit_tick ticks[IFIT_MOST_TICKS];
} ifit_ruler;

ifit_ruler ifit_ruler_new(const ifit_axis *axis);

/* Widens the range to hold a value, if that is finite. */
void ifit_ruler_include(ifit_ruler *ruler, double value);

/* Settles the range and the unit, once every value is included. */
void ifit_ruler_settle(ifit_ruler *ruler);

/* Places the ruler, and chooses as many round ticks as have room. Upright rulers have to < from. */
void ifit_ruler_place(ifit_ruler *ruler, double from, double to);

/* NaN for a value that cannot be shown. One far outside the range comes nearer. */
double ifit_ruler_pixel(const ifit_ruler *ruler, double value);

/* These add the content of an SVG text element. */
void ifit_ruler_label(const ifit_ruler *ruler, double value, ifit_text *text);
void ifit_ruler_name(const ifit_ruler *ruler, ifit_text *text);
void ifit_ruler_unit(const ifit_ruler *ruler, ifit_text *text); /* with its brackets, or nothing */

/* The width in pixels of the widest label. */
double ifit_ruler_label_width(const ifit_ruler *ruler);

#endif
