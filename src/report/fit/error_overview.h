/* The errors of many experiments at a glance. */
#ifndef IFIT_REPORT_FIT_ERROR_OVERVIEW_H
#define IFIT_REPORT_FIT_ERROR_OVERVIEW_H

#include "report/fit/writer.h"

/* A table of the least, median and largest relative error, for each quantity and role. */
void ifit_add_error_spread(const ifit_report_writer *w, const ifit_fit_verdict *verdict);

/* A figure for each quantity, of the relative errors in the order of the experiments. */
void ifit_plot_errors(const ifit_report_writer *w, const ifit_fit_verdict *verdict);

#endif
