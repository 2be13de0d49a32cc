#include "report/figure/layout.h"

#include "report/figure/legend.h"
#include "report/figure/series.h"
#include "report/figure/svg.h"

#include <math.h>

enum { USUAL_POINTS = 2000, PANEL_GAP = 16, BOTTOM_MARGIN = 46, RIGHT_MARGIN = 16 };

static void include_series(ifit_ruler *x, ifit_ruler *y, const ifit_series *s) {
  const bool windowed = x->axis->low < x->axis->high;
  for (size_t i = 0; i < s->count; i++) {
    const ifit_datum p = ifit_datum_of(s, i);
    if (windowed && (p.x < x->axis->low || p.x > x->axis->high))
      continue;
    if (s->mark == IFIT_UPRIGHT || !isnan(p.y) || !isnan(p.low))
      ifit_ruler_include(x, p.x);
    ifit_ruler_include(y, p.y);
    ifit_ruler_include(y, p.low);
    ifit_ruler_include(y, p.high);
    if (s->x_spread && p.x > s->x_spread[i]) {
      ifit_ruler_include(x, p.x - s->x_spread[i]);
      ifit_ruler_include(x, p.x + s->x_spread[i]);
    }
  }
  if (s->mark == IFIT_STEPS && s->count > 0 && s->x) {
    ifit_ruler_include(x, s->x[0]);
    ifit_ruler_include(x, s->x[s->count]);
  }
}

/* A y axis spans at least its `least_span`, and secondary series widen it by at most half at each
 * end. */
static void settle_axes(ifit_drawing *d) {
  const ifit_figure *figure = d->figure;
  for (int p = 0; p < d->panel_count; p++) {
    ifit_ruler *y = &d->y[p], secondary = *y;
    for (size_t i = 0; i < figure->count; i++)
      if (!figure->series[i].loose && figure->series[i].panel == p)
        include_series(&d->x, figure->series[i].secondary ? &secondary : y, &figure->series[i]);
    const double middle = (y->low + y->high) / 2, least = y->axis->least_span * middle / 2;
    ifit_ruler_include(y, middle - least);
    ifit_ruler_include(y, middle + least);
    const double reach = y->high > y->low ? (y->high - y->low) / 2 : INFINITY, low = y->low,
                 high = y->high;
    ifit_ruler_include(y, fmax(secondary.low, low - reach));
    ifit_ruler_include(y, fmin(secondary.high, high + reach));
    ifit_ruler_settle(y);
  }
  ifit_ruler_settle(&d->x);
}

/* Within the ruler, or beyond an end by up to a hundredth of a pixel. */
static bool within(const ifit_ruler *ruler, double pixel) {
  return (pixel - ruler->from) * (pixel - ruler->to) <= 0.01 * fabs(ruler->to - ruler->from);
}

typedef enum { OF_VALUES, OF_LOWS, OF_HIGHS } edge;

static ifit_thinned trace_of(ifit_drawing *d, const ifit_series *s, edge which) {
  ifit_thinned t = {s->count, IFIT_NEW(&d->arena, float, s->count),
                    IFIT_NEW(&d->arena, float, s->count), IFIT_NEW(&d->arena, bool, s->count)};
  if (d->arena.failed)
    return (ifit_thinned){0};
  const ifit_ruler *upright = &d->y[s->panel];
  for (size_t i = 0; i < s->count; i++) {
    const ifit_datum p = ifit_datum_of(s, i);
    double value = (double[]){[OF_VALUES] = p.y, [OF_LOWS] = p.low, [OF_HIGHS] = p.high}[which];
    if (which != OF_VALUES && upright->logarithmic && value <= 0)
      value = upright->low;
    if (s->secondary && s->mark == IFIT_POINTS && !isnan(value))
      value = fmax(upright->low, fmin(upright->high, value));
    const double x = ifit_ruler_pixel(&d->x, p.x), y = ifit_ruler_pixel(upright, value);
    const bool shown = s->mark == IFIT_POINTS ? within(&d->x, x) && within(upright, y) : !isnan(x);
    t.x[i] = (float)x;
    t.y[i] = shown ? (float)y : NAN;
  }

  if (s->mark == IFIT_POINTS)
    ifit_thin_points(&t, d->most_points, &d->arena);
  else
    ifit_thin_line(&t, 2 * d->most_points);
  return t;
}

/* A band keeps the points that either edge needs. */
static ifit_thinned band_of(ifit_drawing *d, const ifit_series *s) {
  const ifit_thinned low = trace_of(d, s, OF_LOWS), high = trace_of(d, s, OF_HIGHS);
  for (size_t i = 0; i < high.count && i < low.count; i++) {
    high.y[i] = isnan(low.y[i]) ? NAN : high.y[i];
    high.kept[i] = (low.kept[i] || high.kept[i]) && !isnan(high.y[i]);
  }
  return high;
}

static double height_of(const ifit_ruler *y, double usual) {
  return round(usual * (y->axis->height > 0 ? fmin(y->axis->height, 3) : 1));
}

/* Labels and titles decide the left margin, and that the lines of the legend. */
static void place_panels(ifit_drawing *d, double panel_height) {
  d->left = d->width > 400 ? 62 : 46;
  for (int p = 0; p < d->panel_count; p++) {
    const double height = height_of(&d->y[p], panel_height);
    ifit_ruler_place(&d->y[p], height, 0);
    ifit_text title = {0};
    ifit_ruler_name(&d->y[p], &title);
    ifit_ruler_unit(&d->y[p], &title);
    const bool two_lines = ifit_svg_width(ifit_text_view(&title)) > height + 4;
    ifit_text_free(&title);
    d->left = fmax(d->left, ceil(ifit_ruler_label_width(&d->y[p]) + (two_lines ? 47 : 30)));
  }
  d->left = fmin(d->left, floor(d->width / 2));
  double top = 10 + ifit_draw_legend(NULL, d, false);
  for (int p = 0; p < d->panel_count; p++) {
    ifit_ruler_place(&d->y[p], top + height_of(&d->y[p], panel_height), top);
    top = d->y[p].from + PANEL_GAP;
  }
  d->height = top - PANEL_GAP + BOTTOM_MARGIN;
  ifit_ruler_place(&d->x, d->left, d->width - RIGHT_MARGIN);
}

bool ifit_drawing_lay_out(ifit_drawing *d, const ifit_figure *figure, double width,
                          double panel_height) {
  *d = (ifit_drawing){figure, width, .panel_count = 1,
                      .most_points = figure->most_points > 0 ? figure->most_points : USUAL_POINTS,
                      .x = ifit_ruler_new(&figure->x)};
  while (d->panel_count < IFIT_MOST_PANELS && figure->y[d->panel_count].name)
    d->panel_count++;
  for (int p = 0; p < IFIT_MOST_PANELS; p++)
    d->y[p] = ifit_ruler_new(&figure->y[p]);
  settle_axes(d);
  place_panels(d, panel_height);
  d->traces = IFIT_NEW(&d->arena, ifit_thinned, figure->count);
  for (size_t i = 0; i < figure->count && !d->arena.failed; i++) {
    const ifit_series *s = &figure->series[i];
    if (s->panel < d->panel_count)
      d->traces[i] = s->mark == IFIT_BAND ? band_of(d, s) : trace_of(d, s, OF_VALUES);
  }
  return !d->arena.failed;
}
