#include "report/figure/frame.h"

#include "report/figure/svg.h"

#include <math.h>

static void add_grid(ifit_text *text, const ifit_ruler *x, const ifit_ruler *y) {
  ifit_text_add(text, "<path fill=\"none\" stroke=\"#e9ecef\" stroke-width=\"0.8\" d=\"");
  for (const ifit_tick *tick = x->ticks; tick < x->ticks + x->tick_count; tick++) {
    const double at = ifit_ruler_pixel(x, tick->value);
    if (tick->major)
      ifit_svg_segment(text, at, y->from, at, y->to);
  }
  for (const ifit_tick *tick = y->ticks; tick < y->ticks + y->tick_count; tick++) {
    const double at = ifit_ruler_pixel(y, tick->value);
    if (tick->major)
      ifit_svg_segment(text, x->from, at, x->to, at);
  }
  ifit_text_add(text, "\"/>\n");
}

void ifit_draw_spines(ifit_text *text, const ifit_ruler *x, const ifit_ruler *y) {
  ifit_text_add(text, "<path fill=\"none\" stroke=\"#3e4c59\" stroke-width=\"0.9\" d=\"");
  ifit_svg_segment(text, x->from, y->to, x->from, y->from);
  ifit_svg_pair(text, "L", x->to, y->from);
  for (const ifit_tick *tick = x->ticks; tick < x->ticks + x->tick_count; tick++) {
    ifit_svg_pair(text, "M", ifit_ruler_pixel(x, tick->value), y->from);
    ifit_text_add(text, tick->major ? "v4.5" : "v2.2");
  }
  for (const ifit_tick *tick = y->ticks; tick < y->ticks + y->tick_count; tick++) {
    ifit_svg_pair(text, "M", x->from, ifit_ruler_pixel(y, tick->value));
    ifit_text_add(text, tick->major ? "h-4.5" : "h-2.2");
  }
  ifit_text_add(text, "\"/>\n");
}

void ifit_draw_labels(ifit_text *text, const ifit_ruler *ruler, double across, double width) {
  const bool upright = ruler->to < ruler->from;
  const double half = ifit_ruler_label_width(ruler) / 2;
  ifit_text_printf(text, "<g font-size=\"12\" text-anchor=\"%s\">", upright ? "end" : "middle");
  for (const ifit_tick *tick = ruler->ticks; tick < ruler->ticks + ruler->tick_count; tick++) {
    if (!tick->major)
      continue;
    const double at = ifit_ruler_pixel(ruler, tick->value);
    ifit_text_printf(text, "<text x=\"%.1f\" y=\"%.1f\">",
                     upright ? across : fmin(at, width - half), upright ? at + 4.2 : across);
    ifit_ruler_label(ruler, tick->value, text);
    ifit_text_add(text, "</text>");
  }
  ifit_text_add(text, "</g>\n");
}

void ifit_draw_title_line(ifit_text *text, const char *content, double x, double y, bool upright,
                          double room) {
  ifit_svg_pair(text, "<text text-anchor=\"middle\" transform=\"translate(", x, y);
  ifit_text_add(text, upright ? ") rotate(-90)" : ")");
  if (ifit_svg_width(content) > room)
    ifit_text_printf(text, " scale(%.2f)", room / ifit_svg_width(content));
  ifit_text_printf(text, "\">%s</text>\n", content);
}

static void add_title(ifit_text *text, const ifit_drawing *d, const ifit_ruler *ruler) {
  const bool upright = ruler != &d->x;
  const double middle = (ruler->from + ruler->to) / 2, length = fabs(ruler->to - ruler->from);
  ifit_text name = {0}, unit = {0};
  ifit_ruler_name(ruler, &name);
  ifit_ruler_unit(ruler, &unit);
  const double width =
      ifit_svg_width(ifit_text_view(&name)) + ifit_svg_width(ifit_text_view(&unit));
  if (upright && width > length + 4)
    ifit_draw_title_line(text, ifit_text_view(&unit), 31, middle, true, length + 10);
  else if (unit.length > 0)
    ifit_text_join(&name, " ", ifit_text_view(&unit));
  ifit_draw_title_line(text, ifit_text_view(&name), upright ? 14 : middle,
                       upright ? middle : d->height - 7, upright, length + 10);
  text->failed |= name.failed || unit.failed;
  ifit_text_free(&name);
  ifit_text_free(&unit);
}

void ifit_draw_frame(ifit_text *text, const ifit_drawing *d) {
  for (const ifit_ruler *y = d->y; y < d->y + d->panel_count; y++) {
    add_grid(text, &d->x, y);
    ifit_draw_spines(text, &d->x, y);
    ifit_draw_labels(text, y, d->left - 8, d->width);
    add_title(text, d, y);
  }
  ifit_draw_labels(text, &d->x, d->y[d->panel_count - 1].from + 19, d->width);
  add_title(text, d, &d->x);
}
