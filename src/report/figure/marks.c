#include "report/figure/marks.h"

#include "report/figure/legend.h"
#include "report/figure/series.h"
#include "report/figure/style.h"
#include "report/figure/svg.h"
#include "report/figure/tips.h"

#include <math.h>

/* So many markers in a panel 360 pixels wide begin to touch, and are a crowd. */
enum { MANY = 45, CROWD = 250 };

typedef struct {
  ifit_text *text;
  const ifit_drawing *drawing;
  size_t index;
  const ifit_series *series;
  const ifit_thinned *trace;
  const ifit_ruler *x, *y;
} pen;

static void open_line(const pen *p) {
  ifit_text_add(p->text, "<path");
  ifit_svg_line_paint(p->text, p->series);
  ifit_text_add(p->text, " d=\"");
}

static void open_area(const pen *p) {
  ifit_text_add(p->text, "<path");
  ifit_svg_area_paint(p->text, p->series);
  ifit_text_add(p->text, " d=\"");
}

static void close_path(const pen *p) {
  ifit_text_add(p->text, "\"/>");
}

/* The end of the stretch without gaps that starts at `first`. */
static size_t stretch_end(const ifit_thinned *t, size_t first) {
  while (first < t->count && !isnan(t->y[first]))
    first++;
  return first;
}

/* Returns the count of points. */
static size_t trace_stretch(const pen *p, size_t first, size_t end) {
  size_t drawn = 0;
  for (size_t i = first; i < end; i++)
    if (p->trace->kept[i])
      ifit_svg_pair(p->text, drawn++ == 0 ? "M" : " ", p->trace->x[i], p->trace->y[i]);
  return drawn;
}

static void draw_line(const pen *p) {
  open_line(p);
  for (size_t first = 0, end = 0; first < p->trace->count; first = end + 1) {
    end = stretch_end(p->trace, first);
    /* A point between two gaps shows as a dot. */
    ifit_text_add(p->text, trace_stretch(p, first, end) == 1 ? "h0" : "");
  }
  close_path(p);
}

/* On a logarithmic axis, what is not positive lies at the bottom. */
static double floored(const ifit_ruler *ruler, double value) {
  return ruler->logarithmic && value <= 0 ? ruler->from : ifit_ruler_pixel(ruler, value);
}

static void draw_band(const pen *p) {
  const ifit_thinned *t = p->trace;
  open_area(p);
  for (size_t first = 0, end = 0; first < t->count; first = end + 1) {
    end = stretch_end(t, first);
    const size_t drawn = trace_stretch(p, first, end);
    for (size_t i = end; i-- > first;)
      if (t->kept[i])
        ifit_svg_pair(p->text, " ", t->x[i], floored(p->y, ifit_datum_of(p->series, i).low));
    ifit_text_add(p->text, drawn > 0 ? "z" : "");
  }
  close_path(p);
}

static void trace_steps(const pen *p) {
  const ifit_thinned *t = p->trace;
  const double base = fmin(p->y->from, floored(p->y, 0));
  for (size_t first = 0, end = 0; first < t->count; first = end + 1) {
    end = stretch_end(t, first);
    if (end == first)
      continue;
    ifit_svg_pair(p->text, "M", floored(p->x, p->series->x[first]), base);
    for (size_t i = first; i < end; i++)
      for (size_t side = 0; side < 2 && t->kept[i]; side++)
        ifit_svg_pair(p->text, " ", floored(p->x, p->series->x[i + side]), t->y[i]);
    ifit_svg_pair(p->text, " ", floored(p->x, p->series->x[end]), base);
  }
  close_path(p);
}

static void draw_references(const pen *p) {
  open_line(p);
  for (size_t i = 0; i < p->series->count; i++) {
    const ifit_datum datum = ifit_datum_of(p->series, i);
    const double x = ifit_ruler_pixel(p->x, datum.x), y = ifit_ruler_pixel(p->y, datum.y);
    if (p->series->mark == IFIT_LEVEL && y >= p->y->to && y <= p->y->from)
      ifit_svg_segment(p->text, p->x->from, y, p->x->to, y);
    if (p->series->mark == IFIT_UPRIGHT && x >= p->x->from && x <= p->x->to)
      ifit_svg_segment(p->text, x, p->y->from, x, p->y->to);
  }
  close_path(p);
}

/* Returns the line's length. Given that, it also draws arrowheads at even distances. */
static double walk_arrows(const pen *p, double length) {
  const ifit_thinned *t = p->trace;
  const double spacing = length / fmax(2, fmin(12, 2 * round(length / 420)));
  double walked = 0, next = spacing / 2;
  for (size_t i = 0, last = t->count; i < t->count; i++) {
    last = isnan(t->y[i]) ? t->count : last;
    if (!t->kept[i])
      continue;
    const double dx = last < i ? t->x[i] - t->x[last] : 0, dy = last < i ? t->y[i] - t->y[last] : 0;
    const double step = hypot(dx, dy);
    for (walked += step; length > 0 && walked > next; next += spacing) {
      const double back = (walked - next) / step;
      ifit_text_printf(p->text,
                       "<path d=\"M6 0L-5 4.5L-2.5 0L-5-4.5z\" fill=\"%s\" stroke=\"#fff\" "
                       "stroke-width=\"0.5\" transform=\"translate(%.1f %.1f) rotate(%.0f)\"/>",
                       ifit_svg_colour(p->series), t->x[i] - back * dx, t->y[i] - back * dy,
                       atan2(dy, dx) * 180 / M_PI);
    }
    last = i;
  }
  return walked;
}

