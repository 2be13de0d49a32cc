/* A figure, as a description: up to three panels above one shared x axis, and the series in them.
 * Every field may be left 0. Values are SI, and all text is plain: it is escaped when written.
 *
 *   const ifit_series series[] = {
 *       {IFIT_POINTS, "measured", .count = n, .x = speed, .y = cor, .spread = sd},
 *       {IFIT_LINE, "theory", .style = 1, .count = m, .x = grid, .y = theory},
 *   };
 *   ifit_page_figure(page, &(ifit_figure){"cor", "Restitution against speed.",
 *                                         .x = {"speed", "m/s"}, .y = {{"cor"}},
 *                                         .series = series, .count = IFIT_COUNT(series)});
 */
#ifndef IFIT_REPORT_FIGURE_H
#define IFIT_REPORT_FIGURE_H

#include "core/text.h"

enum { IFIT_MOST_PANELS = 3, IFIT_MOST_DETAILS = 5 };

typedef enum {
  IFIT_LINEAR_AXIS,
  IFIT_LOG_AXIS,    /* values that are not positive are left out */
  IFIT_LOG_IF_WIDE, /* logarithmic if every value is positive and they span a factor of 20 */
} ifit_axis_scale;

typedef struct {
  const char *name;
  const char *unit; /* such as "m/s^2". It gets an SI prefix or a power of ten, as suits */
  ifit_axis_scale scale;
  bool symbolic;     /* the name is typeset: "sigma_b / V_WB" gets a Greek letter and subscripts */
  bool with_zero;    /* the range holds 0 */
  bool centred;      /* the range is symmetric about 0, as for residuals */
  bool whole;        /* ticks are whole numbers */
  double low, high;  /* a fixed range if low < high; what lies outside is cut off */
  double least_span; /* of a y axis, as a share of its values, so that rounding is not magnified */
  double height;     /* of a y axis's panel, where 1 is the usual */
  /* Of a y axis whose range is fixed about 1 to n: the labels of those places. */
  const char *const *names;
} ifit_axis;

typedef enum {
  IFIT_LINE,
  IFIT_POINTS,
  IFIT_JOINED_POINTS,
  IFIT_BAND,    /* the area from `low` to `high`, along `x` */
  IFIT_STEPS,   /* a histogram: `x` holds count + 1 edges */
  IFIT_LEVEL,   /* a reference line across the panel at each `y` */
  IFIT_UPRIGHT, /* a reference line up the panel at each `x` */
} ifit_mark;

/* Styles 1, 2, 3, ... each have their own colour, dash and marker, so they differ in grey too. */
enum { IFIT_GREY = -1, IFIT_INK = 0 };

typedef enum { IFIT_OWN_DASH, IFIT_SOLID, IFIT_DASHED, IFIT_DOTTED } ifit_dash;

/* One more number for each point, which hovering shows and the CSV holds. */
typedef struct {
  const char *name, *unit;
  const double *values;
} ifit_detail;

/* A value that is not finite leaves a gap. Later series are drawn over earlier ones. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): initialisers rely on the order. */
typedef struct {
  ifit_mark mark;
  const char *label; /* series with one label share a legend entry, which toggles them all */
  int style;
  int panel; /* 0 is the top one */
  size_t count;
  const double *x, *y;
  const double *spread;     /* error bars of y ± spread */
  const double *low, *high; /* a band's edges, or the ends of unequal error bars */
  const double *x_spread;
  ifit_detail details[IFIT_MOST_DETAILS];
  ifit_dash dash;
  bool hollow;    /* open markers */
  bool crossed;   /* crosses for markers, as for points that do not count */
  bool thin;      /* a fine line, as for a dense record */
  bool strong;    /* a band that is the subject, and not a background */
  bool arrows;    /* shows the direction in which a line runs */
  bool loose;     /* does not widen the axes, and is cut off at them */
  bool secondary; /* at most doubles its y axis; markers beyond that lie on the frame */
  bool unlisted;  /* adds nothing to the legend */
} ifit_series;

/* One quantity of a corner plot. */
typedef struct {
  ifit_axis axis;
  const double *values; /* in each draw */
  double best, interval[2];
} ifit_drawn;

/* On a page these take a half, the whole and a third of the width. */
typedef enum { IFIT_HALF_WIDTH, IFIT_FULL_WIDTH, IFIT_THIRD_WIDTH } ifit_figure_width;

typedef struct {
  const char *name;    /* a word or two for its files' names */
  const char *caption; /* whole sentences */
  ifit_figure_width width;
  ifit_axis x, y[IFIT_MOST_PANELS]; /* there is a panel for each y axis that has a name */
  const ifit_series *series;
  size_t count;
  size_t most_points; /* that are drawn of one series, if fewer than the usual 2,000 */
  /* With these it is a corner plot, which has no axes or series of the above. */
  const ifit_drawn *drawn;
  size_t drawn_count, draw_count;
} ifit_figure;

#endif
