/* Small pieces of SVG. */
#ifndef IFIT_REPORT_FIGURE_SVG_H
#define IFIT_REPORT_FIGURE_SVG_H

#include "report/figure.h"

#define IFIT_SVG_INK "#1f2933"

enum { IFIT_SVG_FONT = 13 };

/* Adds `before`, then two coordinates to a tenth of a pixel, as in "M12.5 40". */
void ifit_svg_pair(ifit_text *text, const char *before, double x, double y);

/* Adds a straight piece to a path's data. */
void ifit_svg_segment(ifit_text *text, double x1, double y1, double x2, double y2);

/* The width in pixels of a text element's content, in the widest of the usual fonts. */
double ifit_svg_width(const char *content);

/* Adds plain text as such content, with its middle left out if it is wider than `room`. */
void ifit_svg_shortened(ifit_text *text, const char *string, double room);

/* style.c. These add a path's attributes, or for a marker its data. */
const char *ifit_svg_colour(const ifit_series *series);
void ifit_svg_line_paint(ifit_text *text, const ifit_series *series);
void ifit_svg_area_paint(ifit_text *text, const ifit_series *series);
void ifit_svg_marker_paint(ifit_text *text, const ifit_series *series, double radius);

/* The data that follows a move to the marker's centre. */
void ifit_svg_marker_shape(ifit_text *text, const ifit_series *series, double radius);

#endif
