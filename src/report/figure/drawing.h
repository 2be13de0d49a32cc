/* A figure laid out at one width. */
#ifndef IFIT_REPORT_FIGURE_DRAWING_H
#define IFIT_REPORT_FIGURE_DRAWING_H

#include "report/figure/ruler.h"
#include "report/figure/thin.h"

typedef struct {
  const ifit_figure *figure;
  double width, height; /* in pixels */
  int panel_count;
  size_t most_points;
  ifit_ruler x, y[IFIT_MOST_PANELS];
  double left;          /* of the panels and the legend */
  ifit_thinned *traces; /* one a series. A histogram's are the middles of its steps */
  ifit_arena arena;
} ifit_drawing;

#endif
