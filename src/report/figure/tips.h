/* What hovering over a point shows. */
#ifndef IFIT_REPORT_FIGURE_TIPS_H
#define IFIT_REPORT_FIGURE_TIPS_H

#include "report/figure/drawing.h"

/* For a whole series, as attributes that a page's script reads. */
void ifit_add_tips(ifit_text *text, const ifit_drawing *drawing, size_t series);

/* For one point, as a title that needs no script. */
void ifit_add_tip_title(ifit_text *text, const ifit_drawing *drawing, size_t series, size_t index);

#endif
