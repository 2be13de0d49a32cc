/* How a series looks. It is all in attributes, which every reader of SVG understands. */
#ifndef IFIT_REPORT_FIGURE_STYLE_H
#define IFIT_REPORT_FIGURE_STYLE_H

#include "report/figure.h"

const char *ifit_svg_colour(const ifit_series *series);

/* These add a path's attributes. */
void ifit_svg_line_paint(ifit_text *text, const ifit_series *series);
void ifit_svg_area_paint(ifit_text *text, const ifit_series *series);
void ifit_svg_marker_paint(ifit_text *text, const ifit_series *series, double radius);

/* The data that follows a move to the marker's centre. */
void ifit_svg_marker_shape(ifit_text *text, const ifit_series *series, double radius);

#endif
