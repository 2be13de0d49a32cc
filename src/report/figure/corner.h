/* A corner plot: a histogram of each quantity's draws, and under those the draws of every pair. */
#ifndef IFIT_REPORT_FIGURE_CORNER_H
#define IFIT_REPORT_FIGURE_CORNER_H

#include "report/figure.h"

/* For a figure that has `drawn` quantities. */
void ifit_corner_size(const ifit_figure *figure, double *width, double *height);
void ifit_draw_corner(ifit_text *text, const ifit_figure *figure);
void ifit_write_corner_csv(ifit_text *text, const ifit_figure *figure);

#endif
