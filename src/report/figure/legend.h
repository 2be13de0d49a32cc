/* The legend, in as many lines above the panels as it needs. */
#ifndef IFIT_REPORT_FIGURE_LEGEND_H
#define IFIT_REPORT_FIGURE_LEGEND_H

#include "report/figure/drawing.h"

/* The index of the first series with the same label, or -1 without one. */
int ifit_legend_key(const ifit_figure *figure, size_t series);

/* Draws the legend, if `text` is not NULL, and returns its height. `live` is for a page's script.
 */
double ifit_draw_legend(ifit_text *text, const ifit_drawing *drawing, bool live);

#endif
