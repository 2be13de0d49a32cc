#include "report/figure/legend.h"

#include "core/escape.h"
#include "report/figure/series.h"
#include "report/figure/style.h"
#include "report/figure/svg.h"

#include <math.h>
#include <string.h>

enum { LINE_HEIGHT = 18, SPACING = 13 };

/* The order of the entries, whatever that in which the series are drawn. */
enum { DATA_TURN, LINE_TURN, AREA_TURN, TURNS };

int ifit_legend_key(const ifit_figure *figure, size_t series) {
  const char *label = figure->series[series].label;
  for (size_t i = 0; label && i <= series; i++)
    if (figure->series[i].label && strcmp(figure->series[i].label, label) == 0)
      return (int)i;
  return -1;
}

static bool is_listed_under(const ifit_figure *figure, size_t series, size_t key) {
  return !figure->series[series].unlisted && figure->series[series].count > 0 &&
         ifit_legend_key(figure, series) == (int)key;
}

/* In pixels. A dashed line needs the length to show its pattern. */
static double own_sample_width(const ifit_series *s) {
  if (s->mark == IFIT_POINTS)
    return 10;
  if (s->mark == IFIT_BAND || s->mark == IFIT_STEPS)
    return 16;
  return s->style > 1 ? 30 : 20;
}

/* 0 if nothing is listed under the key. */
static double sample_width(const ifit_figure *figure, size_t key) {
  double width = 0;
  for (size_t i = key; i < figure->count; i++)
    if (is_listed_under(figure, i, key))
      width = fmax(width, own_sample_width(&figure->series[i]));
  return width;
}

static void add_sample(ifit_text *text, const ifit_series *s, double x, double y, double width) {
  if (s->mark == IFIT_BAND || s->mark == IFIT_STEPS) {
    ifit_text_printf(text, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"10\"", x, y - 5,
                     width);
    ifit_svg_area_paint(text, s);
    if (s->mark == IFIT_STEPS)
      ifit_text_printf(text, " stroke=\"%s\"", ifit_svg_colour(s));
    ifit_text_add(text, "/>");
  } else if (s->mark != IFIT_POINTS) {
    ifit_text_add(text, "<path");
    ifit_svg_line_paint(text, s);
    ifit_text_add(text, " d=\"");
    ifit_svg_segment(text, x, y, x + width, y);
    ifit_text_add(text, "\"/>");
  }
  if (ifit_has_markers(s)) {
    ifit_text_add(text, "<path");
    ifit_svg_marker_paint(text, s, 3.2);
    ifit_svg_pair(text, " d=\"M", x + width / 2, y);
    ifit_svg_marker_shape(text, s, 3.2);
    ifit_text_add(text, "\"/>");
  }
}

typedef struct {
  size_t key;
  double x, y, sample, width;
} entry;

static void add_entry(ifit_text *text, const ifit_figure *figure, const entry *e,
                      const char *markup, bool live) {
  ifit_text_add(text, "<g");
  if (live)
    ifit_text_printf(text,
                     " class=\"key\" data-key=\"%zu\"><rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" "
                     "height=\"%d\" fill=\"#fff\" fill-opacity=\"0\"/",
                     e->key, e->x - 3, e->y - LINE_HEIGHT / 2.0, e->width + 6, LINE_HEIGHT);
  ifit_text_add(text, ">");
  for (size_t i = e->key; i < figure->count; i++)
    if (is_listed_under(figure, i, e->key))
      add_sample(text, &figure->series[i], e->x, e->y, e->sample);
  ifit_text_printf(text, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"12\">%s</text></g>\n",
                   e->x + e->sample + 5, e->y + 4.2, markup);
}

static size_t own_turn(ifit_mark mark) {
  if (mark == IFIT_BAND)
    return AREA_TURN;
  return mark == IFIT_POINTS || mark == IFIT_STEPS ? DATA_TURN : LINE_TURN;
}

static size_t turn_of(const ifit_figure *figure, size_t key) {
  size_t turn = AREA_TURN;
  for (size_t i = key; i < figure->count; i++)
    if (is_listed_under(figure, i, key) && own_turn(figure->series[i].mark) < turn)
      turn = own_turn(figure->series[i].mark);
  return turn;
}

/* Moves the entry on to the next place, after drawing it if there is a text. */
static void place_entry(ifit_text *text, const ifit_drawing *d, entry *e, bool live) {
  const double smaller = 12.0 / IFIT_SVG_FONT, right = d->width - 4;
  ifit_text label = {0};
  ifit_svg_shortened(&label, d->figure->series[e->key].label,
                     (right - d->left - e->sample - 5) / smaller);
  e->width = e->sample + 5 + smaller * ifit_svg_width(ifit_text_view(&label));
  if (e->x > d->left && e->x + e->width > right) {
    e->x = d->left;
    e->y += LINE_HEIGHT;
  }
  if (text) {
    add_entry(text, d->figure, e, ifit_text_view(&label), live);
    text->failed |= label.failed;
  }
  ifit_text_free(&label);
  e->x += e->width + SPACING;
}

double ifit_draw_legend(ifit_text *text, const ifit_drawing *d, bool live) {
  const ifit_figure *figure = d->figure;
  entry e = {.x = d->left, .y = LINE_HEIGHT / 2.0 + 1};
  for (size_t turn = 0; turn < TURNS; turn++)
    for (e.key = 0; e.key < figure->count; e.key++) {
      const bool due =
          ifit_legend_key(figure, e.key) == (int)e.key && turn_of(figure, e.key) == turn;
      e.sample = due ? sample_width(figure, e.key) : 0;
      if (e.sample > 0)
        place_entry(text, d, &e, live);
    }
  return e.x > d->left ? e.y + LINE_HEIGHT / 2.0 - 2 : 0;
}
