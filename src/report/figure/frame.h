/* The grid, the axes and their titles, which go beneath the series. */
#ifndef IFIT_REPORT_FIGURE_FRAME_H
#define IFIT_REPORT_FIGURE_FRAME_H

#include "report/figure/drawing.h"

void ifit_draw_frame(ifit_text *text, const ifit_drawing *drawing);

#endif
