#include "report/figure/corner.h"

#include "core/escape.h"
#include "core/number.h"
#include "report/figure/frame.h"
#include "report/figure/svg.h"

#include <math.h>

/* In pixels. */
enum { WIDTH = 904, LEFT = 84, TOP = 8, BOTTOM = 62, GAP = 14, WIDEST_CELL = 220 };

/* All pairs together show so many dots at most, which keeps a page small. */
enum { BINS = 24, MOST_DOTS = 12000, MOST_DOTS_A_PAIR = 2000 };

#define DRAWS_COLOUR "#0072b2"
#define BEST_COLOUR "#d55e00"

static double pitch_of(const ifit_figure *figure) {
  return floor(fmin(WIDEST_CELL, (WIDTH - LEFT) / (double)figure->drawn_count));
}

void ifit_corner_size(const ifit_figure *figure, double *width, double *height) {
  *width = WIDTH;
  *height = TOP + pitch_of(figure) * (double)figure->drawn_count - GAP + BOTTOM;
}

/* The ruler of a column of cells or, if `upright`, of a row. */
static ifit_ruler ruler_of(const ifit_figure *figure, size_t index, bool upright) {
  const double pitch = pitch_of(figure), start = (upright ? TOP : LEFT) + pitch * (double)index;
  ifit_ruler ruler = ifit_ruler_new(&figure->drawn[index].axis);
  for (size_t i = 0; i < figure->draw_count; i++)
    ifit_ruler_include(&ruler, figure->drawn[index].values[i]);
  ifit_ruler_settle(&ruler);
  const double end = start + pitch - GAP;
  ifit_ruler_place(&ruler, upright ? end : start, upright ? start : end);
  return ruler;
}

/* From 0 at a ruler's start to 1 at its end. NaN for a value beyond those. */
static double share_on(const ifit_ruler *ruler, double value) {
  const double share = (ifit_ruler_pixel(ruler, value) - ruler->from) / (ruler->to - ruler->from);
  return share >= 0 && share <= 1 ? share : NAN;
}

static void add_upright(ifit_text *text, const ifit_ruler *x, const ifit_ruler *y, double value,
                        const char *stroke) {
  if (isnan(share_on(x, value)))
    return;
  ifit_text_printf(text, "<path %s d=\"", stroke);
  ifit_svg_segment(text, ifit_ruler_pixel(x, value), y->from, ifit_ruler_pixel(x, value), y->to);
  ifit_text_add(text, "\"/>\n");
}

static void add_histogram(ifit_text *text, const ifit_drawn *drawn, size_t count,
                          const ifit_ruler *x, const ifit_ruler *y) {
  double bins[BINS] = {0}, highest = 1;
  for (size_t i = 0; i < count; i++) {
    const double share = share_on(x, drawn->values[i]);
    if (!isnan(share))
      highest = fmax(highest, ++bins[(int)fmin(BINS - 1, share * BINS)]);
  }
  ifit_svg_pair(text, "<path fill=\"" DRAWS_COLOUR "\" fill-opacity=\"0.55\" d=\"M", x->from,
                y->from);
  for (int b = 0; b < BINS; b++)
    ifit_text_printf(text, "V%.1fH%.1f", y->from + (y->to - y->from) * bins[b] / highest,
                     x->from + (x->to - x->from) * (b + 1) / BINS);
  ifit_text_printf(text, "V%.1fz\"/>\n", y->from);
  for (size_t end = 0; end < IFIT_COUNT(drawn->interval); end++)
    add_upright(text, x, y, drawn->interval[end], "stroke=\"#3e4c59\" stroke-dasharray=\"2 3\"");
  add_upright(text, x, y, drawn->best, "stroke=\"" BEST_COLOUR "\" stroke-width=\"1.6\"");
}

