/* Small pieces of SVG. */
#ifndef IFIT_REPORT_FIGURE_SVG_H
#define IFIT_REPORT_FIGURE_SVG_H

#include "core/text.h"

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

#endif
