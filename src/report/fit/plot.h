/* The figure of one quantity, while it is put together. */
#ifndef IFIT_REPORT_FIT_PLOT_H
#define IFIT_REPORT_FIT_PLOT_H

#include "report/fit/quantity.h"

enum { IFIT_MOST_SERIES = 48 };

typedef struct {
  ifit_chapter *c;
  const json_t *experiment, *json;
  ifit_readings q;
  bool validates;
  ifit_figure figure;
  ifit_series series[IFIT_MOST_SERIES];
  ifit_text caption;
  ifit_arena arena;
} ifit_plot;

const json_t *ifit_stored_quantity(const json_t *fit, size_t experiment, size_t quantity);

/* Sets the axes of the upper panel, and the caption's first sentence. */
void ifit_plot_begin(ifit_plot *p, ifit_chapter *c, size_t experiment, size_t quantity);
void ifit_plot_add(ifit_plot *p, ifit_series series);

/* Adds the data and their residuals, with outliers or a loop's unloading marked apart. */
void ifit_plot_measurements(ifit_plot *p);

/* A law's line, for ifit_plot_add. */
ifit_series ifit_plot_curve(const ifit_plot *p, const ifit_curve *curve, const char *label,
                            int style);

/* Puts the figure on the page, and releases the plot. */
void ifit_plot_finish(ifit_plot *p);

#endif
