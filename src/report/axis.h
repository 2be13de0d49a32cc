/* An axis of a plot: its range, ticks and title. */
#ifndef IFIT_REPORT_AXIS_H
#define IFIT_REPORT_AXIS_H

#include "core/text.h"

enum { IFIT_MOST_TICKS = 16 };

typedef struct {
  const char *name, *unit;
  bool may_be_logarithmic;
  double low, high; /* start as INFINITY and -INFINITY */
  double from, to;  /* in pixels */

  /* Set by ifit_axis_finish. Labels show a tick divided by `multiple`, as `prefix` says. */
  bool logarithmic;
  double multiple;
  const char *prefix;
  int tick_count;
  double ticks[IFIT_MOST_TICKS];
} ifit_axis;

ifit_axis ifit_axis_new(const char *name, const char *unit, double from, double to);

/* Widens the range to hold a value. NaN is ignored. */
void ifit_axis_include(ifit_axis *axis, double value);

/* Adds margins, and chooses at least `wanted` round ticks. */
void ifit_axis_finish(ifit_axis *axis, int wanted);

double ifit_axis_pixel(const ifit_axis *axis, double value);

/* Such as "duration (ms)", as markup. */
void ifit_axis_title(const ifit_axis *axis, ifit_text *text);

#endif
