/* The grid, the axes and their titles, which go beneath the series. */
#ifndef IFIT_REPORT_FIGURE_FRAME_H
#define IFIT_REPORT_FIGURE_FRAME_H

#include "report/figure/drawing.h"

void ifit_draw_frame(ifit_text *text, const ifit_drawing *drawing);

/* The two axes of one panel, with their ticks. */
void ifit_draw_spines(ifit_text *text, const ifit_ruler *x, const ifit_ruler *y);

/* `across` is the other coordinate of every label, and `width` is the drawing's. */
void ifit_draw_labels(ifit_text *text, const ifit_ruler *ruler, double across, double width);

/* Content that is too long for its room is set smaller. */
void ifit_draw_title_line(ifit_text *text, const char *content, double x, double y, bool upright,
                          double room);

#endif
