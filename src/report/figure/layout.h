/* Where the panels lie, and where each point falls in them. */
#ifndef IFIT_REPORT_FIGURE_LAYOUT_H
#define IFIT_REPORT_FIGURE_LAYOUT_H

#include "report/figure/drawing.h"

/* False if memory ran out. Free the drawing's arena in either case. */
bool ifit_drawing_lay_out(ifit_drawing *drawing, const ifit_figure *figure, double width,
                          double panel_height);

#endif
