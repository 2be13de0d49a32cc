#include "report/plot.h"

#include <math.h>
#include <stdlib.h>

/* Okabe and Ito's colours, which also differ in grey. */
const char ifit_plot_style[] =
    "svg text{font:13px system-ui,sans-serif;fill:#222}"
    ".frame{fill:none;stroke:#555}.grid{stroke:#e6e6e6}.zero{fill:none;stroke:#555}"
    ".measured{fill:#0072b2;fill-opacity:.7}.validation{fill:none;stroke:#0072b2;stroke-width:1.2}"
    ".bar{stroke:#0072b2;stroke-opacity:.6}.fit{fill:none;stroke:#d55e00;stroke-width:2}"
    ".fitted{fill:none;stroke:#d55e00}.arrow{fill:#d55e00}";

void ifit_panel_include(ifit_panel *panel, const ifit_series *series) {
  for (size_t i = 0; i < series->count; i++) {
    const double spread = series->spread ? series->spread[i] : 0;
    ifit_axis_include(&panel->x, series->x[i]);
    ifit_axis_include(&panel->y, series->y[i] - spread);
    ifit_axis_include(&panel->y, series->y[i] + spread);
  }
}

static void add_segment(ifit_text *text, const char *class_name, double x1, double y1, double x2,
                        double y2) {
  ifit_text_printf(text, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", class_name, x1, y1, x2,
                   y2);
}

static void add_label(ifit_text *text, const ifit_axis *axis, int tick, double x, double y,
                      const char *anchor) {
  const double value = axis->ticks[tick] / axis->multiple;
  ifit_text_printf(text, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s%.6g</text>", x, y,
                   anchor, value < 0 ? "\xe2\x88\x92" : "", fabs(value));
}

void ifit_plot_frame(ifit_text *text, const ifit_panel *panel, bool labelled) {
  const ifit_axis *x = &panel->x, *y = &panel->y;
  for (int i = 0; i < x->tick_count; i++) {
    const double at = ifit_axis_pixel(x, x->ticks[i]);
    add_segment(text, "grid", at, y->from, at, y->to);
    if (labelled)
      add_label(text, x, i, at, y->from + 17, "middle");
  }
  for (int i = 0; i < y->tick_count; i++) {
    const double at = ifit_axis_pixel(y, y->ticks[i]);
    add_segment(text, "grid", x->from, at, x->to, at);
    add_label(text, y, i, x->from - 6, at + 4, "end");
  }
  ifit_text_printf(text,
                   "<rect class=\"frame\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"/>\n",
                   x->from, y->to, x->to - x->from, y->from - y->to);
  ifit_text_printf(text,
                   "<text transform=\"translate(13 %.1f) rotate(-90)\" text-anchor=\"middle\">",
                   (y->from + y->to) / 2);
  ifit_axis_title(y, text);
  ifit_text_add(text, "</text>\n");
  if (!labelled)
    return;
  ifit_text_printf(text, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">",
                   (x->from + x->to) / 2, y->from + 38);
  ifit_axis_title(x, text);
  ifit_text_add(text, "</text>\n");
}

void ifit_plot_line(ifit_text *text, const ifit_panel *panel, const ifit_series *series,
                    const char *class_name) {
  ifit_text_printf(text, "<path class=\"%s\" d=\"", class_name);
  bool drawing = false;
  for (size_t i = 0; i < series->count; i++) {
    const double x = ifit_axis_pixel(&panel->x, series->x[i]),
                 y = ifit_axis_pixel(&panel->y, series->y[i]);
    if (isfinite(x + y))
      ifit_text_printf(text, "%c%.1f %.1f", drawing ? 'L' : 'M', x, y);
    drawing = isfinite(x + y);
  }
  ifit_text_add(text, "\"/>\n");
}

static void add_dot(ifit_text *text, double x, double y, double radius) {
  ifit_text_printf(text, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\"/>", x, y, radius);
}

void ifit_plot_points(ifit_text *text, const ifit_panel *panel, const ifit_series *series,
                      const char *class_name) {
  enum { CELLS = 512, CROWD = 2000 };
  const double radius = series->count > 150 ? 1.8 : 3, cell = series->count > CROWD ? 3 : 1.5;
  bool *taken = calloc((size_t)CELLS * CELLS, sizeof *taken);
  text->failed |= !taken;
  ifit_text_printf(text, "<g class=\"%s\">", class_name);
  for (size_t i = 0; i < series->count && taken; i++) {
    const double x = ifit_axis_pixel(&panel->x, series->x[i]),
                 y = ifit_axis_pixel(&panel->y, series->y[i]);
    if (!(x >= 0 && y >= 0 && x < cell * CELLS && y < cell * CELLS))
      continue;
    bool *here = &taken[(size_t)(x / cell) * CELLS + (size_t)(y / cell)];
    if (*here && series->count > CROWD)
      continue;
    *here = true;
    if (series->spread && series->count <= CROWD)
      add_segment(text, "bar", x, ifit_axis_pixel(&panel->y, series->y[i] - series->spread[i]), x,
                  ifit_axis_pixel(&panel->y, series->y[i] + series->spread[i]));
    add_dot(text, x, y, radius);
  }
  ifit_text_add(text, "</g>\n");
  free(taken);
}

void ifit_plot_arrow(ifit_text *text, const ifit_panel *panel, const ifit_series *series,
                     size_t at) {
  if (at + 1 >= series->count)
    return;
  const double x = ifit_axis_pixel(&panel->x, series->x[at]),
               y = ifit_axis_pixel(&panel->y, series->y[at]);
  const double angle = atan2(ifit_axis_pixel(&panel->y, series->y[at + 1]) - y,
                             ifit_axis_pixel(&panel->x, series->x[at + 1]) - x);
  if (isfinite(angle))
    ifit_text_printf(
        text,
        "<path class=\"arrow\" d=\"M7 0L-6 5.5V-5.5z\" transform=\"translate(%.1f %.1f) "
        "rotate(%.1f)\"/>",
        x, y, angle * 180 / M_PI);
}

void ifit_plot_key(ifit_text *text, double x, double y, bool is_line, const char *class_name,
                   const char *label) {
  ifit_text_printf(text, "<g class=\"%s\">", class_name);
  if (is_line)
    add_segment(text, class_name, x - 9, y, x + 9, y);
  else
    add_dot(text, x + 4, y, 3);
  ifit_text_printf(text, "</g><text x=\"%.1f\" y=\"%.1f\">%s</text>\n", x + 14, y + 4, label);
}
