/* The figures of one series of one experiment, each given by its index. */
#ifndef IFIT_REPORT_FIT_DATA_FIGURES_H
#define IFIT_REPORT_FIT_DATA_FIGURES_H

#include "report/fit/writer.h"

/* The data and the writer's fit, above the residuals. */
void ifit_plot_fit(const ifit_report_writer *w, size_t experiment, size_t series);

/* The data and every law of a comparison. */
void ifit_plot_laws(const ifit_report_writer *w, size_t experiment, size_t series);

#endif
