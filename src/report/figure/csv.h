/* A figure's numbers as CSV, in SI: one row a point. */
#ifndef IFIT_REPORT_FIGURE_CSV_H
#define IFIT_REPORT_FIGURE_CSV_H

#include "report/figure/drawing.h"

void ifit_write_figure_csv(ifit_text *text, const ifit_drawing *drawing);

#endif
