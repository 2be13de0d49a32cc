/* A figure laid out at one width, as the files that write it share it. */
#ifndef IFIT_REPORT_FIGURE_DRAWING_H
#define IFIT_REPORT_FIGURE_DRAWING_H

#include "report/figure/ruler.h"
#include "report/figure/svg.h"
#include "report/figure/thin.h"

typedef struct {
  const ifit_figure *figure;
  double width, height;
  int panel_count;
  size_t most_points;
  ifit_ruler x, y[IFIT_MOST_PANELS];
  double left;          /* of the panels and the legend */
  ifit_thinned *traces; /* one a series. A histogram's are the middles of its steps */
  ifit_arena arena;
} ifit_drawing;

/* layout.c. False if memory ran out. Free the arena in either case. */
bool ifit_drawing_lay_out(ifit_drawing *drawing, const ifit_figure *figure, double width,
                          double panel_height);

/* The numbers of one point of a series; those that it lacks are NaN. */
typedef struct {
  double x, y, low, high;
} ifit_datum;

ifit_datum ifit_datum_of(const ifit_series *series, size_t index);
bool ifit_has_markers(const ifit_series *series);

/* legend.c. The index of the first series with the same label, or -1 without one. */
int ifit_legend_key(const ifit_figure *figure, size_t series);

/* Draws the legend, if `text` is not NULL, and returns its height. */
double ifit_draw_legend(ifit_text *text, const ifit_drawing *drawing, bool live);

/* frame.c. Goes beneath the series. */
void ifit_draw_frame(ifit_text *text, const ifit_drawing *drawing);

/* marks.c. `clip` starts the ids of the panels' clip paths. `live` is for a page's script. */
void ifit_draw_series(ifit_text *text, const ifit_drawing *drawing, size_t series, const char *clip,
                      bool live);

/* tips.c. What hovering shows: as attributes for a page's script, or as a title for one point. */
void ifit_add_tips(ifit_text *text, const ifit_drawing *drawing, size_t series);
void ifit_add_tip_title(ifit_text *text, const ifit_drawing *drawing, size_t series, size_t index);

/* numbers.c */
void ifit_write_numbers(ifit_text *text, const ifit_drawing *drawing);

#endif
