/* Draws a figure as SVG, and lists its numbers. */
#ifndef IFIT_REPORT_FIGURE_RENDER_H
#define IFIT_REPORT_FIGURE_RENDER_H

#include "report/figure.h"

/* The forms of a figure; those that are NULL are not made. A long series is thinned for drawing,
 * and keeps its peaks. */
typedef struct {
  ifit_text *html; /* inline SVG, which a page's script gives hovering and toggling */
  ifit_text *svg;  /* a standalone file */
  ifit_text *csv;  /* one row a point; of a series longer than 50,000, the points drawn */
} ifit_figure_forms;

/* `number` must differ between the figures of a page. */
void ifit_figure_write(const ifit_figure *figure, int number, ifit_figure_forms forms);

#endif
