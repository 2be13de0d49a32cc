/* The figure of one series of data, while it is put together. */
#ifndef IFIT_REPORT_FIT_PLOT_H
#define IFIT_REPORT_FIT_PLOT_H

#include "report/fit/writer.h"
#include "result/residuals.h"

enum { IFIT_MOST_SERIES = 48 };

typedef struct {
  const ifit_report_writer *writer;
  const ifit_experiment_result *experiment;
  const ifit_data_series *data;
  ifit_residuals points; /* of `data` */
  bool is_trajectory;    /* the position of a bouncing body, which takes the page's width */

  ifit_figure figure;
  ifit_series series[IFIT_MOST_SERIES];
  ifit_text caption;
  ifit_arena arena;
} ifit_plot;

/* Sets the axes of the upper panel, and the caption's first sentence. */
void ifit_plot_begin(ifit_plot *p, const ifit_report_writer *w, size_t experiment, size_t series);
void ifit_plot_add(ifit_plot *p, ifit_series series);

/* Adds the data and their residuals, with outliers or a loop's unloading marked apart. */
void ifit_plot_measurements(ifit_plot *p);

/* A law's line, for ifit_plot_add. */
ifit_series ifit_plot_curve(ifit_plot *p, const ifit_law_curve *curve, const char *label,
                            int style);

/* Whether the data are a force against displacement, which go there and back. */
bool ifit_plot_has_loops(const ifit_plot *p);

/* Puts the figure on the page, and releases the plot. */
void ifit_plot_finish(ifit_plot *p);

#endif
