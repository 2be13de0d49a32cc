/* The parts of an SVG plot. Their look comes from the classes that ifit_plot_style defines. */
#ifndef IFIT_REPORT_PLOT_H
#define IFIT_REPORT_PLOT_H

#include "report/axis.h"

extern const char ifit_plot_style[];

typedef struct {
  ifit_axis x, y;
} ifit_panel;

/* A value that is NaN leaves a gap. `spread`, if given, is the half-length of an error bar. */
typedef struct {
  size_t count;
  const double *x, *y, *spread;
} ifit_series;

void ifit_panel_include(ifit_panel *panel, const ifit_series *series);

/* The grid, the frame and the y axis; `labelled` adds the x axis. */
void ifit_plot_frame(ifit_text *text, const ifit_panel *panel, bool labelled);

void ifit_plot_line(ifit_text *text, const ifit_panel *panel, const ifit_series *series,
                    const char *class_name);

/* Points that would hide one another are drawn once, which bounds the size of the plot. */
void ifit_plot_points(ifit_text *text, const ifit_panel *panel, const ifit_series *series,
                      const char *class_name);

/* An arrowhead on a line, at one of its points. */
void ifit_plot_arrow(ifit_text *text, const ifit_panel *panel, const ifit_series *series,
                     size_t at);

/* One entry of a legend, with its sample at (x, y). */
void ifit_plot_key(ifit_text *text, double x, double y, bool is_line, const char *class_name,
                   const char *label);

#endif