static void add_dots(ifit_text *text, const ifit_drawn *across, const ifit_drawn *up, size_t count,
                     const ifit_ruler *x, const ifit_ruler *y) {
  ifit_text_add(text, "<path stroke=\"" DRAWS_COLOUR "\" stroke-opacity=\"0.6\" "
                      "stroke-width=\"1.7\" stroke-linecap=\"round\" d=\"");
  for (size_t i = 0; i < count; i++) {
    if (isnan(share_on(x, across->values[i]) + share_on(y, up->values[i])))
      continue;
    ifit_svg_pair(text, "M", ifit_ruler_pixel(x, across->values[i]),
                  ifit_ruler_pixel(y, up->values[i]));
    ifit_text_add(text, "h0");
  }
  ifit_text_add(text, "\"/>\n");
  if (!isnan(share_on(x, across->best) + share_on(y, up->best)))
    ifit_text_printf(text,
                     "<rect x=\"%.1f\" y=\"%.1f\" width=\"7\" height=\"7\" stroke=\"#fff\" "
                     "fill=\"" BEST_COLOUR "\"/>\n",
                     ifit_ruler_pixel(x, across->best) - 3.5, ifit_ruler_pixel(y, up->best) - 3.5);
}

/* The name has a line of its own, and the unit the next. */
static void add_title(ifit_text *text, const ifit_ruler *ruler, double across) {
  enum { LINE = 17 };
  const bool upright = ruler->to < ruler->from;
  const double middle = (ruler->from + ruler->to) / 2, room = fabs(ruler->to - ruler->from) + GAP;
  for (int i = 0; i < 2; i++) {
    ifit_text line = {0};
    (i == 0 ? ifit_ruler_name : ifit_ruler_unit)(ruler, &line);
    const double at = across + LINE * i;
    ifit_draw_title_line(text, ifit_text_view(&line), upright ? at : middle, upright ? middle : at,
                         upright, room);
    text->failed |= line.failed;
    ifit_text_free(&line);
  }
}

static void add_row(ifit_text *text, const ifit_figure *figure, size_t row) {
  const size_t n = figure->drawn_count;
  const double dots = fmin(MOST_DOTS_A_PAIR, 2 * MOST_DOTS / (double)(n * n));
  const ifit_ruler y = ruler_of(figure, row, true), bare = {.from = y.from, .to = y.to};
  for (size_t column = 0; column <= row; column++) {
    const ifit_ruler x = ruler_of(figure, column, false);
    ifit_draw_spines(text, &x, column == row ? &bare : &y);
    if (column == row)
      add_histogram(text, &figure->drawn[row], figure->draw_count, &x, &y);
    else
      add_dots(text, &figure->drawn[column], &figure->drawn[row],
               (size_t)fmin(dots, (double)figure->draw_count), &x, &y);
    if (row + 1 == n) {
      ifit_draw_labels(text, &x, y.from + 19, WIDTH);
      add_title(text, &x, y.from + 38);
    }
  }
  if (row > 0) {
    ifit_draw_labels(text, &y, LEFT - 8, WIDTH);
    add_title(text, &y, 14);
  }
}

void ifit_draw_corner(ifit_text *text, const ifit_figure *figure) {
  for (size_t row = 0; row < figure->drawn_count; row++)
    add_row(text, figure, row);
}

void ifit_write_corner_csv(ifit_text *text, const ifit_figure *figure) {
  ifit_text_add(text, "series,quantity,unit,draw,value\n");
  for (const ifit_drawn *d = figure->drawn; d < figure->drawn + figure->drawn_count; d++)
    for (size_t i = 0; i < figure->draw_count && i < MOST_DOTS_A_PAIR; i++) {
      ifit_text_add(text, "draws,");
      ifit_text_csv(text, d->axis.name);
      ifit_text_add(text, ",");
      ifit_text_csv(text, d->axis.unit ? d->axis.unit : "");
      ifit_text_printf(text, ",%zu,", i + 1);
      if (isfinite(d->values[i]))
        ifit_text_number(text, d->values[i]);
      ifit_text_add(text, "\n");
    }
}