static void draw_bars(const pen *p, bool crowded) {
  const ifit_series *s = p->series;
  const ifit_thinned *t = p->trace;
  ifit_text_printf(
      p->text, "<path fill=\"none\" stroke=\"%s\" stroke-opacity=\"%s\" stroke-width=\"0.9\" d=\"",
      ifit_svg_colour(s), crowded ? "0.2" : "0.65");
  for (size_t i = 0; i < t->count; i++) {
    if (!t->kept[i])
      continue;
    const ifit_datum datum = ifit_datum_of(s, i);
    const double low = floored(p->y, datum.low), high = floored(p->y, datum.high);
    if (low > high)
      ifit_svg_segment(p->text, t->x[i], fmin(low, p->y->from), t->x[i], fmax(high, p->y->to));
    for (int end = 0; end < 2 && low > high + 8 && !crowded; end++)
      if (end ? high >= p->y->to : low <= p->y->from)
        ifit_svg_segment(p->text, t->x[i] - 2.2, end ? high : low, t->x[i] + 2.2, end ? high : low);
    if (s->x_spread && s->x_spread[i] > 0)
      ifit_svg_segment(p->text, fmax(p->x->from, floored(p->x, datum.x - s->x_spread[i])), t->y[i],
                       fmin(p->x->to, floored(p->x, datum.x + s->x_spread[i])), t->y[i]);
  }
  close_path(p);
}

/* In pixels: the more markers, the smaller. */
static double marker_radius(const ifit_series *series, double density) {
  if (density > 4 * CROWD)
    return 1.4;
  if (density > CROWD)
    return 1.8;
  if (series->crossed)
    return 3;
  return density > MANY ? 2.3 : 3.1;
}

/* A few markers each have a title, which shows without any script. More are one path. */
static void draw_markers(const pen *p) {
  const ifit_thinned *t = p->trace;
  size_t count = 0, all = 0;
  for (size_t i = 0; i < t->count; i++) {
    count += t->kept[i];
    all += isnan(t->y[i]) ? 0 : 1;
  }
  const double density = (double)all * sqrt(360 / (p->x->to - p->x->from));
  const bool crowded = density > CROWD,
             titled = count <= CROWD && 4 * count <= p->drawing->most_points;
  const double radius = marker_radius(p->series, density);
  if (p->series->spread || p->series->low || p->series->x_spread)
    draw_bars(p, crowded);
  ifit_text shape = {0};
  ifit_svg_marker_shape(&shape, p->series, radius);
  ifit_text_add(p->text, "<g");
  ifit_svg_marker_paint(p->text, p->series, radius);
  ifit_text_add(p->text, titled ? ">" : "><path d=\"");
  for (size_t i = 0; i < t->count; i++) {
    if (!t->kept[i])
      continue;
    ifit_svg_pair(p->text, titled ? "<path d=\"M" : "M", t->x[i], t->y[i]);
    ifit_text_add(p->text, ifit_text_view(&shape));
    if (titled) {
      ifit_text_add(p->text, "\">");
      ifit_add_tip_title(p->text, p->drawing, p->index, i);
      ifit_text_add(p->text, "</path>");
    }
  }
  ifit_text_add(p->text, titled ? "</g>" : "\"/></g>");
  p->text->failed |= shape.failed;
  ifit_text_free(&shape);
}

static void draw_marks(const pen *p) {
  const ifit_mark mark = p->series->mark;
  if (mark == IFIT_LINE || mark == IFIT_JOINED_POINTS)
    draw_line(p);
  if (p->series->arrows)
    walk_arrows(p, walk_arrows(p, 0));
  if (ifit_has_markers(p->series))
    draw_markers(p);
  if (mark == IFIT_BAND)
    draw_band(p);
  if (mark == IFIT_LEVEL || mark == IFIT_UPRIGHT)
    draw_references(p);
  if (mark == IFIT_STEPS) {
    open_area(p);
    trace_steps(p);
    open_line(p);
    trace_steps(p);
  }
}

void ifit_draw_series(ifit_text *text, const ifit_drawing *d, size_t series, const char *clip,
                      bool live) {
  const ifit_series *s = &d->figure->series[series];
  if (d->traces[series].count == 0)
    return;
  const pen p = {text, d, series, s, &d->traces[series], &d->x, &d->y[s->panel]};
  ifit_text_add(text, "<g");
  /* Markers are either inside or left out, and may overhang the frame. */
  if (s->mark != IFIT_POINTS)
    ifit_text_printf(text, " clip-path=\"url(#%s%d)\"", clip, s->panel);
  if (live) {
    ifit_text_printf(text, " class=\"series\" data-key=\"%d\"", ifit_legend_key(d->figure, series));
    ifit_add_tips(text, d, series);
  }
  ifit_text_add(text, ">");
  draw_marks(&p);
  ifit_text_add(text, "</g>\n");
}
