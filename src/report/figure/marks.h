/* The lines, markers and areas of a series. */
#ifndef IFIT_REPORT_FIGURE_MARKS_H
#define IFIT_REPORT_FIGURE_MARKS_H

#include "report/figure/drawing.h"

/* `clip` starts the ids of the panels' clip paths. `live` is for a page's script. */
void ifit_draw_series(ifit_text *text, const ifit_drawing *drawing, size_t series, const char *clip,
                      bool live);

#endif
