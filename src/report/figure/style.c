#include "report/figure/style.h"

#include "report/figure/svg.h"

#include <math.h>

/* Okabe and Ito's colours without their yellow, then two of Paul Tol's. */
const char *ifit_svg_colour(const ifit_series *series) {
  static const char *const colours[] = {"#d55e00", "#0072b2", "#009e73", "#cc79a7",
                                        "#e69f00", "#56b4e9", "#332288", "#882255"};
  if (series->style <= IFIT_INK)
    return series->style == IFIT_INK ? IFIT_SVG_INK : "#7b8794";
  return colours[(size_t)(series->style - 1) % IFIT_COUNT(colours)];
}

/* There is one more dash than colour, so that later styles get new pairs. */
static const char *dash_of(const ifit_series *series) {
  static const char *const own[] = {"",    "7 3",         "8 3 2 3",  "2 2.5",  "13 4",
                                    "4 4", "8 3 2 3 2 3", "13 3 5 3", "2 2 2 6"};
  static const char *const asked[] = {
      [IFIT_SOLID] = "", [IFIT_DASHED] = "5 4", [IFIT_DOTTED] = "1.5 3"};
  if (series->dash != IFIT_OWN_DASH)
    return asked[series->dash];
  return series->style <= IFIT_INK || series->mark == IFIT_STEPS
             ? ""
             : own[(size_t)(series->style - 1) % IFIT_COUNT(own)];
}

static const char *stroke_width(const ifit_series *series) {
  if (series->thin || series->mark == IFIT_LEVEL || series->mark == IFIT_UPRIGHT)
    return "1";
  return series->style <= IFIT_INK || series->mark != IFIT_LINE ? "1.4" : "2";
}

void ifit_svg_line_paint(ifit_text *text, const ifit_series *series) {
  ifit_text_printf(text,
                   " fill=\"none\" stroke=\"%s\" stroke-width=\"%s\" stroke-linejoin=\"round\"",
                   ifit_svg_colour(series), stroke_width(series));
  if (*dash_of(series))
    ifit_text_printf(text, " stroke-dasharray=\"%s\"", dash_of(series));
  else
    ifit_text_add(text, " stroke-linecap=\"round\"");
}

void ifit_svg_area_paint(ifit_text *text, const ifit_series *series) {
  /* Neighbouring strong bands alternate in depth, which parts them in grey. */
  const char *strong = series->style % 2 ? "0.6" : "0.28";
  ifit_text_printf(text, " fill=\"%s\" fill-opacity=\"%s\"", ifit_svg_colour(series),
                   series->strong ? strong : "0.18");
}

/* Small markers come in crowds, and must not hide one another. */
void ifit_svg_marker_paint(ifit_text *text, const ifit_series *series, double radius) {
  const char *colour = ifit_svg_colour(series);
  if (series->hollow || series->crossed)
    ifit_text_printf(text, " fill=\"%s\" stroke=\"%s\" stroke-width=\"%.1f\"",
                     radius < 2 || series->crossed ? "none" : "#fff", colour, 0.37 * radius);
  else if (radius < 3)
    ifit_text_printf(text, " fill=\"%s\" fill-opacity=\"%s\"", colour, radius < 2 ? "0.8" : "0.9");
  else
    ifit_text_printf(text, " fill=\"%s\" stroke=\"#fff\" stroke-width=\"0.5\"", colour);
}

void ifit_svg_marker_shape(ifit_text *text, const ifit_series *series, double radius) {
  /* Regular polygons, or stars where `dent` is below 1, of about a circle's area. */
  static const struct {
    int corners;
    double turn, reach, dent;
  } shapes[] = {{4, 0.125, 1.27, 1}, {3, 0, 1.45, 1},    {4, 0, 1.3, 1},   {3, 0.5, 1.45, 1},
                {10, 0, 1.55, 0.45}, {3, 0.25, 1.45, 1}, {8, 0, 1.6, 0.4}, {3, 0.75, 1.45, 1}};
  const size_t pick = series->style <= 0 ? 0 : (size_t)series->style % (IFIT_COUNT(shapes) + 1);
  const double r = round(10 * radius) / 10;
  if (series->crossed) {
    ifit_text_printf(text, "m-%g-%gl%g %gm0-%gl-%g %g", r, r, 2 * r, 2 * r, 2 * r, 2 * r, 2 * r);
    return;
  }
  if (pick == 0) {
    ifit_text_printf(text, "m0-%ga%g %g 0 1 0 .01 0z", r, r, r);
    return;
  }
  double x = 0, y = 0;
  for (int i = 0; i < shapes[pick - 1].corners; i++) {
    const double angle = 2 * M_PI * (shapes[pick - 1].turn + (double)i / shapes[pick - 1].corners);
    const double reach = radius * shapes[pick - 1].reach * (i % 2 ? shapes[pick - 1].dent : 1);
    const double next_x = round(10 * reach * sin(angle)) / 10,
                 next_y = round(-10 * reach * cos(angle)) / 10;
    ifit_svg_pair(text, i == 0 ? "m" : "l", next_x - x, next_y - y);
    x = next_x;
    y = next_y;
  }
  ifit_text_add(text, "z");
}
